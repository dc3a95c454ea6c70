// Plays a seeded round the readable way, through `Round`. The simulator must match it to the penny.

import type { Cell } from './cell.js';
import { dealsOf, namedCards } from './deals.js';
import { limitsOf } from './limits.js';
import { expectedPayout, expectedReturn } from './payout.js';
import { pricingOf } from './pricing.js';
import { type Bet, type Offer, Round } from './round.js';
import type { BettingStage } from './stages.js';
import { allows, type BetRule, preference, ruleAt } from './strategy.js';

const UNLIMITED_CREDITS = 10 ** 15;

export interface PlayedBet extends Omit<Bet, 'stage'> {
  stage: BettingStage;
  payoutIfWon: number;
  expectedPayout: number;
  payout: number;
}

export interface PlayedRound {
  round: number;
  hands: string[];
  board: string[];
  stages: { stage: BettingStage; offers: Offer[] }[];
  bets: PlayedBet[];
  /** Bets that the strategy wanted and the table refused. */
  refused: { stage: BettingStage; handIndex: number; reason: string }[];
  winners: number[];
  totalStaked: number;
  /** The bets' payouts, less what was forfeited to `maxWin`. */
  totalPaid: number;
  forfeited: number;
}

/** The hands that a rule bets on. Of equally good ones, it takes the first. */
function choose(round: Round, rule: BetRule, draw: number): Offer[] {
  const payout = (offer: Offer): number => round.payoutIfWon(offer.handIndex, rule.stake);
  const value = (offer: Offer): number =>
    expectedReturn(offer.count, offer.boards, payout(offer), rule.stake);
  const score = (offer: Offer): number => preference(rule.pick, offer.count, payout(offer));
  const candidates = round
    .offers()
    .filter((offer) => offer.odds !== null && allows(rule, offer.odds, value(offer)));
  if (rule.pick === 'all-hands' || candidates.length === 0) return candidates;
  if (rule.pick === 'random') return [candidates[draw % candidates.length]];
  return [candidates.reduce((best, next) => (score(next) > score(best) ? next : best))];
}

/** @param credits Unlimited unless given, as in a simulation. */
export function playRound(
  seed: string,
  cell: Cell,
  number: number,
  credits: number = UNLIMITED_CREDITS,
): PlayedRound {
  const deals = dealsOf(seed, cell.hands)({ first: number, count: 1 });
  const { hands, board } = namedCards(deals, cell.hands, 'RIVER');
  const { activeBettingStages } = cell;
  const game = { ...pricingOf(cell), ...limitsOf(cell), activeBettingStages };
  const round = new Round({ ...game, hands, board, credits });
  const stages: PlayedRound['stages'] = [];
  const refused: PlayedRound['refused'] = [];
  const bets: Omit<PlayedBet, 'payout'>[] = [];

  for (const stage of activeBettingStages) {
    while (round.stage !== stage) round.advance();
    stages.push({ stage, offers: round.offers() });
    const rule = ruleAt(cell.strategy, stage, cell.stake);
    for (const { handIndex, count, boards } of choose(round, rule, deals.draws(stage)[0])) {
      const placement = round.place(handIndex, rule.stake);
      if (!placement.accepted) {
        refused.push({ stage, handIndex, reason: placement.reason });
        continue;
      }
      const payoutIfWon = round.payoutIfWon(handIndex, rule.stake);
      const expected = expectedPayout(count, boards, payoutIfWon);
      bets.push({ ...placement.bet, stage, payoutIfWon, expectedPayout: expected });
    }
  }

  const { winners, payouts, winAmount } = round.settle();
  return {
    round: number,
    hands,
    board: round.board,
    stages,
    bets: bets.map((bet, index) => ({ ...bet, payout: payouts[index] })),
    refused,
    winners,
    totalStaked: round.totalBet,
    totalPaid: winAmount,
    forfeited: payouts.reduce((sum, payout) => sum + payout, 0) - winAmount,
  };
}

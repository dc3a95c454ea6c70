// A case as this program thinks of it: a priced deal, and what the player does at each stage.

import { Rational } from '../../core/rational.js';
import type { GameSettings } from '../../hedgeem/rules/cell.js';
import type { HandStageInfo } from '../../hedgeem/rules/game-record.js';
import { limitsOf, stakeFault } from '../../hedgeem/rules/limits.js';
import { payoutOf, quoteOf, roundPayout } from '../../hedgeem/rules/payout.js';
import { pricingOf } from '../../hedgeem/rules/pricing.js';
import { type Bet, Round } from '../../hedgeem/rules/round.js';
import { STAGES, type Stage, stageId } from '../../hedgeem/rules/stages.js';
import type { Action, EngineCase, Outcome } from './protocol.js';
import type { Rule } from './rules.js';

export type PricedDeal = Pick<EngineCase, 'record' | 'anteOdds'>;

/** One hand at one stage. */
export interface Position {
  stage: Stage;
  handIndex: number;
}

export type BetMove = Position & { stakeAmount: number };
/** A move without a stake is a cancel. */
export type Move = Position & { stakeAmount?: number };

export interface Script {
  deal: PricedDeal;
  credits: number;
  moves: readonly Move[];
}

export const isBet = (move: Move): move is BetMove => move.stakeAmount !== undefined;

export const bet = ({ stage, handIndex }: Position, stakeAmount: number): BetMove => ({
  stage,
  handIndex,
  stakeAmount,
});
export const cancel = ({ stage, handIndex }: Position): Move => ({ stage, handIndex });

export const totalOf = (bets: BetMove[]): number =>
  bets.reduce((sum, bet) => sum + bet.stakeAmount, 0);

/** One bet for all those on a hand at a stage. */
export function mergedBets(bets: BetMove[]): BetMove[] {
  const merged = new Map<string, BetMove>();
  for (const made of bets) {
    const key = `${made.stage} ${made.handIndex}`;
    merged.set(key, bet(made, made.stakeAmount + (merged.get(key)?.stakeAmount ?? 0)));
  }
  return [...merged.values()];
}

export const isHand = (hands: number, handIndex: number): boolean =>
  Number.isInteger(handIndex) && handIndex >= 0 && handIndex < hands;

/** Whether the hand exists, and the stake is one that a hand with no limit would take. */
export function isValidBet(
  game: GameSettings,
  { handIndex, stakeAmount }: Omit<BetMove, 'stage'>,
): boolean {
  const unlimited = { ...limitsOf(game), maxStakePerHand: Infinity };
  return isHand(game.hands, handIndex) && !stakeFault(unlimited, stakeAmount);
}

/** A record has no rows for ANTE-BET. */
export function rowAt(
  { record }: PricedDeal,
  { stage, handIndex }: Position,
): HandStageInfo | undefined {
  return record.handStageInfoList[stageId(stage) * record.numberOfHands + handIndex];
}

/** As the case writes it: 0 for a closed hand. */
export function priceAt(deal: PricedDeal, position: Position): number {
  return rowAt(deal, position)?.oddsRounded ?? deal.anteOdds;
}

export function wins({ record }: PricedDeal, { handIndex }: Position): boolean {
  return record.handStageInfoList[handIndex]?.statusIsWinner;
}

export function payoutAt(price: number, { stakeAmount }: BetMove): number {
  return payoutOf(stakeAmount, quoteOf(Rational.from(price)));
}

export function caseOf(
  id: number,
  game: GameSettings,
  { deal, credits, moves }: Script,
): EngineCase {
  const actions = STAGES.flatMap((stage): Action[] => [
    ...moves
      .filter((move) => move.stage === stage)
      .map(
        ({ handIndex, stakeAmount }): Action =>
          stakeAmount === undefined
            ? { type: 'cancel', handIndex }
            : { type: 'bet', handIndex, stakeAmount },
      ),
    { type: 'advance' },
  ]).slice(0, -1);
  const { activeBettingStages } = game;
  return { id, credits, activeBettingStages, ...limitsOf(game), ...deal, actions };
}

export interface Expectation {
  outcome: Outcome;
  /** The bets that reach the river. */
  standing: BetMove[];
  /** What each of those pays, before any cap. */
  payouts: number[];
  /** For each bet that is refused, the rule that refuses it. */
  refusals: Map<Move, Rule>;
}

/** Plays a script through `Round`, and pays at the prices that the case writes. */
export function expectationOf(game: GameSettings, { deal, credits, moves }: Script): Expectation {
  const { hands, bc1, bc2, bc3, bc4, bc5 } = deal.record;
  const round = new Round({
    ...pricingOf(game),
    ...limitsOf(game),
    activeBettingStages: game.activeBettingStages,
    hands,
    board: bc1 + bc2 + bc3 + bc4 + bc5,
    credits,
  });
  const placed = new Map<Bet, BetMove>();
  const refusals = new Map<Move, Rule>();
  for (const move of moves) {
    while (round.stage !== move.stage) round.advance();
    if (!isBet(move)) {
      round.cancel(move.handIndex);
      continue;
    }
    const placement = round.place(move.handIndex, move.stakeAmount);
    if (placement.accepted) placed.set(placement.bet, move);
    else refusals.set(move, isValidBet(game, move) ? ruleRefusing(round, move) : 'bet-valid');
  }
  const { winners } = round.settle();
  const standing = round.bets.map((bet) => placed.get(bet) as BetMove);
  const payouts = standing.map((made) =>
    winners.includes(made.handIndex) ? payoutAt(priceAt(deal, made), made) : 0,
  );
  const winAmount = roundPayout(
    payouts.reduce((sum, payout) => sum + payout, 0),
    game,
  );
  const outcome = {
    accepted: moves.filter(isBet).map((move) => !refusals.has(move)),
    winAmount,
    credits: credits - round.totalBet + winAmount,
    bets: round.bets.map((bet, index) => ({ ...bet, oddsAtBet: priceAt(deal, standing[index]) })),
  };
  return { outcome, standing, payouts, refusals };
}

function ruleRefusing(round: Round, { handIndex, stakeAmount }: BetMove): Rule {
  const offer = round.offers()[handIndex];
  if (!offer) return 'stage-closed';
  if (offer.odds === null) return 'closed-hand';
  return stakeAmount > round.credits ? 'credits' : 'stake-limit';
}

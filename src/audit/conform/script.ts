// A case as this program thinks of it: a priced deal, and what the player does at each stage.

import { Rational } from '../../core/rational.js';
import type { GameSettings } from '../../hedgeem/rules/cell.js';
import { limitsOf } from '../../hedgeem/rules/limits.js';
import { payoutOf, quoteOf, roundPayout } from '../../hedgeem/rules/payout.js';
import { pricingOf } from '../../hedgeem/rules/pricing.js';
import { type Bet, Round } from '../../hedgeem/rules/round.js';
import { rulesOf } from '../../hedgeem/rules/stage-rules.js';
import { STAGES, type Stage, stageId } from '../../hedgeem/rules/stages.js';
import { tableRunner } from '../odds-table/generate.js';
import { priceText } from '../pricers.js';
import type { Action, EngineCase, GameRecord, Outcome } from './protocol.js';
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

/** The first games of the seed's odds table. */
export function pricedDeals(game: GameSettings, seed: string, count: number): PricedDeal[] {
  const { hands } = game;
  const ante = rulesOf(game, 'ANTE-BET');
  const anteOdds = ante.isOpen(ante.lowestCount) ? Number(priceText(ante, ante.lowestCount)) : 0;
  const write = tableRunner({
    seed,
    deals: count,
    hands,
    pricing: pricingOf(game),
    format: 'jsonl',
  });
  const lines = write({ first: 0, count }).trimEnd().split('\n');
  return lines.map((line) => ({ record: JSON.parse(line), anteOdds }));
}

/** A record has no rows for ANTE-BET. */
export function rowAt(
  { record }: PricedDeal,
  { stage, handIndex }: Position,
): GameRecord['handStageInfoList'][number] | undefined {
  return record.handStageInfoList[stageId(stage) * record.numberOfHands + handIndex];
}

/** As the case writes it: 0 for a closed hand. */
export function priceAt(deal: PricedDeal, position: Position): number {
  return rowAt(deal, position)?.oddsRounded ?? deal.anteOdds;
}

export function wins({ record }: PricedDeal, { handIndex }: Position): boolean {
  return record.handStageInfoList[handIndex].statusIsWinner;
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
    else refusals.set(move, ruleRefusing(round, move));
  }
  const { winners } = round.settle();
  const standing = round.bets.map((bet) => placed.get(bet) as BetMove);
  const won = standing
    .filter(({ handIndex }) => winners.includes(handIndex))
    .reduce((sum, bet) => sum + payoutAt(priceAt(deal, bet), bet), 0);
  const winAmount = roundPayout(won, game);
  const outcome = {
    accepted: moves.filter(isBet).map((move) => !refusals.has(move)),
    winAmount,
    credits: credits - round.totalBet + winAmount,
    bets: round.bets.map((bet, index) => ({ ...bet, oddsAtBet: priceAt(deal, standing[index]) })),
  };
  return { outcome, standing, refusals };
}

function ruleRefusing(round: Round, { handIndex, stakeAmount }: BetMove): Rule {
  const offer = round.offers()[handIndex];
  if (!offer) return 'stage-closed';
  if (offer.odds === null) return 'closed-hand';
  return stakeAmount > round.credits ? 'credits' : 'stake-limit';
}

// What a game offers over every deal, whatever the strategy: its true best and worst bet.
import { rememberedFor } from '../../core/memo.js';
import {
  betBounds,
  ExtremeFinder,
  type Extremes,
  extremeBetsOf,
  type RankedBet,
} from '../returns/extremes.js';
import type { ExtremeBets } from '../returns/single-bet.js';
import type { Cell } from '../rules/cell.js';
import { rulesOf, type StageRules } from '../rules/stage-rules.js';
import type { BettingStage } from '../rules/stages.js';
import { chancesAt } from './chances.js';
import { priceRuns } from './runs.js';
import { MOST_COUNTED_HANDS, type TableHash } from './tables.js';

/**
 * The worst and best bet at any permitted stake, and the longest price. With `tables` they are true
 * of some deal. With none, as for 5 and 6 hands, they are bounds over every count of boards.
 */
export interface BetsOnOffer extends ExtremeBets {
  minBetRtp: number | null;
  maxBetRtp: number | null;
  /** Null where it is not known. */
  topOdds: number | null;
  tables: TableHash[];
}

export const isCounted = ({ tables }: BetsOnOffer): boolean => tables.length > 0;

const stageOffer = rememberedFor((rules: StageRules): Extremes & { topOdds: number } => {
  const { counts, correction } = chancesAt(rules.hands, rules.stage as BettingStage);
  const finder = new ExtremeFinder(rules);
  const runs = priceRuns(rules);
  const topOdds = runs.reduce((top, { first }) => Math.max(top, rules.odds(counts[first])), 0);
  // Short prices round the most, so starting with them rules out the rest soonest.
  for (const { first, last } of runs.toReversed()) {
    // At one price, the return rises with the count, so only a run's ends can be extreme.
    const step = rules.isPlain(counts[first]) ? 1 : Math.max(1, last - first);
    for (let row = last; row >= first; row -= step) finder.consider(counts[row], 0);
  }
  const corrected = (bet: RankedBet): RankedBet => {
    const expected = correction.times(bet.count).times(bet.payout).over(bet.boards);
    return { ...bet, rtp: expected.over(bet.stake).toNumber() };
  };
  const { worst, best } = finder.take();
  return { worst: worst && corrected(worst), best: best && corrected(best), topOdds };
});

function countedOffer(cell: Cell): Omit<BetsOnOffer, 'minBetRtp' | 'maxBetRtp'> {
  const { hands, activeBettingStages } = cell;
  const stages = activeBettingStages.map((stage) => stageOffer(rulesOf(cell, stage)));
  return {
    ...extremeBetsOf(stages),
    topOdds: Math.max(...stages.map(({ topOdds }) => topOdds)) || null,
    tables: [...new Set(activeBettingStages.map((stage) => chancesAt(hands, stage).source))],
  };
}

export function offerOf(cell: Cell): BetsOnOffer {
  const offer =
    cell.hands <= MOST_COUNTED_HANDS
      ? countedOffer(cell)
      : { ...betBounds(cell), topOdds: null, tables: [] };
  const { worstBet, bestBet } = offer;
  return { minBetRtp: worstBet?.rtp ?? null, maxBetRtp: bestBet?.rtp ?? null, ...offer };
}

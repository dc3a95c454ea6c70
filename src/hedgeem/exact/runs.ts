// A pre-flop table has nearly a million rows, in a few hundred runs that are priced alike.
import { rememberedFor } from '../../core/memo.js';
import type { StageRules } from '../rules/stage-rules.js';
import type { BettingStage } from '../rules/stages.js';
import { chancesAt } from './chances.js';

/**
 * The last row, from `first` up to `limit`, that passes `isAlike`. The search doubles its stride.
 * @param isAlike Once false for a count, it must stay false for the higher ones up to the limit.
 * @param likelyRows A guess at the run's length, which only saves time.
 */
export function lastAlike(
  counts: readonly number[],
  first: number,
  limit: number,
  isAlike: (count: number) => boolean,
  likelyRows = 1,
): number {
  if (isAlike(counts[limit])) return limit;
  let last = first;
  let stride = 1 << (31 - Math.clz32(likelyRows));
  for (; last + stride < limit && isAlike(counts[last + stride]); stride *= 2) last += stride;
  for (stride >>= 1; stride > 0; stride >>= 1) {
    if (last + stride < limit && isAlike(counts[last + stride])) last += stride;
  }
  return last;
}

/** The last row from `first` on that is priced by the same formula, and is alike too. */
export function endOfRun(
  counts: readonly number[],
  first: number,
  rules: StageRules,
  isAlike: (count: number) => boolean,
): number {
  const highest = rules.formulaEnd(counts[first]);
  return lastAlike(counts, first, counts.length - 1, (count) => count <= highest && isAlike(count));
}

/** Rows of an exact table that have one price, or that all get the fair price less the margin. */
export interface PriceRun {
  first: number;
  last: number;
}

/** A stage's runs that take bets, from the lowest count up. */
export const priceRuns = rememberedFor((rules: StageRules): PriceRun[] => {
  const { counts } = chancesAt(rules.hands, rules.stage as BettingStage);
  const runs: PriceRun[] = [];
  for (let first = 0, rows = 1; first < counts.length; ) {
    const odds = rules.odds(counts[first]);
    const isPlain = rules.isPlain(counts[first]);
    const highest = rules.formulaEnd(counts[first]);
    const isAlike = (count: number): boolean =>
      count <= highest && (isPlain || rules.odds(count) === odds);
    const last = lastAlike(counts, first, counts.length - 1, isAlike, rows);
    rows = last + 1 - first;
    if (odds > 0) runs.push({ first, last });
    first = last + 1;
  }
  return runs;
});

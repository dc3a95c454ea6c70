// Turns a brief for one stage into the bands that the search prices, and its answer into rows.
import { Rational } from '../../core/rational.js';
import type { Chances } from '../exact/chances.js';
import { ExtremeFinder } from '../returns/extremes.js';
import type { SingleBet } from '../returns/single-bet.js';
import { StageRules } from '../rules/stage-rules.js';
import { boardsAt } from '../rules/stages.js';
import type { StageBrief } from './brief.js';
import type { Band } from './search.js';

export interface CountRange {
  fromCount: number;
  toCount: number;
}

/** A price, and the counts at which its return is within the limits at every permitted stake. */
export interface Fit extends CountRange {
  odds: number;
  /** What the cell's own stake pays on a win, over that stake. */
  multiple: number;
}

export interface CountBand extends Band, CountRange {}

/**
 * With more counts than this, a new band starts only where a price starts or stops fitting, or at
 * one of this many even steps. That loses no table with fewer prices, and is still fine enough.
 */
const MOST_STEPS = 1024;

export function fitsOf(
  { cell, stage, maxOdds }: StageBrief,
  prices: readonly number[],
  correction: Rational,
): Fit[] {
  const { hands, stake, lowestReturn, highestReturn } = cell;
  const boards = boardsAt(stage, hands);
  const fits = prices.flatMap((odds) => {
    if (maxOdds !== null && odds > maxOdds) return [];
    const payTable = [{ hands, stage, boards, fromCount: 1, toCount: boards - 1, odds }];
    const rules = new StageRules({ ...cell, payTable }, stage, hands);
    // A pricing setting that a pay table does not replace may close this price.
    if (!rules.isOpen(1)) return [];
    const finder = new ExtremeFinder(rules);
    finder.consider(1, 0);
    const { worst, best } = finder.take();
    const countThatReturns = (share: number, bet: SingleBet | null): Rational =>
      Rational.from(share)
        .times(boards)
        .times(bet?.stake ?? 1)
        .over(correction.times(bet?.payout ?? 1));
    const lowest = lowestReturn === null ? 0 : -countThatReturns(-lowestReturn, worst).floor();
    const highest = highestReturn === null ? boards : countThatReturns(highestReturn, best).floor();
    return {
      odds,
      multiple: rules.payout(1, stake) / stake,
      fromCount: Math.max(Number(lowest), rules.lowestCount),
      toCount: Math.min(Number(highest), rules.highestCount, boards - 1),
    };
  });
  return fits.filter(({ fromCount, toCount }) => fromCount <= toCount);
}

export interface Banding {
  bands: CountBand[];
  /** The counts that no price fits, with their share of all hands. */
  closed: (CountRange & { offered: number })[];
}

/** @param chances It must list every count that a hand can have, even those that a sample missed. */
export function bandsOf(fits: readonly Fit[], chances: Chances, boards: number): Banding {
  const { counts, occurrences, total, correction } = chances;
  const step = Math.ceil(counts.length / MOST_STEPS);
  const bands: CountBand[] = [];
  const closed: Banding['closed'] = [];
  let [first, last, open] = [0, -1, 0];
  let latest: CountRange | undefined;
  for (let row = 0; row < counts.length; row++) {
    const count = counts[row];
    if (count === 0 || count === boards) continue;
    while (first < fits.length && fits[first].toCount < count) first++;
    while (last + 1 < fits.length && fits[last + 1].fromCount <= count) last++;
    const times = Number(occurrences[row]);
    const range = { fromCount: count, toCount: count };
    if (first > last) {
      if (!latest || latest !== closed.at(-1)) closed.push({ ...range, offered: 0 });
      const gap = closed[closed.length - 1];
      gap.offered += times / Number(total);
      latest = gap;
    } else {
      const before = bands.at(-1);
      if (row % step === 0 || before?.first !== first || before.last !== last) {
        bands.push({ ...range, first, last, weight: 0 });
      }
      const band = bands[bands.length - 1];
      band.weight += times * count;
      open += times;
      latest = band;
    }
    latest.toCount = count;
  }
  const scale = correction.toNumber() / (boards * open);
  for (const band of bands) band.weight *= scale;
  return { bands, closed };
}

/** A row for each price. Counts that no deal gives join a neighbour's row, if its price fits them. */
export function rowsOf(
  bands: readonly CountBand[],
  prices: readonly number[],
  fits: readonly Fit[],
): (CountRange & { odds: number })[] {
  let end = 0;
  return [...new Set(prices)].map((price) => {
    const { odds, fromCount, toCount } = fits[price];
    const next = bands[prices.lastIndexOf(price) + 1];
    const start = Math.max(fromCount, end + 1);
    end = Math.min(toCount, (next?.fromCount ?? Infinity) - 1);
    return { fromCount: start, toCount: end, odds };
  });
}

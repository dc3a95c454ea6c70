// How the rounds' results are spread: a histogram of payout less stake, on a logarithmic scale. Each
// bin keeps its rounds' own totals, so it stands at their mean and not at its middle.
import type { Bin } from '../../stats/volatility.js';
import { betLoop, memory } from '../player/bet-loop.js';
import { type Cell, smallestStake } from '../rules/cell.js';

/** Results within a quarter of a stake of zero have bins of one width. Wider ones follow. */
const EVEN_BINS_REACH = 0.25;
/** Later rounds would add nothing to the shape, and could take a total past what a double holds. */
export const MOST_ROUNDS_BINNED = 2 ** 32;

export interface SpreadTally {
  /** The rounds tallied, with a bet or not. After a checkpoint of format 1 or 2, only the later ones. */
  rounds: number;
  /** Three whole numbers for each bin: pence staked, pence paid, and rounds with a bet. */
  bins: number[];
}

export const emptySpreadTally = (): SpreadTally => ({ rounds: 0, bins: [] });

/** Grows the bins in one step. Growing them by `push` would leave twice as much garbage behind. */
function widened(tally: SpreadTally, length: number): number[] {
  const lacking = length - tally.bins.length;
  if (lacking > 0) tally.bins = tally.bins.concat(new Array(lacking).fill(0));
  return tally.bins;
}

/** A cell's scale for `addBins`. */
export const binScale = (cell: Cell): number => 1 / (EVEN_BINS_REACH * (smallestStake(cell) || 1));

/** Adds the first `rows` of the bet loop's ROUNDS to the bins. */
export function addBins(tally: SpreadTally, rows: number, scale: number): void {
  const reached = betLoop.binRounds(rows, scale);
  const bins = widened(tally, 3 * reached);
  for (let bin = 0; bin < reached; bin++) {
    for (let sum = 0; sum < 3; sum++) bins[3 * bin + sum] += memory.bins[4 * bin + sum];
  }
  memory.bins.fill(0, 0, 4 * reached);
}

/** Adds `more` to `total` in place, as a large sweep has a million of these sums. */
export function mergeSpread(total: SpreadTally, more: SpreadTally): void {
  total.rounds += more.rounds;
  const bins = widened(total, more.bins.length);
  for (let at = 0; at < more.bins.length; at++) bins[at] += more.bins[at];
}

/** Those that hold a round. */
export function binsOf({ bins }: SpreadTally): Bin[] {
  return Array.from({ length: bins.length / 3 }, (_, bin) => {
    const [staked, paid, rounds] = bins.slice(3 * bin, 3 * bin + 3);
    return { staked, paid, rounds };
  }).filter(({ rounds }) => rounds > 0);
}

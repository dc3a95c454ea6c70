// What one bet at a stage pays, over all the open hands that deals give. Like a stage's RTP, it is
// before `maxWin`.
import { rememberedFor } from '../../core/memo.js';
import { type Cell, ruleOf } from '../rules/cell.js';
import { rulesOf, type StageRules } from '../rules/stage-rules.js';
import type { BettingStage } from '../rules/stages.js';
import { chancesAt, sumOfRows } from './chances.js';
import { lastAlike, priceRuns } from './runs.js';
import { MOST_COUNTED_HANDS } from './tables.js';

/** A stage with more prices than this has its wins listed by band. */
export const MOST_PRICES = 200;

/** The wins at one price, or in a band of prices. */
export interface Win {
  /** In a band, the mean price of its wins. */
  odds: number;
  /** The share of all bets that win at it. */
  frequency: number;
  /** These add up to the RTP of backing every open hand. */
  rtpShare: number;
  /** The shortest and longest price that deals give in a band. */
  band?: { from: number; to: number };
}

export interface OneBet {
  /** Pence. It matters only through the rounding of payouts to a penny. */
  stake: number;
  hitFrequency: number;
  /** In stakes. */
  stdDev: number;
  /** The longest price first. */
  wins: Win[];
}

const BAND_STARTS = [1, 1.5, 2, 3, 5, 7];

/** The price at which a band starts: 1, 1.5, 2, 3, 5, 7, 10, 15 and so on. */
function bandOf(odds: number): number {
  let decade = 1;
  while (odds >= 10 * decade) decade *= 10;
  return decade * (BAND_STARTS.findLast((start) => start * decade <= odds) as number);
}

/** Counts that share a payout. Unrounded, their prices run from `from` up to `to`. */
interface Run {
  from: number;
  to: number;
  /** What a win pays, in stakes. */
  pays: number;
  dealt: number;
  won: number;
}

function openRuns(rules: StageRules, stake: number): Run[] {
  const chances = chancesAt(rules.hands, rules.stage as BettingStage);
  const { counts, correction } = chances;
  const winsPerCount = correction.over(rules.boards).toNumber();
  const runs: Run[] = [];
  for (const run of priceRuns(rules)) {
    // Unrounded, each row has a price of its own, and a few are listed one by one.
    const isBanded = run.last - run.first >= MOST_PRICES;
    for (let row = run.first; row <= run.last; ) {
      const [to, payout] = [rules.odds(counts[row]), rules.payout(counts[row], stake)];
      const isAlike = (count: number): boolean =>
        rules.odds(count) === to ||
        (isBanded &&
          rules.payout(count, stake) === payout &&
          bandOf(rules.odds(count)) === bandOf(to));
      const last = lastAlike(counts, row, run.last, isAlike);
      const sums = sumOfRows(chances, row, last + 1);
      const [dealt, won] = [Number(sums.dealt), Number(sums.won) * winsPerCount];
      runs.push({ from: rules.odds(counts[last]), to, pays: payout / stake, dealt, won });
      row = last + 1;
    }
  }
  return runs;
}

const sumOf = (runs: readonly Run[], of: (run: Run) => number): number =>
  runs.reduce((sum, run) => sum + of(run), 0);

function oneBetOf(rules: StageRules, stake: number): OneBet | null {
  const runs = openRuns(rules, stake).sort((a, b) => b.to - a.to);
  if (runs.length === 0) return null;
  const open = sumOf(runs, ({ dealt }) => dealt);
  const moment = (some: readonly Run[], power: number): number =>
    sumOf(some, ({ won, pays }) => won * pays ** power) / open;
  const isBanded =
    new Set(runs.map(({ to }) => to)).size > MOST_PRICES || runs.some(({ from, to }) => from < to);
  const groups = new Map<number, Run[]>();
  for (const run of runs) {
    const key = isBanded ? bandOf(run.to) : run.to;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(run);
  }
  const wins = [...groups.values()].map((some): Win => {
    const [frequency, rtpShare] = [moment(some, 0), moment(some, 1)];
    const band = { from: (some.at(-1) as Run).from, to: some[0].to };
    if (!isBanded) return { odds: band.to, frequency, rtpShare };
    return { odds: rtpShare / frequency, frequency, rtpShare, band };
  });
  const stdDev = Math.sqrt(moment(runs, 2) - moment(runs, 1) ** 2);
  return { stake, hitFrequency: moment(runs, 0), stdDev, wins };
}

/** Cells that share their rules and stake share the figures. */
const byStake = rememberedFor((_: StageRules) => new Map<number, OneBet | null>());

/** At the cell's stake for the stage. Null if no hand is ever open, or no table counts so many hands. */
export function oneBetAt(cell: Cell, stage: BettingStage): OneBet | null {
  if (cell.hands > MOST_COUNTED_HANDS) return null;
  const [rules, { stake }] = [rulesOf(cell, stage), ruleOf(cell, stage)];
  const known = byStake(rules);
  if (!known.has(stake)) known.set(stake, oneBetOf(rules, stake));
  return known.get(stake) as OneBet | null;
}

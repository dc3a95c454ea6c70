// What a block of rounds adds up to. Every field merges exactly, in any order, and none grows with
// the number of rounds. Checkpoints store it.
import type { RoundSums } from '../player/bet-loop.js';
import { type Extremes, mergeExtremes } from '../returns/extremes.js';
import type { Cell } from '../rules/cell.js';
import { emptyNetTally, mergeNetTallies, type NetTally } from './house-net.js';
import { emptySpreadTally, mergeSpread, type SpreadTally } from './spread-tally.js';
import { emptyStageTally, mergeStageTallies, type StageTally } from './stage-tally.js';

/** Fixed-point sums of the rounds between two points of the convergence chart. */
export type Stretch = Pick<RoundSums<bigint>, 'played' | 's' | 't' | 'w'>;

export interface CellTally extends Extremes {
  /** In fixed point. */
  sums: RoundSums<bigint>;
  /** In the order of the cell's stages. */
  stages: StageTally[];
  /** By index in `stretchEnds`. */
  stretches: Record<number, Stretch>;
  net: NetTally;
  spread: SpreadTally;
}

export function emptyCellTally(cell: Cell): CellTally {
  const products = { ss: 0n, st: 0n, tt: 0n, sw: 0n, ww: 0n, squaredResiduals: 0n };
  return {
    sums: { played: 0n, hits: 0n, s: 0n, t: 0n, w: 0n, ...products, forfeited: 0n },
    stages: cell.activeBettingStages.map(emptyStageTally),
    stretches: {},
    net: emptyNetTally(),
    spread: emptySpreadTally(),
    worst: null,
    best: null,
  };
}

/** Format 1 had another name for the squared residuals, and no `plainBets` or `net`. */
function fromFormat1(cell: Cell, saved: CellTally): CellTally {
  const { surprises, ...sums } = saved.sums as RoundSums<bigint> & { surprises: bigint };
  const stages = saved.stages.map((stage) => ({
    ...stage,
    plainBets: cell.rounding === 'none' ? stage.bets - stage.cappedBets : 0,
  }));
  return { ...saved, sums: { ...sums, squaredResiduals: surprises }, stages, net: emptyNetTally() };
}

/** Format 2 knew no `maxWin`, and had no `spread`. */
function fromFormat2(saved: CellTally): CellTally {
  const stages = saved.stages.map((stage) => ({ ...stage, largestPayout: stage.topPayout }));
  return { ...saved, sums: { ...saved.sums, forfeited: 0n }, stages, spread: emptySpreadTally() };
}

/** The tally of a checkpoint of an earlier format, as it would be stored today. */
export function upgradedTally(cell: Cell, saved: CellTally, formatVersion: number): CellTally {
  return fromFormat2(formatVersion === 1 ? fromFormat1(cell, saved) : saved);
}

/** Adds the fields that `total` has. */
export function addFields<Key extends string>(
  total: Record<Key, bigint>,
  more: Record<NoInfer<Key>, bigint>,
): void {
  for (const key in total) total[key] = total[key] + more[key];
}

export function addStretch(tally: CellTally, index: number, stretch: Stretch): void {
  tally.stretches[index] ??= { played: 0n, s: 0n, t: 0n, w: 0n };
  addFields(tally.stretches[index], stretch);
}

/** Adds `more` to `total`, and returns it. */
export function mergeCellTally(total: CellTally, more: CellTally): CellTally {
  addFields(total.sums, more.sums);
  total.stages = total.stages.map((stage, index) => mergeStageTallies(stage, more.stages[index]));
  for (const [index, stretch] of Object.entries(more.stretches)) {
    addStretch(total, Number(index), stretch);
  }
  total.net = mergeNetTallies(total.net, more.net);
  mergeSpread(total.spread, more.spread);
  return Object.assign(total, mergeExtremes(total, more));
}

// What a round costs the house. Its net result is the round's stakes less its payouts, in pence.
import type { Block } from '../../core/job.js';
import { countLosses, type OrderedSums } from '../player/bet-loop.js';
import { bettingRules, type Cell } from '../rules/cell.js';

/** The bands' edges, in stakes. With the two around a result of 0, they fill the bet loop's 12 EDGES. */
const GAINS = [3, 1];
const LOSSES = [1, 3, 10, 30, 100, 300, 1000, 10_000];

export interface LosingRound {
  round: number;
  staked: number;
  paid: number;
}

export interface NetTally {
  /** The rounds tallied, with a bet or not. After a checkpoint of format 1, only the later ones. */
  rounds: number;
  /** Of the rounds with a bet, by band. */
  bands: number[];
  largestLoss: LosingRound | null;
}

/** Net results from `low` to `high`, inclusive. An open end is null. */
export interface NetBand {
  low: number | null;
  high: number | null;
  rounds: number;
}

export interface HouseNet {
  /** The figures cover the rounds from this one on: all of them, if it is 0. */
  firstRound: number;
  roundsPlayed: number;
  /** The house's best first. */
  bands: NetBand[];
  /** The first round that lost the most. Null if none lost. */
  largestLoss: LosingRound | null;
}

/** The least that the house loses in each band but the first. */
export function lossEdges(cell: Cell): number[] {
  const stake = Math.max(1, ...bettingRules(cell).map(({ rule }) => rule.stake));
  const losses = LOSSES.map((stakes) => stakes * stake + 1);
  return [...GAINS.map((stakes) => -stakes * stake), 0, 1, ...losses];
}

export function emptyNetTally(): NetTally {
  return { rounds: 0, bands: Array(GAINS.length + LOSSES.length + 3).fill(0), largestLoss: null };
}

export const lossOf = ({ staked, paid }: LosingRound): number => paid - staked;

function largerLoss(a: LosingRound | null, b: LosingRound | null): LosingRound | null {
  if (!a || !b) return a ?? b;
  return (lossOf(a) - lossOf(b) || b.round - a.round) > 0 ? a : b;
}

export function mergeNetTallies(a: NetTally, b: NetTally): NetTally {
  return {
    rounds: a.rounds + b.rounds,
    bands: a.bands.map((rounds, band) => rounds + b.bands[band]),
    largestLoss: largerLoss(a.largestLoss, b.largestLoss),
  };
}

/** Adds the first `rows` of the bet loop's ROUNDS to the bands. */
export function addBands({ bands }: NetTally, rows: number, edges: number[]): void {
  const atLeast = countLosses(rows, edges);
  for (let band = 0; band < bands.length; band++)
    bands[band] += atLeast[band] - (atLeast[band + 1] ?? 0);
}

/** Adds a played leaf's number of rounds, and its largest loss. `addBands` adds the rest. */
export function addLeaf(tally: NetTally, leaf: Block, { costliest }: OrderedSums): void {
  tally.rounds += leaf.count;
  if (lossOf(costliest) <= 0) return;
  const { round, staked, paid } = costliest;
  tally.largestLoss = largerLoss(tally.largestLoss, { round: leaf.first + round, staked, paid });
}

export function houseNetOf(cell: Cell, tally: NetTally, rounds: number): HouseNet {
  const edges = lossEdges(cell);
  return {
    firstRound: rounds - tally.rounds,
    roundsPlayed: tally.bands.reduce((sum, count) => sum + count),
    bands: tally.bands.map((count, band) => ({
      low: band < edges.length ? 1 - edges[band] : null,
      high: band > 0 ? 0 - edges[band - 1] : null,
      rounds: count,
    })),
    largestLoss: tally.largestLoss,
  };
}

/** The rounds that paid more than they staked. */
export function roundsAhead({ bands }: HouseNet): number {
  const lost = bands.filter(({ high }) => high !== null && high < 0);
  return lost.reduce((sum, { rounds }) => sum + rounds, 0);
}

// The WebAssembly bet loop, and the views of its memory. See assembly/index.ts for each layout.
import { LEAF_ROUNDS } from '../../core/job.js';
import { HEDGEEM } from '../../core/kernels.js';
import { loadWasm, type WasmConstant, type WasmExports } from '../../core/wasm.js';
import { MAX_HANDS } from '../../poker/equity/kernel.js';
import { BETTING_STAGES } from '../rules/stages.js';

type Region = 'BOOK' | 'SCORES' | 'KEYS' | 'BET_COUNTS' | 'OUTCOMES' | 'WINNERS' | 'DRAWS';
type Results = 'RECEIPTS' | 'SUMS' | 'EDGES' | 'ROUNDS' | 'BINS';
type Constant =
  | Region
  | Results
  | 'PLAN'
  | 'PURSE'
  | 'SLOTS'
  | 'LEAVES_HELD'
  | 'KEPT_SLOTS'
  | 'RANK_SHIFT'
  | 'BIN_COUNT';

interface BetLoop extends WasmExports, Record<Constant, WasmConstant> {
  markWinners(shelf: number, firstSlot: number, rounds: number, hands: number): void;
  playAll(stages: number, rounds: number, hands: number, limit: number): void;
  playOneBets(rounds: number, hands: number, stake: number): number;
  playSession(stages: number, rounds: number, hands: number, limit: number): number;
  capRounds(rounds: number, maxWin: number): number;
  sumRounds(rounds: number): number;
  binRounds(rows: number, perPenny: number): number;
  countLosses(rows: number): number;
}

export const HANDS_IN_LEAF = LEAF_ROUNDS * MAX_HANDS;

export const betLoop = loadWasm<BetLoop>(HEDGEEM);

const { buffer } = betLoop.memory;
const slots = betLoop.SLOTS.value;
const stages = BETTING_STAGES.length;

/** Changing books costs a third as much as playing a leaf, so a cell plays this many in its turn. */
export const LEAVES_HELD = betLoop.LEAVES_HELD.value;
export const SHELVES = LEAVES_HELD * stages;

export const memory = {
  entries: new Float64Array(buffer, betLoop.BOOK.value, slots * 4),
  scores: new Float64Array(buffer, betLoop.SCORES.value, slots),
  keys: new Int32Array(buffer, betLoop.KEYS.value, betLoop.KEPT_SLOTS.value * 2),
  betCounts: new Int32Array(buffer, betLoop.BET_COUNTS.value, slots * 2),
  outcomes: new Int32Array(buffer, betLoop.OUTCOMES.value, SHELVES * HANDS_IN_LEAF),
  winners: new Uint8Array(buffer, betLoop.WINNERS.value, LEAF_ROUNDS),
  draws: new Uint8Array(buffer, betLoop.DRAWS.value, SHELVES * LEAF_ROUNDS),
  plan: new Int32Array(buffer, betLoop.PLAN.value, stages * 2),
  purse: new Float64Array(buffer, betLoop.PURSE.value, 4),
  receipts: new Float64Array(buffer, betLoop.RECEIPTS.value, stages * HANDS_IN_LEAF),
  sums: new Float64Array(buffer, betLoop.SUMS.value, 11),
  edges: new Int32Array(buffer, betLoop.EDGES.value, 12),
  rounds: new Float64Array(buffer, betLoop.ROUNDS.value, LEAF_ROUNDS * 4),
  weights: new Int32Array(buffer, betLoop.ROUNDS.value + 24, LEAF_ROUNDS * 8 - 6),
  bins: new Float64Array(buffer, betLoop.BINS.value, betLoop.BIN_COUNT.value * 4),
};

/**
 * Sums over rounds of the stake S, expected payout T and payout W, and of their products. What a
 * round forfeits to `maxWin` is taken from both W and T, so W − T is as it would be with no cap.
 */
export interface RoundSums<Value> {
  played: Value;
  /** Rounds that paid anything. */
  hits: Value;
  s: Value;
  t: Value;
  w: Value;
  ss: Value;
  st: Value;
  tt: Value;
  sw: Value;
  ww: Value;
  /** Σ(W − T)². */
  squaredResiduals: Value;
  forfeited: Value;
}

/** The sums of fractions, whose last bits depend on the order of the rounds. */
export const ORDERED_SUMS = ['t', 'st', 'tt', 'squaredResiduals'] as const;

export interface OrderedSums extends Pick<RoundSums<number>, (typeof ORDERED_SUMS)[number]> {
  /** The first round, from 0, that cost the house the most, if `paid` is above `staked`. */
  costliest: { round: number; staked: number; paid: number };
}

export type PlayedRounds = RoundSums<number> & OrderedSums;

/** The sums of the rounds just played. */
export function sumRounds(rounds: number, maxWin: number | null): PlayedRounds {
  const forfeited = maxWin === null ? 0 : betLoop.capRounds(rounds, maxWin);
  const round = betLoop.sumRounds(rounds);
  const costliest = { round, staked: memory.rounds[4 * round], paid: memory.rounds[4 * round + 2] };
  const [played, hits, s, t, w, ss, st, tt, sw, ww, squaredResiduals] = memory.sums;
  return { played, hits, s, t, w, ss, st, tt, sw, ww, squaredResiduals, forfeited, costliest };
}

export function playOneBets(rounds: number, hands: number, staked: number): OrderedSums {
  const round = betLoop.playOneBets(rounds, hands, staked);
  const { sums } = memory;
  const costliest = { round, staked, paid: sums[4] };
  return { t: sums[0], st: sums[1], tt: sums[2], squaredResiduals: sums[3], costliest };
}

/** Makes a row stand for so many rounds with one result, in place of a round just played. */
export function setRow(row: number, staked: number, paid: number, rounds: number): void {
  memory.rounds[4 * row] = staked;
  memory.rounds[4 * row + 2] = paid;
  memory.weights[8 * row] = rounds;
}

/** Of the rounds in the first rows: how many have a bet, then how many lose at least each edge. */
export function countLosses(rows: number, edges: readonly number[]): number[] {
  memory.edges.set(edges);
  return [betLoop.countLosses(rows), ...memory.edges];
}

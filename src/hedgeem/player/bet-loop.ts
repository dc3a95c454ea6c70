// The WebAssembly bet loop, and the views of its memory. See assembly/index.ts for each layout.
import { LEAF_ROUNDS } from '../../core/job.js';
import { HEDGEEM } from '../../core/kernels.js';
import { loadWasm, type WasmConstant, type WasmExports } from '../../core/wasm.js';
import { MAX_HANDS } from '../../poker/equity/kernel.js';
import { BETTING_STAGES } from '../rules/stages.js';

type Region = 'BOOK' | 'SCORES' | 'BET_COUNTS' | 'OUTCOMES' | 'WINNERS' | 'DRAWS';
type Results = 'RECEIPTS' | 'SUMS' | 'EDGES' | 'ROUNDS' | 'BINS';
type Constant = Region | Results | 'PLAN' | 'PURSE' | 'SLOTS' | 'BIN_COUNT';

interface BetLoop extends WasmExports, Record<Constant, WasmConstant> {
  markWinners(stage: number, firstSlot: number, rounds: number, hands: number): void;
  playAll(stages: number, rounds: number, hands: number, limit: number): void;
  playSession(stages: number, rounds: number, hands: number, limit: number): number;
  capRounds(rounds: number, maxWin: number): number;
  sumRounds(rounds: number): void;
  binRounds(rounds: number, perPenny: number): number;
  countLosses(rounds: number): number;
}

export const HANDS_IN_LEAF = LEAF_ROUNDS * MAX_HANDS;

export const betLoop = loadWasm<BetLoop>(HEDGEEM);

const { buffer } = betLoop.memory;
const slots = betLoop.SLOTS.value;
const stages = BETTING_STAGES.length;

export const memory = {
  entries: new Float64Array(buffer, betLoop.BOOK.value, slots * 4),
  scores: new Float64Array(buffer, betLoop.SCORES.value, slots),
  betCounts: new Int32Array(buffer, betLoop.BET_COUNTS.value, slots * 2),
  outcomes: new Int32Array(buffer, betLoop.OUTCOMES.value, stages * HANDS_IN_LEAF),
  winners: new Uint8Array(buffer, betLoop.WINNERS.value, LEAF_ROUNDS),
  draws: new Uint8Array(buffer, betLoop.DRAWS.value, stages * LEAF_ROUNDS),
  plan: new Int32Array(buffer, betLoop.PLAN.value, stages * 2),
  purse: new Float64Array(buffer, betLoop.PURSE.value, 4),
  receipts: new Float64Array(buffer, betLoop.RECEIPTS.value, stages * HANDS_IN_LEAF),
  sums: new Float64Array(buffer, betLoop.SUMS.value, 11),
  edges: new Int32Array(buffer, betLoop.EDGES.value, 12),
  rounds: new Float64Array(buffer, betLoop.ROUNDS.value, LEAF_ROUNDS * 4),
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

/** The sums of the rounds just played. */
export function sumRounds(rounds: number, maxWin: number | null): RoundSums<number> {
  const forfeited = maxWin === null ? 0 : betLoop.capRounds(rounds, maxWin);
  betLoop.sumRounds(rounds);
  const [played, hits, s, t, w, ss, st, tt, sw, ww, squaredResiduals] = memory.sums;
  return { played, hits, s, t, w, ss, st, tt, sw, ww, squaredResiduals, forfeited };
}

/** Of the rounds just played: how many cost the house at least each edge, and the costliest. */
export function countLosses(
  rounds: number,
  edges: readonly number[],
): { atLeast: Int32Array; round: number; staked: number; paid: number } {
  memory.edges.set(edges);
  const round = betLoop.countLosses(rounds);
  const [staked, paid] = [memory.rounds[4 * round], memory.rounds[4 * round + 2]];
  return { atLeast: memory.edges, round, staked, paid };
}

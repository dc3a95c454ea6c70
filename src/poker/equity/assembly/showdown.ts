// Showdowns, sixteen kinds of board at a time.
//
// A step is one vector of strengths in every hand's record, with a weight for each lane: how many
// real boards that lane stands for. Steps are listed first, then settled in one tight loop.
import { handRecord, hands, heldBy } from './spot';
import { FLUSH_NEXT, FLUSH_NOW, plainFlush, sumLanes } from './tables';

// The longest list is before the flop: each of six hands has up to four straight flushes, of six steps.
const STEP_BYTES: i32 = 32;
const STEPS: usize = memory.data(6 * 4 * 6 * STEP_BYTES, 16);
/** By hand: boards won so far, spread over four lanes. */
const TOTALS: usize = memory.data(6 * 16, 16);
/** By hand: its plain flush or 0 in every lane, then its suited ranks as a table offset. */
const FLUSHES: usize = memory.data(6 * 32, 16);

// What a list of steps does with its boards.
const AWARD_BY_RANK: i32 = 0;
const CORRECT_BY_RANK: i32 = 1;
const CORRECT_PLAIN_FLUSHES: i32 = 2;
const CORRECT_FLUSHES_ON_BOARD: i32 = 3;

let stepsEnd: usize = STEPS;
export let outrightOnly = false;

/** Sets whether a tie counts as a win. */
export function countOutrightOnly(flag: bool): void {
  outrightOnly = flag;
}

/** @param suited The ranks of the flush suit on the board, apart from the river. */
// @inline
export function addStep(row: i32, suited: i32, weights: v128): void {
  const step = stepsEnd;
  v128.store(step, weights);
  store<i32>(step, row, 16);
  store<i32>(step, suited << 4, 20);
  stepsEnd = step + STEP_BYTES;
}

/** @param boards Spread over four lanes. */
// @inline
export function addToHand(hand: i32, boards: v128): void {
  v128.store(TOTALS + 16 * hand, i32x4.add(v128.load(TOTALS + 16 * hand), boards));
}

/** Reads a hand's total and clears it. */
// @inline
export function takeTotal(hand: i32): i32 {
  const total = sumLanes(v128.load(TOTALS + 16 * hand));
  v128.store(TOTALS + 16 * hand, i32x4.splat(0));
  return total;
}

// `count` is a constant wherever these functions are inlined, so absent hands cost no code.

// @inline
function strengths(hand: i32, count: i32, row: i32, mode: i32): v128 {
  if (hand >= count) return i8x16.splat(0);
  if (mode === CORRECT_FLUSHES_ON_BOARD) return v128.load(FLUSHES + 32 * hand);
  const byRank = v128.load(handRecord(hand) + row);
  if (mode !== CORRECT_PLAIN_FLUSHES) return byRank;
  return i8x16.max_u(byRank, v128.load(FLUSHES + 32 * hand));
}

// @inline
function withFlush(hand: i32, count: i32, plain: v128, mode: i32, table: usize, suited: i32): v128 {
  if (hand >= count) return plain;
  const atLeast = v128.load(table + (suited | load<i32>(FLUSHES + 32 * hand, 16)));
  if (mode !== CORRECT_BY_RANK) return i8x16.max_u(plain, atLeast);
  return i8x16.max_u(plain, i8x16.max_u(atLeast, v128.load(FLUSHES + 32 * hand)));
}

// @inline
function strongest(count: i32, a: v128, b: v128, c: v128, d: v128, e: v128, f: v128): v128 {
  let best = i8x16.max_u(a, b);
  if (count > 2) best = i8x16.max_u(best, c);
  if (count > 3) best = i8x16.max_u(best, d);
  if (count > 4) best = i8x16.max_u(best, e);
  if (count > 5) best = i8x16.max_u(best, f);
  return best;
}

/** All ones in the lanes where just one hand is best. */
// @inline
function alone(count: i32, best: v128, a: v128, b: v128, c: v128, d: v128, e: v128, f: v128): v128 {
  let winners = i8x16.add(i8x16.eq(a, best), i8x16.eq(b, best));
  if (count > 2) winners = i8x16.add(winners, i8x16.eq(c, best));
  if (count > 3) winners = i8x16.add(winners, i8x16.eq(d, best));
  if (count > 4) winners = i8x16.add(winners, i8x16.eq(e, best));
  if (count > 5) winners = i8x16.add(winners, i8x16.eq(f, best));
  return i8x16.eq(winners, i8x16.splat(-1));
}

// @inline
function won(strength: v128, best: v128, weights: v128): v128 {
  return v128.and(i8x16.eq(strength, best), weights);
}

// @inline
function sum(total: v128, gained: v128, lost: v128): v128 {
  return i16x8.add(total, i16x8.extadd_pairwise_i8x16_s(i8x16.sub(gained, lost)));
}

// @inline
function addToTotal(hand: i32, count: i32, boards: v128): void {
  if (hand < count) addToHand(hand, i32x4.extadd_pairwise_i16x8_s(boards));
}

/**
 * Gives each lane's boards to the best hands by rank alone. As a correction, with a flush table,
 * it takes them back from those hands and gives them to the best with flushes.
 */
// @inline
function settle(count: i32, outright: bool, mode: i32, table: usize): void {
  const none = i8x16.splat(0);
  let totalA = none;
  let totalB = none;
  let totalC = none;
  let totalD = none;
  let totalE = none;
  let totalF = none;
  for (let step = STEPS, end = stepsEnd; step < end; step += STEP_BYTES) {
    const row = load<i32>(step, 16);
    const a = strengths(0, count, row, mode);
    const b = strengths(1, count, row, mode);
    const c = strengths(2, count, row, mode);
    const d = strengths(3, count, row, mode);
    const e = strengths(4, count, row, mode);
    const f = strengths(5, count, row, mode);
    const best = strongest(count, a, b, c, d, e, f);
    let weights = v128.load(step);
    if (outright) weights = v128.and(weights, alone(count, best, a, b, c, d, e, f));
    if (mode === AWARD_BY_RANK) {
      totalA = sum(totalA, won(a, best, weights), none);
      totalB = sum(totalB, won(b, best, weights), none);
      totalC = sum(totalC, won(c, best, weights), none);
      totalD = sum(totalD, won(d, best, weights), none);
      totalE = sum(totalE, won(e, best, weights), none);
      totalF = sum(totalF, won(f, best, weights), none);
      continue;
    }
    const suited = load<i32>(step, 20);
    const fa = withFlush(0, count, a, mode, table, suited);
    const fb = withFlush(1, count, b, mode, table, suited);
    const fc = withFlush(2, count, c, mode, table, suited);
    const fd = withFlush(3, count, d, mode, table, suited);
    const fe = withFlush(4, count, e, mode, table, suited);
    const ff = withFlush(5, count, f, mode, table, suited);
    const top = strongest(count, fa, fb, fc, fd, fe, ff);
    let topWeights = v128.load(step);
    if (outright) topWeights = v128.and(topWeights, alone(count, top, fa, fb, fc, fd, fe, ff));
    totalA = sum(totalA, won(fa, top, topWeights), won(a, best, weights));
    totalB = sum(totalB, won(fb, top, topWeights), won(b, best, weights));
    totalC = sum(totalC, won(fc, top, topWeights), won(c, best, weights));
    totalD = sum(totalD, won(fd, top, topWeights), won(d, best, weights));
    totalE = sum(totalE, won(fe, top, topWeights), won(e, best, weights));
    totalF = sum(totalF, won(ff, top, topWeights), won(f, best, weights));
  }
  addToTotal(0, count, totalA);
  addToTotal(1, count, totalB);
  addToTotal(2, count, totalC);
  addToTotal(3, count, totalD);
  addToTotal(4, count, totalE);
  addToTotal(5, count, totalF);
  stepsEnd = STEPS;
}

// @inline
function settleSpecialised(mode: i32, table: usize): void {
  if (outrightOnly) settle(hands, true, mode, table);
  else if (hands === 2) settle(2, false, mode, table);
  else if (hands === 3) settle(3, false, mode, table);
  else if (hands === 4) settle(4, false, mode, table);
  else if (hands === 5) settle(5, false, mode, table);
  else settle(6, false, mode, table);
}

/** Settles the listed steps as if there were no flushes. */
export function settleByRank(): void {
  settleSpecialised(AWARD_BY_RANK, 0);
}

// @inline
function readFlushes(suit: i32, suitedCards: i32): void {
  for (let hand = 0; hand < hands; hand++) {
    const held = heldBy(hand, suit);
    v128.store(FLUSHES + 32 * hand, i8x16.splat(<i8>plainFlush(held, suitedCards)));
    store<i32>(FLUSHES + 32 * hand, held << 4, 16);
  }
}

/** Corrects for the listed boards, which all have `suitedCards` cards of `suit`. */
export function correctForFlushes(suit: i32, suitedCards: i32, riverSuited: bool): void {
  readFlushes(suit, suitedCards);
  settleSpecialised(CORRECT_BY_RANK, riverSuited ? FLUSH_NEXT : FLUSH_NOW);
}

/** Corrects listed boards of three or four suited cards that were counted with plain flushes. */
export function correctPlainFlushes(suit: i32, suitedCards: i32): void {
  readFlushes(suit, suitedCards);
  settleSpecialised(CORRECT_PLAIN_FLUSHES, FLUSH_NOW);
}

/**
 * The same for five suited cards. Five ranks allow no full house, so flushes alone decide, and the
 * hands' records, which are slow to reach, are not read.
 */
export function correctFlushesOnBoard(suit: i32): void {
  readFlushes(suit, 5);
  settleSpecialised(CORRECT_FLUSHES_ON_BOARD, FLUSH_NEXT);
}

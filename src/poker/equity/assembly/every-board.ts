// Showdowns on whole rows of boards, before the flop.
import { BOARD_LANES, FIVES, FOURS } from './board-order';
import { addToHand, outrightOnly } from './showdown';
import { hands } from './spot';

// A contest is the address of each hand's strengths, and then the strength that wins each lane.
const BEST: i32 = 32;
export const BY_RANK: usize = memory.data(BEST + BOARD_LANES, 16);
/** In one suit, with the lanes of `flushRow`. */
export const BY_FLUSH: usize = memory.data(BEST + FIVES + FOURS, 16);

/** Marks a tie, as no hand has this strength. It is ORed in, to keep the bit that beats a flush. */
const NO_WINNER: i8 = 127;

// @inline
export function enter(contest: usize, hand: i32, strengths: usize): void {
  store<u32>(contest + 4 * hand, strengths);
}

/** A seat past the last hand copies that hand. */
// @inline
function strengthsOf(contest: usize, seat: i32): usize {
  return load<u32>(contest + 4 * min(seat, hands - 1));
}

/** A mask of the lanes that are won by a full house or better. */
// @inline
export function beatsPlainFlush(contest: usize, lane: i32): v128 {
  return i8x16.lt_s(v128.load(contest + lane, BEST), i8x16.splat(0));
}

function markTies(contest: usize, lanes: i32): void {
  for (let at = 0; at < lanes; at += 16) {
    const best = v128.load(contest + at, BEST);
    let winners = i8x16.splat(0);
    for (let hand = 0; hand < hands; hand++) {
      winners = i8x16.sub(winners, i8x16.eq(v128.load(strengthsOf(contest, hand) + at), best));
    }
    const tied = i8x16.gt_s(winners, i8x16.splat(1));
    v128.store(contest + at, v128.or(best, v128.and(tied, i8x16.splat(NO_WINNER))), BEST);
  }
}

// @inline
function highest(a: usize, b: usize, c: usize, d: usize, seats: i32): v128 {
  const ofThree = i8x16.max_u(i8x16.max_u(v128.load(a), v128.load(b)), v128.load(c));
  return seats === 4 ? i8x16.max_u(ofThree, v128.load(d)) : ofThree;
}

/** @param seats How many rows each pass compares: 3 or 4. */
// @inline
function findBestOfSeats(contest: usize, lanes: i32, seats: i32): void {
  const best = contest + BEST;
  for (let hand = 1; hand < hands; hand += seats - 1) {
    const a = hand === 1 ? strengthsOf(contest, 0) : best;
    const b = strengthsOf(contest, hand);
    const c = strengthsOf(contest, hand + 1);
    const d = strengthsOf(contest, hand + 2);
    for (let at = 0; at < lanes; at += 16) {
      v128.store(best + at, highest(a + at, b + at, c + at, d + at, seats));
    }
  }
}

/** Once every hand is entered. Under `outrightOnly`, a tie has NO_WINNER. */
export function findBest(contest: usize, lanes: i32): void {
  if (hands > 3) findBestOfSeats(contest, lanes, 4);
  else findBestOfSeats(contest, lanes, 3);
  if (outrightOnly) markTies(contest, lanes);
}

/** Minus the weights of the lanes that are won, since a lane that is true holds -1. */
// @inline
function negated(wins: v128, low: v128, high: v128): v128 {
  return i32x4.add(
    i32x4.dot_i16x8_s(i16x8.extend_low_i8x16_s(wins), low),
    i32x4.dot_i16x8_s(i16x8.extend_high_i8x16_s(wins), high),
  );
}

/** Gives every board's weight, of 16 bits, to the best hands by rank, two hands at a time. */
export function awardByRank(weights: usize): void {
  for (let hand = 0; hand < hands; hand += 2) {
    const a = strengthsOf(BY_RANK, hand);
    const b = strengthsOf(BY_RANK, hand + 1);
    let totalA = i32x4.splat(0);
    let totalB = totalA;
    for (let at = 0; at < BOARD_LANES; at += 16) {
      const best = v128.load(at, BY_RANK + BEST);
      const low = v128.load(weights + 2 * at);
      const high = v128.load(weights + 2 * at, 16);
      totalA = i32x4.sub(totalA, negated(i8x16.eq(v128.load(a + at), best), low, high));
      totalB = i32x4.sub(totalB, negated(i8x16.eq(v128.load(b + at), best), low, high));
    }
    addToHand(hand, totalA);
    if (hand + 1 < hands) addToHand(hand + 1, totalB);
  }
}

/**
 * Adds what a hand wins of three vectors of weights, `x`, `y` and `z`. Widening them to 16 bits is
 * slow, so they are first added as bytes.
 */
// @inline
function addWon(
  total: v128,
  strengths: usize,
  bestX: v128,
  bestY: v128,
  bestZ: v128,
  x: v128,
  y: v128,
  z: v128,
  heavy: bool,
): v128 {
  const two = i8x16.add(
    v128.and(i8x16.eq(v128.load(strengths), bestX), x),
    v128.and(i8x16.eq(v128.load(strengths, 16), bestY), y),
  );
  const third = v128.and(i8x16.eq(v128.load(strengths, 32), bestZ), z);
  if (!heavy) return i16x8.add(total, i16x8.extadd_pairwise_i8x16_u(i8x16.add(two, third)));
  const won = i16x8.add(i16x8.extadd_pairwise_i8x16_u(two), i16x8.extadd_pairwise_i8x16_u(third));
  return i16x8.add(total, won);
}

// @inline
function correctTotal(contest: usize, hand: i32, won: v128): void {
  const boards = i32x4.extadd_pairwise_i16x8_u(won);
  if (hand < hands) addToHand(hand, contest === BY_FLUSH ? boards : i32x4.neg(boards));
}

/** @param seats How many hands each pass serves: 3 or 4. */
// @inline
function correctSeats(
  contest: usize,
  from: i32,
  to: i32,
  weights: usize,
  heavy: bool,
  seats: i32,
): void {
  for (let hand = 0; hand < hands; hand += seats) {
    const a = strengthsOf(contest, hand);
    const b = strengthsOf(contest, hand + 1);
    const c = strengthsOf(contest, hand + 2);
    const d = strengthsOf(contest, hand + 3);
    let totalA = i16x8.splat(0);
    let totalB = totalA;
    let totalC = totalA;
    let totalD = totalA;
    for (let at = from; at < to; at += 48) {
      const bestX = v128.load(contest + at, BEST);
      const bestY = v128.load(contest + at, BEST + 16);
      const bestZ = v128.load(contest + at, BEST + 32);
      const x = v128.load(weights + at);
      const y = v128.load(weights + at, 16);
      const z = v128.load(weights + at, 32);
      totalA = addWon(totalA, a + at, bestX, bestY, bestZ, x, y, z, heavy);
      totalB = addWon(totalB, b + at, bestX, bestY, bestZ, x, y, z, heavy);
      totalC = addWon(totalC, c + at, bestX, bestY, bestZ, x, y, z, heavy);
      if (seats === 4) totalD = addWon(totalD, d + at, bestX, bestY, bestZ, x, y, z, heavy);
    }
    correctTotal(contest, hand, totalA);
    correctTotal(contest, hand + 1, totalB);
    correctTotal(contest, hand + 2, totalC);
    if (seats === 4) correctTotal(contest, hand + 3, totalD);
  }
}

/**
 * Gives flush boards to the winners BY_FLUSH, or takes them from the winners BY_RANK. Sixteen bits
 * hold each sum: the largest is of two lanes in 288 vectors, at up to 33 boards a lane.
 * @param to A multiple of three vectors past `from`, as the rows have 81, 45 or 18.
 * @param weights A byte for each lane, from lane 0.
 * @param heavy Whether three weights may add up to more than a byte.
 */
export function correctWinners(
  contest: usize,
  from: i32,
  to: i32,
  weights: usize,
  heavy: bool,
): void {
  // Constants give each case a loop of its own.
  if (hands === 4 && heavy) correctSeats(contest, from, to, weights, true, 4);
  else if (hands === 4) correctSeats(contest, from, to, weights, false, 4);
  else if (heavy) correctSeats(contest, from, to, weights, true, 3);
  else correctSeats(contest, from, to, weights, false, 3);
}

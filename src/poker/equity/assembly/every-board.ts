// Passes over every multiset of five ranks, sixteen at a time, with the weights in ALL_BOARDS.
import { ALL_BOARDS, FIVE_SUITED, FOUR_SUITED, THREE_SUITED } from './board-weights';
import { addToHand, outrightOnly } from './showdown';
import { bestFlush, flushThreshold, handRecord, hands } from './spot';
import { BOARD_ROW, BOARD_VECTORS } from './tables';

const BYTES: i32 = 16 * BOARD_VECTORS;
/** By board: the strength that wins it by rank. Under `outrightOnly`, a tie's is NO_WINNER's. */
const BEST: usize = memory.data(BYTES, 16);
/** No hand has this strength. With the top bit of the real one, it still tells a full house. */
const NO_WINNER: i8 = 127;

function markTies(): void {
  for (let at = 0; at < BYTES; at += 16) {
    const best = v128.load(BEST + at);
    let winners = i8x16.splat(0);
    for (let hand = 0; hand < hands; hand++) {
      winners = i8x16.sub(winners, i8x16.eq(v128.load(handRecord(hand) + BOARD_ROW + at), best));
    }
    const tied = i8x16.gt_s(winners, i8x16.splat(1));
    v128.store(BEST + at, v128.or(best, v128.and(tied, i8x16.splat(NO_WINNER))));
  }
}

/** The other passes need this once for the hole ranks. */
export function findBest(): void {
  for (let hand = 0; hand < hands; hand += 2) {
    const first = handRecord(hand) + BOARD_ROW;
    const second = handRecord(min(hand + 1, hands - 1)) + BOARD_ROW;
    const sofar = hand === 0 ? first : BEST;
    for (let at = 0; at < BYTES; at += 16) {
      const better = i8x16.max_u(v128.load(first + at), v128.load(second + at));
      v128.store(at, i8x16.max_u(better, v128.load(sofar + at)), BEST);
    }
  }
  if (outrightOnly) markTies();
}

// @inline
function addWon(total: v128, strength: v128, best: v128, boards: v128): v128 {
  const won = v128.and(i8x16.eq(strength, best), boards);
  return i16x8.add(total, i16x8.extadd_pairwise_i8x16_s(won));
}

// @inline
function takeFromHand(hand: i32, boards: v128): void {
  addToHand(hand, i32x4.neg(i32x4.extadd_pairwise_i16x8_u(boards)));
}

/** Sixteen bits hold each lane's sum: the largest, three of a suit, is under 27,270. */
// @inline
function takeFlushes(suit: i32, threshold: i32, fromHands: bool): void {
  let fours = i16x8.splat(0);
  let threes = fours;
  const first = handRecord(0) + BOARD_ROW;
  const second = handRecord(1) + BOARD_ROW;
  // An empty seat copies the last hand.
  const third = handRecord(min(2, hands - 1)) + BOARD_ROW;
  const fourth = handRecord(hands - 1) + BOARD_ROW;
  let fromFirst = fours;
  let fromSecond = fours;
  let fromThird = fours;
  let fromFourth = fours;
  for (let at = 0; at < BYTES; at += 16) {
    const a = v128.load(first + at);
    const b = v128.load(second + at);
    const c = v128.load(third + at);
    const d = v128.load(fourth + at);
    const best = fromHands
      ? i8x16.max_u(i8x16.max_u(a, b), i8x16.max_u(c, d))
      : v128.load(at, BEST);
    const beaten = i8x16.lt_s(best, i8x16.splat(0));
    // Four suited cards give a flush to just the hands that five do.
    let taken = v128.load(at, FIVE_SUITED);
    if (threshold < 5) taken = i8x16.add(taken, v128.load(at, FOUR_SUITED));
    taken = v128.andnot(taken, beaten);
    fours = i16x8.add(fours, i16x8.extadd_pairwise_i8x16_s(taken));
    if (threshold === 3) {
      const three = v128.andnot(v128.load(at, THREE_SUITED), beaten);
      threes = i16x8.add(threes, i16x8.extadd_pairwise_i8x16_s(three));
      taken = i8x16.add(taken, three);
    }
    if (fromHands) {
      fromFirst = addWon(fromFirst, a, best, taken);
      fromSecond = addWon(fromSecond, b, best, taken);
      fromThird = addWon(fromThird, c, best, taken);
      fromFourth = addWon(fromFourth, d, best, taken);
      continue;
    }
    const ways = ALL_BOARDS + 2 * at;
    v128.store(ways, i16x8.sub(v128.load(ways), i16x8.extend_low_i8x16_u(taken)));
    v128.store(ways, i16x8.sub(v128.load(ways, 16), i16x8.extend_high_i8x16_u(taken)), 16);
  }
  if (fromHands) {
    takeFromHand(0, fromFirst);
    takeFromHand(1, fromSecond);
    if (hands > 2) takeFromHand(2, fromThird);
    if (hands > 3) takeFromHand(3, fromFourth);
  }
  if (threshold === 3) addToHand(bestFlush(suit, 3), i32x4.extadd_pairwise_i16x8_s(threes));
  const boards = i32x4.extadd_pairwise_i16x8_s(fours);
  if (threshold < 5) addToHand(bestFlush(suit, 4), boards);
  // No hand holds the suit, so they all tie on its flushes, straight or not.
  else if (!outrightOnly) for (let hand = 0; hand < hands; hand++) addToHand(hand, boards);
}

/**
 * Takes a suit's flush boards out of the weights, and gives them to the best suited hole card. The
 * weights do not say which ranks are suited, so every flush counts as a plain one.
 * @param fromHands Takes them from the hands that win them by rank instead, in the same pass.
 */
// @inline
export function awardPlainFlushes(suit: i32, fromHands: bool): void {
  // A constant gives each case a loop of its own.
  const threshold = flushThreshold(suit);
  if (threshold === 5) takeFlushes(suit, 5, fromHands);
  else if (threshold === 4) takeFlushes(suit, 4, fromHands);
  else takeFlushes(suit, 3, fromHands);
}

/** Gives the weights to the best hands by rank, two hands at a time. */
export function awardByRank(): void {
  for (let hand = 0; hand < hands; hand += 2) {
    const first = handRecord(hand) + BOARD_ROW;
    const second = handRecord(min(hand + 1, hands - 1)) + BOARD_ROW;
    let firstTotal = i32x4.splat(0);
    let secondTotal = firstTotal;
    for (let at = 0; at < BYTES; at += 16) {
      const best = v128.load(at, BEST);
      const low = v128.load(2 * at, ALL_BOARDS);
      const high = v128.load(2 * at + 16, ALL_BOARDS);
      firstTotal = i32x4.sub(firstTotal, negated(i8x16.eq(v128.load(first + at), best), low, high));
      secondTotal = i32x4.sub(
        secondTotal,
        negated(i8x16.eq(v128.load(second + at), best), low, high),
      );
    }
    addToHand(hand, firstTotal);
    if (hand + 1 < hands) addToHand(hand + 1, secondTotal);
  }
}

/** Minus the weights of the lanes that are won, since a lane that is true holds -1. */
// @inline
function negated(wins: v128, low: v128, high: v128): v128 {
  return i32x4.add(
    i32x4.dot_i16x8_s(i16x8.extend_low_i8x16_s(wins), low),
    i32x4.dot_i16x8_s(i16x8.extend_high_i8x16_s(wins), high),
  );
}

// Counts a flop. Its 91 pairs of ranks to come fill six vectors, each lane weighted by its runouts.
//
// The usual flush needs both cards to come, and goes to the best suited hole card unless some hand
// has a full house or better. Those runouts are taken out of the weights, and the rest are awarded
// by rank. Other flushes are rare, and are listed as corrections.
import { ranksOfStraight, straightsLacking } from '../../cards/assembly/strength';
import { addSuitedPairs, correctEveryRunout, offSuit, pairsAmong, rowsOfFlop } from './runouts';
import {
  addStep,
  addToHand,
  correctFlushesOnBoard,
  correctForFlushes,
  correctPlainFlushes,
  outrightOnly,
} from './showdown';
import {
  bestFlush,
  flushThreshold,
  handRecord,
  hands,
  heldBy,
  inDeck,
  lanesOf,
  onBoard,
  ranksLeft,
} from './spot';
import { PAIR_RIVERS, PAIR_TURNS, pairLane, pairsRow } from './tables';

const ONE_CARD_SHORT: i32 = 1 << 15;
/** By a suit's ranks: a bit for each straight that lacks two at most, and ONE_CARD_SHORT. */
const STRAIGHT_DRAWS: usize = memory.data(2 << 13, 16);
for (let ranks = 0; ranks < 1 << 13; ranks++) {
  const oneShort = straightsLacking(ranks, 1) ? ONE_CARD_SHORT : 0;
  store<u16>(STRAIGHT_DRAWS + 2 * ranks, straightsLacking(ranks, 2) | oneShort);
}

// Bytes cannot be multiplied, so cards left (0 to 4) are added as logarithms: 2^i × 3^j is i + 5j.
const LOGARITHMS: usize = memory.data<u8>([64, 0, 1, 5, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], 16);
const PRODUCTS: usize = memory.data<u8>([1, 2, 4, 8, 16, 3, 6, 12, 0, 0, 9, 0, 0, 0, 0, 0], 16);

// @inline
function byTurn(ranks: v128, vector: i32): v128 {
  return i8x16.swizzle(ranks, v128.load(PAIR_TURNS + 16 * vector));
}

// @inline
function byRiver(ranks: v128, vector: i32): v128 {
  return i8x16.swizzle(ranks, v128.load(PAIR_RIVERS + 16 * vector));
}

// @inline
function runouts(logarithms: v128, vector: i32): v128 {
  const sum = i8x16.add(byTurn(logarithms, vector), byRiver(logarithms, vector));
  return i8x16.swizzle(v128.load(PRODUCTS), sum);
}

/** 1 in each lane whose two ranks are `suited`, and where no hand beats a flush. */
// @inline
function flushes(suited: v128, best: v128, vector: i32): v128 {
  const both = v128.and(byTurn(suited, vector), byRiver(suited, vector));
  return v128.andnot(both, i8x16.lt_s(best, i8x16.splat(0)));
}

// @inline
function won(row: usize, vector: i32, best: v128, weights: v128): v128 {
  return v128.and(i8x16.eq(v128.load(row + 16 * vector), best), weights);
}

/** `weights`, but for the lanes in which hands tie. */
function untied(pairs: i32, vector: i32, best: v128, weights: v128): v128 {
  let winners = i8x16.splat(0);
  for (let hand = 0; hand < hands; hand++) {
    winners = i8x16.add(winners, won(handRecord(hand) + pairs, vector, best, i8x16.splat(1)));
  }
  return v128.and(weights, i8x16.eq(winners, i8x16.splat(1)));
}

// @inline
function straightDraws(hand: i32, suit: i32): i32 {
  return load<u16>(STRAIGHT_DRAWS + 2 * (heldBy(hand, suit) | onBoard(suit)));
}

/** Corrects the runouts, counted as plain flushes, whose two cards make a straight flush. */
function correctStraightFlushes(pairs: i32, suit: i32): void {
  let listedLow: u64 = 0;
  let listedHigh: u64 = 0;
  for (let hand = 0; hand < hands; hand++) {
    for (let rest = straightDraws(hand, suit); rest; rest &= rest - 1) {
      const needed = ranksOfStraight(ctz(rest)) & ~(heldBy(hand, suit) | onBoard(suit));
      const lane = pairLane(31 - clz(needed), ctz(needed));
      const bit = (<u64>1) << (<u64>lane);
      if (needed & ~inDeck(suit) || select(listedLow, listedHigh, lane < 64) & bit) continue;
      listedLow |= select<u64>(bit, 0, lane < 64);
      listedHigh |= select<u64>(0, bit, lane < 64);
      addStep(pairs + (lane & ~15), onBoard(suit) | needed, lanesOf(1 << (lane & 15)));
    }
  }
  if (listedLow | listedHigh) correctPlainFlushes(suit, popcnt(onBoard(suit)) + 2);
}

/** By lane: the runouts that can be drawn from `cards`, a number for each rank. */
// @inline
export function runoutsFrom(cards: v128, vector: i32): v128 {
  if (vector === 5) return pairsAmong(cards);
  return runouts(i8x16.swizzle(v128.load(LOGARITHMS), cards), vector);
}

/** Corrects the runouts with `drawn` cards of the suit, as if all flushes were plain ones. */
function correctRunouts(pairs: i32, suit: i32, drawn: i32): void {
  for (let vector = 0; vector < 6; vector++) {
    const both = runoutsFrom(lanesOf(inDeck(suit)), vector);
    const neither = runoutsFrom(offSuit(suit), vector);
    const one = i8x16.sub(runoutsFrom(ranksLeft, vector), i8x16.add(both, neither));
    addStep(pairs + 16 * vector, 0, drawn === 2 ? both : drawn === 1 ? one : neither);
  }
  correctForFlushes(suit, popcnt(onBoard(suit)) + drawn, false);
}

// @inline
function drawsInSuit(suit: i32): i32 {
  let draws = 0;
  for (let hand = 0; hand < hands; hand++) draws |= straightDraws(hand, suit);
  return draws;
}

/** Whatever `countFlop` left of a suit. */
function correctRareFlushes(flop: i32, suit: i32): void {
  const draws = drawsInSuit(suit);
  if (draws & ONE_CARD_SHORT) {
    correctEveryRunout(flop, suit);
    return;
  }
  const pairs = pairsRow(flop);
  const showing = popcnt(onBoard(suit));
  if (showing === 3) {
    correctRunouts(pairs, suit, 2);
    addSuitedPairs(flop, onBoard(suit), inDeck(suit));
    correctFlushesOnBoard(suit);
  } else if (draws) correctStraightFlushes(pairs, suit);
  for (let drawn = 1; drawn >= 0 && showing + drawn >= flushThreshold(suit); drawn--) {
    correctRunouts(pairs, suit, drawn);
  }
}

export function countFlop(board: usize): void {
  const flop = rowsOfFlop(board);
  const pairs = pairsRow(flop);
  let best0 = i8x16.splat(0);
  let best1 = best0;
  let best2 = best0;
  let best3 = best0;
  let best4 = best0;
  let best5 = best0;
  for (let hand = 0; hand < hands; hand++) {
    const row = handRecord(hand) + pairs;
    best0 = i8x16.max_u(best0, v128.load(row));
    best1 = i8x16.max_u(best1, v128.load(row, 16));
    best2 = i8x16.max_u(best2, v128.load(row, 32));
    best3 = i8x16.max_u(best3, v128.load(row, 48));
    best4 = i8x16.max_u(best4, v128.load(row, 64));
    best5 = i8x16.max_u(best5, v128.load(row, 80));
  }
  const logarithms = i8x16.swizzle(v128.load(LOGARITHMS), ranksLeft);
  let weights0 = runouts(logarithms, 0);
  let weights1 = runouts(logarithms, 1);
  let weights2 = runouts(logarithms, 2);
  let weights3 = runouts(logarithms, 3);
  let weights4 = runouts(logarithms, 4);
  let weights5 = pairsAmong(ranksLeft);

  // A bit for each suit in which two more cards can make a flush.
  let live = 0;
  for (let suit = 0; suit < 4; suit++) {
    live |= (<i32>(popcnt(onBoard(suit)) + 2 >= flushThreshold(suit))) << suit;
  }
  let unfinished = 0;
  for (; live; live &= live - 1) {
    const suit = ctz(live);
    const showing = popcnt(onBoard(suit));
    const draws = drawsInSuit(suit);
    const isRare =
      <i32>(draws !== 0) | <i32>(showing === 3) | <i32>(showing + 1 >= flushThreshold(suit));
    unfinished |= isRare << suit;
    if (<i32>(showing === 3) | (draws & ONE_CARD_SHORT)) continue;
    const suited = lanesOf(inDeck(suit));
    const taken0 = flushes(suited, best0, 0);
    const taken1 = flushes(suited, best1, 1);
    const taken2 = flushes(suited, best2, 2);
    const taken3 = flushes(suited, best3, 3);
    const taken4 = flushes(suited, best4, 4);
    weights0 = i8x16.sub(weights0, taken0);
    weights1 = i8x16.sub(weights1, taken1);
    weights2 = i8x16.sub(weights2, taken2);
    weights3 = i8x16.sub(weights3, taken3);
    weights4 = i8x16.sub(weights4, taken4);
    const taken = i8x16.add(i8x16.add(taken0, taken1), i8x16.add(taken2, taken3));
    addToHand(bestFlush(suit, showing + 2), widened(i8x16.add(taken, taken4)));
  }

  if (outrightOnly) {
    weights0 = untied(pairs, 0, best0, weights0);
    weights1 = untied(pairs, 1, best1, weights1);
    weights2 = untied(pairs, 2, best2, weights2);
    weights3 = untied(pairs, 3, best3, weights3);
    weights4 = untied(pairs, 4, best4, weights4);
    weights5 = untied(pairs, 5, best5, weights5);
  }
  for (let hand = 0; hand < hands; hand++) {
    const row = handRecord(hand) + pairs;
    const low = i8x16.add(won(row, 0, best0, weights0), won(row, 1, best1, weights1));
    const middle = i8x16.add(won(row, 2, best2, weights2), won(row, 3, best3, weights3));
    const high = i8x16.add(won(row, 4, best4, weights4), won(row, 5, best5, weights5));
    addToHand(hand, widened(i8x16.add(low, i8x16.add(middle, high))));
  }

  for (; unfinished; unfinished &= unfinished - 1) correctRareFlushes(flop, ctz(unfinished));
}

// @inline
function widened(bytes: v128): v128 {
  return i32x4.extadd_pairwise_i16x8_s(i16x8.extadd_pairwise_i8x16_s(bytes));
}

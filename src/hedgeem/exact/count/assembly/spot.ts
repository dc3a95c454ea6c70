// The spot being counted: the ranks of its cards, whose suits are left open.
//
// A label stands for one of the spot's distinct ranks. A set of hole cards is a byte, in which hand
// H has bits 2H and 2H + 1.
import { holeRecord } from '../../../../poker/equity/assembly/tables';

/** Counts go up in steps of a table entry's size, so that a count is an offset into the table. */
export const ONE: i32 = 8;
const NO_LABEL: i32 = 15;

/** By card, the hole cards and then the board's: its label. */
export const LABELS: usize = memory.data(16, 16);
/** By label: its rank. */
export const RANKS: usize = memory.data(16, 16);

/** By hand: the address of its record of strengths. */
export const RECORDS: usize = memory.data(4 * 4, 16);
/** By rank: the set of hole cards that have it. */
export const CARDS_OF_RANK: usize = memory.data(16, 16);
/** By hand, and which of its cards are suited (0 to 3): their ranks, as a 16-bit mask. */
export const HOLDINGS: usize = memory.data(16 * 2, 16);

/**
 * By the set of suited hole cards: the factors that turn a sum of runouts.ts into a correction.
 * They take the sum's first half from every hand, and give its second half to the best flush. They
 * are 0 if no hand has a flush.
 *
 * ONE_CARD_FLUSH is for four suited board cards, and TWO_CARD_FLUSH for three.
 */
export const ONE_CARD_FLUSH: usize = memory.data(256 * 16, 16);
export const TWO_CARD_FLUSH: usize = memory.data(256 * 16, 16);
/** By set of hole cards: the label of the highest. */
const TOP_LABEL: usize = memory.data(256);

export let hands: i32 = 0;
export let showing: i32 = 0;
/** Factors that subtract the first half of a sum from every hand, and add the second to every hand. */
export const EVERY_HAND: usize = memory.data(16, 16);

/** @param counts How many counts a hand can have: one more than the boards. */
export function setTable(handCount: i32, boardCards: i32, counts: i32): void {
  hands = handCount;
  showing = boardCards;
  store<i8>(RANKS + NO_LABEL, -1);
  const row = <i16>counts;
  const seated = i64x2.splat(u64.MAX_VALUE >> <u64>(64 - 16 * hands));
  v128.store(EVERY_HAND, v128.and(i16x8(-1, -row, -1, -row, 1, row, 1, row), seated));
}

/**
 * Makes a term, which is two offsets into the table: one for the counts of hands 0 and 1, and one
 * for those of hands 2 and 3. `halves` has such a pair from each half of a sum, times its factors.
 */
// @inline
export function asTerm(halves: v128): v128 {
  return i32x4.add(halves, i64x2.shuffle(halves, halves, 1, 1));
}

/** The factors that ignore the second half of a sum. */
// @inline
export function takingOnly(): v128 {
  return v128.load64_zero(EVERY_HAND);
}

// @inline
export function rankOfLabel(label: i32): i32 {
  return load<i8>(RANKS + label);
}

// @inline
export function rankOfCard(card: i32): i32 {
  return rankOfLabel(load<u8>(LABELS + card));
}

/** The highest rank among these hole cards, or -1 for none. */
// @inline
export function topRank(cards: i32): i32 {
  return rankOfLabel(load<u8>(TOP_LABEL + cards));
}

// @inline
export function maskOfHand(hand: i32): u64 {
  return (<u64>0xffff) << (<u64>(16 * hand));
}

function highestCard(cards: i32): i32 {
  let highest = -1;
  for (let rest = cards; rest; rest &= rest - 1) {
    if (highest < 0 || rankOfCard(ctz(rest)) > rankOfCard(highest)) highest = ctz(rest);
  }
  return highest;
}

function storeFlush(entry: usize, cards: i32): void {
  const mask = cards ? i64x2(-1, maskOfHand(highestCard(cards) >> 1)) : i64x2.splat(0);
  v128.store(entry, v128.and(v128.load(EVERY_HAND), mask));
}

/** Two flushes on one board differ first in the highest hole card, so only the ranks' order counts. */
export function rankFlushes(): void {
  for (let cards = 0; cards < 1 << (2 * hands); cards++) {
    storeFlush(ONE_CARD_FLUSH + 16 * cards, cards);
    storeFlush(TWO_CARD_FLUSH + 16 * cards, 3 * (cards & (cards >> 1) & 0x55));
    store<u8>(TOP_LABEL + cards, cards ? load<u8>(LABELS + highestCard(cards)) : NO_LABEL);
  }
}

export function readHands(): void {
  v128.store(CARDS_OF_RANK, i8x16.splat(0));
  for (let hand = 0; hand < 4; hand++) {
    // An empty seat copies the last hand, so it changes no showdown. Its count is always 0.
    const first = 2 * min(hand, hands - 1);
    const low = rankOfCard(first);
    const high = rankOfCard(first + 1);
    store<u32>(RECORDS + 4 * hand, holeRecord(low, high));
    const lowBit: i32 = 1 << low;
    const highBit: i32 = 1 << high;
    store<u16>(HOLDINGS + 8 * hand, lowBit, 2);
    store<u16>(HOLDINGS + 8 * hand, highBit, 4);
    store<u16>(HOLDINGS + 8 * hand, lowBit | highBit, 6);
    store<u8>(CARDS_OF_RANK + low, <i32>load<u8>(CARDS_OF_RANK + low) | (1 << first));
    store<u8>(CARDS_OF_RANK + high, <i32>load<u8>(CARDS_OF_RANK + high) | (2 << first));
  }
}

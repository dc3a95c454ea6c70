// The spot being counted: each hand's cards, and what is left of the deck.
import { cardBit } from '../../cards/assembly/strength';
import { recordOfCards } from './tables';

/** By hand: the address of its record of strengths. */
const HAND_RECORDS: usize = memory.data(6 * 4, 16);
/** By hand and suit: the ranks that it holds, as a 16-bit mask. */
const HAND_SUITS: usize = memory.data(6 * 8, 16);
/** By suit: the ranks on the board, and the ranks still in the deck. */
const BOARD_SUITS: usize = memory.data(8, 8);
const DECK_SUITS: usize = memory.data(8, 8);

export let hands: i32 = 0;
/** The cards left of each rank, a byte a lane. */
export let ranksLeft: v128 = i8x16.splat(0);
let heldByAnyHand: u64 = 0;
let heldInPairs: u64 = 0;

const BYTE_LANES: usize = memory.data(256 * 8, 8);
for (let index = 0; index < 256 * 8; index++) {
  store<u8>(BYTE_LANES + index, ((index >> 3) >> (index & 7)) & 1);
}

/** 1 in each lane whose bit is set in `ranks`. */
// @inline
export function lanesOf(ranks: i32): v128 {
  return i64x2(load<i64>(BYTE_LANES + 8 * (ranks & 255)), load<i64>(BYTE_LANES + 8 * (ranks >> 8)));
}

export function setHands(count: i32): void {
  hands = count;
}

// @inline
export function readSpot(cards: usize, boardCount: i32): void {
  const handCount = hands;
  let held: u64 = 0;
  let pairs: u64 = 0;
  for (let hand = 0; hand < handCount; hand++) {
    const first = <i32>load<u8>(cards + 2 * hand);
    const second = <i32>load<u8>(cards + 2 * hand, 1);
    const hole = cardBit(first) | cardBit(second);
    store<u32>(HAND_RECORDS + 4 * hand, recordOfCards(cards + 2 * hand));
    store<u64>(HAND_SUITS + 8 * hand, hole);
    held |= hole;
    pairs |= select<u64>(hole, 0, ((first ^ second) & 3) === 0);
  }
  let board: u64 = 0;
  for (let index = 0; index < boardCount; index++) {
    board |= cardBit(load<u8>(cards + 2 * handCount + index));
  }
  heldByAnyHand = held;
  heldInPairs = pairs;
  store<u64>(BOARD_SUITS, board);
  store<u64>(DECK_SUITS, 0x1fff1fff1fff1fff ^ held ^ board);
  ranksLeft = i8x16.add(
    i8x16.add(lanesOf(inDeck(0)), lanesOf(inDeck(1))),
    i8x16.add(lanesOf(inDeck(2)), lanesOf(inDeck(3))),
  );
}

// @inline
export function handRecord(hand: i32): usize {
  return load<u32>(HAND_RECORDS + 4 * hand);
}

// @inline
export function heldBy(hand: i32, suit: i32): i32 {
  return load<u16>(HAND_SUITS + 8 * hand + 2 * suit);
}

// @inline
export function inDeck(suit: i32): i32 {
  return load<u16>(DECK_SUITS + 2 * suit);
}

// @inline
export function onBoard(suit: i32): i32 {
  return load<u16>(BOARD_SUITS + 2 * suit);
}

/** How many cards of a suit the board needs before some hand has a flush: 3, 4 or 5. */
// @inline
export function flushThreshold(suit: i32): i32 {
  const shift = <u64>(suit << 4);
  return 5 - <i32>(<u16>(heldByAnyHand >> shift) !== 0) - <i32>(<u16>(heldInPairs >> shift) !== 0);
}

/** The hand with the highest hole card, of those that have a flush with so many suited on board. */
// @inline
export function bestFlush(suit: i32, suitedCards: i32): i32 {
  let best = 0;
  for (let hand = 0; hand < hands; hand++) {
    const held = heldBy(hand, suit);
    best = max(best, select((held << 3) | hand, 0, popcnt(held) + suitedCards >= 5));
  }
  return best & 7;
}

// Two or three hands have few enough sets of hole ranks that a long run meets each again and again.
// So each set keeps its pre-flop counts by rank, and the correction for each choice of suited cards.
import { compareRanks, correctForSuit, countByRank } from './pre-flop';
import { takeTotal } from './showdown';
import { hands, readSpot } from './spot';
import { holeIndex } from './tables';

// The table (../remembered.ts) has the sets of two hands, and then those of three.
const SETS_OF_TWO: i32 = 4186;
/** For each set: 64 corrections, then the counts by rank. */
const SET_ENTRIES: i32 = 65;
/** A deal's counts are the sum of five entries: each suit's correction, and then the counts by rank. */
export const PARTS: i32 = 5;

// An entry is a sum of 21-bit fields, one for each hand in the order of their ranks, so that entries
// add up field by field though some are negative. The top bit is flipped, so that 0 means unknown.
const FIELD_BITS: i32 = 21;
const KNOWN: u64 = (<u64>1) << 63;

/** By place in that order: the index of its ranks, then the hand. */
const ORDER: usize = memory.data(3 * 4, 4);

// @inline
function handAt(place: i32): i32 {
  return load<i32>(ORDER + 4 * place) & 3;
}

// @inline
function indexAt(place: i32): i32 {
  return load<i32>(ORDER + 4 * place) >> 2;
}

// @inline
function keyOf(cards: usize, hand: i32): i32 {
  return (
    (holeIndex(load<u8>(cards + 2 * hand) >> 2, load<u8>(cards + 2 * hand, 1) >> 2) << 2) | hand
  );
}

/** Fills ORDER, and gives the place of the set's first entry. */
// @inline
function orderHands(cards: usize): i32 {
  const first = keyOf(cards, 0);
  const second = keyOf(cards, 1);
  const third = hands === 3 ? keyOf(cards, 2) : 1 << 16;
  const low = min(first, min(second, third));
  const high = max(first, max(second, third));
  store<i32>(ORDER, low);
  store<i32>(ORDER, first + second + third - low - high, 4);
  store<i32>(ORDER, high, 8);
  const top = indexAt(2);
  const lowerTwo = indexAt(0) + ((indexAt(1) * (indexAt(1) + 1)) >> 1);
  const set = lowerTwo + (hands === 3 ? SETS_OF_TWO + (top * (top + 1) * (top + 2)) / 6 : 0);
  return set * SET_ENTRIES;
}

/** A byte for each suit, with two bits for each place: whether its lower and higher card are of it. */
// @inline
function suitedCards(cards: usize): i32 {
  let suited = 0;
  for (let place = 0; place < hands; place++) {
    const first = <i32>load<u8>(cards + 2 * handAt(place));
    const second = <i32>load<u8>(cards + 2 * handAt(place), 1);
    const isPair = <i32>(first >> 2 === second >> 2);
    suited |= 1 << (8 * (min(first, second) & 3) + 2 * place);
    suited |= 1 << (8 * (max(first, second) & 3) + 2 * place + 1 - isPair);
  }
  return suited;
}

function takeEntry(): u64 {
  let entry = KNOWN;
  for (let place = 0; place < hands; place++) {
    entry += (<i64>takeTotal(handAt(place))) << (<u64>(FIELD_BITS * place));
  }
  return entry;
}

/** Lists where in the table each of a deal's parts is. */
// @inline
export function listParts(cards: usize, places: usize): void {
  const first = orderHands(cards);
  const suited = suitedCards(cards);
  for (let suit = 0; suit < 4; suit++) {
    store<i32>(places + 4 * suit, first + ((suited >> (8 * suit)) & 63));
  }
  store<i32>(places, first + 64, 16);
}

/**
 * Stores a deal's counts, from its parts as the table had them.
 * @returns A bit for each part that was not known, and has been filled in.
 */
// @inline
export function countFromParts(cards: usize, parts: usize, counts: usize): i32 {
  orderHands(cards);
  let unknown = 0;
  for (let part = 0; part < PARTS; part++) {
    // Another thread may have written only one half so far. An entry that really has a half of 0
    // is just counted each time.
    const isUnknown =
      <i32>(load<i32>(parts + 8 * part) === 0) | <i32>(load<i32>(parts + 8 * part, 4) === 0);
    unknown |= isUnknown << part;
  }
  if (unknown) {
    readSpot(cards, 0);
    compareRanks();
  }
  for (let rest = unknown; rest; rest &= rest - 1) {
    if (ctz(rest) === 4) countByRank();
    else correctForSuit(ctz(rest));
    store<u64>(parts + 8 * ctz(rest), takeEntry());
  }
  let sum: u64 = 0;
  for (let part = 0; part < PARTS; part++) sum += load<u64>(parts + 8 * part);
  for (let place = 0; place < hands; place++) {
    const count = <i32>(sum >> <u64>(FIELD_BITS * place)) & ((1 << FIELD_BITS) - 1);
    store<i32>(counts + 4 * handAt(place), count);
  }
  return unknown;
}

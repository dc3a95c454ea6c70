// Two or three hands have few enough sets of hole ranks that a long run meets each again and again.
// So each set keeps its pre-flop counts by rank, and the correction for each choice of suited cards.
import { compareRanks, correctForSuit, countByRank } from './pre-flop';
import { addToHand, outrightOnly, takeTotal } from './showdown';
import { hands } from './spot';
import { holeIndex } from './tables';

// Multisets of the 91 pairs of hole ranks. Those of two hands come after those of three.
const SETS_OF_THREE: i32 = 129_766;
const SETS_OF_TWO: i32 = 4186;
const SETS: i32 = SETS_OF_THREE + SETS_OF_TWO;
/** For each set: 64 corrections, then the counts by rank. Only the pages in use take memory. */
const SET_BYTES: i32 = 65 * 8;
const ENTRIES: usize = (<usize>memory.grow(((SETS * SET_BYTES) >> 16) + 1)) << 16;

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

/** Fills ORDER, and gives the address of the set's entries. */
// @inline
function entriesOf(cards: usize): usize {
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
  const set = lowerTwo + (hands === 3 ? (top * (top + 1) * (top + 2)) / 6 : SETS_OF_THREE);
  return ENTRIES + set * SET_BYTES;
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

let dealsCounted: i64 = 0;

/** Told of each deal once. Filling the memory costs a short run more than it saves. */
export function isWorthRemembering(deals: i32): bool {
  if (hands > 3 || outrightOnly) return false;
  dealsCounted += deals;
  return dealsCounted > (hands === 3 ? SETS_OF_THREE : SETS_OF_TWO) / 4;
}

/** Adds five addresses to a list, each suit's correction and then the counts by rank. */
export function listEntries(cards: usize, list: usize): usize {
  const entries = entriesOf(cards);
  const suited = suitedCards(cards);
  for (let suit = 0; suit < 4; suit++) {
    store<u32>(list + 4 * suit, entries + 8 * ((suited >> (8 * suit)) & 63));
  }
  store<u32>(list + 16, entries + 8 * 64);
  return list + 20;
}

const PARTS: usize = memory.data(5 * 4, 4);

/** As `countPreFlop`. */
export function countFromMemory(cards: usize): void {
  listEntries(cards, PARTS);
  let sum: u64 = 0;
  let compared = false;
  for (let part = 0; part < 5; part++) {
    const entry = load<u32>(PARTS + 4 * part);
    if (load<u64>(entry) === 0) {
      if (!compared) compareRanks();
      compared = true;
      if (part === 4) countByRank();
      else correctForSuit(part);
      store<u64>(entry, takeEntry());
    }
    sum += load<u64>(entry);
  }
  for (let place = 0; place < hands; place++) {
    const count = <i32>(sum >> <u64>(FIELD_BITS * place)) & ((1 << FIELD_BITS) - 1);
    addToHand(handAt(place), i32x4(count, 0, 0, 0));
  }
}

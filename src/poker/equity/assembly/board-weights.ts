// For each multiset of five ranks, in table order: how many real boards have those ranks.
//
// In that order, the multisets whose top rank comes `copies` times are one run: those of the lower
// ranks with that many fewer cards. So each run is a scaled copy of a shorter row, and the rows for
// 0 to 5 cards grow together, a rank at a time. A run may spill past its end; the next covers it.
import { BOARD_VECTORS } from './tables';

const COUNTS: usize = memory.data(16, 16);
const LENGTHS: usize = memory.data(6 * 4, 4);

const WAYS_ROW: i32 = (BOARD_VECTORS + 1) * 32;
const WAYS: usize = memory.data(6 * WAYS_ROW, 16);
/** 16 bits each. */
export const ALL_BOARDS: usize = WAYS + 5 * WAYS_ROW;

/** Each row has three planes of bytes: for 0, 1 and 2 cards from outside the suit. */
const PLANE: i32 = (BOARD_VECTORS + 2) * 16;
const SUITED_WAYS: usize = memory.data(6 * 3 * PLANE, 16);
export const FIVE_SUITED: usize = SUITED_WAYS + 5 * 3 * PLANE;
export const FOUR_SUITED: usize = FIVE_SUITED + PLANE;
export const THREE_SUITED: usize = FOUR_SUITED + PLANE;

// @inline
function start(counts: v128): void {
  v128.store(COUNTS, counts);
  memory.fill(LENGTHS, 0, 6 * 4);
  store<i32>(LENGTHS, 1);
}

// @inline
function times(ways: v128, factor: i32): v128 {
  return i16x8.mul(ways, i16x8.splat(<i16>factor));
}

/** Fills ALL_BOARDS, from the cards left of each rank. */
export function weighBoards(counts: v128): void {
  start(counts);
  store<u16>(WAYS, 1);
  for (let rank = 0; rank < 13; rank++) {
    const left = <i32>load<u8>(COUNTS + rank);
    for (let size = 5; size > 0; size--) {
      let length = load<i32>(LENGTHS + 4 * size);
      let choices = 1;
      for (let copies = 1; copies <= size; copies++) {
        choices = (choices * (left - copies + 1)) / copies;
        const run = load<i32>(LENGTHS + 4 * (size - copies));
        const from = WAYS + (size - copies) * WAYS_ROW;
        const to = WAYS + size * WAYS_ROW + 2 * length;
        for (let offset = 0; offset < 2 * run; offset += 16) {
          v128.store(to + offset, times(v128.load(from + offset), choices));
        }
        length += run;
      }
      store<i32>(LENGTHS + 4 * size, length);
      v128.store(WAYS + size * WAYS_ROW + 2 * length, i16x8.splat(0));
    }
  }
}

/**
 * Adds the run whose top rank comes `copies` times. One of them may be suited, if `suited` is 1, and
 * the other suits have `singles` cards of that rank. No weight passes 90, so a 16-bit multiply
 * serves two bytes at once.
 */
// @inline
function addSuitedRun(
  row: usize,
  length: i32,
  copies: i32,
  run: i32,
  suited: i32,
  singles: i32,
  threes: bool,
): i32 {
  const from = row - copies * 3 * PLANE;
  const pairs = (singles * (singles - 1)) >> 1;
  const zero = i8x16.splat(0);
  for (let offset = 0; offset < run; offset += 16) {
    const a = v128.load(from + offset);
    let none = zero;
    let one = zero;
    let two = zero;
    if (copies === 1) {
      const b = v128.load(from + offset, PLANE);
      one = times(a, singles);
      two = times(b, singles);
      if (suited) {
        none = a;
        one = i8x16.add(one, b);
        two = i8x16.add(two, v128.load(from + offset, 2 * PLANE));
      }
    } else if (copies === 2) {
      two = times(a, pairs);
      if (suited) {
        one = times(a, singles);
        two = i8x16.add(two, times(v128.load(from + offset, PLANE), singles));
      }
    } else if (copies === 3 && suited) two = times(a, pairs);
    const to = row + length + offset;
    v128.store(to, none);
    v128.store(to, one, PLANE);
    if (threes) v128.store(to, two, 2 * PLANE);
  }
  return length + run;
}

// @inline
function lengthOf(size: i32): i32 {
  return load<i32>(LENGTHS + 4 * size);
}

// @inline
function addSuitedRank(suited: i32, singles: i32, threes: bool): void {
  for (let size = 5; size > 0; size--) {
    const row = SUITED_WAYS + size * 3 * PLANE;
    let length = addSuitedRun(row, lengthOf(size), 1, lengthOf(size - 1), suited, singles, threes);
    if (size > 1)
      length = addSuitedRun(row, length, 2, lengthOf(size - 2), suited, singles, threes);
    if (size > 2)
      length = addSuitedRun(row, length, 3, lengthOf(size - 3), suited, singles, threes);
    // Four or five of a rank leave too few for a flush.
    const none = size > 3 ? lengthOf(size - 4) + size - 4 : 0;
    store<i32>(LENGTHS + 4 * size, addSuitedRun(row, length, 4, none, 0, 0, threes));
  }
}

/**
 * Fills the SUITED rows, from a suit's ranks and the other suits' cards of each rank. THREE_SUITED
 * is filled only for `threes`, as most suits give no hand a flush with three on the board.
 */
export function weighSuitedBoards(suitedRanks: i32, others: v128, threes: bool): void {
  start(others);
  store<u8>(SUITED_WAYS, 1);
  for (let rank = 0; rank < 13; rank++) {
    const suited = (suitedRanks >> rank) & 1;
    const singles = load<u8>(COUNTS + rank);
    // Constants give each case loops of its own.
    if (threes && suited) addSuitedRank(1, singles, true);
    else if (threes) addSuitedRank(0, singles, true);
    else if (suited) addSuitedRank(1, singles, false);
    else addSuitedRank(0, singles, false);
  }
}

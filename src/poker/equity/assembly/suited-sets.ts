// For each set of up to five distinct ranks, in the lanes of board-order.ts: the ways to draw a card
// of each rank with at most 0, 1 or 2 from outside a suit. The rows grow as in board-weights.ts.
import { choose, FIVES, FOURS, laneOfSet, THREES } from './board-order';
import { lanesOf } from './spot';

/** With a vector to spare, for the spill. */
const PLANE: i32 = FIVES + 16;
const WAYS: usize = memory.data(6 * 3 * PLANE, 16);
const OTHERS: usize = memory.data(16, 16);

/** The address of a row of bytes. */
// @inline
export function waysToDraw(size: i32, mostOutside: i32): usize {
  return WAYS + (3 * size + mostOutside) * PLANE;
}

// @inline
function growSets(size: i32, suitedRanks: i32, twoOutside: bool): void {
  let end = waysToDraw(size, 0);
  for (let top = size - 1; top < 13; top++) {
    const suited = i32x4.splat(-((suitedRanks >> top) & 1));
    // No product passes 39, so a 16-bit multiply serves two bytes at once.
    const others = i16x8.splat(load<u8>(OTHERS + top));
    const lanes = choose(top, size - 1);
    for (let at = 0; at < lanes; at += 16) {
      const from = waysToDraw(size - 1, 0) + at;
      const none = v128.load(from);
      const one = v128.load(from, PLANE);
      v128.store(end + at, v128.and(none, suited));
      // Nothing grows from the sets of five, so they skip the row that is not asked for.
      if (size < 5 || !twoOutside) {
        v128.store(end + at, i8x16.add(v128.and(one, suited), i16x8.mul(none, others)), PLANE);
      }
      if (!twoOutside) continue;
      const two = v128.load(from, 2 * PLANE);
      v128.store(end + at, i8x16.add(v128.and(two, suited), i16x8.mul(one, others)), 2 * PLANE);
    }
    end += lanes;
  }
  for (let outside = 0; outside < 3; outside++) v128.store(end + outside * PLANE, i8x16.splat(0));
}

// @inline
function growAll(suitedRanks: i32, twoOutside: bool): void {
  growSets(2, suitedRanks, twoOutside);
  growSets(3, suitedRanks, twoOutside);
  growSets(4, suitedRanks, twoOutside);
  growSets(5, suitedRanks, twoOutside);
}

/**
 * Fills the rows, from the suit's ranks in the deck and the other suits' cards of each rank.
 * @param twoOutside Whether the rows for two outside are needed: most suits give no hand such a flush.
 */
export function weighSuitedSets(suitedRanks: i32, others: v128, twoOutside: bool): void {
  v128.store(OTHERS, others);
  v128.store(waysToDraw(1, 0), lanesOf(suitedRanks));
  v128.store(waysToDraw(1, 1), i8x16.add(lanesOf(suitedRanks), others));
  v128.store(waysToDraw(1, 2), i8x16.add(lanesOf(suitedRanks), others));
  // A constant gives each case loops of its own.
  if (twoOutside) growAll(suitedRanks, true);
  else growAll(suitedRanks, false);
}

/** By a rank's place in its set, lowest first, and then by lane. */
const RANKS_OF_THREES: usize = memory.data(3 * THREES, 16);
const RANKS_OF_FOURS: usize = memory.data(4 * FOURS, 16);

// @inline
function ranksAt(size: i32, place: i32): usize {
  return size === 3 ? RANKS_OF_THREES + place * THREES : RANKS_OF_FOURS + place * FOURS;
}

export function listRanksOfSets(): void {
  for (let set = 0; set < 1 << 13; set++) {
    const size = popcnt(set);
    if (size !== 3 && size !== 4) continue;
    for (let rest = set, place = 0; rest; rest &= rest - 1) {
      store<u8>(ranksAt(size, place++) + laneOfSet(set), ctz(rest));
    }
  }
}

/** For sets of three or four ranks: what `byRank` has for the rank at `place`. */
// @inline
export function ofRankAt(byRank: v128, size: i32, place: i32, lane: i32): v128 {
  return i8x16.swizzle(byRank, v128.load(ranksAt(size, place) + lane));
}

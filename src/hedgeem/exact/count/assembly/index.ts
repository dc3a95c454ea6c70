// Counts every way to give suits to a spot whose ranks are fixed. A hand's count is its count by
// rank, as if there were no flushes, plus a "correction" for each suit's flushes. docs/exact.md
// gives the method, and ../plan.ts writes the plan that says what to add up.
import { addToClass, classesAreFull, keyPlace, takeClass } from './classes';
import { correctPlainFlushes } from './plain-flushes';
import { correctPreFlop } from './pre-flop';
import { sumRunouts } from './runouts';
import { hands, RANKS, rankOfLabel, readHands, showing } from './spot';
import { correctStraightFlushes } from './straight-flushes';
import { TURN_KEY_BYTES, writeTurnKey } from './turn-key';

export { LABELS, RANKS, rankFlushes, readHands, setTable } from './spot';

/** By the plan's number for it, each "term": one correction, or the sum of two. */
const TERMS: usize = memory.data(8192 * 16, 16);

const PLAN_PAGES: i32 = 4;
const TABLE_PAGES: i32 = 210;
export const PLAN: usize = (<usize>memory.grow(PLAN_PAGES)) << 16;
/**
 * 64 bits of weight for each count. With a board showing it is by the counts of two hands at once,
 * which halves the additions.
 */
export const TABLE: usize = (<usize>memory.grow(TABLE_PAGES)) << 16;

const SUIT_BYTES: i32 = 16;

// The plan starts with its number of labels, then says where each of these sections starts.
const SUITS: i32 = 1;
const SUMS: i32 = 2;
const RUNS: i32 = 3;
/** The runs of a board that is all of one suit. */
const MONOTONE_RUNS: i32 = 4;
const SETS: i32 = 5;

// @inline
function section(index: i32): usize {
  return PLAN + load<u32>(PLAN + 4 * index);
}

// @inline
function addTo(place: usize, weight: u64): void {
  store<u64>(place, load<u64>(place) + weight);
}

// @inline
function addFamily(family: usize, first: usize, second: usize, spots: u64): void {
  const term = <usize>load<u32>(family);
  const weight = <u64>load<u32>(family, 4) * spots;
  addTo(first + load<i32>(term, TERMS), weight);
  addTo(second + load<i32>(term, TERMS + 4), weight);
}

/**
 * Adds each family (see ../families.ts) to the table. Families that share a term form a run, which
 * is laid out as that term, the run's length, and then an even number of families.
 */
function addRuns(byRank: v128, start: usize, last: usize, spots: u64): void {
  const firstByRank = TABLE + i32x4.extract_lane(byRank, 0);
  const secondByRank = TABLE + i32x4.extract_lane(byRank, 1);
  for (let run = start; run < last; ) {
    const first = firstByRank + load<i32>(load<u32>(run), TERMS);
    const second = secondByRank + load<i32>(load<u32>(run), TERMS + 4);
    const end = run + load<u32>(run, 4);
    run += 8;
    do {
      addFamily(run, first, second, spots);
      addFamily(run + 8, first, second, spots);
      run += 16;
    } while (run < end);
  }
}

/** Fills in every set's term, and gives the counts by rank. */
function correctWithBoard(): v128 {
  const byRank = sumRunouts(load<i32>(PLAN));
  let corrections = TERMS + 8;
  for (
    let suit = section(SUITS);
    suit < section(SUMS);
    suit += SUIT_BYTES, corrections += 256 * 8
  ) {
    let boardRanks = 0;
    for (let rest = load<i32>(suit); rest; rest &= rest - 1)
      boardRanks |= 1 << rankOfLabel(ctz(rest));
    correctPlainFlushes(
      boardRanks,
      PLAN + load<u32>(suit, 8),
      PLAN + load<u32>(suit, 12),
      corrections,
    );
    correctStraightFlushes(boardRanks, load<i32>(suit, 4), corrections);
  }
  return byRank;
}

function addSums(): void {
  let next = TERMS + 8 + 256 * 8 * ((section(SUMS) - section(SUITS)) / SUIT_BYTES);
  for (let sum = section(SUMS), end = section(RUNS); sum < end; sum += 4, next += 8) {
    const both = i32x4.add(
      v128.load64_zero(load<u16>(sum), TERMS),
      v128.load64_zero(load<u16>(sum, 2), TERMS),
    );
    v128.store64_lane(next, both, 0);
  }
}

/**
 * Copies a flop's corrections to or from a key, and gives the key's end. It leaves out those of a
 * suit that has the whole flop.
 */
// @inline
function copyCorrections(key: usize, toKey: bool): usize {
  let corrections = TERMS + 8;
  for (
    let suit = section(SUITS);
    suit < section(SUMS);
    suit += SUIT_BYTES, corrections += 256 * 8
  ) {
    if (popcnt(load<i32>(suit)) === 3) continue;
    const end = PLAN + load<u32>(suit, 12);
    for (let set = PLAN + load<u32>(suit, 8); set < end; set += 4, key += 8) {
      const term = corrections + 8 * <usize>load<u16>(set);
      if (toKey) store<u64>(key, load<u64>(term));
      else store<u64>(term, load<u64>(key));
    }
  }
  return key;
}

/**
 * Flops with the same counts by rank and the same corrections form a class. The corrections of a
 * flop that is all one suit seldom repeat, so its families are added at once.
 */
function countFlop(): void {
  const byRank = correctWithBoard();
  addRuns(byRank, section(MONOTONE_RUNS), section(SETS), 1);
  const key = keyPlace();
  v128.store64_lane(key, byRank, 0);
  const end = copyCorrections(key + 8, true);
  store<u64>(end, 0);
  addToClass((end - key + 8) & ~15);
}

/** A pre-flop term has a count for each hand, so it is twice as wide as the plan says. */
// @inline
function wideTerm(offset: u32): v128 {
  return v128.load(2 * offset, TERMS);
}

function countPreFlop(): void {
  const suit = section(SUITS);
  const byRank = correctPreFlop(PLAN + load<u32>(suit, 8), PLAN + load<u32>(suit, 12), TERMS + 16);
  let next = TERMS + 16 + 256 * 16;
  for (let sum = section(SUMS); sum < section(RUNS); sum += 4, next += 16) {
    v128.store(next, i32x4.add(wideTerm(load<u16>(sum)), wideTerm(load<u16>(sum, 2))));
  }
  for (let run = section(RUNS); run < section(SETS); run += load<u32>(run, 4)) {
    const shared = i32x4.add(byRank, wideTerm(load<u32>(run)));
    for (let family = run + 8; family < run + load<u32>(run, 4); family += 8) {
      const counts = i32x4.add(shared, wideTerm(load<u32>(family)));
      const weight = <u64>load<u32>(family, 4);
      addTo(TABLE + i32x4.extract_lane(counts, 0), weight);
      addTo(TABLE + i32x4.extract_lane(counts, 1), weight);
      if (hands > 2) addTo(TABLE + i32x4.extract_lane(counts, 2), weight);
      if (hands > 3) addTo(TABLE + i32x4.extract_lane(counts, 3), weight);
    }
  }
}

/** Adds the spot in RANKS to the table, by the time that `addClasses` returns. */
export function countSpot(): void {
  if (showing === 0) countPreFlop();
  else if (showing === 3) countFlop();
  else {
    writeTurnKey(keyPlace(), load<i32>(PLAN));
    addToClass(TURN_KEY_BYTES);
  }
  if (classesAreFull()) addClasses();
}

/** Call this before the plan or the shape changes. */
export function addClasses(): void {
  const ranks = v128.load(RANKS);
  for (let spots = takeClass(); spots; spots = takeClass()) {
    let byRank = v128.load(keyPlace());
    if (showing === 3) copyCorrections(keyPlace() + 8, false);
    else {
      readHands();
      byRank = correctWithBoard();
    }
    addSums();
    addRuns(byRank, section(RUNS), section(showing === 3 ? MONOTONE_RUNS : SETS), spots);
  }
  v128.store(RANKS, ranks);
  readHands();
}

// The order in which tables list the boards, by their ranks alone.
//
// A board is a set of distinct ranks and a shape, which says how often each comes. From the lowest
// card up, a shape has a 1 for a new rank and a 0 for a repeat, so 2 7 7 9 K is 11011. Each shape has
// a row with a lane for every set, in the order of their rank masks. So the boards of one set have
// the same lane in every row, and the sets that lie below some rank come first.

const CHOICES: usize = memory.data(14 * 8 * 2, 2);
for (let from = 0; from < 14; from++) {
  for (let chosen = 0, ways = 1; chosen <= 5; chosen++) {
    store<u16>(CHOICES + 16 * from + 2 * chosen, ways);
    ways = (ways * (from - chosen)) / (chosen + 1);
  }
}

/** The binomial coefficient, up to 5 from 13. */
// @inline
export function choose(from: i32, chosen: i32): i32 {
  return load<u16>(16 * from + 2 * chosen, CHOICES);
}

// The lanes in a row for sets of five, four, three and two ranks, rounded up to whole vectors.
export const FIVES: i32 = 1296;
export const FOURS: i32 = 720;
export const THREES: i32 = 288;
const TWOS: i32 = 80;

// Shapes with more distinct ranks come first, and the rest of the order is that of their bits.
export const ONE_PAIR_ROWS: i32 = FIVES;
export const THREE_RANK_ROWS: i32 = ONE_PAIR_ROWS + 4 * FOURS;
export const TWO_RANK_ROWS: i32 = THREE_RANK_ROWS + 6 * THREES;
/** The last vector is for five of a rank, which weighs nothing. */
export const BOARD_LANES: i32 = TWO_RANK_ROWS + 4 * TWOS + 16;

/** The shapes of five cards, in order. */
export const SHAPES: usize = memory.data(16);
const ROW_STARTS: usize = memory.data(16 * 2, 2);
for (let distinct = 5, place = 0, lane = 0; distinct > 0; distinct--) {
  for (let shape = 16; shape < 32; shape++) {
    if (popcnt(shape) !== distinct) continue;
    store<u8>(SHAPES + place++, shape);
    store<u16>(ROW_STARTS + 2 * (shape - 16), lane);
    lane += (choose(13, distinct) + 15) & ~15;
  }
}

// @inline
export function rowOfShape(shape: i32): i32 {
  return load<u16>(ROW_STARTS + 2 * (shape - 16));
}

/** @param ranks A bit for each. */
export function laneOfSet(ranks: i32): i32 {
  let lane = 0;
  for (let rest = ranks, size = 1; rest; rest &= rest - 1) lane += choose(ctz(rest), size++);
  return lane;
}

/** @param ranks Four bits a rank: how many the board has. */
export function laneOfBoard(ranks: u64): i32 {
  let shape = 0;
  let set = 0;
  for (let rank = 0; rank < 13; rank++) {
    const copies = <i32>(ranks >> <u64>(rank << 2)) & 15;
    if (copies === 0) continue;
    shape = (2 * shape + 1) << (copies - 1);
    set |= 1 << rank;
  }
  return rowOfShape(shape) + laneOfSet(set);
}

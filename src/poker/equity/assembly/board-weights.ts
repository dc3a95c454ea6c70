// For each lane of board-order.ts: how many real boards have those ranks.
//
// In a shape's row, the sets with one top rank are a run. Without the top rank's cards, they are the
// start of a shorter shape's row. So each run is a scaled copy, and the rows grow from the shortest.
// A run may spill past its end, where the next one covers it.
import { BOARD_LANES, choose, FOURS, rowOfShape, SHAPES } from './board-order';

/** 16 bits each. */
export const ALL_BOARDS: usize = memory.data(2 * BOARD_LANES + 16, 16);
/** The same for each shape of fewer than five cards. */
const PART_BOARDS: usize = memory.data(16 * 2 * FOURS + 16, 16);
const CARDS_LEFT: usize = memory.data(16, 16);

// The shape of no cards has one set, which comes one way.
store<u16>(PART_BOARDS, 1);

// @inline
function weighShape(shape: i32, row: usize): void {
  const topCopies = ctz(shape) + 1;
  const shorter = PART_BOARDS + (shape >> topCopies) * 2 * FOURS;
  const lowerRanks = popcnt(shape) - 1;
  let end = row;
  for (let top = lowerRanks; top < 13; top++) {
    const ways = i16x8.splat(<i16>choose(load<u8>(CARDS_LEFT + top), topCopies));
    const bytes = 2 * choose(top, lowerRanks);
    for (let at = 0; at < bytes; at += 16) {
      v128.store(end + at, i16x8.mul(v128.load(shorter + at), ways));
    }
    end += bytes;
  }
  v128.store(end, i16x8.splat(0));
}

/** Fills ALL_BOARDS, from the cards left of each rank. */
export function weighBoards(cardsLeft: v128): void {
  v128.store(CARDS_LEFT, cardsLeft);
  for (let shape = 1; shape < 16; shape++) weighShape(shape, PART_BOARDS + shape * 2 * FOURS);
  for (let place = 0; place < 16; place++) {
    const shape = <i32>load<u8>(SHAPES + place);
    weighShape(shape, ALL_BOARDS + 2 * rowOfShape(shape));
  }
}

/** Takes boards out of ALL_BOARDS, given a byte for each lane from lane 0. */
export function removeBoards(from: i32, to: i32, boards: usize): void {
  for (let at = from, ways = ALL_BOARDS + 2 * from; at < to; at += 16, ways += 32) {
    v128.store(ways, i16x8.sub(v128.load(ways), v128.load8x8_u(boards + at)));
    v128.store(ways, i16x8.sub(v128.load(ways, 16), v128.load8x8_u(boards + at, 8)), 16);
  }
}

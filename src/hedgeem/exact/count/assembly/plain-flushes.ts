// How a suit's flushes change the counts, as if none of them were a straight flush.
import { runoutsWith } from './runouts';
import {
  asTerm,
  EVERY_HAND,
  ONE,
  ONE_CARD_FLUSH,
  showing,
  TWO_CARD_FLUSH,
  takingOnly,
  topRank,
} from './spot';
import { forgetStraightFlushes } from './straight-flushes';

/** Moves the exposed runouts (see runouts.ts) from their winners by rank to the best flush. */
// @inline
function moved(suited: i32, toCome: i32, onBoard: i32, cards: i32, gone: i32): v128 {
  let flush =
    onBoard + suited === 3
      ? v128.load(cards << 4, TWO_CARD_FLUSH)
      : v128.load(cards << 4, ONE_CARD_FLUSH);
  if (onBoard + suited === 5) flush = v128.or(flush, takingOnly());
  return i32x4.dot_i16x8_s(runoutsWith(suited, toCome, gone), flush);
}

/** When five suited board cards all beat the best hole card, the other hands tie with it. */
// @inline
function tiedOnBoard(toCome: i32, onBoard: i32, boardRanks: i32, cards: i32): v128 {
  const top = topRank(cards);
  const higher = select(12 - top - onBoard, 0, top < ctz(boardRanks));
  const runouts = toCome === 1 ? higher : (higher * (higher - 1)) >> 1;
  const best = v128.or(v128.load(cards << 4, ONE_CARD_FLUSH), takingOnly());
  return i32x4.dot_i16x8_s(
    i16x8.splat(<i16>(runouts * ONE)),
    v128.andnot(v128.load(EVERY_HAND), best),
  );
}

// @inline
function correctEach(
  toCome: i32,
  onBoard: i32,
  boardRanks: i32,
  first: usize,
  end: usize,
  corrections: usize,
): void {
  for (let set = first; set < end; set += 4) {
    const cards = <i32>load<u16>(set);
    const gone = <i32>load<u16>(set, 2);
    let halves = moved(toCome, toCome, onBoard, cards, gone);
    if (onBoard + toCome > 3)
      halves = i32x4.add(halves, moved(toCome - 1, toCome, onBoard, cards, gone));
    if (onBoard + toCome === 5) {
      if (toCome === 2) halves = i32x4.add(halves, moved(0, toCome, onBoard, cards, gone));
      halves = i32x4.add(halves, tiedOnBoard(toCome, onBoard, boardRanks, cards));
    }
    v128.store64_lane(corrections + 8 * cards, asTerm(halves), 0);
    forgetStraightFlushes(cards);
  }
}

/**
 * Writes a correction for each listed set of a suit that has `boardRanks` on the board.
 * @param first Each set is 16 bits of hole cards, then 16 bits of the labels gone from the suit.
 */
export function correctPlainFlushes(
  boardRanks: i32,
  first: usize,
  end: usize,
  corrections: usize,
): void {
  // Constant arguments give each case a loop of its own.
  const onBoard = popcnt(boardRanks);
  if (showing === 3) {
    if (onBoard === 1) correctEach(2, 1, boardRanks, first, end, corrections);
    else if (onBoard === 2) correctEach(2, 2, boardRanks, first, end, corrections);
    else correctEach(2, 3, boardRanks, first, end, corrections);
  } else if (onBoard === 2) correctEach(1, 2, boardRanks, first, end, corrections);
  else if (onBoard === 3) correctEach(1, 3, boardRanks, first, end, corrections);
  else correctEach(1, 4, boardRanks, first, end, corrections);
}

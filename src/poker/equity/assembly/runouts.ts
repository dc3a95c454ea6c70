// Lists the boards that a flop or a turn can run out to, by flush suit. Only one suit can
// have three cards on a board, so the suits' corrections never overlap.
import { addStep, correctForFlushes, settleByRank } from './showdown';
import { flushThreshold, inDeck, lanesOf, onBoard, ranksLeft } from './spot';
import { flopRows } from './tables';

const COUNTS: usize = memory.data(16, 16);

// @inline
export function offSuit(suit: i32): v128 {
  return i8x16.sub(ranksLeft, lanesOf(inDeck(suit)));
}

const PAIRS: usize = memory.data<u8>([0, 0, 1, 3, 6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], 16);

/** By lane: the ways to draw two of so many cards, up to four. */
// @inline
export function pairsAmong(cards: v128): v128 {
  return i8x16.swizzle(v128.load(PAIRS), cards);
}

/** Every turn and river drawn from `counts`, each pair once: the river never outranks the turn. */
// @inline
function addPairs(flop: i32, suited: i32, counts: v128): void {
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const sameRank = pairsAmong(counts);
  v128.store(COUNTS, counts);
  for (let turn = 0; turn < 13; turn++) {
    const turnLane = i8x16.splat(<i8>turn);
    // No product passes 16, so a 16-bit multiply serves two bytes at once.
    const products = i16x8.mul(counts, i16x8.splat(load<u8>(COUNTS + turn)));
    const lower = v128.and(products, i8x16.lt_s(lanes, turnLane));
    addStep(
      flop + turn * 16,
      suited,
      v128.or(lower, v128.and(sameRank, i8x16.eq(lanes, turnLane))),
    );
  }
}

/** A turn from the suited `ranks`, and a river of another suit. */
// @inline
function addSuitedTurns(flop: i32, suited: i32, ranks: i32, others: v128): void {
  for (let rest = ranks; rest; rest &= rest - 1) {
    addStep(flop + ctz(rest) * 16, suited | (rest & -rest), others);
  }
}

/** A turn and a higher river, both from the suited `ranks`. */
// @inline
export function addSuitedPairs(flop: i32, suited: i32, ranks: i32): void {
  for (let rest = ranks; rest & (rest - 1); rest &= rest - 1) {
    addStep(flop + ctz(rest) * 16, suited | (rest & -rest), lanesOf(rest & (rest - 1)));
  }
}

// @inline
export function rowsOfFlop(board: usize): i32 {
  return flopRows(load<u8>(board) >> 2, load<u8>(board, 1) >> 2, load<u8>(board, 2) >> 2);
}

export function countTurn(board: usize): void {
  const row = rowsOfFlop(board) + <i32>(load<u8>(board, 3) >> 2) * 16;
  addStep(row, 0, ranksLeft);
  settleByRank();
  for (let suit = 0; suit < 4; suit++) {
    const suited = onBoard(suit);
    const showing = popcnt(suited);
    const missing = flushThreshold(suit) - showing;
    if (missing > 1) continue;
    addStep(row, suited, lanesOf(inDeck(suit)));
    correctForFlushes(suit, showing + 1, true);
    if (missing > 0) continue;
    addStep(row, suited, offSuit(suit));
    correctForFlushes(suit, showing, false);
  }
}

/** Corrects a flop for a suit's flushes, turn by turn, which serves for any straight flush. */
export function correctEveryRunout(flop: i32, suit: i32): void {
  const suited = onBoard(suit);
  const showing = popcnt(suited);
  const missing = flushThreshold(suit) - showing;
  addSuitedPairs(flop, suited, inDeck(suit));
  correctForFlushes(suit, showing + 2, true);
  if (missing > 1) return;
  addSuitedTurns(flop, suited, inDeck(suit), offSuit(suit));
  correctForFlushes(suit, showing + 1, false);
  if (missing > 0) return;
  addPairs(flop, suited, offSuit(suit));
  correctForFlushes(suit, showing, false);
}

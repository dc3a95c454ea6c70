// Lists the boards that a spot can run out to, by rank and then by flush suit. Only one suit can
// have three cards on a board, so the suits' corrections never overlap.
import { addStep, correctForFlushes, settleByRank } from './showdown';
import { flushThreshold, inDeck, lanesOf, onBoard, ranksLeft } from './spot';
import { BOARD_ROW, BOARD_VECTORS, buildEveryFlop, flopRows } from './tables';

const COUNTS: usize = memory.data(16, 16);
/** Row k: for each multiset of k ranks, in table order, how many sets of cards have those ranks. */
const WAYS_ROW: i32 = (BOARD_VECTORS + 1) * 32;
const WAYS: usize = memory.data(6 * WAYS_ROW, 16);
const WAYS_LENGTHS: usize = memory.data(6 * 4, 4);

// @inline
function offSuit(suit: i32): v128 {
  return i8x16.sub(ranksLeft, lanesOf(inDeck(suit)));
}

/** Every turn and river drawn from `counts`, each pair once: the river never outranks the turn. */
// @inline
function addPairs(flop: i32, suited: i32, counts: v128): void {
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const sameRank = i8x16.swizzle(i8x16(0, 0, 1, 3, 6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), counts);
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
function addSuitedPairs(flop: i32, suited: i32, ranks: i32): void {
  for (let rest = ranks; rest & (rest - 1); rest &= rest - 1) {
    addStep(flop + ctz(rest) * 16, suited | (rest & -rest), lanesOf(rest & (rest - 1)));
  }
}

// @inline
function rowsOfFlop(board: usize): i32 {
  return flopRows(load<u8>(board) >> 2, load<u8>(board, 1) >> 2, load<u8>(board, 2) >> 2);
}

export function countTurn(board: usize): void {
  const row = rowsOfFlop(board) + <i32>(load<u8>(board, 3) >> 2) * 16;
  addStep(row, 0, ranksLeft);
  settleByRank(1);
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

export function countFlop(board: usize): void {
  const flop = rowsOfFlop(board);
  addPairs(flop, 0, ranksLeft);
  settleByRank(1);
  for (let suit = 0; suit < 4; suit++) {
    const suited = onBoard(suit);
    const showing = popcnt(suited);
    const missing = flushThreshold(suit) - showing;
    if (missing > 2) continue;
    addSuitedPairs(flop, suited, inDeck(suit));
    correctForFlushes(suit, showing + 2, true);
    if (missing > 1) continue;
    addSuitedTurns(flop, suited, inDeck(suit), offSuit(suit));
    correctForFlushes(suit, showing + 1, false);
    if (missing > 0) continue;
    addPairs(flop, suited, offSuit(suit));
    correctForFlushes(suit, showing, false);
  }
}

/**
 * In table order, the multisets whose top rank comes `copies` times are one run: those of the
 * lower ranks with that many fewer cards. So each run is a scaled copy of a shorter row.
 */
function weighBoards(): void {
  v128.store(COUNTS, ranksLeft);
  memory.fill(WAYS_LENGTHS, 0, 6 * 4);
  store<u16>(WAYS, 1);
  store<i32>(WAYS_LENGTHS, 1);
  for (let rank = 0; rank < 13; rank++) {
    const left = <i32>load<u8>(COUNTS + rank);
    for (let size = 5; size > 0; size--) {
      let length = load<i32>(WAYS_LENGTHS + 4 * size);
      let choices = 1;
      for (let copies = 1; copies <= size; copies++) {
        choices = (choices * (left - copies + 1)) / copies;
        const run = load<i32>(WAYS_LENGTHS + 4 * (size - copies));
        const from = WAYS + (size - copies) * WAYS_ROW;
        const to = WAYS + size * WAYS_ROW + 2 * length;
        for (let offset = 0; offset < 2 * run; offset += 16) {
          v128.store(to + offset, i16x8.mul(v128.load(from + offset), i16x8.splat(<i16>choices)));
        }
        length += run;
      }
      store<i32>(WAYS_LENGTHS + 4 * size, length);
      v128.store(WAYS + size * WAYS_ROW + 2 * length, i16x8.splat(0));
    }
  }
}

/** Weights reach 1024, so they are settled in two digits of five bits and more. */
function settleBoardsByRank(shift: i32, mask: i16): void {
  for (let vector = 0; vector < BOARD_VECTORS; vector++) {
    const ways = WAYS + 5 * WAYS_ROW + 32 * vector;
    const low = v128.and(i16x8.shr_u(v128.load(ways), shift), i16x8.splat(mask));
    const high = v128.and(i16x8.shr_u(v128.load(ways, 16), shift), i16x8.splat(mask));
    addStep(BOARD_ROW + 16 * vector, 0, i8x16.narrow_i16x8_u(low, high));
  }
  settleByRank(1 << shift);
}

/** Takes the three lowest suited cards of each board as its flop, and lists the rest. */
function addSuitedBoards(suit: i32, suitedCards: i32): void {
  const others = offSuit(suit);
  for (let first = inDeck(suit); first; first &= first - 1) {
    for (let second = first & (first - 1); second; second &= second - 1) {
      for (let third = second & (second - 1); third; third &= third - 1) {
        const flop = flopRows(ctz(first), ctz(second), ctz(third));
        const suited = (first & -first) | (second & -second) | (third & -third);
        const higher = third & (third - 1);
        if (suitedCards === 3) addPairs(flop, suited, others);
        else if (suitedCards === 4) addSuitedTurns(flop, suited, higher, others);
        else addSuitedPairs(flop, suited, higher);
      }
    }
  }
}

export function countPreFlop(): void {
  buildEveryFlop();
  weighBoards();
  settleBoardsByRank(0, 31);
  settleBoardsByRank(5, 63);
  for (let suit = 0; suit < 4; suit++) {
    for (let suitedCards = flushThreshold(suit); suitedCards <= 5; suitedCards++) {
      addSuitedBoards(suit, suitedCards);
      correctForFlushes(suit, suitedCards, suitedCards === 5);
    }
  }
}

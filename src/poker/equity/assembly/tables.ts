// Hand strengths as bytes, sixteen to a vector.
//
// Only the order of the hands on one board matters, and there are just 91 pairs of hole ranks, so
// a byte can hold a hand's place on that board:
//
//     0 to  90  up to a straight: how many hole pairs are weaker
//          95  a flush on board, in a suit that the hand has no card of
//    96 to 108  a flush, by the best suited hole card, since no two hands share one
//   128 to 218  a full house or quads: 128 + how many hole pairs are weaker
//   225 to 234  a straight flush, by its height
import {
  FULL_HOUSE,
  keepHighest,
  rankStrength,
  straightHeight,
} from '../../cards/assembly/strength';
import { BOARD_LANES, FIVES, FOURS, laneOfBoard, laneOfSet } from './board-order';

const FLUSH: i32 = 96;
const ABOVE_FLUSH: i32 = 128;
const STRAIGHT_FLUSH: i32 = 224;

// Multisets of 2 and 3 ranks.
const HOLES: i32 = 91;
const FLOPS: i32 = 455;

// Each pair of hole ranks has one record: `[flop ranks][turn rank][river rank]`, then `[board]`,
// then `[flop ranks][pair of ranks]`.
const FLOP_BYTES: i32 = 13 * 16;
export const BOARD_ROW: i32 = FLOPS * FLOP_BYTES;
const PAIRS_ROW: i32 = (BOARD_ROW + BOARD_LANES + 31) & ~31;
const PAIRS_BYTES: i32 = 6 * 16;
const RECORD_BYTES: i32 = PAIRS_ROW + FLOPS * PAIRS_BYTES;

/** The lane of a turn and a river no higher. Those of one rank come last, in a vector of their own. */
// @inline
export function pairLane(turn: i32, river: i32): i32 {
  return turn === river ? 80 + turn : ((turn * (turn - 1)) >> 1) + river;
}

/** By lane: its ranks. The two lanes to spare have rank 15, of which no card is left. */
export const PAIR_TURNS: usize = memory.data(80, 16);
export const PAIR_RIVERS: usize = memory.data(80, 16);
memory.fill(PAIR_TURNS, 15, 80);
for (let turn = 0; turn < 13; turn++) {
  for (let river = 0; river < turn; river++) {
    store<u8>(PAIR_TURNS + pairLane(turn, river), turn);
    store<u8>(PAIR_RIVERS + pairLane(turn, river), river);
  }
}

/** Where a flop's pairs start in a record, given where its rows do. */
// @inline
export function pairsRow(rows: i32): i32 {
  return PAIRS_ROW + (<u32>rows / FLOP_BYTES) * PAIRS_BYTES;
}

// Reserved past the static data, so that 13 MB of zeros stay out of the compiled module.
const RECORDS: usize = (__heap_base + 63) & ~63;
/**
 * By the ranks held in a suit, in every lane: the straight flush that they make, else the flush
 * that their fifth-highest gives. That one decides only when no hole card beats a flush on board.
 */
export const FLUSH_NOW: usize = RECORDS + HOLES * RECORD_BYTES;
/** The same with one more card of the suit, whose rank is the lane. */
export const FLUSH_NEXT: usize = FLUSH_NOW + 8192 * 16;
/** By the cards that a hand holds in a suit: its flush with each set of five on board, then of four. */
const FLUSH_ROWS: usize = FLUSH_NEXT + 8192 * 16;
const END: usize = FLUSH_ROWS + (HOLES + 1) * (FIVES + FOURS);

const FLOP_READY: usize = memory.data(FLOPS);
const BOARD_READY: usize = memory.data(BOARD_LANES);
const STRENGTHS: usize = memory.data(92 * 4, 16);
const RIVER_BOARDS: usize = memory.data(13 * 4, 4);

memory.grow(<i32>(END >> 16) + 1 - memory.size());
for (let ranks = 0; ranks < 8192; ranks++) {
  if (popcnt(ranks) < 5) continue;
  const height = straightHeight(ranks);
  const flush = height ? STRAIGHT_FLUSH + height : FLUSH + ctz(keepHighest(ranks, 5));
  v128.store(FLUSH_NOW + ranks * 16, i8x16.splat(<i8>flush));
  for (let rest = ranks; rest; rest &= rest - 1) {
    store<u8>(FLUSH_NEXT + (ranks ^ (1 << ctz(rest))) * 16 + ctz(rest), flush);
  }
}

// A multiset's index is its place in colexicographic order: a sum of binomials of sorted ranks.
// @inline
export function holeIndex(first: i32, second: i32): i32 {
  const high = max(first, second);
  return ((high * (high + 1)) >> 1) + min(first, second);
}

/** By two cards, read as one 16-bit word without their suits: the address of their record. */
const HOLE_RECORDS: usize = memory.data(13 << 10, 4);
for (let first = 0; first < 13; first++) {
  for (let second = 0; second < 13; second++) {
    store<u32>(HOLE_RECORDS + (first << 2) + (second << 10), holeRecord(first, second));
  }
}

// @inline
export function holeRecord(first: i32, second: i32): usize {
  return RECORDS + holeIndex(first, second) * RECORD_BYTES;
}

// @inline
export function recordOfCards(cards: usize): usize {
  return load<u32>(load<u16>(cards) & 0x3c3c, HOLE_RECORDS);
}

// @inline
function flopIndex(low: i32, middle: i32, high: i32): i32 {
  return low + ((middle * (middle + 1)) >> 1) + <u32>(high * (high + 1) * (high + 2)) / 6;
}

// @inline
function one(rank: i32): u64 {
  return (<u64>1) << (<u64>(rank << 2));
}

/** Ranks by how often they are held, 16 bits each for once, twice, thrice and four times. */
// @inline
function withRank(held: u64, rank: i32): u64 {
  const column = (<u64>0x0001000100010001) << (<u64>rank);
  return held | (((held << 16) | 0xffff) & column);
}

function buildBoard(ranks: u64, board: i32): void {
  let onBoard: u64 = 0;
  for (let rest = ranks; rest; ) {
    const rank = <i32>ctz(rest) >> 2;
    rest -= one(rank);
    onBoard = withRank(onBoard, rank);
  }
  let hole = 0;
  for (let high = 0; high < 13; high++) {
    for (let low = 0; low <= high; low++) {
      const held = withRank(withRank(onBoard, high), low);
      const value = rankStrength(
        <u16>held,
        <u16>(held >> 16),
        <u16>(held >> 32),
        <u16>(held >> 48),
      );
      store<i32>(STRENGTHS + 4 * hole++, value);
    }
  }
  store<i32>(STRENGTHS + 4 * HOLES, i32.MAX_VALUE);
  for (hole = 0; hole < HOLES; hole++) {
    const value = load<i32>(STRENGTHS + 4 * hole);
    let weaker = i32x4.splat(0);
    for (let offset = 0; offset < 4 * HOLES; offset += 16) {
      weaker = i32x4.sub(weaker, i32x4.lt_s(v128.load(STRENGTHS + offset), i32x4.splat(value)));
    }
    const place = sumLanes(weaker) + (value >= FULL_HOUSE ? ABOVE_FLUSH : 0);
    store<u8>(RECORDS + hole * RECORD_BYTES + BOARD_ROW + board, place);
  }
  store<bool>(BOARD_READY + board, true);
}

/** A board's lane, once it is built. */
function readyBoard(ranks: u64): i32 {
  const board = laneOfBoard(ranks);
  if (!load<bool>(BOARD_READY + board)) buildBoard(ranks, board);
  return board;
}

// @inline
export function sumLanes(lanes: v128): i32 {
  const halves = i32x4.add(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1);
}

function buildFlop(ranks: u64, flop: i32): void {
  for (let turn = 0; turn < 13; turn++) {
    for (let river = 0; river < 13; river++) {
      const board = readyBoard(ranks + one(turn) + one(river));
      store<i32>(RIVER_BOARDS + 4 * river, BOARD_ROW + board);
    }
    for (let hole = 0; hole < HOLES; hole++) {
      const record = RECORDS + hole * RECORD_BYTES;
      const row = record + flop * FLOP_BYTES + turn * 16;
      for (let river = 0; river < 13; river++) {
        store<u8>(row + river, load<u8>(record + load<i32>(RIVER_BOARDS + 4 * river)));
      }
      const pairs = record + PAIRS_ROW + flop * PAIRS_BYTES;
      for (let river = 0; river <= turn; river++) {
        store<u8>(pairs + pairLane(turn, river), load<u8>(row + river));
      }
    }
  }
  store<bool>(FLOP_READY + flop, true);
}

/** By three ranks in any order, four bits each: 1 + the index of their flop, once it is built. */
const FLOP_OF_RANKS: usize = memory.data(2 * (13 << 8), 2);

function readyFlop(first: i32, second: i32, third: i32): i32 {
  const low = min(first, min(second, third));
  const high = max(first, max(second, third));
  const flop = flopIndex(low, first + second + third - low - high, high);
  if (!load<bool>(FLOP_READY + flop)) buildFlop(one(first) + one(second) + one(third), flop);
  return flop;
}

/** Where a flop's rows start in a record. They are built on first use, so one spot is quick. */
// @inline
export function flopRows(first: i32, second: i32, third: i32): i32 {
  const known = FLOP_OF_RANKS + (first << 9) + (second << 5) + (third << 1);
  if (!load<u16>(known)) store<u16>(known, 1 + readyFlop(first, second, third));
  return (<i32>load<u16>(known) - 1) * FLOP_BYTES;
}

/** A hand's flush as its best suited card ranks it. With no such card, it is FLUSH - 1. */
// @inline
export function plainFlush(held: i32, suitedOnBoard: i32): i32 {
  return select(FLUSH + 31 - clz(held), 0, popcnt(held) + suitedOnBoard >= 5);
}

/** @param held The ranks of a hand's cards in the suit: two, one or none. */
// @inline
export function flushRow(held: i32): usize {
  return FLUSH_ROWS + (held ? holeIndex(ctz(held), 31 - clz(held)) : HOLES) * (FIVES + FOURS);
}

function buildFlushes(suited: i32): void {
  const size = popcnt(suited);
  const lane = laneOfSet(suited) + (size === 4 ? FIVES : 0);
  // Rank 13 stands for no card.
  for (let high = 0; high <= 13; high++) {
    for (let low = 0; low <= high; low++) {
      const held = ((1 << high) | (1 << low)) & 0x1fff;
      const atLeast = <i32>load<u8>(FLUSH_NOW + (suited | held) * 16);
      store<u8>(flushRow(held) + lane, max(plainFlush(held, size), atLeast));
    }
  }
}

/** Builds each board that has `ranks`, and `more` cards of rank `lowest` or above. */
function buildBoardsWith(ranks: u64, more: i32, lowest: i32): void {
  if (more === 0) readyBoard(ranks);
  else
    for (let rank = lowest; rank < 13; rank++) buildBoardsWith(ranks + one(rank), more - 1, rank);
}

/** What counting before the flop needs. */
export function buildEveryBoard(): void {
  buildBoardsWith(0, 5, 0);
  for (let suited = 0; suited < 8192; suited++) {
    if (popcnt(suited) === 4 || popcnt(suited) === 5) buildFlushes(suited);
  }
}

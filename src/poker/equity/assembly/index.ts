import { countFlop } from './flop';
import { countPreFlop } from './pre-flop';
import { countFromParts, listParts, PARTS } from './remembered';
import { countTurn, rowsOfFlop } from './runouts';
import { countOutrightOnly, takeTotal } from './showdown';
import { hands, readSpot, setHands } from './spot';
import { pairsRow, recordOfCards } from './tables';

export const BATCH: i32 = 4096;
/** Deals one after another: two cards for each hand, then five places for the board. */
export const DEALS: usize = memory.data(BATCH * 17, 16);
/** A 32-bit count for each deal and hand. */
export const COUNTS: usize = memory.data(BATCH * 6 * 4, 16);
/** For `countFromEntries`: a list of 32-bit places in the table, and of the 64-bit entries there. */
export const PLACES: usize = memory.data(BATCH * PARTS * 4, 16);
export const ENTRIES: usize = memory.data(BATCH * PARTS * 8, 16);

/** Deals whose rows of the tables are fetched together, and stay in the cache until counted. */
const GROUP: i32 = 64;
const ROWS: usize = memory.data(GROUP * 6 * 4, 4);
/** Only so that the loads in `fetchRows` are not optimised away. */
export let fetched: i32 = 0;

/** Counts the boards that each hand wins, or wins or ties, with 0, 3 or 4 board cards showing. */
export function countBoards(deals: i32, handCount: i32, showing: i32, outright: bool): void {
  setHands(handCount);
  countOutrightOnly(outright);
  const size = 2 * handCount + 5;
  for (let first = 0; first < deals; first += GROUP) {
    const end = min(first + GROUP, deals);
    if (showing > 0) fetchRows(DEALS + first * size, DEALS + end * size, showing);
    for (let deal = first; deal < end; deal++) {
      const cards = DEALS + deal * size;
      readSpot(cards, showing);
      if (showing === 3) countFlop(cards + 2 * handCount);
      else if (showing === 4) countTurn(cards + 2 * handCount);
      else countPreFlop();
      const counts = COUNTS + 4 * deal * handCount;
      for (let hand = 0; hand < handCount; hand++) store<i32>(counts + 4 * hand, takeTotal(hand));
    }
  }
}

/** Fills PLACES for pre-flop deals of two or three hands, and gives its length. */
export function listPlaces(deals: i32, handCount: i32): i32 {
  setHands(handCount);
  for (let deal = 0; deal < deals; deal++)
    listParts(DEALS + deal * (2 * handCount + 5), PLACES + 4 * PARTS * deal);
  return PARTS * deals;
}

/**
 * Counts the wins or ties of those deals, once ENTRIES is filled.
 * @returns How many entries were new. They are moved to the start of both lists.
 */
export function countFromEntries(deals: i32): i32 {
  countOutrightOnly(false);
  let added = 0;
  for (let deal = 0; deal < deals; deal++) {
    const cards = DEALS + deal * (2 * hands + 5);
    let parts = countFromParts(cards, ENTRIES + 8 * PARTS * deal, COUNTS + 4 * deal * hands);
    for (; parts; parts &= parts - 1, added++) {
      const at = PARTS * deal + ctz(parts);
      store<i32>(PLACES + 4 * added, load<i32>(PLACES + 4 * at));
      store<u64>(ENTRIES + 8 * added, load<u64>(ENTRIES + 8 * at));
    }
  }
  return added;
}

/** Adds the address of each hand's strengths to a list, and gives the list's new end. */
// @inline
function listRows(cards: usize, board: usize, showing: i32, list: usize): usize {
  const flop = rowsOfFlop(board);
  const row = showing === 3 ? pairsRow(flop) : flop + <i32>(load<u8>(board, 3) >> 2) * 16;
  let end = list;
  for (let hole = cards; hole < board; hole += 2, end += 4)
    store<u32>(end, recordOfCards(hole) + row);
  return end;
}

/**
 * The tables are too large for the cache, and WebAssembly cannot prefetch. So the addresses are
 * listed, and then read in a loop that does nothing else, which lets dozens of misses overlap.
 */
function fetchRows(first: usize, last: usize, showing: i32): void {
  let end = ROWS;
  const holeCards = 2 * hands;
  for (let cards = first; cards < last; cards += holeCards + 5) {
    end = listRows(cards, cards + holeCards, showing, end);
  }
  // A flop's row lies across two cache lines.
  const rowEnd = showing === 3 ? 80 : 0;
  let sum = 0;
  for (let row = ROWS; row < end; row += 4) {
    sum += load<i32>(load<u32>(row)) + load<i32>(load<u32>(row) + rowEnd);
  }
  fetched = sum;
}

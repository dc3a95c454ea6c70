import { EQUITY } from '../../core/kernels.js';
import { once } from '../../core/memo.js';
import { loadWasm, type WasmConstant, type WasmExports } from '../../core/wasm.js';
import { dealSize } from '../cards/evaluator.js';
import { BOARD_SIZE, DECK_SIZE } from '../cards/notation.js';
import { fetchEntries, keepEntries, tableFor } from './remembered.js';

export const MIN_HANDS = 2;
export const MAX_HANDS = 6;

/** How many board cards are face up while some are still to come. */
export type Showing = 0 | 3 | 4;

type BoardsCounted = 'win-or-tie' | 'outright';

interface EquityModule extends WasmExports {
  BATCH: WasmConstant;
  DEALS: WasmConstant;
  COUNTS: WasmConstant;
  PLACES: WasmConstant;
  ENTRIES: WasmConstant;
  countBoards(deals: number, hands: number, showing: number, outrightOnly: boolean): void;
  listPlaces(deals: number, hands: number): number;
  countFromEntries(deals: number): number;
}

const kernel = once(() => {
  const wasm = loadWasm<EquityModule>(EQUITY);
  const [{ buffer }, BATCH] = [wasm.memory, wasm.BATCH.value];
  const dealBytes = new Uint8Array(buffer, wasm.DEALS.value, BATCH * dealSize(MAX_HANDS));
  const countWords = new Int32Array(buffer, wasm.COUNTS.value, BATCH * MAX_HANDS);
  const places = new Int32Array(buffer, wasm.PLACES.value);
  const entries = new Int32Array(buffer, wasm.ENTRIES.value);
  return { wasm, BATCH, dealBytes, countWords, places, entries };
});

/** Counts the deals in `dealBytes` into `countWords`. */
function countBatch(deals: number, hands: number, showing: Showing, outcome: BoardsCounted): void {
  const { wasm, places, entries } = kernel();
  const table = showing === 0 && outcome === 'win-or-tie' && tableFor(deals, hands);
  if (table) {
    fetchEntries(table, places, entries, wasm.listPlaces(deals, hands));
    keepEntries(table, places, entries, wasm.countFromEntries(deals));
  } else wasm.countBoards(deals, hands, showing, outcome === 'outright');
}

/** How many ways the board can be completed. */
export function boardsLeft(hands: number, showing: number): number {
  const cardsLeft = DECK_SIZE - 2 * hands - showing;
  let boards = 1;
  for (let drawn = 0; drawn < BOARD_SIZE - showing; drawn++) {
    boards = (boards * (cardsLeft - drawn)) / (drawn + 1);
  }
  return boards;
}

/**
 * For each deal and hand, the exact number of boards on which the hand wins or ties. Deals are laid
 * out as `dealSize` says and must be of distinct cards; those not yet showing are never read.
 */
export function countBoards(
  deals: Uint8Array,
  hands: number,
  showing: Showing,
  outcome: BoardsCounted = 'win-or-tie',
): Int32Array {
  const { BATCH, dealBytes, countWords } = kernel();
  const size = dealSize(hands);
  const total = deals.length / size;
  const counts = new Int32Array(total * hands);
  for (let done = 0; done < total; done += BATCH) {
    const batch = Math.min(BATCH, total - done);
    dealBytes.set(deals.subarray(done * size, (done + batch) * size));
    countBatch(batch, hands, showing, outcome);
    counts.set(countWords.subarray(0, batch * hands), done * hands);
  }
  return counts;
}

/** As `countBoards`, for one deal, where making typed arrays would cost more than counting a flop. */
export function countBoardsOfDeal(
  deal: Uint8Array,
  hands: number,
  showing: Showing,
  outcome: BoardsCounted = 'win-or-tie',
): number[] {
  const { dealBytes, countWords } = kernel();
  for (let index = 0; index < deal.length; index++) dealBytes[index] = deal[index];
  countBatch(1, hands, showing, outcome);
  const counts = new Array<number>(hands);
  for (let hand = 0; hand < hands; hand++) counts[hand] = countWords[hand];
  return counts;
}

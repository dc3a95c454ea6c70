// The table of pre-flop entries that assembly/remembered.ts describes. It is kept out here because
// threads can share a buffer, but not a part of a WebAssembly memory.
//
// Threads need no lock: an entry has only one possible value, and the kernel takes it as known only
// once both of its 32-bit halves are written.

/** Multisets of the 91 pairs of hole ranks, by the number of hands. */
const SETS: Partial<Record<number, number>> = { 2: 4186, 3: 129_766 };
/** 65 entries of 8 bytes for each set. Only the pages in use take memory. */
export const TABLE_BYTES = (4186 + 129_766) * 65 * 8;

let table: Int32Array | undefined;
let dealsCounted = 0;

/** Has this thread keep its entries in a buffer of TABLE_BYTES, which other threads may fill too. */
export function rememberIn(buffer: ArrayBufferLike): void {
  table = new Int32Array(buffer);
}

/**
 * Call it once for each batch of pre-flop deals. It gives no table until many have been counted, as
 * filling one costs a short run more than it saves.
 */
export function tableFor(deals: number, hands: number): Int32Array | undefined {
  const sets = SETS[hands];
  if (sets === undefined) return undefined;
  dealsCounted += deals;
  if (dealsCounted <= sets / 4) return undefined;
  table ??= new Int32Array(TABLE_BYTES / 4);
  return table;
}

/** The table is too large for the cache, and a loop that does nothing else lets the misses overlap. */
export function fetchEntries(
  table: Int32Array,
  places: Int32Array,
  entries: Int32Array,
  count: number,
): void {
  for (let at = 0; at < count; at++) {
    const from = places[at] << 1;
    entries[at << 1] = table[from];
    entries[(at << 1) | 1] = table[from | 1];
  }
}

export function keepEntries(
  table: Int32Array,
  places: Int32Array,
  entries: Int32Array,
  count: number,
): void {
  for (let at = 0; at < count; at++) {
    const to = places[at] << 1;
    table[to] = entries[at << 1];
    table[to | 1] = entries[(at << 1) | 1];
  }
}

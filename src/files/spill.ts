// Collections of plain data that may be larger than memory, and so spill into a temporary file.
import { deserialize, serialize } from 'node:v8';
import { crc32, deflateRawSync, inflateRawSync } from 'node:zlib';
import { type Extent, TempFile } from './temp-file.js';

/** How many rows or rounds may wait in memory for others. Each takes some kilobytes. */
export const MOST_ROWS_HELD = 20_000;
const PARTITIONS = 512;
const PARTITION_BATCH = 100;

export class SpilledList<Item> {
  length = 0;
  private readonly stored: Extent[] = [];
  private latest: Item[] = [];

  constructor(
    private readonly batchSize = 5000,
    private readonly file: TempFile = new TempFile(),
  ) {}

  push(item: Item): void {
    this.length++;
    if (this.latest.push(item) < this.batchSize) return;
    this.stored.push(this.file.append(deflateRawSync(serialize(this.latest), { level: 1 })));
    this.latest = [];
  }

  /** No batch is empty. */
  *batches(): Generator<Item[]> {
    for (const extent of this.stored) yield deserialize(inflateRawSync(this.file.read(extent)));
    if (this.latest.length > 0) yield this.latest;
  }

  *[Symbol.iterator](): Generator<Item> {
    for (const batch of this.batches()) yield* batch;
  }
}

/**
 * Splits items into lists that each fit in memory, as a database's hash join does. Those with one
 * key are in one list, in the order that they came.
 */
export function* partitions<Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => string,
): Generator<Item[]> {
  const file = new TempFile();
  const lists = Array.from(
    { length: PARTITIONS },
    () => new SpilledList<Item>(PARTITION_BATCH, file),
  );
  try {
    for (const item of items) lists[crc32(keyOf(item)) % PARTITIONS].push(item);
    for (const list of lists) yield [...list];
  } finally {
    file.close();
  }
}

/** The items of each key together, in the order that they came. The keys come in any order. */
export function* regrouped<Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => string,
): Generator<Item[]> {
  for (const part of partitions(items, keyOf)) {
    const groups = new Map<string, Item[]>();
    for (const item of part) appendTo(groups, keyOf(item), item);
    yield* groups.values();
  }
}

export function appendTo<Item>(groups: Map<string, Item[]>, key: string, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

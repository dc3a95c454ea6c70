import { appendTo, MOST_ROWS_HELD, regrouped } from './spill.js';

const BUCKETS = 256;
const FIRST_BUCKET_SIZE = 16;

/**
 * Finds the keys, such as round ids, whose rows are not all adjacent. A first reading notes each
 * run of rows at a cost of 8 bytes. A second can then hold just those keys, until their last run.
 * Two keys with one hash are merely held for longer.
 */
export class ScatteredKeys {
  private readonly buckets = Array.from(
    { length: BUCKETS },
    () => new Float64Array(FIRST_BUCKET_SIZE),
  );
  private readonly sizes = new Uint32Array(BUCKETS);
  /** Beside each hash, once they are sorted: how many runs are still to come. */
  private runsLeft: Uint32Array[] = [];

  /** Call it once for each run of adjacent rows that share a key. */
  noteRun(key: string): void {
    const hash = hashOf(key);
    const bucket = bucketOf(hash);
    if (this.sizes[bucket] === this.buckets[bucket].length) {
      const larger = new Float64Array(Math.ceil(this.sizes[bucket] * 1.5));
      larger.set(this.buckets[bucket]);
      this.buckets[bucket] = larger;
    }
    this.buckets[bucket][this.sizes[bucket]++] = hash;
  }

  /** Ends the first reading, and says whether any key came in more than one run. */
  settle(): boolean {
    this.runsLeft = this.buckets.map((bucket, index) => {
      const sorted = bucket.subarray(0, this.sizes[index]).sort();
      const hashes: number[] = [];
      const runs: number[] = [];
      for (let at = 1; at < sorted.length; at++) {
        if (sorted[at] !== sorted[at - 1]) continue;
        if (hashes.at(-1) !== sorted[at]) runs[hashes.push(sorted[at]) - 1] = 1;
        runs[hashes.length - 1]++;
      }
      this.buckets[index] = Float64Array.from(hashes);
      return Uint32Array.from(runs);
    });
    return this.runsLeft.some((runs) => runs.length > 0);
  }

  /** In the second reading, call it as each run ends: will the key come again? */
  comesAgain(key: string): boolean {
    const hash = hashOf(key);
    const hashes = this.buckets[bucketOf(hash)];
    let [low, high] = [0, hashes.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (hashes[middle] < hash) low = middle + 1;
      else high = middle;
    }
    return hashes[low] === hash && --this.runsLeft[bucketOf(hash)][low] > 0;
  }

  /**
   * Makes the second reading, and gives the rows of each key together. Once too many are held, all
   * that remain go by way of the disk, and come in another order.
   */
  *gather<Row>(
    rows: IterableIterator<Row>,
    keyOf: (row: Row) => string,
    mostHeld: number = MOST_ROWS_HELD,
  ): Generator<Row[]> {
    const held = new Map<string, Row[]>();
    let [key, count] = [undefined as string | undefined, 0];
    function* remaining(): Generator<Row> {
      yield* [...held.values()].flat();
      held.clear();
      yield* rows;
    }
    for (const row of rows) {
      const next = keyOf(row);
      if (key !== undefined && next !== key && !this.comesAgain(key)) {
        const whole = held.get(key) as Row[];
        held.delete(key);
        count -= whole.length;
        yield whole;
      }
      key = next;
      appendTo(held, key, row);
      if (++count > mostHeld) yield* regrouped(remaining(), keyOf);
    }
    yield* held.values();
  }
}

/** A mask, since `%` is slow on a number of 53 bits. */
const bucketOf = (hash: number): number => hash & (BUCKETS - 1);

/** 53 bits, from two multiplicative hashes, so that even 10^7 keys rarely collide. */
function hashOf(key: string): number {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < key.length; at++) {
    const code = key.charCodeAt(at);
    low = Math.imul(low ^ code, 0x85ebca6b);
    low ^= low >>> 15;
    high = Math.imul(high ^ code, 0xc2b2ae35);
    high ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

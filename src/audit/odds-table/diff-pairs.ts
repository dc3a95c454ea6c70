// Pairs the rows of two tables of any size, in any order.
import { appendTo, MOST_ROWS_HELD, partitions } from '../../files/spill.js';

/** How many waiting rows with one key are tried as a partner. Trying all could take quadratic time. */
const MOST_CANDIDATES = 100;

interface Keyed {
  key: string;
}

/** The rows of one table that have found no partner yet. */
class Waiting<Row extends Keyed> {
  size = 0;
  private readonly byKey = new Map<string, Row[]>();

  add(row: Row): void {
    appendTo(this.byKey, row.key, row);
    this.size++;
  }

  take(key: string, suits: (row: Row) => boolean): Row | undefined {
    const rows = this.byKey.get(key) ?? [];
    const index = rows.slice(0, MOST_CANDIDATES).findIndex(suits);
    if (index < 0) return undefined;
    if (rows.length === 1) this.byKey.delete(key);
    this.size--;
    return rows.splice(index, 1)[0];
  }

  *takeAll(): Generator<Row> {
    for (const rows of this.byKey.values()) yield* rows;
    this.byKey.clear();
    this.size = 0;
  }
}

/**
 * Gives each row once, beside a row of the other table with its key if there is one. It reads in
 * step, so tables in the same order need no memory. Once too many rows wait, all that remain are
 * split by key on disk, and each part is paired by itself.
 * @param belong Keys can recur, so a pair that fails this waits for a better one.
 */
export function* pairs<Row extends Keyed>(
  oldRows: IterableIterator<Row>,
  newRows: IterableIterator<Row>,
  belong: (old: Row, now: Row) => boolean,
  mostWaiting: number = MOST_ROWS_HELD,
): Generator<[old?: Row, now?: Row]> {
  const [before, after] = [new Waiting<Row>(), new Waiting<Row>()];
  while (before.size + after.size <= mostWaiting) {
    const old: Row | undefined = oldRows.next().value;
    const match = old && after.take(old.key, (row) => belong(old, row));
    if (match) yield [old, match];
    else if (old) before.add(old);

    const now: Row | undefined = newRows.next().value;
    const partner = now && before.take(now.key, (row) => belong(row, now));
    if (partner) yield [partner, now];
    else if (now) after.add(now);

    if (old || now) continue;
    for (const row of before.takeAll()) yield [row, after.take(row.key, () => true)];
    for (const row of after.takeAll()) yield [undefined, row];
    return;
  }
  function* remaining(waiting: Waiting<Row>, unread: Iterable<Row>): Generator<Row> {
    yield* waiting.takeAll();
    yield* unread;
  }
  const oldParts = partitions(remaining(before, oldRows), ({ key }) => key);
  try {
    for (const part of partitions(remaining(after, newRows), ({ key }) => key)) {
      yield* pairs(oldParts.next().value.values(), part.values(), belong, Infinity);
    }
  } finally {
    oldParts.return(undefined);
  }
}

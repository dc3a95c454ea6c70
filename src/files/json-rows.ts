import { at, InputError } from '../core/errors.js';
import { rememberedFor } from '../core/memo.js';
import { fold, quote } from '../core/text.js';
import type { ColumnFinder, ColumnIndex } from './columns.js';
import { isJsonObject, isListKey, type JsonObject, jsonRecords, LINE } from './json-records.js';
import { type LeaveOut, NoRowsError, type Row, type RowFormat } from './rows.js';
import type { Source } from './source.js';

/** JSON has no header, so the first rows stand for one. */
const SAMPLED_ROWS = 1000;
const MOST_SHAPES = 1000;
const MOST_KEYS = 2000;

/** A record is one row, or one row for each entry of its nested list. */
export function jsonRows<Column extends string>(
  source: Source,
  finder: ColumnFinder<Column>,
): RowFormat<Column> {
  const { path } = source;
  const flattener = new Flattener(source, finder);
  let [firstLine, sampled] = [0, 0];
  for (const row of flattener.rows(() => {})) {
    firstLine ||= row.line;
    if (++sampled === SAMPLED_ROWS) break;
  }
  if (firstLine === 0) throw new NoRowsError('it has no rows.', path);

  const present = new Set(flattener.columnsSeen);
  const has = (column: Column): boolean => present.has(column);
  at(`${path}:${firstLine}`, () => finder.requireColumns(has, flattener.keysSeen()));
  const index = Object.fromEntries(finder.names.map((name, place) => [name, place]));
  return {
    headers: flattener.headers,
    index: index as ColumnIndex<Column>,
    has,
    pointByDefault: true,
    keyed: true,
    read: (leaveOut) => flattener.rows(leaveOut),
  };
}

type Labels = NonNullable<Row['labels']>;

/** Where the keys of an object go among a row's fields. */
interface Shape {
  own: string[];
  keys: { key: string; at: number; place: number }[];
  listKey?: string;
  /** Its keys, laid over those of the record or reply that it is in. */
  labelsUnder(shared: Labels): Labels;
}

/** A row's fields are the layout's columns, and then every other key that the file has. */
class Flattener<Column extends string> {
  readonly columnsSeen = new Set<Column>();
  readonly headers: string[];
  private readonly blank: Row;
  private firstReply?: Row;
  /** By an object's keys, since nearly all objects of a file have the same ones. */
  private readonly shapes = new Map<string, Shape>();
  private lastShape?: Shape;
  /** The keys of nested lists, folded. */
  private readonly listKeys: string[];
  private readonly holdsRecords: typeof isListKey;

  constructor(
    private readonly source: Source,
    private readonly finder: ColumnFinder<Column>,
  ) {
    this.listKeys = [finder.layout.nestedList ?? []].flat().map(fold);
    // In a file that has games' prices, `bets` belongs to one game, and is not the list of records.
    const [start = ''] = this.listKeys.length > 0 ? source.text() : [];
    const hasPrices = this.listKeys.some((key) => fold(start).includes(`"${key}":`));
    this.holdsRecords = (key) => isListKey(key) && !(hasPrices && fold(String(key)) === 'bets');
    this.headers = finder.names.map(() => '');
    this.blank = { line: 0, fields: [...this.headers], labels: [...this.headers] };
  }

  keysSeen(): string[] {
    return [...new Set([...this.shapes.keys()].flatMap((keys) => keys.split('\0')))];
  }

  *rows(leaveOut: LeaveOut): Generator<Row> {
    const replies = this.replies();
    try {
      yield* this.rowsUnder(replies, leaveOut);
    } finally {
      replies.return(undefined);
    }
  }

  private *rowsUnder(replies: Iterator<Row>, leaveOut: LeaveOut): Generator<Row> {
    let number = 0;
    let reply: Row | undefined;
    for (const { object, role } of jsonRecords(this.source, this.holdsRecords)) {
      if (role === 'reply') {
        reply = undefined;
        continue;
      }
      if (role === 'alone' && this.isEmptyReply(object)) {
        this.sharedBy(object); // It refuses rows under any other key.
        leaveOut('with an empty list of records');
        continue;
      }
      if (role === 'in a reply') reply ??= replies.next().value;
      const row = this.rowOf(object, reply ?? this.blank);
      const { listKey } = this.shapeOf(object);
      number++;
      if (listKey === undefined) {
        yield row;
        continue;
      }
      const list = object[listKey];
      if (!Array.isArray(list) || list.length === 0 || !list.every(isJsonObject)) {
        throw this.refusal(`${listKey} must be a list of one or more objects.`, object);
      }
      for (const entry of list) yield this.rowOf(entry, row, number);
    }
  }

  private isEmptyReply(object: JsonObject): boolean {
    const keys = Object.keys(object);
    return (
      keys.some((key) => Array.isArray(object[key]) && isListKey(key) && !String(object[key])) &&
      this.finder.requiredIn(keys) === 'none'
    );
  }

  /** A reply's keys may follow its records, so a second reading goes ahead to find them. */
  private *replies(): Generator<Row, undefined> {
    // The first reply is kept: it is often the only one, and finding it takes reading the whole file.
    let known = this.firstReply ? 1 : 0;
    if (this.firstReply) yield this.firstReply;
    for (const { object, role } of jsonRecords(this.source, this.holdsRecords)) {
      if (role !== 'reply' || known-- > 0) continue;
      const shared = this.sharedBy(object);
      this.firstReply ??= shared;
      yield shared;
    }
  }

  /** The fields that records inherit from the object around them, such as a currency or cards. */
  private sharedBy(reply: JsonObject): Row {
    const keys = Object.keys(reply).filter((key) => !isListKey(key) || String(reply[key]));
    if (this.finder.requiredIn(keys) === 'all') {
      throw this.refusal('this is a record, and also holds a list of records.', reply);
    }
    const { notShared = [] } = this.finder.layout;
    const shared = keys.filter((key) => !notShared.includes(this.finder.found([key])[0]));
    const fields = Object.fromEntries(shared.map((key) => [key, reply[key]]));
    return this.rowOf({ ...fields, [LINE]: reply[LINE] }, this.blank);
  }

  private rowOf(object: JsonObject, shared: Row, record?: number): Row {
    const fields = shared.fields.slice();
    const shape = this.shapeOf(object);
    const values = Object.values(object);
    for (const { key, at, place } of shape.keys) {
      const value = values[at];
      if (typeof value === 'object' && !this.finder.ignores(key) && this.holdsRows(value)) {
        throw this.refusal(
          `${quote(key)} holds more rows, which would not be checked. Move them into the ` +
            'list of records, or leave them unchecked with --ignore-column KEY.',
          object,
        );
      }
      fields[place] = fieldText(value);
    }
    return {
      line: object[LINE],
      fields,
      labels: shape.labelsUnder(shared.labels as Labels),
      record,
    };
  }

  private holdsRows(value: unknown): boolean {
    const isRow = (item: unknown): boolean =>
      isJsonObject(item) && this.finder.requiredIn(Object.keys(item)) !== 'none';
    if (Array.isArray(value) && value.some(isRow)) return true;
    return (
      typeof value === 'object' && Object.values(value ?? {}).some((item) => this.holdsRows(item))
    );
  }

  private shapeOf(object: JsonObject): Shape {
    const own = Object.keys(object);
    const last = this.lastShape;
    if (last?.own.length === own.length && own.every((key, at) => key === last.own[at]))
      return last;
    this.lastShape = this.shapeFor(own, object);
    return this.lastShape;
  }

  private shapeFor(own: string[], object: JsonObject): Shape {
    const signature = own.join('\0');
    const known = this.shapes.get(signature);
    if (known) return known;
    const { names } = this.finder;
    const index = at(`${this.source.path}:${object[LINE]}`, () => this.finder.locate(own));
    const listKey = own.find((key) => this.listKeys.includes(fold(key)));
    const keys = own.flatMap((key, at) => {
      const columns = names.filter((name) => index[name] === at);
      for (const column of columns) this.columnsSeen.add(column);
      if (columns.length > 0)
        return columns.map((name) => ({ key, at, place: names.indexOf(name) }));
      if (key === listKey) return [];
      const place = this.headers.indexOf(key, names.length);
      return [{ key, at, place: place < 0 ? this.headers.push(key) - 1 : place }];
    });
    if (this.headers.length > MOST_KEYS) {
      throw this.refusal('the records have more different keys than the limit of 2,000.', object);
    }
    const labelsUnder = rememberedFor((shared: Labels) => {
      const labels = shared.slice();
      for (const { key, place } of keys) labels[place] = key;
      return labels;
    });
    const shape = { own, keys, listKey, labelsUnder };
    if (this.shapes.size < MOST_SHAPES) this.shapes.set(signature, shape);
    return shape;
  }

  private refusal(reason: string, object: JsonObject): InputError {
    return new InputError(reason, `${this.source.path}:${object[LINE]}`);
  }
}

/** A list of hands or cards reads as it would in a CSV field. */
function fieldText(value: unknown): string {
  // Not a template string, for which V8 caches each number's text, and is slow to free it.
  if (typeof value === 'number') return JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return `${value ?? ''}`;
  return Array.isArray(value) ? value.map(fieldText).join(' ') : JSON.stringify(value);
}

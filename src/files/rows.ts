import { at, InputError } from '../core/errors.js';
import { hintFor, nearestName, quote } from '../core/text.js';
import { MEGABYTE } from './bytes.js';
import type { ColumnFinder, Heading } from './columns.js';
import { UnusedColumns } from './unused-columns.js';

/** The most text that one row or JSON record may hold. */
export const MAX_ROW_LENGTH: number = MEGABYTE;
/** Stands for a workbook's formula that was saved without its value. */
export const NO_VALUE = '#FORMULA!';
const SPREADSHEET_ERROR = /^(?:#(?:N\/A|NV|[\p{L}_/0¡¿ ]+[!?]|#+|GETTING_DATA)|Err:\d+)$/u;

const [HASH, CAPITAL_E, DELETE] = [35, 69, 127];

/** A file that is whole, but has no rows, as the export of a quiet day may be. */
export class NoRowsError extends InputError {}

export interface Row {
  /** From 1. In a workbook, the row's number. */
  line: number;
  fields: string[];
  /** Beside each field, what else may name its unit: its JSON key, or its cell's format. */
  labels?: (string | undefined)[];
  /** Rows from the nested list of one JSON record share this number. */
  record?: number;
}

export interface LeftOut {
  /** Words that follow `2 rows`, such as `above the header`. */
  reason: string;
  rows: number;
}

/** What became of a file's rows: `read` is `audited` and all that were left out. */
export interface RowAccount {
  read: number;
  audited: number;
  leftOut: LeftOut[];
  /** What was read that a spreadsheet does not show, such as `3 hidden rows`. */
  hidden?: string[];
}

/** The account of several files together. */
export function mergedAccounts(accounts: readonly RowAccount[]): RowAccount {
  const merged: RowAccount = { read: 0, audited: 0, leftOut: [] };
  for (const { read, audited, leftOut, hidden } of accounts) {
    if (hidden) merged.hidden = [...(merged.hidden ?? []), ...hidden];
    merged.read += read;
    merged.audited += audited;
    for (const { reason, rows } of leftOut) {
      const same = merged.leftOut.find((each) => each.reason === reason);
      if (same) same.rows += rows;
      else merged.leftOut.push({ reason, rows });
    }
  }
  return merged;
}

/** What a report says of the reading of a file. */
export interface Reading {
  rows: RowAccount;
  unusedColumns: string[];
}

export type LeaveOut = (reason: string, rows?: number) => void;

export type LookAhead<Column extends string> = Rows<Column>['lookAhead'];

/** What each format of file provides. */
export interface RowFormat<Column extends string> extends Heading<Column> {
  /** Whether the format itself suggests a decimal point, as commas between the fields do. */
  pointByDefault: boolean;
  /** The lines above the header, which may name a currency or a zone. */
  titles?: readonly string[];
  /** Whether rows name their own fields, so that a later one may bring a new header. */
  keyed?: boolean;
  /** Whether it is a workbook that numbers its days from 1904. */
  from1904?: boolean;
  /** As in a `RowAccount`. Known once the file has been read to its end. */
  hidden?(): string[];
  /** Each row that is not blank must be yielded or left out, or be an error. */
  read(leaveOut: LeaveOut): Iterable<Row>;
}

/** The current row. Called with a column, it gives that field. */
export interface Fields<Column extends string = string> {
  (column: Column): string;
  header(column: Column): string;
  label(column: Column): string;
}

/** A file of any format, as rows of text under known columns. */
export class Rows<Column extends string> {
  /** The headers that no column was read from. Known once the file has been read to its end. */
  unusedColumns: string[] = [];
  private readonly namedByUser = new Set<number>();
  private counts?: { yielded: number; leftOut: LeftOut[] };

  constructor(
    readonly path: string,
    private readonly finder: ColumnFinder<Column>,
    readonly format: RowFormat<Column>,
  ) {}

  has(column: Column): boolean {
    return this.format.has(column);
  }

  /** Reads the column that a flag names, by its header or by its name in the layout. */
  fieldNamed(name: string, flag: string): (row: Row) => string {
    const { finder, format, path } = this;
    const find = (): number => at(path, () => finder.placeOfName(name, format));
    let place = find();
    let known = format.headers.length;
    for (const _ of place < 0 && format.keyed ? this.read() : []) {
      if (format.headers.length > known) [place, known] = [find(), format.headers.length];
      if (place >= 0) break;
    }
    if (place < 0) {
      const names = [...format.headers.filter(Boolean), ...finder.names.filter(format.has)];
      const nearest = nearestName(name, names);
      const hint = hintFor(nearest && quote(nearest), [...new Set(names)].map(quote));
      throw new InputError(`it has no column ${quote(name)} for ${flag}. ${hint}`, path);
    }
    this.namedByUser.add(place);
    return (row) => {
      const text = row.fields[place]?.trim() ?? '';
      return text[0] === '#' ? at(`${path}:${row.line}`, () => withoutError(text)) : text;
    };
  }

  /** Reads the data rows, from the first, each time that it is called. */
  read(): Generator<Row> {
    return this.each((row) => row);
  }

  private *each<Value>(convert: (row: Row) => Value): Generator<Value> {
    const unused = new UnusedColumns(this.path, this.finder, this.format);
    const leftOut = new Map<string, number>();
    const leaveOut: LeaveOut = (reason, rows = 1) =>
      leftOut.set(reason, (leftOut.get(reason) ?? 0) + rows);
    let yielded = 0;
    for (const row of this.format.read(leaveOut)) {
      unused.watch(row.fields);
      yielded++;
      yield convert(row);
    }
    this.unusedColumns = unused.finish(this.namedByUser);
    this.counts = { yielded, leftOut: [...leftOut].map(([reason, rows]) => ({ reason, rows })) };
  }

  /** Reads each row into a value. An input error is placed at its line and the column last read. */
  parse<Value>(parse: (field: Fields<Column>, row: Row) => Value): Generator<Value> {
    const { index, headers } = this.format;
    let row: Row;
    // Each row asks for the same columns in the same order, so their places are cached by turn.
    const asked: Column[] = [];
    const places: number[] = [];
    let turn = 0;
    const field: Fields<Column> = (column) => {
      if (turn === asked.length || asked[turn] !== column)
        [asked[turn], places[turn]] = [column, index[column]];
      const place = places[turn++];
      return place >= 0 ? valueIn(row.fields[place]) : '';
    };
    field.header = (column) => (index[column] >= 0 ? headers[index[column]] : '');
    field.label = (column) => row.labels?.[index[column]] ?? '';
    return this.each((next) => {
      row = next;
      turn = 0;
      try {
        return parse(field, row);
      } catch (error) {
        if (!(error instanceof InputError) || error.place) throw error;
        throw new InputError(`${asked[turn - 1]}: ${error.reason}`, `${this.path}:${row.line}`);
      }
    });
  }

  /**
   * Settles a doubt, such as whether 01/02 is in January, by the first field of the file that
   * leaves none. The search runs once, and only when a field raises the doubt.
   */
  lookAhead<Answer>(
    columns: readonly Column[],
    evidence: (field: string) => Answer | undefined,
  ): () => Answer | undefined {
    let found: { answer?: Answer } | undefined;
    const search = (): { answer?: Answer } => {
      for (const row of this.read()) {
        for (const column of columns) {
          const answer = evidence(fieldOf(row, this.format.index[column]));
          if (answer !== undefined) return { answer };
        }
      }
      return {};
    };
    return () => {
      found ??= search();
      return found.answer;
    };
  }

  /**
   * Adds the rows that the caller judged or left out to those that the reader left out. A row that
   * is in neither is a fault of this program, and no verdict may follow.
   */
  account(audited: number, leftOutByCaller: readonly LeftOut[] = []): RowAccount {
    const sum = (list: readonly LeftOut[]): number => list.reduce((n, { rows }) => n + rows, 0);
    const { counts } = this;
    if (counts?.yielded !== audited + sum(leftOutByCaller)) {
      throw new Error(`${counts?.yielded} rows were read, but ${audited} were judged`);
    }
    const leftOut = [...counts.leftOut, ...leftOutByCaller].filter(({ rows }) => rows > 0);
    const hidden = this.format.hidden?.() ?? [];
    const read = counts.yielded + sum(counts.leftOut);
    return { read, audited, leftOut, ...(hidden.length > 0 && { hidden }) };
  }
}

/** A field without stray spaces; empty when the file lacks the column. */
export function fieldOf(row: Row, place: number): string {
  return place >= 0 ? row.fields[place].trim() : '';
}

/** Most fields start and end with a visible character of ASCII, and start as no error does. */
function valueIn(field: string): string {
  if (field === '') return field;
  const [first, last] = [field.charCodeAt(0), field.charCodeAt(field.length - 1)];
  const isTidy =
    first > HASH && first < DELETE && first !== CAPITAL_E && last > HASH && last < DELETE;
  return isTidy ? field : withoutError(field.trim());
}

function withoutError(text: string): string {
  if (!SPREADSHEET_ERROR.test(text)) return text;
  throw new InputError(
    text === NO_VALUE
      ? 'it is a formula that was saved with no value. Open the workbook, and save it again.'
      : `${quote(text)} is a spreadsheet's error, not a value. Mend it, and save the file again.`,
  );
}

/** A field is a slice of a large chunk, which stays in memory for as long as the slice does. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}

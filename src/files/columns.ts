import { InputError } from '../core/errors.js';
import { fold, hintFor, listOf, nearestName, quote } from '../core/text.js';

/** Recognises a column by its values, whatever its header. */
export interface Telltale {
  /** Such as `cards`. */
  holds: string;
  /** Whether a field is such a value; undefined if it says nothing either way. */
  test(field: string): boolean | undefined;
}

/** What a kind of file holds. */
export interface Layout<Column extends string> {
  /** Each column, with the other headers that it goes by, the most trusted first. */
  columns: Readonly<Record<Column, readonly string[]>>;
  required: readonly Column[];
  /** Which notes in a header's brackets each column's reader understands. Any other is refused. */
  notes: Partial<Record<Column, (note: string) => boolean>>;
  /** Columns of which any will do in place of a required one. Messages name the first. */
  standIns?: Partial<Record<Column, Column | readonly Column[]>>;
  /** Whether its reader deals with rows of totals. Otherwise they are refused. */
  hasTotals?: boolean;
  /** In JSON, the key or keys of a list of rows that share the fields of the record around them. */
  nestedList?: string | readonly string[];
  /** In JSON such as `{ "time": ..., "bets": [...] }`, the columns that records do not inherit. */
  notShared?: readonly Column[];
  /** The columns that may be absent, but must not be overlooked under another header. */
  telltales?: Partial<Record<Column, Telltale>>;
}

/** Where each column is among a row's fields, or -1. */
export type ColumnIndex<Column extends string> = Record<Column, number>;

/** A file's headers, and the layout's columns among them. */
export interface Heading<Column extends string> {
  /** By place among a row's fields. In JSON, more may appear as the file is read. */
  headers: readonly string[];
  index: ColumnIndex<Column>;
  has(column: Column): boolean;
}

const NOTE = /\([^()]*\)|\[[^[\]]*\]/g;

const plainHeader = (header: string): string => header.slice(0, 200).normalize('NFKC');

/** Headers are compared without letter case, spacing, or a note in brackets. */
function headerKey(header: string): string {
  return fold(plainHeader(header).replace(NOTE, '').replace(/["#]/g, ''));
}

/** What a header has in brackets, such as a unit or a zone. */
export function notesOf(header: string): string[] {
  const notes = plainHeader(header).match(NOTE) ?? [];
  return notes.map((note) => note.slice(1, -1).trim()).filter((note) => /[^#]/.test(note));
}

function placesOf(wanted: string, list: readonly string[]): number[] {
  const places: number[] = [];
  for (let at = list.indexOf(wanted); at >= 0; at = list.indexOf(wanted, at + 1)) places.push(at);
  return places;
}

/** An exact match comes first, since `headerKey` cannot tell `Bet (net)` from `Bet (gross)`. */
function placesOfHeader(header: string, headers: readonly string[]): number[] {
  const exact = placesOf(fold(header), headers.map(fold));
  return exact.length > 0 ? exact : placesOf(headerKey(header), headers.map(headerKey));
}

/** Finds a layout's columns among a file's headers. */
export class ColumnFinder<Column extends string> {
  readonly names: Column[];
  private readonly mapped = new Map<Column, string>();

  /**
   * @param mappings The user's own headers, such as `stake=Wager`.
   * @param ignored The headers that the user wants left unread.
   */
  constructor(
    readonly layout: Layout<Column>,
    mappings: readonly string[] = [],
    private readonly ignored: readonly string[] = [],
  ) {
    this.names = Object.keys(layout.columns) as Column[];
    for (const mapping of mappings) this.mapped.set(...this.parseMapping(mapping));
  }

  /** The columns that the headers name. */
  found(headers: readonly string[]): Column[] {
    const keys = headers.map(headerKey);
    return this.names.filter((name) => this.places(name, headers, keys).length > 0);
  }

  /** How many of the required columns the headers name. */
  requiredIn(headers: readonly string[]): 'all' | 'some' | 'none' {
    const found = this.found(headers);
    const { length } = this.missing((column) => found.includes(column));
    return length === 0 ? 'all' : length < this.layout.required.length ? 'some' : 'none';
  }

  /** Where the column is that a user names, or -1. A file's own header comes first. */
  placeOfName(name: string, { headers, index, has }: Heading<Column>): number {
    const known = this.names.find((column) => has(column) && this.isNameOf(column, name));
    const headed = placesOfHeader(name, headers);
    const isExact = headed.length > 0 && fold(headers[headed[0]]) === fold(name);
    if (known && !isExact) return index[known];
    if (headed.length > 1) throw new InputError(`two columns could each be ${quote(name)}.`);
    return headed[0] ?? -1;
  }

  ignores(header: string): boolean {
    return this.ignored.some((ignored) => fold(ignored) === fold(header));
  }

  locate(headers: readonly string[]): ColumnIndex<Column> {
    const keys = headers.map(headerKey);
    const entries = this.names.map((name) => {
      const [place = -1, rival] = this.places(name, headers, keys);
      if (place >= 0 && rival === undefined) this.requireKnownNotes(name, headers[place]);
      if (rival === undefined) return [name, place];
      const both = `${quote(headers[place])} and ${quote(headers[rival])}`;
      throw new InputError(`${both} could each be the ${name} column. Rename or remove one.`);
    });
    return Object.fromEntries(entries);
  }

  /** Refuses a file that lacks a required column, or one that the user named. */
  requireColumns(has: (column: Column) => boolean, headers: readonly string[]): void {
    const named = headers.filter((header) => header !== '');
    const seen = `The headers are ${named.slice(0, 20).map(quote).join(', ') || 'empty'}.`;
    for (const [name, header] of this.mapped) {
      if (!has(name)) throw new InputError(`no column is headed ${quote(header)}. ${seen}`);
    }
    const missing = this.missing(has);
    if (missing.length === 0) return;
    const [standIn] = this.standIns(missing[0]);
    throw new InputError(
      `there is no ${listOf(missing)} column. ${seen} ` +
        `Name yours with --column ${missing[0]}=HEADER${standIn ? `, or ${standIn}=HEADER` : ''}.`,
    );
  }

  /** `Payout (net)` and `Hand (from 1)` change what a column means. */
  private requireKnownNotes(column: Column, header: string): void {
    const { notes } = this.layout;
    if (fold(this.mapped.get(column) ?? '') === fold(header)) return;
    const unknown = notesOf(header).find((note) => !notes[column]?.(note));
    if (unknown === undefined) return;
    throw new InputError(
      `the note ${quote(unknown)} in the header ${quote(header)} is not understood, and may change ` +
        `what the column means. If it does not, say so with --column ${column}=${quote(header)}.`,
    );
  }

  private missing(has: (column: Column) => boolean): Column[] {
    return this.layout.required.filter((name) => !has(name) && !this.standIns(name).some(has));
  }

  private standIns(column: Column): Column[] {
    return ([] as Column[]).concat(this.layout.standIns?.[column] ?? []);
  }

  private isNameOf(column: Column, name: string): boolean {
    const names = [column, this.mapped.get(column) ?? column, ...this.layout.columns[column]];
    return names.some((each) => fold(each) === fold(name));
  }

  private places(name: Column, headers: readonly string[], keys: readonly string[]): number[] {
    const mapped = this.mapped.get(name);
    if (mapped !== undefined) return placesOfHeader(mapped, headers);
    const taken = [...this.mapped.values(), ...this.ignored].map(fold);
    const found = [name, ...this.layout.columns[name]].map((header) =>
      placesOf(fold(header), keys).filter((place) => !taken.includes(fold(headers[place]))),
    );
    return found.find((places) => places.length > 0) ?? [];
  }

  private parseMapping(mapping: string): [Column, string] {
    const [given, ...rest] = mapping.split('=');
    const header = rest.join('=').trim();
    if (header === '') {
      throw new InputError(
        `write NAME=HEADER, such as stake=Wager, not ${quote(mapping)}.`,
        '--column',
      );
    }
    const name = this.names.find((column) =>
      [column, ...this.layout.columns[column]].map(fold).includes(fold(given)),
    );
    if (name) return [name, header];
    const hint = hintFor(nearestName(given, this.names), this.names);
    throw new InputError(`${quote(given)} is not a column. ${hint}`, '--column');
  }
}

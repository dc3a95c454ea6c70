// Cuts JSON of any size into records for `JSON.parse`, which is several times as fast as a
// streaming parser, but knows no lines, and drops a repeated key and a number's trailing zeros.
import { JSONParser } from '@streamparser/json';
import { InputError } from '../core/errors.js';
import { fold, printable } from '../core/text.js';
import { lineEnds } from './decoding.js';
import { MAX_ROW_LENGTH } from './rows.js';
import { jsonText } from './script.js';
import type { Source } from './source.js';

const MAX_DEPTH = 64;
/** A "reply" is an object that wraps the records, as an API's does. These keys may hold its list. */
const LIST_KEYS = ['games', 'bets', 'records', 'rows', 'data', 'items', 'results'];
const NOT_A_RECORD = 'a record must be a JSON object, in { }.';
const TOO_LONG = 'a record is longer than the limit of 1 MB.';

const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/g;
/** The character code of `"`. Those of JSON's whitespace are all lower. */
const QUOTE = 34;
/** A number that prints just as it was written, once it is parsed: `0.5`, but not `0.50`. */
const PLAIN_NUMBER = /-?(?:0|[1-9]\d{0,7})(?:\.(?!0{6})\d{0,6}[1-9])?(?=[\s,\]}])/;
/** Runs up to a bracket, a line end, another number, or a string with no end. */
const SKIPPED = new RegExp(
  String.raw`(?:[^"{}[\]\n\d-]+|${STRING.source}|${PLAIN_NUMBER.source})*`,
  'y',
);
const KEY_AT_END = /"([^"]*)"\s*:\s*$/;
const NUMBER_LIKE = /[\d.eE+-]+/y;
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i;

/** The line on which an object starts. */
export const LINE: unique symbol = Symbol('line');

/** Any number that would print differently, such as `0.50` or a long id, is left as its text. */
export type JsonObject = Record<string, unknown> & { [LINE]: number };

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export interface JsonRecord {
  object: JsonObject;
  /** A reply is given after its records, with its list of them emptied. */
  role: 'alone' | 'in a reply' | 'reply';
}

export function isListKey(key: unknown): boolean {
  return LIST_KEYS.includes(fold(String(key)));
}

/** Streams the objects of a list, of a reply such as `{ "games": [...] }`, or of JSON Lines. */
export function* jsonRecords(
  source: Source,
  holdsRecords: typeof isListKey = isListKey,
): Generator<JsonRecord> {
  const cutter = new Cutter(source.path, holdsRecords);
  for (const text of jsonText(source)) yield* cutter.read(text);
  cutter.end();
}

/** What has been read of a record, or of a top-level value without its records. */
class Piece {
  json = '';
  /** Of its objects, in the order that they open. */
  readonly lines: number[] = [];
  hadRecords = false;
}

class Cutter {
  private top = new Piece();
  private piece = this.top;
  /** Those that are open. The bracket of a list that may hold records is `list`. */
  private readonly brackets: string[] = [];
  private line = 1;
  /** It is scanned up to `at`, and belongs to pieces up to `taken`. */
  private text = '';
  private at = 0;
  private taken = 0;

  constructor(
    private readonly path: string,
    private readonly isListKey: (key: unknown) => boolean,
  ) {}

  *read(more: string): Generator<JsonRecord> {
    const text = [this.text.slice(this.taken), more].join('');
    [this.text, this.at, this.taken] = [text, this.at - this.taken, 0];
    for (let record = this.next(); record; record = this.next()) yield record;
    if (this.piece.json.length + text.length - this.taken > MAX_ROW_LENGTH) this.stop(TOO_LONG);
  }

  end(): void {
    if (this.brackets.length > 0) this.stop('the JSON stops in the middle. The file is cut short.');
    if (`${this.top.json}${this.text.slice(this.taken)}`.trim()) this.stop(NOT_A_RECORD);
  }

  /** Scans to the end of a record, or as far as the text allows. */
  private next(): JsonRecord | undefined {
    const { text } = this;
    for (;;) {
      SKIPPED.lastIndex = this.at;
      SKIPPED.test(text);
      this.at = SKIPPED.lastIndex;
      if (this.at === text.length) return undefined;
      const mark = text[this.at];
      if (mark === '\n') this.line++;
      else if (mark === '{' || mark === '[') this.open(mark);
      else if (mark === '}' || mark === ']') {
        const record = this.close();
        if (record) return record;
        continue;
      } else if (mark === '"' && text.includes('\n', this.at)) {
        this.stop('it is not valid JSON: a string has no end.');
      } else if (mark === '"' || !this.quoteNumber()) return undefined;
      this.at++;
    }
  }

  private open(bracket: string): void {
    const { brackets, top } = this;
    if (bracket === '{' && brackets.at(-1) === 'list') {
      if (this.piece !== top) this.dropGap(',');
      else if (!this.take().trimEnd().endsWith('[')) this.stop(NOT_A_RECORD);
      // Checked now: once records are cut out of this text, a fault's line cannot be worked out.
      else if (top.json.includes('\n')) this.requireValid(top.json);
      top.hadRecords = true;
      this.piece = new Piece();
    }
    if (bracket === '{') this.piece.lines.push(this.line);
    if (brackets.push(bracket === '[' && this.mayHoldRecords() ? 'list' : bracket) > MAX_DEPTH) {
      this.stop(`the JSON is nested deeper than the limit of ${MAX_DEPTH} levels.`);
    }
  }

  private mayHoldRecords(): boolean {
    const { brackets, text, at } = this;
    if (brackets.length !== 1) return brackets.length === 0;
    return this.isListKey(KEY_AT_END.exec(text.slice(Math.max(0, at - 200), at))?.[1]);
  }

  private close(): JsonRecord | undefined {
    const { brackets, top } = this;
    const closed = brackets.pop();
    if (closed === 'list' && this.piece !== top) {
      this.dropGap('');
      this.piece = top;
    }
    this.at++;
    if (brackets.at(-1) === 'list') {
      if (closed !== '{') return brackets.length === 1 ? this.stop(NOT_A_RECORD) : undefined;
      const object = this.parse() as JsonObject;
      this.piece = new Piece();
      return { object, role: brackets.length === 1 ? 'alone' : 'in a reply' };
    }
    if (brackets.length > 0) return undefined;
    const object = this.parse();
    this.top = this.piece = new Piece();
    if (isJsonObject(object) && !top.hadRecords) return { object, role: 'alone' };
    // Every object was cut out of a list of records. Anything left in one would go unread.
    const lists = Object.entries(Array.isArray(object) ? { rows: object } : object);
    if (
      lists.some(([key, list]) => Array.isArray(list) && list.length > 0 && this.isListKey(key))
    ) {
      this.refuse(NOT_A_RECORD);
    }
    return isJsonObject(object) ? { object, role: 'reply' } : undefined;
  }

  /** What follows a record in its list. */
  private dropGap(wanted: string): void {
    const gap = this.take().trim();
    if (gap === wanted) return;
    if (/[^\s,]/.test(gap)) this.refuse(NOT_A_RECORD);
    this.refuse('it is not valid JSON: a list needs a comma between records, and none after.');
  }

  /** False if the number may go on in text that is still to come. */
  private quoteNumber(): boolean {
    NUMBER_LIKE.lastIndex = this.at;
    const [number] = NUMBER_LIKE.exec(this.text) as string[];
    if (NUMBER_LIKE.lastIndex === this.text.length) return false;
    this.piece.json = this.take() + (NUMBER.test(number) ? `"${number}"` : number);
    this.taken += number.length;
    this.at = this.taken - 1;
    return true;
  }

  /** Adds what has been scanned to the piece, and gives all of that. */
  private take(): string {
    this.piece.json += this.text.slice(this.taken, this.at);
    this.taken = this.at;
    return this.piece.json;
  }

  private parse(): JsonObject | unknown[] {
    const { piece } = this;
    if (this.take().length > MAX_ROW_LENGTH) this.stop(TOO_LONG);
    let value: JsonObject | unknown[];
    try {
      value = JSON.parse(piece.json);
    } catch {
      this.stop('it is not valid JSON.');
    }
    const [line] = piece.lines;
    if (hasMoreKeys(piece.json, placeObjects(value, piece.lines.reverse()))) {
      this.refuse('an object has one key twice.', line);
    }
    return value;
  }

  /** An earlier slip, such as a missing bracket, is the likelier cause. */
  private stop(reason: string): never {
    this.requireValid(this.take().replace(/^\s*,/, this.piece === this.top ? '$&' : ''));
    this.refuse(reason);
  }

  /** Refuses text that no more could make into JSON. This parser stops on the line of the fault. */
  private requireValid(json: string): void {
    const parser = new JSONParser({ separator: '' });
    parser.onValue = () => {};
    const lines = json.split(/(?<=\n)/);
    for (const [index, line] of lines.entries()) {
      try {
        parser.write(line);
      } catch (error) {
        const cause = (error as Error).message.replace(/ (at chunk position|in state).*/s, '');
        const place = this.line - lineEnds(lines.slice(index).join(''));
        this.refuse(`it is not valid JSON: ${printable(cause.slice(0, 100))}.`, place);
      }
    }
  }

  private refuse(reason: string, line: number = this.line): never {
    throw new InputError(reason, `${this.path}:${line}`);
  }
}

/** Gives each object its line, from the end of `lines`, and counts all their keys. */
function placeObjects(value: JsonObject | unknown[], lines: number[]): number {
  let keys = 0;
  if (Array.isArray(value)) {
    for (const item of value) if (isNested(item)) keys += placeObjects(item, lines);
    return keys;
  }
  const line = lines.pop() as number;
  for (const key in value) {
    const item = value[key];
    keys += isNested(item) ? 1 + placeObjects(item, lines) : 1;
  }
  value[LINE] = line;
  return keys;
}

function isNested(value: unknown): value is JsonObject | unknown[] {
  return typeof value === 'object' && value !== null;
}

/**
 * Whether the text has more keys than were parsed, so that one is repeated. Each key has a colon
 * after a quote or a space. Counting those is quick, and seldom calls for the exact count.
 */
function hasMoreKeys(json: string, parsed: number): boolean {
  let colons = 0;
  for (let at = json.indexOf(':'); at >= 0; at = json.indexOf(':', at + 1)) {
    if (json.charCodeAt(at - 1) <= QUOTE) colons++;
  }
  return colons > parsed && json.replace(STRING, '').split(':').length - 1 > parsed;
}

// An xlsx workbook's cells as text, after ECMA-376 part 1, section 18 (SpreadsheetML).

import { posix } from 'node:path';
import { format, isDateFormat } from 'numfmt';
import { InputError } from '../core/errors.js';
import { quote } from '../core/text.js';
import { MEGABYTE } from './bytes.js';
import { withLocale } from './currency.js';
import { MAX_ROW_LENGTH, NO_VALUE, type Row } from './rows.js';
import { serialToWallClock } from './times.js';
import type { XmlHandlers, ZippedXml } from './zipped-xml.js';

/** The parts that are held in memory: the list of sheets or styles, and the cells' shared text. */
const MOST_INDEX_BYTES = 64 * MEGABYTE;
const MOST_TEXT_BYTES = 400 * MEGABYTE;
const LAST_COLUMN = 16_384;
/** 31 December 2099. A larger number, such as 93000 for 9:30, is no date whatever its format. */
const LAST_DAY = 73_050;

/** Built-in formats (18.8.30) go by number alone. Their currency is that of whoever opens them. */
const BUILT_IN: readonly [ids: RegExp, pattern: string][] = [
  [/^(?:1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8])$/, 'yyyy'],
  [/^(?:[5-8]|4[24])$/, '"¤"0'],
  [/^(?:[24]|39|4[03])$/, '0.00'],
];

/** Other spreadsheets that are zip files, by a part that each has. */
const OTHER_KINDS: Readonly<Record<string, string>> = {
  'content.xml': 'an OpenDocument file, such as .ods',
  'xl/workbook.bin': 'a binary workbook, .xlsb',
  'Index/Document.iwa': "a file of Apple's Numbers",
};
/** A currency's sign with its locale, as in `[$$-409]` or `[$kr-sv-SE]`. */
const SIGN_OF_LOCALE = /\[\$(?:\$|kr\.?|[¥￥])-([\w-]+)\]/;

export interface Sheet {
  name: string;
  part: string;
  isHidden: boolean;
}

export interface SheetRow extends Row {
  /** By hand or by a filter. */
  isHidden: boolean;
}

interface Style {
  isDate: boolean;
  /** How the format shows the number 1, such as `£1.00`. */
  label: string;
}

export class Workbook {
  /** The worksheets. Sheets of charts, dialogues and macros have no rows. */
  readonly sheets: Sheet[] = [];
  from1904 = false;
  /** By a sheet's part, the ranges of its hidden columns, from 0. Known once a row has been read. */
  readonly hiddenColumns: Map<string, { first: number; last: number }[]> = new Map();
  private strings = new SharedStrings(0);
  private styles: Style[] = [];

  constructor(private readonly zip: ZippedXml) {
    for (const [part, kind] of Object.entries(OTHER_KINDS)) {
      if (zip.has(part)) throw new InputError(`it is ${kind}. Save it as .xlsx or CSV.`, zip.path);
    }
    const book = this.relations('').find(({ type }) => type === 'officeDocument')?.part;
    if (!book) throw zip.damaged();
    const relations = this.relations(book);
    if (!relations.some(({ type }) => type.endsWith('sheet'))) throw zip.damaged();
    zip.parse(book, MOST_INDEX_BYTES, {
      open: (element, attributes) => {
        const { date1904, name = '', id, state = '' } = attributes();
        if (element === 'workbookPr') this.from1904 ||= isTrue(date1904);
        // Excel lists an old macro module as a sheet with no part.
        if (element !== 'sheet' || !id) return;
        const relation = relations.find((each) => each.id === id);
        if (!relation) throw zip.damaged();
        if (relation.type !== 'worksheet') return;
        this.sheets.push({
          name: unescaped(name),
          part: relation.part,
          isHidden: /hidden/i.test(state),
        });
      },
    });
    for (const { type, part } of relations) {
      if (type === 'styles') this.readStyles(part);
      if (type === 'sharedStrings') this.readStrings(part);
    }
  }

  /** The rows that have any value. */
  *rows({ name, part }: Sheet): Generator<SheetRow> {
    const ready: SheetRow[] = [];
    this.hiddenColumns.set(part, []);
    const content = new Content();
    let row = { line: 0, fields: [] as string[], labels: [] as string[], isHidden: false };
    let cell: Record<string, string> = {};
    let [column, length] = [-1, 0];
    const handlers: XmlHandlers = {
      open: (element, attributes) => {
        content.open(element);
        if (element === 'row') {
          const { r, hidden, ht } = attributes();
          const isHidden = isTrue(hidden) || Number(ht) === 0;
          row = { line: Number(r) || row.line + 1, fields: [], labels: [], isHidden };
          [column, length] = [-1, 0];
        } else if (element === 'col') {
          const { min, max, hidden, width } = attributes();
          const ranges = this.hiddenColumns.get(part) ?? [];
          if ((isTrue(hidden) || Number(width) === 0) && ranges.length < LAST_COLUMN) {
            ranges.push({ first: Number(min) - 1, last: Number(max) - 1 });
          }
        } else if (element === 'c') {
          cell = attributes();
          column = cell.r ? columnOf(cell.r) : column + 1;
          if (!(column >= row.fields.length && column < LAST_COLUMN)) throw this.zip.damaged();
        }
      },
      text: (text) => content.add(text),
      close: (element) => {
        content.close(element);
        if (element === 'row' && row.fields.length > 0) ready.push(row);
        if (element !== 'c') return;
        const style = this.styles[Number(cell.s ?? 0)];
        const text = this.cellText(content, cell.t ?? 'n', style);
        if (text === '') return;
        length += text.length;
        if (length > MAX_ROW_LENGTH) {
          const reason = `row ${row.line} of the sheet ${quote(name)} is longer than the limit of 1 MB.`;
          throw new InputError(reason, this.zip.path);
        }
        while (row.fields.length < column) row.fields.push('');
        row.fields.push(text);
        if ((cell.t ?? 'n') === 'n' && style) row.labels[column] = style.label;
      },
    };
    for (const _ of this.zip.stream(part, handlers)) yield* ready.splice(0);
  }

  private cellText({ text, hasFormula, hasValue }: Content, type: string, style?: Style): string {
    // Only a formula that gives text can give an empty value.
    if (text === '') return hasFormula && !(type === 'str' && hasValue) ? NO_VALUE : '';
    if (type === 's') {
      const shared = this.strings.at(Number(text));
      if (shared !== undefined) return shared;
      throw this.zip.damaged();
    }
    if (type === 'b') return String(text === '1' || text === 'true');
    const value = Number(text);
    // A long id stays as it is written, since a double would merge it with its neighbours.
    if (type !== 'n' || !(Math.abs(value) < 1e15)) return text;
    if (!style?.isDate || value < 0 || value > LAST_DAY) return String(value);
    const dateAndTime = new Date(serialToWallClock(value, this.from1904)).toISOString();
    return dateAndTime.slice(value < 1 ? 11 : 0, 19);
  }

  /** The parts that a part refers to. */
  private relations(from: string): { id: string; type: string; part: string }[] {
    const { dir, base } = posix.parse(from);
    const relations: ReturnType<Workbook['relations']> = [];
    this.zip.parse(posix.join(dir, '_rels', `${base}.rels`), MOST_INDEX_BYTES, {
      open: (element, attributes) => {
        if (element !== 'Relationship') return;
        const { Id, Type, Target } = attributes();
        relations.push({
          id: Id,
          type: posix.basename(Type),
          part: posix.resolve('/', dir, Target),
        });
      },
    });
    return relations;
  }

  private readStyles(part: string): void {
    const patterns = new Map<string, string>();
    const ids: string[] = [];
    let list = '';
    this.zip.parse(part, MOST_INDEX_BYTES, {
      open: (element, attributes) => {
        if (/^(?:numFmts|cellStyleXfs|cellXfs|dxfs)$/.test(element)) list = element;
        const { numFmtId = '0', formatCode } = attributes();
        if (element === 'numFmt' && list === 'numFmts') patterns.set(numFmtId, formatCode);
        if (element === 'xf' && list === 'cellXfs') ids.push(numFmtId);
      },
    });
    this.styles = ids.map((id) => {
      const pattern = patterns.get(id) ?? BUILT_IN.find(([its]) => its.test(id))?.[1] ?? 'General';
      return { isDate: isDateFormat(pattern), label: labelOf(pattern) };
    });
  }

  private readStrings(part: string): void {
    const content = new Content();
    this.strings = new SharedStrings(this.zip.sizeOf(part, MOST_TEXT_BYTES));
    this.zip.parse(part, MOST_TEXT_BYTES, {
      open: (element) => content.open(element),
      text: (text) => content.add(text),
      close: (element) => {
        content.close(element);
        if (element === 'si') this.strings.push(content.text);
      },
    });
  }
}

/** How a format shows the number 1, such as `£1.00`, with the locale of its currency if it has one. */
function labelOf(pattern: string): string {
  // A fraction's format would show 1 with no `/`, and so hide that it is one.
  if (/[?#0]\/[?#\d]/.test(pattern.replace(/"[^"]*"/g, ''))) return '1/1';
  const shown = format(pattern, 1, { throws: false });
  const locale = SIGN_OF_LOCALE.exec(pattern)?.[1];
  return locale ? withLocale(shown, locale) : shown;
}

function isTrue(attribute = ''): boolean {
  return /^\s*(?:1|true|on)\s*$/i.test(attribute);
}

/** Text writes a character that XML cannot hold as `_x000D_`, and such an underscore as `_x005F_`. */
function unescaped(text: string): string {
  if (!text.includes('_x')) return text;
  return text
    .replace(/_x([\dA-Fa-f]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\r\n?/g, '\n');
}

/** Kept as bytes end to end, they take about the room of their XML, however many there are. */
class SharedStrings {
  private bytes: Buffer;
  private readonly starts: Uint32Array;
  private count = 0;

  constructor(xmlBytes: number) {
    this.bytes = Buffer.alloc(xmlBytes);
    this.starts = new Uint32Array(Math.ceil(xmlBytes / '<si/>'.length) + 1);
  }

  push(text: string): void {
    const start = this.starts[this.count];
    // Only text from a part in UTF-16 can outgrow its XML, and then by at most a half.
    if (
      start + 3 * text.length > this.bytes.length &&
      start + Buffer.byteLength(text) > this.bytes.length
    ) {
      this.bytes = Buffer.concat([this.bytes], Math.ceil(1.5 * this.bytes.length));
    }
    this.starts[++this.count] = start + this.bytes.write(text, start);
  }

  at(index: number): string | undefined {
    if (!(Number.isInteger(index) && index >= 0 && index < this.count)) return undefined;
    return this.bytes.toString('utf8', this.starts[index], this.starts[index + 1]);
  }
}

/** What one cell or shared string holds. Its text may come in runs, and with a phonetic guide. */
class Content {
  text = '';
  hasFormula = false;
  hasValue = false;
  private inText = false;
  private inGuide = false;

  open(element: string): void {
    if (element === 'c' || element === 'si') {
      this.text = '';
      this.hasFormula = this.hasValue = false;
    }
    this.hasFormula ||= element === 'f';
    this.hasValue ||= element === 'v';
    this.inGuide ||= element === 'rPh';
    this.inText = element === 'v' || (element === 't' && !this.inGuide);
  }

  add(text: string): void {
    if (this.inText && this.text.length <= MAX_ROW_LENGTH) this.text += unescaped(text);
  }

  close(element: string): void {
    this.inText = false;
    if (element === 'rPh') this.inGuide = false;
  }
}

/** From 0: `C7` gives 2. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference[at] >= 'A'; at++) column = 26 * column + reference.charCodeAt(at) - 64;
  return column - 1;
}

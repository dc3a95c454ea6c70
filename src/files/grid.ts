// What CSV files and worksheets share: a header somewhere near the top, and rows below it.
import { at, InputError } from '../core/errors.js';
import { counted } from '../core/format.js';
import { fold } from '../core/text.js';
import type { ColumnFinder } from './columns.js';
import { digitsValue } from './digits.js';
import { couldBeData } from './lookalikes.js';
import type { LeaveOut, Row, RowFormat } from './rows.js';

/** How far down a header is looked for. */
export const HEADER_LINES = 100;
const TOTALS = /^\s*(?:(?:grand |sub-? ?)?totals?|sum)\s*:?\s*$/i;
const JOINED = 'If files were joined, give them the same header, or check each by itself.';

/** The row that names the most columns; among equals the widest, and then the first. */
export function findHeader<Candidate extends Row>(
  top: readonly Candidate[],
  finder: ColumnFinder<string>,
): Candidate | undefined {
  return top
    .filter((row) => !isBlank(row.fields))
    .map((row) => ({ row, score: finder.found(row.fields).length }))
    .sort((a, b) => b.score - a.score || b.row.fields.length - a.row.fields.length)[0]?.row;
}

export interface Grid {
  path: string;
  /** The first rows, among which is the header. */
  top: readonly Row[];
  header: Row;
  /** Reads the rows under the header. */
  below(): Iterable<Row>;
  /** Whether rows may be of any width, as a worksheet's are. */
  ragged?: boolean;
}

export function gridRows<Column extends string>(
  grid: Grid,
  finder: ColumnFinder<Column>,
): Omit<RowFormat<Column>, 'pointByDefault'> {
  const headers = grid.header.fields.map((field) => field.trim());
  const place = `${grid.path}:${grid.header.line}`;
  const index = at(place, () => finder.locate(headers));
  const has = (column: Column): boolean => index[column] >= 0;
  at(place, () => finder.requireColumns(has, headers));
  const titles = titleRows(grid, finder);
  function read(leaveOut: LeaveOut): Iterable<Row> {
    leaveOut('above the header', titles.length);
    return dataRows(grid, headers, finder, leaveOut);
  }
  return { headers, index, has, read, titles: titles.map(({ fields }) => fields.join(' ')) };
}

/** The rows above the header, none of which may be one that should be judged. */
function titleRows({ path, top, header }: Grid, finder: ColumnFinder<string>): Row[] {
  const above = top.filter(({ line, fields }) => line < header.line && !isBlank(fields));
  const data = above.find(
    ({ fields }, place) =>
      couldBeData(fields) || (place > 0 && finder.requiredIn(above[place - 1].fields) === 'all'),
  );
  if (!data) return above;
  throw new InputError(
    `this row is above the header on line ${header.line}, and would not be checked. ${JOINED} ` +
      'If it is part of a title, remove it.',
    `${path}:${data.line}`,
  );
}

function* dataRows(
  { path, below, ragged }: Grid,
  headers: string[],
  finder: ColumnFinder<string>,
  leaveOut: LeaveOut,
): Generator<Row> {
  const width = headers.findLastIndex((header) => header !== '') + 1;
  for (const row of below()) {
    const { fields } = row;
    const first = fields[0].trim();
    // Most rows are whole and start with a time or a number, as no header or label of totals does.
    if (fields.length === width && digitsValue(first, 0, 1) >= 0 && first !== headers[0]) {
      yield row;
      continue;
    }
    if (first === '' && isBlank(fields)) continue;
    if (first === headers[0] && isSame(fields, headers)) {
      leaveOut('repeating the header');
      continue;
    }
    const isTotals = TOTALS.test(first || (fields.find((field) => field.trim()) as string));
    // A short row of totals is padded if it has blanks, which show that it keeps to the columns.
    while ((ragged || (isTotals && fields.includes(''))) && fields.length < width) fields.push('');
    let problem = ragged ? undefined : widthProblem(fields, width, headers.length);
    const wordsOnly = !fields.some((field) => /\d/.test(field));
    if (
      (problem || wordsOnly || (first && first === headers[0])) &&
      finder.requiredIn(fields) === 'all'
    ) {
      problem = `this is a second header, which differs from the first. ${JOINED}`;
    } else if (isTotals && (problem || !finder.layout.hasTotals)) {
      problem = 'this looks like a row of totals, which cannot be checked. Remove it.';
    }
    if (problem) throw new InputError(problem, `${path}:${row.line}`);
    yield row;
  }
}

function widthProblem(fields: string[], named: number, all: number): string | undefined {
  const short = fields.length < named;
  if (!short && (fields.length <= all || isBlank(fields.slice(all)))) return undefined;
  const cause = short
    ? 'The file may be cut short.'
    : 'A field that holds the separator needs quotes.';
  return `the row has ${counted(fields.length, 'field')}, but the header has ${named}. ${cause}`;
}

export function isBlank(fields: readonly string[]): boolean {
  return fields.every((field) => field.trim() === '');
}

/** Units count: `Stake (€)` does not repeat `Stake (£)`. */
function isSame(fields: readonly string[], headers: readonly string[]): boolean {
  const longer = fields.length > headers.length ? fields : headers;
  return longer.every((_, place) => fold(fields[place] ?? '') === fold(headers[place] ?? ''));
}

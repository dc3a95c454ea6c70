import { InputError } from '../core/errors.js';
import { remembered } from '../core/memo.js';
import { printable } from '../core/text.js';
import { ColumnFinder, type Layout } from './columns.js';
import { withoutGz } from './gzip.js';
import { type LookAhead, NoRowsError, type RowFormat, Rows } from './rows.js';
import { isScript } from './script.js';
import { Source } from './source.js';

export interface RowFileOptions {
  /** The file's own headers, such as `stake=Wager`. */
  columns?: readonly string[];
  /** Headers to leave unread. */
  ignoredColumns?: readonly string[];
  /** Of a text file that does not show its own. */
  encoding?: string;
  /** The worksheet to read, in a workbook with several. */
  sheet?: string;
}

const ZIP = '504b0304';
const UNREADABLE: Readonly<Record<string, string>> = {
  d0cf11e0: 'it is an xls or a locked workbook. Save it as xlsx or CSV.',
  '1f8b08': 'it was gzipped twice. Unpack it once.',
};
const JSON_START = /^\s*(\[\s*([[{\]]|$)|\{\s*(["}]|$))/;
const MARKUP_START = /^\s*<(?:\?xml|!doctype|html|table)\b/i;
const JSON_NAME = /\.(jsonl?|ndjson)$/i;

type Opener<Column extends string> = () => Rows<Column>;

/** Several files of one layout. Only one is open at a time, as a workbook is held in memory. */
export class RowFiles<Column extends string> {
  private latest?: { place: number; rows: Rows<Column> };

  constructor(
    readonly sources: readonly Source[],
    private readonly openers: readonly Opener<Column>[],
  ) {}

  /** In their order. Among several, one that shows neither rows nor columns has no `rows`. */
  *[Symbol.iterator](): Generator<{ path: string; rows?: Rows<Column> }> {
    for (const [place, { path }] of this.sources.entries()) yield { path, rows: this.open(place) };
  }

  /** All of them at once. Each must have a row. */
  all(): Rows<Column>[] {
    return this.openers.map((open) => withARow(open()));
  }

  first(): Rows<Column> {
    for (const { rows } of this) if (rows) return rows;
    throw new InputError('no file has any rows.');
  }

  /** As for one file: a day's file may leave a doubt that another day's settles. */
  readonly lookAhead: LookAhead<Column> = (columns, evidence) =>
    remembered(() => {
      for (const { rows } of this) {
        const answer = rows?.lookAhead(columns, evidence)();
        if (answer !== undefined) return answer;
      }
      return undefined;
    });

  private open(place: number): Rows<Column> | undefined {
    try {
      if (this.latest?.place !== place) this.latest = { place, rows: this.openers[place]() };
      return this.latest.rows;
    } catch (error) {
      if (error instanceof NoRowsError && this.sources.length > 1) return undefined;
      throw error;
    }
  }
}

/** Opens CSV, JSON, JSON Lines, a script or xlsx, told apart by content, for as long as `work` takes. */
export async function withRowFiles<Column extends string, Result>(
  paths: readonly string[],
  layout: Layout<Column>,
  options: RowFileOptions,
  work: (files: RowFiles<Column>) => Result | Promise<Result>,
): Promise<Result> {
  const sources: Source[] = [];
  try {
    for (const path of paths) sources.push(new Source(path, options.encoding));
    return await work(await rowFilesOf(sources, layout, options));
  } finally {
    for (const source of sources) source.close();
  }
}

/** The same for one file, which must have a row. */
export function withRows<Column extends string, Result>(
  path: string,
  layout: Layout<Column>,
  options: RowFileOptions,
  work: (rows: Rows<Column>, source: Source) => Result | Promise<Result>,
): Promise<Result> {
  return withRowFiles([path], layout, options, (files) =>
    work(withARow(files.first()), files.sources[0]),
  );
}

export async function rowsOf<Column extends string>(
  source: Source,
  layout: Layout<Column>,
  options: RowFileOptions,
): Promise<Rows<Column>> {
  return withARow((await rowFilesOf([source], layout, options)).first());
}

/** Whether it starts as a zip file does, such as a workbook, or as one of the UNREADABLE kinds. */
export function isPacked(source: Source): boolean {
  const [bytes] = source.bytes();
  return [ZIP, ...Object.keys(UNREADABLE)].some((start) =>
    bytes?.toString('hex', 0, 4).startsWith(start),
  );
}

function withARow<Column extends string>(rows: Rows<Column>): Rows<Column> {
  const [first] = rows.read();
  if (!first) throw new InputError('it has a header, but no rows.', rows.path);
  return rows;
}

async function rowFilesOf<Column extends string>(
  sources: readonly Source[],
  layout: Layout<Column>,
  { columns, ignoredColumns, sheet }: RowFileOptions,
): Promise<RowFiles<Column>> {
  if (sheet !== undefined && !sources.some((source) => formatOf(source) === 'xlsx')) {
    const why =
      sources.length > 1 ? 'none of the files is a' : `${printable(sources[0].path)} is not a`;
    throw new InputError(`it would not be used, as ${why} workbook. Leave it out.`, '--sheet');
  }
  const finder = new ColumnFinder(layout, columns, ignoredColumns);
  const openers: Opener<Column>[] = [];
  for (const source of sources) {
    const read = await readerOf(source);
    openers.push(() => new Rows(source.path, finder, read(source, finder, sheet)));
  }
  return new RowFiles(sources, openers);
}

type Reader = <Column extends string>(
  source: Source,
  finder: ColumnFinder<Column>,
  sheet?: string,
) => RowFormat<Column>;

async function readerOf(source: Source): Promise<Reader> {
  const format = formatOf(source);
  if (format === 'xlsx') return (await import('./xlsx-rows.js')).xlsxRows;
  if (format === 'json') return (await import('./json-rows.js')).jsonRows;
  return (await import('./csv-rows.js')).csvRows;
}

export function formatOf(source: Source): 'xlsx' | 'json' | 'csv' {
  const [bytes] = source.bytes();
  const signature = bytes?.toString('hex', 0, 4) ?? '';
  if (signature === ZIP) return 'xlsx';
  for (const [start, reason] of Object.entries(UNREADABLE)) {
    if (signature.startsWith(start)) throw new InputError(reason, source.path);
  }
  const [text = ''] = source.text();
  if (isScript(text)) return 'json';
  if (MARKUP_START.test(text)) {
    throw new InputError('it is XML or a web page. Save it as .xlsx or CSV.', source.path);
  }
  // The name counts only for broken JSON, which should get a message about JSON.
  if (JSON_START.test(text) || (JSON_NAME.test(withoutGz(source.path)) && /[{]/.test(text))) {
    return 'json';
  }
  return 'csv';
}

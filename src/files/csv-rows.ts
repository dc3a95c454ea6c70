import Papa from 'papaparse';
import { InputError } from '../core/errors.js';
import type { ColumnFinder } from './columns.js';
import { lineEnds } from './decoding.js';
import { findHeader, gridRows, HEADER_LINES } from './grid.js';
import { MAX_ROW_LENGTH, type Row, type RowFormat } from './rows.js';
import type { Source } from './source.js';

const DELIMITERS = [',', ';', '\t', '|'];
/** No header is this long. */
const LONGEST_HEADER = 20_000;
const WRAPPED_LINES = 20;
const QUOTE_PROBLEMS: Readonly<Record<string, string>> = {
  MissingQuotes: 'is never closed. The file may be cut short',
  InvalidQuotes: 'is out of place',
};

export function csvRows<Column extends string>(
  source: Source,
  finder: ColumnFinder<Column>,
): RowFormat<Column> {
  const { path } = source;
  const top = topRows(topLines(source));
  const header = findHeader(top, finder);
  if (!header) throw new InputError('it is empty: there is no header and no rows.', path);
  const below = (): Iterable<Row> => rowsBelow(source, header);
  return {
    ...gridRows({ path, top, header, below }, finder),
    pointByDefault: header.delimiter === ',',
  };
}

/** A title has other separators than the table or none, so each row gets a guess of its own. */
function topRows(lines: readonly string[]): (Row & { delimiter: string })[] {
  const parse = (start: number, end: number): Papa.ParseResult<string[]> =>
    Papa.parse(tightQuotes(lines.slice(start, end).join('\n').slice(0, LONGEST_HEADER)), {
      delimitersToGuess: DELIMITERS,
      newline: '\n',
    });
  const rows = [];
  for (let line = 0; line < lines.length; ) {
    const start = line++;
    let parsed = parse(start, line);
    // A header's cell may wrap, as `Odds` over `(to 1)` does. A title's quote may never close.
    for (
      let end = line + 1;
      parsed.errors.some(isOfQuotes) && end <= start + WRAPPED_LINES;
      end++
    ) {
      const longer = parse(start, end);
      if (longer.data.length === 1 && !longer.errors.some(isOfQuotes))
        [parsed, line] = [longer, end];
    }
    rows.push({ line, fields: parsed.data[0] ?? [], delimiter: parsed.meta.delimiter });
  }
  return rows;
}

const isOfQuotes = ({ type }: Papa.ParseError): boolean => type === 'Quotes';

function topLines(source: Source): string[] {
  let text = '';
  for (const piece of source.text()) {
    text += piece;
    if (text.length > MAX_ROW_LENGTH || lineEnds(text) >= HEADER_LINES) break;
  }
  return text.split('\n', HEADER_LINES);
}

/** People type `"a", "b"`, but a quote opens a field only straight after the separator. */
function tightQuotes(text: string): string {
  return text.includes('"') && text.includes(' "') ? text.replace(/(^|[,;\t|]) +"/gm, '$1"') : text;
}

function* rowsBelow(source: Source, header: Row & { delimiter: string }): Generator<Row> {
  const { delimiter } = header;
  // The "fast" mode splits each line, which is the slower way with short fields.
  const parser = new Papa.Parser({ delimiter, newline: '\n', fastMode: false });
  const refusal = (reason: string): InputError => new InputError(reason, `${source.path}:${line}`);
  let line = 1;
  let unread = '';
  for (const piece of endedText(source)) {
    unread += piece ?? '';
    // A title need not be valid CSV.
    for (; line <= header.line && unread.includes('\n'); line++) {
      unread = unread.slice(unread.indexOf('\n') + 1);
    }
    const text = tightQuotes(unread);
    const quoted = text.includes('"');
    const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(
      text,
      0,
      piece !== null,
    );
    const [error] = errors;
    for (let at = 0; at < data.length; at++) {
      const fields = data[at];
      if (error?.row === at) {
        throw refusal(`a quotation mark on this line ${QUOTE_PROBLEMS[error.code]}.`);
      }
      const long = quoted ? fields.filter((field) => field.includes('\n')).join('') : '';
      const moreLines = long ? lineEnds(long) : 0;
      if (moreLines > 0 && long.split(delimiter).length - 1 === moreLines * (fields.length - 1)) {
        throw refusal('a quotation mark on this line takes whole rows into one field.');
      }
      yield { line, fields };
      line += 1 + moreLines;
    }
    unread = text.slice(meta.cursor);
    if (unread.length > MAX_ROW_LENGTH) {
      throw refusal('the row is longer than the limit of 1 MB, or leaves a quotation mark open.');
    }
  }
}

/** The text, a line end for its last row, and then null. */
function* endedText(source: Source): Generator<string | null> {
  yield* source.text();
  yield* ['\n', null];
}

// The options of every check that reads rows from a file.
import { InputError } from '../core/errors.js';
import { grouped } from '../core/format.js';
import { fold } from '../core/text.js';
import { parseEncoding } from '../files/decoding.js';
import { ODDS_FORMATS } from '../files/odds-notation.js';
import { listOption, option, wordOption } from '../settings/options.js';
import type { ValuesOf } from '../settings/setting.js';
import { parseWhole } from '../settings/values.js';
import { MOST_FINDINGS_KEPT } from './findings.js';

/** For any file, even one that holds no prices. */
export const FILE_OPTIONS = {
  column: listOption('--column <name=header>', 'a column under another header'),
  ignoreColumn: listOption('--ignore-column <header>', 'leave a column unread'),
  encoding: option(
    '--encoding <name>',
    'of the file, such as windows-1252 or utf-16le, if it is not found rightly',
    parseEncoding,
  ),
  sheet: option('--sheet <name>', 'the worksheet, if several have such rows'),
  decimalMark: wordOption(
    '--decimal-mark',
    ['point', 'comma'],
    'if it is unclear whether 1,234 has decimals',
  ),
  list: option('--list <count>', 'how many findings to show, or all', (text) =>
    fold(text) === 'all' ? Infinity : parseWhole(text, 0, Number.MAX_SAFE_INTEGER),
  ),
};

export const READING_OPTIONS = {
  ...FILE_OPTIONS,
  oddsFormat: wordOption('--odds-format', ODDS_FORMATS, 'of prices, if the file leaves doubt'),
};

export type ReadingValues = Partial<ValuesOf<typeof READING_OPTIONS>>;

export function readingOptions({ column, ignoreColumn, list = 0, ...values }: ReadingValues) {
  const { encoding, sheet, decimalMark, oddsFormat } = values;
  const mostFindings = Math.max(list, MOST_FINDINGS_KEPT);
  const columns = { columns: column, ignoredColumns: ignoreColumn };
  return { ...columns, encoding, sheet, decimalMark, oddsFormat, mostFindings };
}

/** As `readingOptions`, but `--list` stops at MOST_FINDINGS_KEPT. A longer diff would pass 1 GB. */
export function limitedReadingOptions({ list = 0, ...values }: ReadingValues) {
  if (list > MOST_FINDINGS_KEPT && list < Infinity) {
    throw new InputError(`it is past the limit of ${grouped(MOST_FINDINGS_KEPT)}.`, '--list');
  }
  return readingOptions(values);
}

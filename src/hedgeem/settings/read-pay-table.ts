// Reads a pay table as a scenario, a flag or a program names it: by its file, or as rows.
import { createRequire } from 'node:module';
import { isAbsolute, join } from 'node:path';
import { InputError } from '../../core/errors.js';
import type { Layout } from '../../files/columns.js';
import { NumberReader } from '../../files/numbers.js';
import {
  isPriceNote,
  ODDS_FORMATS,
  type OddsFormat,
  PRICE_HEADERS,
  PriceReader,
  priceColumn,
} from '../../files/odds-notation.js';
import type { Entry } from '../../settings/entry.js';
import { wordOption } from '../../settings/options.js';
import {
  PAY_COLUMNS,
  type PayColumn,
  payTableOf,
  readPayRow,
  readPayRows,
} from '../rules/pay-rows.js';
import type { PayRow, PayTable } from '../rules/pay-table.js';

export const ODDS_FORMAT = wordOption(
  '--odds-format',
  ODDS_FORMATS,
  "of a pay table's prices, if its file leaves doubt",
);

export function unusedOddsFormat(place: string): InputError {
  return new InputError('it applies only to a pay table that is read from its own file.', place);
}

const isInclusive = (note: string): boolean => /^incl(?:\.|usive|uded)?$/i.test(note);

const LAYOUT: Layout<PayColumn> = {
  columns: {
    hands: [],
    stage: [],
    boards: [],
    from_count: [],
    to_count: [],
    odds: [...PRICE_HEADERS, 'multiplier'],
  },
  required: PAY_COLUMNS,
  notes: { odds: isPriceNote, from_count: isInclusive, to_count: isInclusive },
};

function readFile(path: string, format?: OddsFormat): PayTable {
  // Loaded on first use: the readers take longer to load than `rtp` takes to answer.
  const { readTable }: typeof import('../../files/setting-table.js') = createRequire(
    import.meta.url,
  )('../../files/setting-table.js');
  return readTable(path, LAYOUT, (rows) => {
    const numbers = NumberReader.of(rows, ['odds', 'boards', 'from_count', 'to_count']);
    const priceOf = priceColumn(rows, 'odds', numbers, format);
    const table = payTableOf(
      rows.parse((field, { line }) => ({
        row: readPayRow(field, {
          whole: (text) => numbers.whole(text),
          price: () => priceOf(field),
        }),
        place: `${path}:${line}`,
      })),
      path,
    );
    if (format || !table.every(looksAmerican)) return table;
    throw new InputError(
      'every price is 100 or more, and would return over 1000%. They may be American odds that ' +
        'lost their plus signs. Say which with --odds-format american or decimal.',
      path,
    );
  });
}

/** A spreadsheet saves `+3900` as 3900. */
function looksAmerican({ odds, fromCount, boards }: PayRow): boolean {
  return odds >= 100 && (odds * fromCount) / boards > 10;
}

const POINT = new NumberReader(() => 'point');

/**
 * The path of a CSV file or workbook, or a list of rows.
 * @param format Of a file's plain numbers. Those in a list are decimal, as stored results hold them.
 */
export function readPayTable(entry: Entry, folder: string, format?: OddsFormat): PayTable {
  if (entry.kind !== 'text') return readPayRows(entry, (text) => new PriceReader(POINT).read(text));
  if (entry.text === '') throw new InputError('the name is empty.');
  return readFile(isAbsolute(entry.text) ? entry.text : join(folder, entry.text), format);
}

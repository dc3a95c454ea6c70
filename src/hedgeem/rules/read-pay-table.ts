// Reads a pay table from a file, or from rows in a scenario, and refuses one that no game could have.
import { createRequire } from 'node:module';
import { isAbsolute, join } from 'node:path';
import { at, InputError } from '../../core/errors.js';
import { grouped, percent } from '../../core/format.js';
import { Rational } from '../../core/rational.js';
import { quote } from '../../core/text.js';
import type { Layout } from '../../files/columns.js';
import { NumberReader } from '../../files/numbers.js';
import {
  isPriceNote,
  type OddsFormat,
  PRICE_HEADERS,
  type Price,
  PriceReader,
  priceColumn,
} from '../../files/odds-notation.js';
import { requireHandCount } from '../../poker/equity/spot.js';
import { type Entry, fieldsOf, itemsOf, textOf, valuesByKey } from '../../settings/entry.js';
import { ANTE_TABLE } from './ante-table.js';
import { MOST_PAY_ROWS, type PayRow, type PayTable } from './pay-table.js';
import { PRICE_UNITS } from './rounding.js';
import { BETTING_STAGES, boardsAt, parseBettingStage } from './stages.js';

const COLUMNS = ['hands', 'stage', 'boards', 'from_count', 'to_count', 'odds'] as const;
type Column = (typeof COLUMNS)[number];

const isInclusive = (note: string): boolean => /^incl(?:\.|usive|uded)?$/i.test(note);

const LAYOUT: Layout<Column> = {
  columns: {
    hands: [],
    stage: [],
    boards: [],
    from_count: [],
    to_count: [],
    odds: [...PRICE_HEADERS, 'multiplier'],
  },
  required: COLUMNS,
  notes: { odds: isPriceNote, from_count: isInclusive, to_count: isInclusive },
};

/** No margin gives a longer price, even on one board in 1,712,304. */
const LONGEST_PRICE = 2_000_000;
/** It keeps count × payout an exact double. */
const HIGHEST_RETURN = 100;

interface PlacedRow {
  row: PayRow;
  place: string;
}

function checkedPrice(text: string, { value, percent, written }: Price): number {
  if (percent) throw new InputError(`${quote(text)} is a share, not a price such as 2.5.`);
  if (value <= 1) {
    throw new InputError(
      `a price includes the stake, so ${value} wins nothing. To close these counts, remove the row.`,
    );
  }
  if (value > LONGEST_PRICE)
    throw new InputError(`${quote(text)} is past the limit of ${grouped(LONGEST_PRICE)}.`);
  const units = Rational.from(value).times(PRICE_UNITS);
  if (units.isWhole()) return value;
  // 5/6 has no last decimal. Taken upwards, it pays a half penny as the fraction itself does.
  if (written) return Number(units.floor() + 1n) / PRICE_UNITS;
  throw new InputError(`${quote(text)} is finer than a price can be: at most 6 decimals.`);
}

/** Each check follows the reading of the field that it would blame. */
function readRow(
  field: (column: Column) => string,
  numbers: NumberReader,
  price: () => Price,
): PayRow {
  const hands = numbers.whole(field('hands'));
  requireHandCount(hands);
  const stage = parseBettingStage(field('stage'));
  const boards = boardsAt(stage, hands);
  const stated = numbers.whole(field('boards'));
  if (stated !== boards) {
    throw new InputError(
      `${hands} hands at ${stage} have ${grouped(boards)} boards, not ${grouped(stated)}.`,
    );
  }
  const readCount = (column: Column): number => {
    const count = numbers.whole(field(column));
    if (count > 0 && count < boards) return count;
    throw new InputError(
      `counts run from 1 to ${grouped(boards - 1)}, not ${grouped(count)}: a hand that cannot win, or cannot lose, takes no bets.`,
    );
  };
  const [fromCount, toCount] = [readCount('from_count'), readCount('to_count')];
  if (toCount < fromCount) {
    throw new InputError(`the range runs backwards, from ${fromCount} to ${toCount}.`);
  }
  const { count } = ANTE_TABLE[hands];
  if (stage === 'ANTE-BET' && (count < fromCount || count > toCount)) {
    throw new InputError(`at ANTE-BET all ${hands} hands have the count ${count}. Cover it.`);
  }
  const odds = checkedPrice(field('odds'), price());
  const best = (odds * toCount) / boards;
  if (best <= HIGHEST_RETURN) return { hands, stage, boards, fromCount, toCount, odds };
  throw new InputError(
    `${odds} on ${grouped(toCount)} of ${grouped(boards)} boards would return ${percent(best, 0)}, ` +
      `past the limit of ${percent(HIGHEST_RETURN, 0)}.`,
  );
}

function inOrder({ row: a }: PlacedRow, { row: b }: PlacedRow): number {
  const [first, second] = [a, b].map(({ stage }) => BETTING_STAGES.indexOf(stage));
  return a.hands - b.hands || first - second || a.fromCount - b.fromCount;
}

const checked = new WeakSet<object>();

/** Whether it is a table that was read here, and so needs no second check. */
export const isCheckedTable = (value: unknown): boolean => checked.has(value as object);

function tableOf(given: Iterable<PlacedRow>, place: string): PayTable {
  const rows: PlacedRow[] = [];
  for (const row of given) {
    if (rows.push(row) <= MOST_PAY_ROWS) continue;
    throw new InputError(`it is past the limit of ${grouped(MOST_PAY_ROWS)} rows.`, place);
  }
  if (rows.length === 0) throw new InputError('the pay table has no rows.', place);
  rows.sort(inOrder).reduce((earlier, later) => {
    const [a, b] = [earlier.row, later.row];
    if (a.hands !== b.hands || a.stage !== b.stage || a.toCount < b.fromCount) return later;
    throw new InputError(
      `counts ${b.fromCount} to ${b.toCount} overlap ${a.fromCount} to ${a.toCount}, ` +
        `at ${earlier.place}. A count has one price.`,
      later.place,
    );
  });
  const table = Object.freeze(rows.map(({ row }) => Object.freeze(row)));
  checked.add(table);
  return table;
}

function readFile(path: string, format?: OddsFormat): PayTable {
  // Loaded on first use: the readers take longer to load than `rtp` takes to answer.
  const { readTable }: typeof import('../../files/setting-table.js') = createRequire(
    import.meta.url,
  )('../../files/setting-table.js');
  return readTable(path, LAYOUT, (rows) => {
    const numbers = NumberReader.of(rows, ['odds', 'boards', 'from_count', 'to_count']);
    const priceOf = priceColumn(rows, 'odds', numbers, format);
    const table = tableOf(
      rows.parse((field, { line }) => ({
        row: readRow(field, numbers, () => priceOf(field)),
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

function readInlineRow(item: Entry): PlacedRow {
  const { place } = item;
  const given = valuesByKey(fieldsOf(item), COLUMNS);
  const field = (column: Column): string => {
    if (given[column]) return textOf(given[column]);
    throw new InputError(`the row has no ${column}.`);
  };
  return {
    row: at(place, () => readRow(field, POINT, () => new PriceReader(POINT).read(field('odds')))),
    place,
  };
}

/**
 * The path of a CSV file or workbook, or a list of rows.
 * @param format Of a file's plain numbers. Those in a list are decimal, as stored results hold them.
 */
export function readPayTable(entry: Entry, folder: string, format?: OddsFormat): PayTable {
  if (entry.kind !== 'text') return tableOf(itemsOf(entry).map(readInlineRow), entry.place);
  if (entry.text === '') throw new InputError('the name is empty.');
  return readFile(isAbsolute(entry.text) ? entry.text : join(folder, entry.text), format);
}

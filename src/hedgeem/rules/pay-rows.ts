// Reads a pay table's rows, and refuses a table that no game could have.

import { at, InputError } from '../../core/errors.js';
import { type Figure, parseFigure } from '../../core/figures.js';
import { grouped, percent } from '../../core/format.js';
import { Rational } from '../../core/rational.js';
import { quote } from '../../core/text.js';
import { requireHandCount } from '../../poker/equity/spot.js';
import { type Entry, fieldsOf, itemsOf, textOf, valuesByKey } from '../../settings/entry.js';
import { ANTE_TABLE } from './ante-table.js';
import { MOST_PAY_ROWS, type PayRow, type PayTable } from './pay-table.js';
import { PRICE_UNITS } from './rounding.js';
import { BETTING_STAGES, boardsAt, parseBettingStage } from './stages.js';

export const PAY_COLUMNS = ['hands', 'stage', 'boards', 'from_count', 'to_count', 'odds'] as const;
export type PayColumn = (typeof PAY_COLUMNS)[number];

/** No margin gives a longer price, even on one board in 1,712,304. */
const LONGEST_PRICE = 2_000_000;
/** It keeps count × payout an exact double. */
const HIGHEST_RETURN = 100;

/** How a row's text becomes numbers. */
export interface RowNotation {
  whole(text: string): number;
  /** As decimal odds. `written` is set if the text was a fraction or American odds. */
  price(text: string): Figure & { written?: object };
}

interface PlacedRow {
  row: PayRow;
  place: string;
}

function checkedPrice(text: string, numbers: RowNotation): number {
  const { value, percent, written } = numbers.price(text);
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
  // Odds such as 5/6 never end in decimals. Rounded up, they round a half penny as the fraction does.
  if (written) return Number(units.floor() + 1n) / PRICE_UNITS;
  throw new InputError(`${quote(text)} is finer than a price can be: at most 6 decimals.`);
}

/** Each field is checked as soon as it is read, since an error names the column that was read last. */
export function readPayRow(field: (column: PayColumn) => string, numbers: RowNotation): PayRow {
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
  const readCount = (column: PayColumn): number => {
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
  const odds = checkedPrice(field('odds'), numbers);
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

export function payTableOf(given: Iterable<PlacedRow>, place: string): PayTable {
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

function plainFigure(text: string): Figure {
  const figure = parseFigure(text, () => 'point');
  if (figure) return figure;
  throw new InputError(`${quote(text)} is not a number.`);
}

/** As a program or a stored result gives them. */
const PLAIN_NUMBERS: RowNotation = {
  whole(text) {
    const { value, percent } = plainFigure(text);
    if (Number.isSafeInteger(value) && !percent) return value;
    throw new InputError(`${quote(text)} is not a whole number.`);
  },
  price: plainFigure,
};

/** What `design` says each row is worth. They shape no price, so its rows can be passed as they are. */
const ROW_FIGURES = ['offered', 'winChance', 'rtp', 'rtpShare'] as const;

/** A pay table that is given as a list of rows. */
export function readPayRows(entry: Entry, price = PLAIN_NUMBERS.price): PayTable {
  const rows = itemsOf(entry).map((item) => {
    const given = valuesByKey(fieldsOf(item), [...PAY_COLUMNS, ...ROW_FIGURES]);
    const field = (column: PayColumn): string => {
      if (given[column]) return textOf(given[column]);
      throw new InputError(`the row has no ${column}.`);
    };
    const { place } = item;
    return { row: at(place, () => readPayRow(field, { ...PLAIN_NUMBERS, price })), place };
  });
  return payTableOf(rows, entry.place);
}

import { InputError } from '../core/errors.js';
import { MANTISSA, tidied } from '../core/figures.js';
import { remembered } from '../core/memo.js';
import { Rational } from '../core/rational.js';
import { quote } from '../core/text.js';
import { decimalsOf, formatMoney } from './currency.js';
import { digitsValue } from './digits.js';
import {
  agreedCurrency,
  agreedUnit,
  denominationOfLabel,
  denominationOfMark,
  denominationsOfTitles,
  type MoneyUnit,
  ofCurrencyField,
} from './money-units.js';
import type { NumberReader } from './numbers.js';
import type { Fields } from './rows.js';

export type { MoneyUnit };

export interface Amount {
  /** In the currency's smallest unit. */
  pence: number;
  /** Undefined if the file does not say. */
  currency: string | undefined;
}

/** How to read the amounts that have one header, format, currency field and sign. */
interface Reading {
  currency: string | undefined;
  decimals: number;
  /** Undefined if neither the file nor the user says. */
  unit: MoneyUnit | undefined;
  /** Whether a cell's format shows its amount with decimals. */
  showsDecimals: boolean;
}

interface MoneyColumn {
  name: string;
  find(mark: string, label: string, currencyField: string): Reading;
  /** A column mostly needs the reading that it needed last. */
  last: { mark: string; label: string; currencyField: string; reading: Reading } | undefined;
}

const MAX_PENCE = 10 ** 15;
const NUMBER = new RegExp(`${MANTISSA.source}[.,]?(?:e[+-]?\\d+)?`, 'i');

/** Reads the amounts of one file. Their unit may be in the field, its format or its header. */
export class MoneyReader {
  private readonly columns: MoneyColumn[] = [];
  private anyInPounds = false;
  private anyUnmarked = false;

  /**
   * @param unit Of amounts that name none. Without it, they must be whole pence.
   * @param titles The lines above the header.
   * @param ofRows For a reader of totals, the reader of the rows that they add up. A total takes
   *   the rows' unit, and is rounded to a penny, since it may have been summed in floating point.
   */
  constructor(
    private readonly numbers: NumberReader,
    private readonly unit?: MoneyUnit,
    private readonly titles: readonly string[] = [],
    private readonly ofRows?: MoneyReader,
  ) {}

  /** @param currencyField The row's own currency, if the file has such a column. */
  read<Column extends string>(field: Fields<Column>, column: Column, currencyField = ''): Amount {
    const amount = this.readSigned(field, column, currencyField);
    if (amount.pence >= 0) return amount;
    throw new InputError(`${quote(field(column))} is negative, and not an amount staked or paid.`);
  }

  /** As `read`, but `-£10.00` and an accountant's `(10.00)` are losses. */
  readSigned<Column extends string>(
    field: Fields<Column>,
    column: Column,
    currencyField = '',
  ): Amount {
    const text = field(column);
    const plain = digitsValue(text);
    if (plain < MAX_PENCE)
      return this.amountOf(text, plain, 0, this.reading(field, column, currencyField, ''));
    // On the Continent, `10,-` is ten with no cents.
    const tidy = tidied(text).replace(/(?<=\d[.,])-+/, '00');
    const digits = NUMBER.exec(tidy)?.[0] ?? '';
    const around = tidy.replace(digits, '');
    const mark = around.replace(/[-+()\s]|\.$/g, '');
    if (mark && !isMark(mark)) {
      throw new InputError(`${quote(text)} is not a number, or has a unit that is not known.`);
    }
    const reading = this.reading(field, column, currencyField, mark);
    // Accounts write zero as a dash. With no sign of money, a dash may as well mean "not known".
    if (digits === '' && around.includes('-') && reading.unit === 'pounds') {
      return this.amountOf(text, 0, 0, reading);
    }
    const { value, decimals } = this.numbers.read(digits || text);
    return this.amountOf(text, /[-(]/.test(around) ? 0 - value : value, decimals, reading);
  }

  /** Whether the column is known to be in pounds or the like, where accounts write zero as a dash. */
  hasWholeUnits<Column extends string>(
    field: Fields<Column>,
    column: Column,
    currencyField = '',
  ): boolean {
    return this.reading(field, column, currencyField, '').unit === 'pounds';
  }

  private reading<Column extends string>(
    field: Fields<Column>,
    column: Column,
    currencyField: string,
    mark: string,
  ): Reading {
    const own =
      this.columns.find(({ name }) => name === column) ??
      this.addColumn(column, field.header(column));
    const label = field.label(column);
    const { last } = own;
    if (last?.mark === mark && last.label === label && last.currencyField === currencyField)
      return last.reading;
    own.last = { mark, label, currencyField, reading: own.find(mark, label, currencyField) };
    return own.last.reading;
  }

  private addColumn(name: string, header: string): MoneyColumn {
    const find: MoneyColumn['find'] = remembered((...keys) =>
      readingOf(...keys, header, this.titles, this.unit),
    );
    return this.columns[this.columns.push({ name, find, last: undefined }) - 1];
  }

  private amountOf(text: string, value: number, decimals: number, reading: Reading): Amount {
    const { unit = this.ofRows?.anyInPounds ? 'pounds' : undefined, currency } = reading;
    if (value !== 0 && !this.unit) {
      if (!unit && (decimals > 0 || reading.showsDecimals)) {
        throw new InputError(
          `${quote(text)} ${decimals > 0 ? 'has' : 'is shown with'} decimals, but amounts are read ` +
            'as pence. Is it pounds? Say so with --money pounds, or else --money pence.',
        );
      }
      this.anyUnmarked ||= !unit;
    }
    this.anyInPounds ||= unit === 'pounds';
    if (this.anyInPounds && this.anyUnmarked) {
      throw new InputError(
        `at ${quote(text)}, some amounts have a currency's sign and some have none. ` +
          'Say what the plain ones are with --money pounds or --money pence.',
      );
    }
    const pence = unit === 'pounds' ? scaled(value, decimals, reading.decimals) : value;
    if (Math.abs(pence) > MAX_PENCE) {
      throw new InputError(
        `${quote(text)} is past the limit of ${formatMoney(MAX_PENCE, currency)}.`,
      );
    }
    if (Number.isInteger(pence)) return { pence, currency };
    if (this.ofRows) return { pence: Math.round(pence), currency };
    const fix = unit === 'pounds' ? '' : ' If amounts are in pounds, add --money pounds.';
    throw new InputError(`${quote(text)} is not a whole number of pence.${fix}`);
  }
}

const isMark = remembered((mark: string) => denominationOfMark(mark) !== undefined);

/** @param mark The sign or word beside the amount, which outranks all else that names a unit. */
function readingOf(
  mark: string,
  label: string,
  currencyField: string,
  header: string,
  titles: readonly string[],
  usersUnit?: MoneyUnit,
): Reading {
  const own = mark ? denominationOfMark(mark) : undefined;
  const labels = [label, header].map(denominationOfLabel);
  const named = agreedCurrency([...(own ? [own] : []), ...labels, ofCurrencyField(currencyField)]);
  // A title may be about other amounts, so it only settles what the rows leave open.
  const inTitles = denominationsOfTitles(titles);
  const currency = named ?? agreedCurrency(inTitles);
  const unit = own
    ? (own.unit ?? 'pounds')
    : (agreedUnit(labels, usersUnit) ?? agreedUnit(inTitles.filter((each) => each.givesUnit)));
  return { currency, decimals: decimalsOf(currency), unit, showsDecimals: label.includes('1.00') };
}

function scaled(amount: number, shown: number, decimals: number): number {
  const factor = 10 ** decimals;
  return shown <= decimals
    ? Math.round(amount * factor)
    : Rational.from(amount).times(factor).toNumber();
}

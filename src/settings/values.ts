// Numbers and names as people write them in a scenario or a flag.
import { InputError } from '../core/errors.js';
import { type DecimalMark, parseFigure, tidied } from '../core/figures.js';
import { exactPercent, grouped } from '../core/format.js';
import { Rational } from '../core/rational.js';
import { findName, hintFor, listOf, nearestName, quote } from '../core/text.js';

/** Enough for any setting, and it mends a computed 0.030000000000000027. */
const SHARE_DECIMALS = 12;
const MULTIPLIERS: Record<string, number> = { k: 1e3, m: 1e6, b: 1e9, g: 1e9, t: 1e12 };

/** A space within a number stays, so that `2 000` is read, and `20 50` is not taken for 2050. */
function tidy(text: string): string {
  return tidied(text)
    .replace(/_|(?<![\d.,])\s+|\s+(?!\d)/g, '')
    .toLowerCase();
}

/** @param mark Of a number that reads both ways, such as `1,234`. */
function numberOf(digits: string, text: string, example: string, mark: DecimalMark): number {
  const figure = parseFigure(digits, () => mark);
  if (figure && !figure.percent) return figure.value;
  throw new InputError(`${quote(text)} is not a number. Write it like ${example}.`);
}

function decimalOf(digits: string, text: string, example: string): Rational {
  const value = numberOf(digits, text, example, 'point');
  if (Number.isFinite(value)) return Rational.from(value);
  throw new InputError(`${quote(text)} is too large: it is past the limit of any setting.`);
}

function shareOf(text: string, bare: (value: Rational) => Rational, example: string): number {
  const digits = tidy(text);
  // No share is in the thousands.
  const mark = digits.includes(',') ? 'comma' : 'point';
  const number = numberOf(digits.replace(/%$/, ''), text, example, mark);
  // The setting refuses it, and names its range.
  if (!Number.isFinite(number)) return number;
  const value = Rational.from(number);
  return Number((digits.endsWith('%') ? value.over(100) : bare(value)).toFixed(SHARE_DECIMALS));
}

/** A margin, a tolerance or a rake, as a fraction: `3%`, `0.03` or `3`. */
export function parseSmallShare(text: string): number {
  const bare = (value: Rational): Rational => {
    const size = Math.abs(value.toNumber());
    if (size < 0.1) return value;
    if (size >= 1) return value.over(100);
    throw new InputError(
      `${quote(text)} could mean ${value.toNumber()}% or ${value.times(100).toNumber()}%. ` +
        'Write the one you mean with its % sign.',
    );
  };
  return shareOf(text, bare, '3% or 0.03');
}

/** A return or a confidence, as a fraction: `97%`, `0.97` or `97`. */
export function parseLargeShare(text: string): number {
  return shareOf(text, (value) => (value.compare(2) > 0 ? value.over(100) : value), '97% or 0.97');
}

/** `from` and `to` belong to the range, and `above` and `under` do not. */
type ShareRange =
  { from: number; to: number } | { from: number; under: number } | { above: number; to: number };

/** Holds a parser of shares to a range, and names the range when it refuses one. */
export function within(parse: (text: string) => number, range: ShareRange) {
  const least = 'from' in range ? range.from : range.above;
  const most = 'to' in range ? range.to : range.under;
  return (text: string): number => {
    const share = parse(text);
    const isEnd = ('from' in range && share === least) || ('to' in range && share === most);
    if (isEnd || (share > least && share < most)) return share;
    const [low, high] = [least, most].map(exactPercent);
    const upTo = 'under' in range ? `under ${high}` : high;
    const bounds = 'above' in range ? `above ${low} and at most ${high}` : `from ${low} to ${upTo}`;
    const given = Number.isFinite(share) ? exactPercent(share) : 'so much';
    throw new InputError(`it must be ${bounds}, not ${given}.`);
  };
}

/** A price or a step, with a decimal point or comma. */
export function parseDecimal(text: string): number {
  const digits = tidy(text);
  if (/^[1-9]\d{0,2},\d{3}$/.test(digits)) {
    const readings = ['', '.'].map((mark) => digits.replace(',', mark));
    throw new InputError(
      `${quote(text)} could mean ${listOf(readings)}. Write it without a comma.`,
    );
  }
  return decimalOf(digits, text, '2.5').toNumber();
}

/** A count: `2000000`, `2e6`, `2M`, `2_000_000` or `2,000,000`. */
export function parseWhole(text: string, least: number, most: number): number {
  const digits = tidy(text);
  if (/^[1-9]\d{0,2}\.\d{3}$/.test(digits)) {
    throw new InputError(`${quote(text)} is unclear. Write a whole number without the point.`);
  }
  const multiplier = MULTIPLIERS[digits.slice(-1)];
  const number = decimalOf(multiplier ? digits.slice(0, -1) : digits, text, grouped(least));
  return wholeWithin(number.times(multiplier ?? 1), text, least, most);
}

/**
 * The number, if its decimals make it look like money: `1.00`, `1,250.50` or `12,5000`. One decimal
 * does not, as programs write 100 as `100.0`. Nor do three, which may be thousands.
 */
function writtenAsMoney(text: string): Rational | undefined {
  const [, whole, fraction] = /^\+?([\d,.' ]*)[.,](\d\d|\d{4,12})$/.exec(tidy(text)) ?? [];
  return fraction ? Rational.parse(`${whole.replace(/\D/g, '')}.${fraction}`) : undefined;
}

/** Money in pence: `100`, `100p` or `£1.00`. */
export function parsePence(text: string, least: number, most: number): number {
  const digits = tidy(text);
  if (digits.startsWith('£')) {
    if (/^£[1-9]\d{0,2}\.\d{3}$/.test(digits)) {
      throw new InputError(`${quote(text)} is unclear. Write pounds with two decimals, or none.`);
    }
    const amount = decimalOf(digits.slice(1), text, '100 or £1.00');
    return wholeWithin(amount.times(100), text, least, most);
  }
  const amount = writtenAsMoney(text);
  if (!amount) return parseWhole(text.replace(/(\d)\s*p\s*$/i, '$1'), least, most);
  const inPounds = `£${amount.toFixed(2)}`;
  throw new InputError(
    amount.isWhole()
      ? `${quote(text)} could be pounds or pence. Write ${inPounds} or ${amount.floor()}p.`
      : `${quote(text)} is not a whole number of pence. For pounds, write ${inPounds}.`,
  );
}

/** Chips, which have no smaller unit. */
export function parseChips(text: string, least: number, most: number): number {
  const amount = writtenAsMoney(text);
  if (!amount) return parseWhole(text, least, most);
  const inPence = `${amount.times(100).round()} if a chip is a penny`;
  throw new InputError(
    amount.isWhole()
      ? `${quote(text)} could be money or chips. Write ${amount.floor()} for chips, or ${inPence}.`
      : `${quote(text)} is not a whole number of chips. Write ${inPence}.`,
  );
}

function wholeWithin(value: Rational, text: string, least: number, most: number): number {
  if (value.compare(most) > 0) {
    throw new InputError(`${quote(text)} is past the limit of ${grouped(most)}.`);
  }
  if (value.isWhole() && value.compare(least) >= 0) return Number(value.floor());
  throw new InputError(`${quote(text)} is not a whole number of ${grouped(least)} or more.`);
}

export const OFF: readonly string[] = ['false', 'no', 'off', '0'];

export function parseSwitch(text: string): boolean {
  if (findName(text, ['true', 'yes', 'on', '1'])) return true;
  if (findName(text, OFF)) return false;
  throw new InputError(`${quote(text)} is neither true nor false.`);
}

/** One of `names`, in any letter case. */
export function parseName<Name extends string>(
  text: string,
  names: readonly Name[],
  what: string,
): Name {
  const name = findName(text, names);
  if (name) return name;
  throw new InputError(
    `${quote(text)} is not a ${what}. ${hintFor(nearestName(text, names), names)}`,
  );
}

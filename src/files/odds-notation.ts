// Prices in every notation, read as decimal odds: what a winning stake of 1 returns, stake included.
import { InputError } from '../core/errors.js';
import { type Figure, tidied } from '../core/figures.js';
import { remembered } from '../core/memo.js';
import { Rational } from '../core/rational.js';
import { fold, quote } from '../core/text.js';
import type { NumberReader } from './numbers.js';
import type { Fields, Rows } from './rows.js';

export const ODDS_FORMATS = ['decimal', 'fractional', 'american'] as const;
export type OddsFormat = (typeof ODDS_FORMATS)[number];

/** Other headers for a column of prices, each of which names its notation. */
export const PRICE_HEADERS: readonly string[] = [
  ...ODDS_FORMATS.flatMap((format) => [`${format}_odds`, `odds_${format}`]),
  ...['odds_to_1', 'odds_to_one', 'odds_for_1', 'odds_for_one', 'us_odds', 'moneyline'],
];

export interface Price extends Figure {
  /** Of a fraction or American odds, whose `decimals` say nothing of how precise they are. */
  written?: {
    text: string;
    /** The least and the most that a price can be, and still be written so. */
    low: number;
    high: number;
  };
}

/** A fraction such as 1/3 stands for the same price as its first six decimals do. */
const DECIMALS = 6;
/** No American odds lie between -100 and +100, both of which are evens. */
const EVENS = 100;

const SAY_WHICH = 'Say what such prices are with --odds-format decimal, fractional or american.';

const NUMBER = String.raw`(?:\d[\d.,' ]*)?\d`;
const RATIO = new RegExp(`^(${NUMBER}) ?([/⁄:-]|-?to-?|-?for-?) ?(?!0\\d)(${NUMBER})$`, 'i');
const MULTIPLIER = new RegExp(`^(?:[x×] ?(${NUMBER})|(${NUMBER}) ?[x×])$`, 'i');
const EVEN_MONEY = /^(?:evens?|evs?|even money)$/i;
const DATE_OR_TIME = /^\d+[-/:]\d+[-/:]\d|^0\d[/:]|[/:]0\d|^\d+-[a-z]{3}$|^[a-z]{3}-\d+$/i;

const NOTATIONS: Readonly<Record<OddsFormat, RegExp>> = {
  decimal:
    /\b(?:dec|decimal|eu|european|multiplier|multiple|x|for (?:1|one)|(?:incl?|including|includes|with) stake)\b|×/,
  fractional:
    /\b(?:frac|fractions?|fractional|uk|to (?:1|one)|(?:excl?|excluding|excludes|without) stake)\b|(?:\b[nx] ?)?[/:] ?1\b/,
  american: /\b(?:american|us|money ?line)\b/,
};

/** In prose, where `UK` or `to 1 May` names no notation. */
const NOT_DECIMAL =
  /\b(?:fractional|american|money ?line|(?:excl\S*|without) (?:the )?stake|to[ -](?:1|one)\b(?![/.-]\d| (?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)))/i;

/** `oddsTo1` and `Odds (to-1)` are both `odds to 1`. */
function wordsOf(header: string): string {
  return header
    .slice(0, 200)
    .normalize('NFKC')
    .replace(/(?<=[a-z])(?=[A-Z\d])|[\s_.-]+/g, ' ')
    .toLowerCase()
    .replace(/\bx(?= ?(?:to |[/:]))/, '');
}

/** Whether a note in a header's brackets names a notation, and says nothing else. */
export function isPriceNote(note: string): boolean {
  const known = [...Object.values(NOTATIONS), /\b(?:odds|format)\b/];
  const rest = known.reduce(
    (left, words) => left.replace(new RegExp(words, 'g'), ''),
    wordsOf(note),
  );
  return /^[\s,;]*$/.test(rest);
}

/** @param label How a workbook's cell shows the number 1, such as `1 to 1` or `+1`. */
function statedFormat(header: string, label: string): OddsFormat | undefined {
  const words = wordsOf(`${header} ${label.replace(/^\+1/, 'american ').replace(/^1[.0]*/, ' ')}`);
  const [format, other] = ODDS_FORMATS.filter((each) => NOTATIONS[each].test(words));
  if (!other) return format;
  throw new InputError(
    `${quote(`${header} ${label}`.trim())} names both ${format} and ${other} odds.`,
  );
}

/** What the rest of a file says of its prices. */
interface Surroundings {
  /** A title or a field that speaks of odds other than decimal. */
  mention?: string;
  /** Whether a price such as `5:2` shows that those with a colon are fractions. */
  hasColonFractions(): boolean | undefined;
}

/** Reads the prices of one column, whose plain numbers must all be in one notation. */
export class PriceReader {
  private firstPlain?: string;
  private firstWithoutStake?: string;
  /** A long log repeats a few hundred prices. */
  private readonly markedOnce = remembered((text: string, format: OddsFormat | '') =>
    this.marked(text, format || undefined),
  );

  /** @param usersFormat Of plain numbers, where neither their header nor their cell names one. */
  constructor(
    private readonly numbers: NumberReader,
    private readonly usersFormat?: OddsFormat,
    private readonly file?: Surroundings,
  ) {}

  /** @param stated The notation that the file itself names. */
  read(text: string, stated?: OddsFormat): Price {
    const format = stated ?? this.usersFormat;
    if (isPlain(text)) return this.plain(text, this.numbers.read(text), format);
    const { price, notation } = this.markedOnce(text, format ?? '');
    if (notation && stated && notation !== stated) {
      throw new InputError(
        `${quote(text)} is in ${notation} odds, but its column is in ${stated}.`,
      );
    }
    if (notation && notation !== 'decimal') this.firstWithoutStake ??= text;
    this.requireOneNotation();
    return price;
  }

  private plain(text: string, figure: Figure, format?: OddsFormat): Price {
    // In any notation, a table may mark a closed hand with 0 or -1.
    if (format === 'decimal' || figure.percent || isClosed(figure)) return figure;
    if (format) this.firstWithoutStake ??= text;
    else this.firstPlain ??= text;
    this.requireOneNotation();
    if (format === 'american') return american(text, figure);
    if (format) return { ...figure, value: Rational.from(figure.value).plus(1).toNumber() };
    if (this.file?.mention === undefined) return figure;
    throw new InputError(
      `the file says ${quote(this.file.mention)}, so ${quote(text)} may not be decimal odds. ${SAY_WHICH}`,
    );
  }

  private marked(text: string, format?: OddsFormat): { price: Price; notation?: OddsFormat } {
    const { numbers } = this;
    const tidy = tidied(text);
    if (EVEN_MONEY.test(tidy))
      return { price: exactly(text, Rational.from(2)), notation: 'fractional' };
    if (DATE_OR_TIME.test(tidy)) {
      throw new InputError(
        `${quote(text)} is not a price. A spreadsheet turns a fraction such as 4/1 into a date or ` +
          'a time, unless its column is formatted as text.',
      );
    }
    const [, before, after] = MULTIPLIER.exec(tidy) ?? [];
    if (before ?? after) return { price: numbers.read(before ?? after), notation: 'decimal' };
    const [, top, word, bottom] = RATIO.exec(tidy) ?? [];
    if (word) {
      const [won, staked] = [top, bottom].map((part) => numbers.read(part).value);
      if (staked === 0) throw new InputError(`${quote(text)} is not a price: it has no stake.`);
      // The studio's screens show the decimal price 4.5 as 1:4.5.
      if (word === ':' && won === 1 && format !== 'fractional' && !this.file?.hasColonFractions()) {
        if (format === 'decimal') return { price: numbers.read(bottom), notation: 'decimal' };
        throw new InputError(
          `${quote(text)} could be a fraction, or the decimal price ${bottom}. ${SAY_WHICH}`,
        );
      }
      const ratio = Rational.from(won).over(staked);
      if (/for/i.test(word)) return { price: exactly(text, ratio), notation: 'decimal' };
      return { price: exactly(text, ratio.plus(1)), notation: 'fractional' };
    }
    const figure = numbers.read(text);
    if (!/^[+-]/.test(tidy) || format === 'decimal' || figure.percent || isClosed(figure)) {
      return { price: this.plain(text, figure, format) };
    }
    if (Math.abs(figure.value) >= EVENS)
      return { price: american(text, figure), notation: 'american' };
    if (format) return { price: this.plain(text, figure, format) };
    throw new InputError(`${quote(text)} may or may not include the stake. ${SAY_WHICH}`);
  }

  /** Beside `5/2`, a plain `4` may be 4/1. Beside `-333`, `3900` may have lost its plus sign. */
  private requireOneNotation(): void {
    if (this.firstPlain === undefined || this.firstWithoutStake === undefined) return;
    throw new InputError(
      `the prices ${quote(this.firstPlain)} and ${quote(this.firstWithoutStake)} are in two notations. ${SAY_WHICH}`,
    );
  }
}

/** Reads the price in one column of each row. Make one for each file and column. */
export function priceColumn<Column extends string>(
  rows: Rows<Column>,
  column: Column,
  numbers: NumberReader,
  usersFormat?: OddsFormat,
): (field: Fields<Column>) => Price {
  // One `--odds-format` serves several files, so `american` is ignored for a file that cannot be so.
  const isDecimal = usersFormat === 'american' && rows.lookAhead([column], isNotAmerican)();
  const reader = new PriceReader(numbers, isDecimal ? undefined : usersFormat, {
    mention: mentionOfNotation(rows),
    hasColonFractions: rows.lookAhead(
      [column],
      (field) => /^(?!1 ?:)[\d.,]+ ?:/.test(field) || undefined,
    ),
  });
  let last: { label: string; stated?: OddsFormat } | undefined;
  const stated = remembered(statedFormat);
  return (field) => {
    const text = field(column);
    const label = field.label(column);
    if (last?.label !== label) last = { label, stated: stated(field.header(column), label) };
    return reader.read(text, last.stated);
  };
}

function mentionOfNotation<Column extends string>(rows: Rows<Column>): string | undefined {
  const { titles = [], headers } = rows.format;
  const place = headers.findIndex((header) =>
    /^(?:odds|price)(?:format|type|notation)$/.test(fold(header)),
  );
  const [first] = place < 0 ? [] : rows.read();
  const field = first?.fields[place] ?? '';
  if (NOTATIONS.fractional.test(wordsOf(field)) || NOTATIONS.american.test(wordsOf(field)))
    return field;
  return titles.find(
    (title) => /\b(?:odds|prices?|pays?)\b/i.test(title) && NOT_DECIMAL.test(title),
  );
}

function isNotAmerican(field: string): boolean | undefined {
  if (/^[+-]\d{3}/.test(field)) return false;
  return /^[1-9]\d?[.,](?:\d\d?|\d{4,})$/.test(field) || undefined;
}

/** Digits, points and commas alone, as nearly every price of a long log is. */
function isPlain(text: string): boolean {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 57 || (code < 48 && code !== 46 && code !== 44)) return false;
  }
  return true;
}

function isClosed({ value }: Figure): boolean {
  return value <= 0 && value > -EVENS;
}

function exactly(text: string, price: Rational): Price {
  const value = price.toNumber();
  const slack = price.times(10 ** DECIMALS).isWhole() ? 0 : 10 ** -DECIMALS;
  return priceBetween(text, value, value - slack, value + slack);
}

/** `+250` wins 250 for a stake of 100, and `-250` wins 100 for a stake of 250. */
function american(text: string, { value, decimals }: Figure): Price {
  if (Math.abs(value) < EVENS) {
    throw new InputError(`${quote(text)} is not in American odds, which start at +100 and -100.`);
  }
  const priceAt = (line: number): number =>
    value > 0 ? (EVENS + line) / EVENS : (line - EVENS) / line;
  // A hair over half of the last digit, so that floating point keeps a tie inside.
  const half = 0.500001 * 10 ** -decimals;
  const exact = value > 0 ? Rational.from(value).over(EVENS) : Rational.from(EVENS).over(-value);
  return priceBetween(text, exact.plus(1).toNumber(), priceAt(value - half), priceAt(value + half));
}

function priceBetween(text: string, value: number, low: number, high: number): Price {
  const decimals = value.toFixed(DECIMALS).replace(/^\d+\.|0+$/g, '').length;
  return { value, decimals, percent: false, written: { text, low, high } };
}

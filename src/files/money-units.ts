// What a sign, a header or a cell's format says about the amounts beside it.
import { InputError } from '../core/errors.js';
import { quote } from '../core/text.js';
import {
  currencyOfSign,
  isCurrencyCode,
  isEverydayWord,
  signsOf,
  withoutLocale,
} from './currency.js';

/** A currency's smallest unit or its whole one, whatever the currency calls them. */
export type MoneyUnit = 'pence' | 'pounds';

export interface Denomination {
  /** The text that says so. */
  source: string;
  code?: string;
  sign?: string;
  /** What the sign stands for in its cell's locale. A code outranks it. */
  local?: string;
  unit?: MoneyUnit;
}

const WORDS: readonly [RegExp, Omit<Denomination, 'source'>][] = [
  [/^(?:p|pence|penn(?:y|ies)|gbx)$/i, { sign: '£', unit: 'pence' }],
  [/^(?:c|ct|¢|cents?|minor)$/i, { unit: 'pence' }],
  [/^(?:pounds?|sterling)$/i, { sign: '£', unit: 'pounds' }],
  [/^euros?$/i, { sign: '€', unit: 'pounds' }],
  [/^dollars?$/i, { sign: '$', unit: 'pounds' }],
  [/^(?:yen|円)$/i, { sign: '¥', unit: 'pounds' }],
  [/^(?:¤|major)$/i, { unit: 'pounds' }],
];
const MULTIPLE = /(?:[([\p{Sc}]|\b[A-Z]{3}) ?(?:[kKmM]|bn|['’x]? ?1?,?000s?)\b|thousand|million/u;

/** Of one word or sign, such as `EUR`, `€` or `cents`. A code leaves the unit open. */
export function denominationOfMark(source: string): Denomination | undefined {
  const known = WORDS.find(([word]) => word.test(source));
  if (known) return { source, ...known[1] };
  if (isCurrencyCode(source.toUpperCase())) return { source, code: source.toUpperCase() };
  return currencyOfSign(source) ? { source, sign: source, unit: 'pounds' } : undefined;
}

/** Of a header or a format, such as `Stake (€)`, `stakeEurCents` or `1.00 kr`. */
export function denominationOfLabel(label: string): Denomination {
  if (MULTIPLE.test(label) && !/^\W*[01]\b/.test(label)) {
    throw new InputError(`${quote(label)} counts money in thousands or more. Give exact amounts.`);
  }
  const { shown, local } = withoutLocale(label);
  const marks = marksIn(shown);
  // In `€ cents` the sign names only the currency.
  const unit = (marks.find((mark) => mark.unit === 'pence') ?? marks.find((mark) => mark.unit))
    ?.unit;
  const named = (key: 'code' | 'sign'): string | undefined =>
    marks.find((mark) => mark[key])?.[key];
  return { source: label, code: named('code'), sign: named('sign'), local, unit };
}

function marksIn(label: string): Denomination[] {
  // `P/L` is not pence, and `Bet` or `Win` is no sign.
  return wordsIn(label.replace(/\b\p{L} ?[/&] ?\p{L}\b/gu, ' '))
    .filter((word) => word.length < 3 || /\p{Sc}/u.test(word) || isWordOrCode(word))
    .flatMap((word) => denominationOfMark(word) ?? []);
}

function wordsIn(label: string): string[] {
  return (
    label.replace(/([a-z])([A-Z][a-zA-Z])/g, '$1 $2').match(/\p{L}{0,3}\p{Sc}|\p{L}+|\d+/gu) ?? []
  );
}

/** Whether a note in a header's brackets names a currency or a unit, and says nothing else. */
export function isMoneyNote(note: string): boolean {
  // A note such as `(000s)` passes here, so that `denominationOfLabel` refuses it with a better
  // message.
  if (MULTIPLE.test(`(${note})`)) return true;
  const words = wordsIn(note).filter((word) => !/^(?:in|units?)$/i.test(word));
  return words.length > 0 && words.length === marksIn(note).length && !/[%/]/.test(note);
}

interface TitleDenomination extends Denomination {
  /** Whether the title gives the unit too. `Currency: GBP` does not: it may head amounts in pence. */
  givesUnit: boolean;
}

const TITLE_MARK = /(?:\bin |currency\W+|\()((?:\p{L}+ ?)?[\p{L}\p{Sc}]+)(?![\d\p{L}])/giu;
const OF_AMOUNTS =
  /(?:\(|^\s*|(?:amounts?|values|figures|money|stakes?|payouts?|all)\b[a-z ]* )in $/i;

/** Such as `All amounts in euro cents`, `Currency: EUR` or `November (€)`. */
export function denominationsOfTitles(titles: readonly string[]): TitleDenomination[] {
  return titles.flatMap((title) =>
    [...title.matchAll(TITLE_MARK)].flatMap(({ 0: whole, 1: words, index }) => {
      // In prose, a code in small letters or a single letter is more likely a word.
      const marks = words
        .split(' ')
        .filter((word) => /\p{Sc}/u.test(word) || (word.length > 2 && isWordOrCode(word)))
        .filter((word) => isCurrencyCode(word) || !isCurrencyCode(word.toUpperCase()));
      const before = title.slice(0, index + whole.length - words.length).slice(-100);
      const own = { source: whole, givesUnit: OF_AMOUNTS.test(before) };
      return marks.length > 0 ? { ...denominationOfLabel(marks.join(' ')), ...own } : [];
    }),
  );
}

function isWordOrCode(word: string): boolean {
  if (WORDS.some(([known]) => known.test(word))) return true;
  return isCurrencyCode(word.toUpperCase()) && !isEverydayWord(word);
}

/** The one currency that all of them name, if any names one. */
export function agreedCurrency(stated: readonly Denomination[]): string | undefined {
  const first = stated.find(({ code }) => code) ?? stated.find(({ sign }) => sign);
  if (!first) return undefined;
  const ofLocale = first.code ? undefined : stated.find(({ local }) => local);
  const currency =
    first.code ?? ofLocale?.local ?? (currencyOfSign(first.sign as string) as string);
  const other = stated.find(
    ({ code, sign }) =>
      (code && code !== currency) ||
      (sign && sign !== ofLocale?.sign && !signsOf(currency).includes(sign)),
  );
  if (!other) return currency;
  throw new InputError(`${quote(first.source)} and ${quote(other.source)} name two currencies.`);
}

/** `Stake (EUR)` is in euros unless the user says cents, whereas `Stake (€)` leaves no choice. */
export function agreedUnit(labels: Denomination[], usersUnit?: MoneyUnit): MoneyUnit | undefined {
  const stated = [...labels, { source: `--money ${usersUnit}`, unit: usersUnit }];
  const [first, ...rest] = stated.filter(({ unit }) => unit);
  const other = rest.find(({ unit }) => unit !== first.unit);
  if (!other) return first?.unit ?? (labels.some(({ code }) => code) ? 'pounds' : undefined);
  throw new InputError(`${quote(first.source)} and ${quote(other.source)} name two units.`);
}

/** Any text in a currency column is a currency of its own, such as `BTC` or `chips`. */
export function ofCurrencyField(source: string): Denomination {
  const { code, sign } = (source && denominationOfMark(source)) || {};
  return { source, sign, code: sign ? undefined : (code ?? source.toUpperCase().slice(0, 20)) };
}

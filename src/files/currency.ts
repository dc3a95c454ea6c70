// Currencies, as `Intl` knows them. One is named by its ISO 4217 code, or by a sign that several share.

import { remembered } from '../core/memo.js';
import { Rational } from '../core/rational.js';
import { printable } from '../core/text.js';
import type { Telltale } from './columns.js';

const CODES: readonly string[] = Intl.supportedValuesOf('currency');
const USUAL_SIGNS: Readonly<Record<string, string>> = { '£': 'GBP', '€': 'EUR', $: 'USD' };

export function isCurrencyCode(text: string): boolean {
  return text.length === 3 && CODES.includes(text);
}

/** GBP is no sign of an overlooked column, since a file that names no currency is read as GBP. */
export const CURRENCIES: Telltale = {
  holds: 'currencies',
  test(field) {
    const code = field.toUpperCase();
    if (code === 'GBP' || code === '£') return undefined;
    return (isCurrencyCode(code) && !isEverydayWord(code)) || /^\p{Sc}$/u.test(code);
  },
};

/** English words that are also currency codes: ALL is the Albanian lek. */
export function isEverydayWord(word: string): boolean {
  return /^(?:all|top|try|cup|pen)$/i.test(word);
}

/** A currency's own sign, and then those that it may share: `CA$` and `$`. */
export const signsOf: (code: string) => string[] = remembered((code: string) => {
  const signIn = (locale: string, currencyDisplay: 'symbol' | 'narrowSymbol'): string =>
    new Intl.NumberFormat(locale, { style: 'currency', currency: code, currencyDisplay })
      .formatToParts(1)
      .find(({ type }) => type === 'currency')?.value ?? code;
  if (!isCurrencyCode(code)) return [code];
  return [signIn('en', 'symbol'), signIn('en-GB', 'symbol'), signIn('en', 'narrowSymbol')];
});

/** The currency that a sign such as `€` or `zł` stands for; the sign itself if several share it. */
export function currencyOfSign(sign: string): string | undefined {
  if (Object.hasOwn(USUAL_SIGNS, sign)) return USUAL_SIGNS[sign];
  const users = CODES.filter((code) => signsOf(code).includes(sign));
  const owner = users.length === 1 ? users[0] : users.find((code) => signsOf(code)[0] === sign);
  return owner ?? (users.length > 0 || /^\p{Sc}$/u.test(sign) ? sign : undefined);
}

/** Of the currencies that share `$`, `kr` or `¥`: the region, and Windows' numbers for its locales. */
const LOCALES: Readonly<Record<string, string>> = {
  USD: 'US 409 540A',
  CAD: 'CA 1009 C0C',
  AUD: 'AU C09',
  NZD: 'NZ 1409',
  SGD: 'SG 4809 1004',
  HKD: 'HK C04 3C09',
  MXN: 'MX 80A',
  SEK: 'SE 41D',
  NOK: 'NO 414 814',
  DKK: 'DK 406',
  ISK: 'IS 40F',
  JPY: 'JP 411',
  CNY: 'CN 804',
};

/** Adds to a label the currency that its sign has in a locale, such as `1009` or `en-CA`. */
export function withLocale(label: string, locale: string): string {
  const key = locale.toUpperCase().replace(/^.*-|^0+/, '');
  const code = Object.keys(LOCALES).find((each) => LOCALES[each].split(' ').includes(key));
  return `${label} <${code ?? `locale ${key}`}>`;
}

/** Undoes `withLocale`. An unknown locale's money is a currency of its own. */
export function withoutLocale(label: string): { shown: string; local?: string } {
  const [, shown = label, local] = /^(.*) <([A-Z]{3}|locale \w+)>$/.exec(label) ?? [];
  return { shown, local };
}

const formatOf = remembered((currency: string) =>
  isCurrencyCode(currency)
    ? new Intl.NumberFormat('en', { style: 'currency', currency })
    : undefined,
);

/** The decimals of an amount: 2 for pounds, and 0 for yen. */
export function decimalsOf(currency = 'GBP'): number {
  return formatOf(currency)?.resolvedOptions().maximumFractionDigits ?? 2;
}

/** An amount in its currency's smallest unit, as people write it: `€1,000.50`. */
export function formatMoney(minor: number | bigint | string, currency = 'GBP'): string {
  const decimals = decimalsOf(currency);
  const exact = new Rational(BigInt(minor), 10n ** BigInt(decimals)).toFixed(decimals);
  const text = exact as Intl.StringNumericLiteral;
  const format = formatOf(currency);
  if (format) return format.format(text).replace('\u00a0', ' ');
  const plain = new Intl.NumberFormat('en', { minimumFractionDigits: decimals });
  return `${plain.format(text)} ${printable(currency)}`;
}

// One number, as people write it: `1,234.5`, `1.234,5`, `12.5%`, `1e3`.
import { InputError } from './errors.js';
import { quote } from './text.js';

export type DecimalMark = 'point' | 'comma';

export interface Figure {
  value: number;
  /** How many decimals the text shows: 3 for both `0.125` and `12.5%`. */
  decimals: number;
  /** Whether it had a % sign. The value is then a fraction already. */
  percent: boolean;
}

/** Digits beyond these are the noise of floating point: 0.1 + 0.2 shows one decimal. */
export const SIGNIFICANT_DIGITS = 15;
const LONGEST_NUMBER = 60;
/** A number such as `1,234` or `1.234`, whose mark may set off either thousands or decimals. */
export const EITHER = /^[1-9]\d{0,2}[.,]\d{3}$/;
/** The digits of a number with their marks, wherever they stand in a text. */
export const MANTISSA: RegExp = /[.,]?\d(?:[\d.,' ]*\d)?/;
const PARTS = /^([+-]?)([\d.,' ]*\d[.,]?)(?:e([+-]?\d{1,3}))? ?(%?)$/i;
const MANTISSAS: Readonly<Record<DecimalMark, RegExp>> = {
  point: /^(\d*|[1-9]\d{0,2}(?:[,' ]\d{3})+)(?:\.(\d*))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,(\d*))?$/,
};

/**
 * A number in any spelling, or undefined if the text is none.
 * @param decimalMark Asked only about a number that reads both ways, such as `1,234`.
 */
export function parseFigure(
  text: string,
  decimalMark: () => DecimalMark | undefined,
): Figure | undefined {
  const [, sign, mantissa = '', exponent, percent] = PARTS.exec(tidied(text)) ?? [];
  const marks = mantissa === '' ? [] : possibleMarks(mantissa);
  if (marks.length === 0) return undefined;
  const mark =
    EITHER.test(mantissa) && !exponent && !percent ? decimalMark() : bestOf(marks, mantissa);
  if (!mark) {
    throw new InputError(
      `${quote(text)} could be ${mantissa.replace(/\D/, '')} or ${mantissa.replace(',', '.')}. ` +
        'Say which with --decimal-mark point or --decimal-mark comma.',
    );
  }
  const [, whole, fraction = ''] = MANTISSAS[mark].exec(mantissa) as string[];
  const shift = Number(exponent ?? 0) - (percent ? 2 : 0);
  const digits = whole.replace(/\D/g, '') + fraction;
  const value = Number(`${sign}${digits}e${shift - fraction.length}`);
  if (exponent || digits.replace(/^0+/, '').length > SIGNIFICANT_DIGITS) {
    return { ...denoisedFigure(value), percent: Boolean(percent) };
  }
  return { value, decimals: fraction.length - shift, percent: Boolean(percent) };
}

/** With plain digits, spaces, minus signs and apostrophes. Empty if too long to be a number. */
export function tidied(text: string): string {
  if (text.length > LONGEST_NUMBER) return '';
  return text
    .normalize('NFKC')
    .replace(/[\u2212\u2013\u2014]/, '-')
    .replaceAll('\u2019', "'")
    .trim();
}

export function possibleMarks(mantissa: string): DecimalMark[] {
  return (['point', 'comma'] as const).filter((mark) => MANTISSAS[mark].test(mantissa));
}

/** Nobody writes thousands in a percentage or before an exponent: `12,345%` has decimals. */
function bestOf(marks: readonly DecimalMark[], mantissa: string): DecimalMark {
  return marks.length > 1 && mantissa.includes(',') ? 'comma' : marks[0];
}

/** Drops the noise of a program that wrote 0.1 + 0.2 as 0.30000000000000004. */
export function withoutNoise(noisy: number): number {
  return Number(noisy.toPrecision(SIGNIFICANT_DIGITS));
}

function denoisedFigure(noisy: number): Omit<Figure, 'percent'> {
  const value = withoutNoise(noisy);
  const [mantissa, exponent] = value.toExponential().split('e');
  return { value, decimals: Math.max(0, (mantissa.split('.')[1]?.length ?? 0) - Number(exponent)) };
}

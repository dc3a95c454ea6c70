import { InputError } from '../core/errors.js';
import {
  type DecimalMark,
  EITHER,
  type Figure,
  MANTISSA,
  parseFigure,
  possibleMarks,
  SIGNIFICANT_DIGITS,
  tidied,
} from '../core/figures.js';
import { quote } from '../core/text.js';
import { digitsValue } from './digits.js';
import type { Rows } from './rows.js';

export type { DecimalMark, Figure };

/** Parsed, since `**` need not give a power exactly. */
const POWERS_OF_TEN = Array.from({ length: SIGNIFICANT_DIGITS }, (_, n) => Number(`1e${n}`));
/** Far past any real figure, and small enough that no sum or product of figures overflows. */
const LARGEST_NUMBER = 1e15;

/** Reads a file's numbers, which share one decimal mark. */
export class NumberReader {
  /** @param decimalMark Asked only about a number that reads both ways, such as `1,234`. */
  constructor(private readonly decimalMark: () => DecimalMark | undefined) {}

  /** A reader that takes its decimal mark from the other numbers in the file. */
  static of<Column extends string>(
    rows: Rows<Column>,
    columns: readonly Column[],
    given?: DecimalMark,
  ): NumberReader {
    const inFile = rows.lookAhead(columns, (field) => {
      const marks = possibleMarks(MANTISSA.exec(tidied(field))?.[0] ?? '');
      return marks.length === 1 ? marks[0] : undefined;
    });
    return new NumberReader(
      () => given ?? inFile() ?? (rows.format.pointByDefault ? 'point' : undefined),
    );
  }

  read(text: string): Figure {
    if (text.length > SIGNIFICANT_DIGITS) return this.readAnyForm(text);
    const point = text.indexOf('.');
    const decimals = point < 0 ? 0 : text.length - point - 1;
    const scale = POWERS_OF_TEN[decimals];
    // One division of exact integers rounds just as parsing the text does.
    const value =
      point < 0
        ? digitsValue(text)
        : (digitsValue(text, 0, point) * scale + digitsValue(text, point + 1)) / scale;
    const sure = decimals !== 3 || !EITHER.test(text) || this.decimalMark() === 'point';
    return sure && value >= 0 ? { value, decimals, percent: false } : this.readAnyForm(text);
  }

  whole(text: string): number {
    const { value, percent } = this.read(text);
    if (Number.isSafeInteger(value) && !percent) return value;
    throw new InputError(`${quote(text)} is not a whole number.`);
  }

  private readAnyForm(text: string): Figure {
    if (text === '') throw new InputError('it is empty, and should be a number.');
    const figure = parseFigure(text, this.decimalMark);
    if (!figure) throw new InputError(`${quote(text)} is not a number.`);
    if (Math.abs(figure.value) <= LARGEST_NUMBER) return figure;
    throw new InputError(`${quote(text)} is too large.`);
  }
}

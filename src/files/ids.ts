import { InputError } from '../core/errors.js';
import { quote } from '../core/text.js';
import { digitsValue } from './digits.js';
import type { LookAhead } from './rows.js';

const SCIENTIFIC = /^\d(?:[.,](\d+)e\+?|e\+)(\d+)$/i;
/** A spreadsheet keeps 15 digits, and shows 12 or more with an exponent. */
const KEPT_DIGITS = 15;
const FIRST_EXPONENT_SHOWN = 11;
const LONG_NUMBER = /^\d{16,}$/;
const ZEROED = /^\d{15}0+$/;

/** Gives a check that refuses an id whose last digits were lost, since others then share it. */
export function idCheck<Column extends string>(
  rows: { lookAhead: LookAhead<Column> },
  column: Column,
): (id: string) => string {
  const anyWhole = rows.lookAhead([column], (id) =>
    LONG_NUMBER.test(id) && !ZEROED.test(id) ? true : undefined,
  );
  return (id) => {
    const cut = lostToExponent(id) || (id.length > KEPT_DIGITS && ZEROED.test(id) && !anyWhole());
    if (!cut) return id;
    throw new InputError(
      `${quote(id)} looks like an id that a spreadsheet cut short, so that others may share it. ` +
        'Export the ids again as text, or do without them with --ignore-column HEADER.',
    );
  };
}

/** `1.2345E+4` has all its digits, and `1e+05` is how R writes a round number. */
function lostToExponent(id: string): boolean {
  const match = !(digitsValue(id, 1, 2) >= 0) && SCIENTIFIC.exec(id);
  if (!match) return false;
  const [decimals, exponent] = [match[1]?.length ?? 0, Number(match[2])];
  if (exponent >= KEPT_DIGITS) return true;
  return decimals < exponent && (decimals > 0 || exponent >= FIRST_EXPONENT_SHOWN);
}

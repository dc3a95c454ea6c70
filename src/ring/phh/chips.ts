import { InputError } from '../../core/errors.js';
import { withoutNoise } from '../../core/figures.js';
import { grouped } from '../../core/format.js';
import { Rational } from '../../core/rational.js';
import { MAX_CHIPS } from '../engine/table.js';

const CENTS = 100;
const FINEST = 10 ** 8;

const decimalOf = (amount: number): Rational => Rational.from(withoutNoise(amount));

/**
 * How many chips make one unit of a record's money: 1 if every amount is whole, else 100, or more
 * if a stake has more decimals. `outcomes` never raise it past 100, since a pot that is split three
 * ways may be written as 33.3333.
 */
export function chipsPerUnit(stakes: readonly number[], outcomes: readonly number[]): number {
  const fractional = (amount: number): boolean => amount % 1 !== 0 && Number.isFinite(amount);
  let scale = outcomes.some(fractional) ? CENTS : 1;
  for (const amount of stakes.filter(fractional)) {
    while (!decimalOf(amount).times(scale).isWhole()) {
      if (scale === FINEST)
        throw new InputError(`${amount} has more than the limit of 8 decimals.`);
      scale = Math.max(CENTS, scale * 10);
    }
  }
  return scale;
}

/** Rounds down, though a record's own stakes are whole at its scale. */
export function toChips(amount: number, scale: number): number {
  if (!Number.isFinite(amount)) return amount;
  return Number.isInteger(amount) ? amount * scale : Number(decimalOf(amount).times(scale).floor());
}

export function checkedChips(amount: number, scale: number): number {
  const chips = toChips(amount, scale);
  if (Math.abs(chips) <= MAX_CHIPS || !Number.isFinite(amount)) return chips;
  throw new InputError(`${amount} is past the limit of ${grouped(MAX_CHIPS / scale)}.`);
}

/** Chips as the record's money: `60`, `0.70`. */
export function formatChips(chips: number, scale: number): string {
  if (!Number.isFinite(chips)) return 'inf';
  const decimals = chips % scale === 0 ? 0 : Math.max(2, String(scale).length - 1);
  return Rational.from(chips).over(scale).toFixed(decimals);
}

// What a bet pays, and what it is expected to return. Every command asks here.

import type { Rational } from '../../core/rational.js';
import type { Limits } from './limits.js';
import { PRICE_UNITS } from './rounding.js';

/** A price, in the forms that let most payouts be found without fractions. */
export interface Quote {
  odds: number;
  /** The price in millionths, or 0 if it is unrounded, and so has no such form. */
  units: number;
  exact(): Rational;
}

/** The price in millionths, or 0 if it has no such form. */
export function unitsOf({ numerator, denominator }: Rational): number {
  const scaled = numerator * BigInt(PRICE_UNITS);
  return scaled % denominator === 0n ? Number(scaled / denominator) : 0;
}

export function quoteOf(odds: Rational): Quote {
  return { odds: odds.toNumber(), units: unitsOf(odds), exact: () => odds };
}

/** Far wider than a double's error, and still met by very few prices. */
const TOO_CLOSE = 1e-12;

/** Whether a double is too near a whole number to be sure of its floor. */
export function nearWhole(value: number, floor: number): boolean {
  return 0.5 - Math.abs(value - floor - 0.5) <= value * TOO_CLOSE;
}

/** What a winning bet pays, stake included: stake × odds, rounded half up to a penny. */
export function payoutOf(stake: number, quote: Quote): number {
  const { odds, units } = quote;
  if (units === 0) {
    const pence = stake * odds + 0.5;
    const floor = Math.floor(pence);
    return nearWhole(pence, floor) ? Number(quote.exact().times(stake).round()) : floor;
  }
  // 25 × 2.3 is 57.5, but in floating point it is a hair less. So keep every product an integer.
  const whole = Math.floor(odds);
  const fraction = units - whole * PRICE_UNITS;
  return stake * whole + Math.floor((stake * fraction + PRICE_UNITS / 2) / PRICE_UNITS);
}

/** What a round pays, when its winning bets come to `payouts` in all. */
export function roundPayout(payouts: number, { maxWin }: Pick<Limits, 'maxWin'>): number {
  return maxWin === null ? payouts : Math.min(payouts, maxWin);
}

/** What a bet pays on average, if it pays `payout` on `count` of `boards` and else nothing. */
export function expectedPayout(count: number, boards: number, payout: number): number {
  return (count * payout) / boards;
}

/** `expectedPayout` as a fraction of the stake. It is one division, so equal fractions compare equal. */
export function expectedReturn(
  count: number,
  boards: number,
  payout: number,
  stake: number,
): number {
  return expectedPayout(count, boards * stake, payout);
}

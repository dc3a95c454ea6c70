// A sampled figure shows its interval, and no more digits than that earns.
import { oneIn } from '../../core/format.js';
import { withInterval } from '../../render/verdicts.js';

/** The decimals at which a figure's error reads as 3 to 29 in the last places: 2 for 0.24, 1 for 0.5. */
export function decimalsEarned(error: number, most: number): number {
  return Math.max(0, Math.min(most, -Math.floor(Math.log10(Math.abs(error) / 3))));
}

/** A sampled share and the half-width of its interval, in points: `91.34% ±0.24`. */
export function sampledPercent(value: number | null, high: number | null, most: number): string {
  return withInterval(value, high, decimalsEarned(100 * ((high ?? 0) - (value ?? 0)), most));
}

/** A sampled frequency, to two digits: `63,000` for 63,457. */
export const roughly = (times: number): number => Number(times.toPrecision(2));

/** Such as `1 in 33`, or `1 in 63,000`. */
export const roughlyOneIn = (times: number): string => oneIn(roughly(times)).replace(/\.0$/, '');

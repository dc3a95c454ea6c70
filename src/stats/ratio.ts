import { zFor } from './distributions.js';

/** Sums over `n` independent pairs (x, y), such as each round's stake and payout. */
export interface PairSums {
  n: number;
  x: number;
  y: number;
  xx: number;
  xy: number;
  yy: number;
}

/** `PairSums` that are added to, a pair at a time. */
export class PairAdder implements PairSums {
  n = 0;
  x = 0;
  y = 0;
  xx = 0;
  xy = 0;
  yy = 0;

  add(x: number, y: number): void {
    this.n++;
    this.x += x;
    this.y += y;
    this.xx += x * x;
    this.xy += x * y;
    this.yy += y * y;
  }
}

export interface Estimate {
  value: number;
  standardError: number;
}

export interface Interval {
  value: number;
  low: number;
  high: number;
}

/** Σy / Σx, with its standard error by the delta method (Cochran, Sampling Techniques, 1977). */
export function estimateRatio({ n, x, y, xx, xy, yy }: PairSums): Estimate {
  const value = y / x;
  // Rounding can leave a true zero just below zero.
  const squares = Math.max(0, yy - 2 * value * xy + value * value * xx);
  return { value, standardError: Math.sqrt((squares * n) / Math.max(1, n - 1)) / x };
}

export function intervalOf({ value, standardError }: Estimate, confidence: number): Interval {
  const halfWidth = zFor(confidence) * standardError;
  return { value, low: value - halfWidth, high: value + halfWidth };
}

/** The standard error of a sum of independent parts. */
export function combinedError(first: number, second: number): number {
  return Math.sqrt(first * first + second * second);
}

import { load } from '../core/package.js';

interface JStat {
  normal: {
    cdf(x: number, mean: number, deviation: number): number;
    inv(p: number, mean: number, deviation: number): number;
  };
  chisquare: { cdf(x: number, degrees: number): number };
}

// It ships no types, and worker threads never need it.
const jstat = (): JStat => load('jstat');

/** The two-sided normal quantile: 1.96 for a confidence of 0.95. */
export function zFor(confidence: number): number {
  return -jstat().normal.inv((1 - confidence) / 2, 0, 1);
}

/** The chance that a standard normal lies further from 0 than `z`. */
export function normalTails(z: number): number {
  return 2 * jstat().normal.cdf(-Math.abs(z), 0, 1);
}

/** The chance that a chi-square variable exceeds `statistic`. */
export function chiSquareTail(statistic: number, degrees: number): number {
  return 1 - jstat().chisquare.cdf(statistic, degrees);
}

/** The chance that a Poisson count is `count` or more, by its relation to the chi-square law. */
export function poissonTail(count: number, mean: number): number {
  // jStat takes a time in proportion to the count, and so far out the chance is under 1e-200.
  if (count > mean + 40 * Math.sqrt(mean) + 400) return 0;
  return count <= 0 ? 1 : jstat().chisquare.cdf(2 * mean, 2 * count);
}

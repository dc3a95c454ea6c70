import { load } from '../core/package.js';

interface JStat {
  normal: {
    cdf(x: number, mean: number, deviation: number): number;
    inv(p: number, mean: number, deviation: number): number;
  };
  chisquare: { cdf(x: number, degrees: number): number };
  gamma: { inv(p: number, shape: number, scale: number): number };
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

/** Past this shape jStat is slow, and Wilson and Hilferty's cube of a normal is as good. */
const NEARLY_NORMAL = 30;

/** Of the gamma law with this mean and variance. */
export function gammaQuantile(chance: number, mean: number, variance: number): number {
  const shape = (mean * mean) / variance;
  if (shape < NEARLY_NORMAL) return jstat().gamma.inv(chance, shape, variance / mean);
  const z = jstat().normal.inv(chance, 0, 1);
  return mean * (1 - 1 / (9 * shape) + z / (3 * Math.sqrt(shape))) ** 3;
}

/** The chance that a Poisson count is `count` or more, by its relation to the chi-square law. */
export function poissonTail(count: number, mean: number): number {
  // jStat takes a time in proportion to the count, and so far out the chance is under 1e-200.
  if (count > mean + 40 * Math.sqrt(mean) + 400) return 0;
  return count <= 0 ? 1 : jstat().chisquare.cdf(2 * mean, 2 * count);
}

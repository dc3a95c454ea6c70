import { Rational } from '../core/rational.js';
import { type Estimate, estimateRatio, type PairSums } from './ratio.js';

/** `PairSums` of whole numbers. */
export type WholePairSums = Record<Exclude<keyof PairSums, 'n'>, bigint> & { n: number };

/** As `estimateRatio`, without rounding noise: a ratio that never varies has an error of 0. */
export function estimateWholeRatio({ n, x, y, xx, xy, yy }: WholePairSums): Estimate {
  // The residuals y − ratio × x sum to 0, and their ratio to x has the same error.
  const residuals = new Rational(yy * x * x - 2n * xy * x * y + xx * y * y, x * x).toNumber();
  const { standardError } = estimateRatio({ n, x: Number(x), y: 0, xx: 0, xy: 0, yy: residuals });
  return { value: new Rational(y, x).toNumber(), standardError };
}

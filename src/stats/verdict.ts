import { MAX_ROUNDS } from '../core/job.js';
import { Rational } from '../core/rational.js';
import type { Verdict } from './checks.js';
import type { Interval } from './ratio.js';

export interface Target {
  targetRtp: number;
  tolerance: number;
}

/** Just the target of a cell. */
export const targetOf = ({ targetRtp, tolerance }: Target): Target => ({ targetRtp, tolerance });

/** With fewer rounds than this, the spread is too poorly known to judge an interval by. */
export const FEWEST_ROUNDS = 30;

/** The edges are worked out exactly, so 97% ± 0.1% holds 97.1%. */
function bandOf({ targetRtp, tolerance }: Target): { low: number; high: number } {
  const target = Rational.from(targetRtp);
  return { low: target.minus(tolerance).toNumber(), high: target.plus(tolerance).toNumber() };
}

/** PASS when the interval lies wholly inside the band, and FAIL when wholly outside. */
export function judgeInterval({ low, high }: Omit<Interval, 'value'>, target: Target): Verdict {
  const band = bandOf(target);
  if (high < band.low || low > band.high) return 'FAIL';
  return low >= band.low && high <= band.high ? 'PASS' : 'INCONCLUSIVE';
}

/**
 * How narrow an interval around `value` must be to clear both edges of the band: half the distance
 * to the nearer, because the next run's estimate will move within its interval.
 */
export function halfWidthToSettle(value: number, target: Target): number {
  const { low, high } = bandOf(target);
  return Math.min(Math.abs(value - low), Math.abs(value - high)) / 2;
}

/** What would settle an inconclusive run. */
export type Advice = { code: 'more-rounds'; rounds: number } | { code: 'too-near-edge' };

export function adviceFor(rounds: number): Advice {
  return rounds <= MAX_ROUNDS ? { code: 'more-rounds', rounds } : { code: 'too-near-edge' };
}

/** The rounds that would shrink an error to `wanted`, with a fifth to spare, to two digits. */
export function roundsToShrink(rounds: number, error: number, wanted: number): number {
  const needed = error === 0 ? 0 : 1.2 * rounds * (error / wanted) ** 2;
  if (!(needed < Number.MAX_SAFE_INTEGER)) return Number.POSITIVE_INFINITY;
  const unit = 10 ** Math.max(0, String(Math.ceil(needed)).length - 2);
  return Math.ceil(needed / unit) * unit;
}

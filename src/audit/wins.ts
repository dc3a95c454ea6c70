// The test of wins, for a log's bets and a pool's deals: whether the hands that were backed won as
// often as their chances say. Every backed hand has the same weight, whatever its stake or price.
import { agreementLimit, detectableShift } from '../stats/agreement.js';
import { zFor } from '../stats/distributions.js';

/**
 * Honest play passes every test in all of its groups with at least this chance, by Bonferroni's
 * bound. Any higher, and a month of 30,000 bets too often gets away with a tenth of its wins.
 */
export const JOINT_CONFIDENCE = 0.995;

/** A pass needs enough bets to show the loss of this share of the wins. */
export const MUST_CATCH = 0.25;

/** The first three nest: the longest shots pay most, and their few wins would hide in a wide band. */
export const CHANCE_BANDS = [
  { name: 'under 2%', from: 0, below: 0.02 },
  { name: 'under 5%', from: 0, below: 0.05 },
  { name: 'under 10%', from: 0, below: 0.1 },
  { name: '10-25%', from: 0.1, below: 0.25 },
  { name: '25-50%', from: 0.25, below: 0.5 },
  { name: '50-75%', from: 0.5, below: 0.75 },
  { name: '75% or more', from: 0.75, below: 1 },
];

/** Sums over the hands that were backed, each with its chance p. */
export interface WinSums {
  observed: number;
  /** Σp. */
  expected: number;
  /** Σp(1 − p). */
  variance: number;
  /** Σ(wins − Σp)², over rounds. */
  residualSquares: number;
  /** How far Σp may be out, when only rounded prices tell the chances. */
  chanceError: number;
  /** The most hands backed in one round. */
  mostHands: number;
}

export function noWins(): WinSums {
  return {
    observed: 0,
    expected: 0,
    variance: 0,
    residualSquares: 0,
    chanceError: 0,
    mostHands: 0,
  };
}

export interface WinsTest {
  observed: number;
  expected: number;
  /** The largest gap between them that chance explains. */
  allowed: number;
  agrees: boolean;
}

/** The z at which so many tests all pass with this confidence. */
export function zForEach(confidence: number, tests: number): number {
  return zFor(tests > 1 ? 1 - (1 - confidence) / tests : confidence);
}

/** The sums of a log that was so many times longer, and otherwise alike. */
export function timesAsMany(wins: WinSums, times: number): WinSums {
  return {
    observed: times * wins.observed,
    expected: times * wins.expected,
    variance: times * wins.variance,
    residualSquares: times * wins.residualSquares,
    chanceError: times * wins.chanceError,
    mostHands: wins.mostHands,
  };
}

/**
 * The test of `agreementLimit`, on numbers of wins in place of pence.
 * @returns Also the share of the wins whose loss it catches 19 times in 20, which may be over 1.
 */
export function winsTest(wins: WinSums, z: number): { test: WinsTest; loss: number } {
  const { observed, expected, variance, chanceError } = wins;
  // `residualSquares` allows for hands that share a board, but is too small when wins are scarce.
  const standardError = Math.sqrt(Math.max(wins.residualSquares, variance));
  const allowed = agreementLimit({ standardError, largestPayout: wins.mostHands }, z) + chanceError;
  // Dropping a win lowers observed − expected by 1 − p, and such a win comes with chance p. So
  // dropping a share f of the wins lowers it by f × Σp(1 − p), which is f × variance.
  const loss = detectableShift(allowed + chanceError, standardError) / variance;
  const agrees = Math.abs(observed - expected) <= allowed;
  return { test: { observed, expected, allowed, agrees }, loss };
}

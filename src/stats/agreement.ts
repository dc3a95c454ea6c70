export const AGREEMENT_Z = 4.5;

/** All in one unit, such as pence. */
export interface Discrepancy {
  /** Σ(W − T): what was paid, less what was expected. */
  difference: number;
  /** The root of Σ(W − T)² over rounds. */
  standardError: number;
  /** The most that any one placed bet could have won. */
  largestPayout: number;
}

/**
 * The largest difference that chance explains. Payouts are skewed, so the normal term alone would
 * fail honest longshot play far too often; the second term is the allowance in Bernstein's bound.
 */
export function agreementLimit(
  { standardError, largestPayout }: Discrepancy,
  z: number = AGREEMENT_Z,
): number {
  return z * standardError + (z * z * largestPayout) / 3;
}

export function agrees(discrepancy: Discrepancy, z: number = AGREEMENT_Z): boolean {
  return Math.abs(discrepancy.difference) <= agreementLimit(discrepancy, z);
}

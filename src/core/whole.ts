/** An exact total in JSON: a number, or its digits as text once it passes 2^53. */
export type Whole = number | string;

export function whole(total: bigint): Whole {
  return Number.isSafeInteger(Number(total)) ? Number(total) : String(total);
}

export function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

// Sums of doubles depend on their order. As fixed-point integers they merge exactly.
const SCALE = 2 ** 40;

export function toFixedPoint(value: number): bigint {
  return BigInt(Math.round(value * SCALE));
}

export function fromFixedPoint(value: bigint): number {
  return Number(value) / SCALE;
}

/** Of a sum of whole numbers, exactly. */
export function wholeOfFixedPoint(value: bigint): bigint {
  return value / BigInt(SCALE);
}

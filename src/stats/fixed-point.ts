// Sums of doubles depend on their order. As fixed-point integers they merge exactly.
const SCALE = 2 ** 40;

export function toFixedPoint(value: number): bigint {
  return BigInt(Math.round(value * SCALE));
}

export function fromFixedPoint(value: bigint): number {
  return Number(value) / SCALE;
}

export function fixedPointOfWhole(value: bigint): bigint {
  return value * BigInt(SCALE);
}

/** Of a sum of whole numbers, exactly. */
export function wholeOfFixedPoint(value: bigint): bigint {
  return value / BigInt(SCALE);
}

/** The sum of `toFixedPoint` of each value, with no BigInt made while doubles hold it exactly. */
export class FixedPointSum {
  private wholes = 0;
  private fractions = 0;
  private carried = 0n;

  add(value: number): void {
    const whole = Math.trunc(value);
    const wholes = this.wholes + whole;
    const fractions = this.fractions + Math.round((value - whole) * SCALE);
    if (Number.isSafeInteger(wholes) && Number.isSafeInteger(fractions)) {
      this.wholes = wholes;
      this.fractions = fractions;
    } else this.carried = this.take() + toFixedPoint(value);
  }

  /** The sum since the last call. */
  take(): bigint {
    const sum = this.carried + toFixedPoint(this.wholes) + BigInt(this.fractions);
    [this.wholes, this.fractions, this.carried] = [0, 0, 0n];
    return sum;
  }
}

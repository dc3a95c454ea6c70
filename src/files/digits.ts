const ZERO = 48;

/**
 * The number that the digits from `start` to `end` make, or NaN if there is any other character.
 * Exact to 15 digits. On a slice of a file it is several times as fast as a pattern and `Number`.
 */
export function digitsValue(text: string, start = 0, end: number = text.length): number {
  if (start >= end || end > text.length) return Number.NaN;
  let value = 0;
  for (let at = start; at < end; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (!(digit >= 0 && digit <= 9)) return Number.NaN;
    value = 10 * value + digit;
  }
  return value;
}

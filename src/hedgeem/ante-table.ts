// Written by scripts/generate-ante-table.js from 300000000 deals for each number of hands.
// Prices and stored results rest on these digits, so they must never change.

export const ANTE_BOARDS = 10000000;

/** By number of hands: a hand wins or ties `count` deals in `ANTE_BOARDS`. */
export const ANTE_TABLE: Readonly<Record<number, { count: number; standardError: number }>> = {
  2: { count: 5203316, standardError: 0.0000058 },
  3: { count: 3515844, standardError: 0.0000051 },
  4: { count: 2665898, standardError: 0.0000045 },
  5: { count: 2154959, standardError: 0.0000041 },
  6: { count: 1814251, standardError: 0.0000037 },
};

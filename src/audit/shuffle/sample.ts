import type { Significance } from '../../stats/significance.js';

/** The positions from `start` up to, but without, `end`. */
export type Positions = readonly [start: number, end: number];

/** What each deal of a sample is: the top `size` cards of its own deck. */
export interface DealShape {
  size: number;
  /** Runs of positions whose cards are not stored in the order dealt, as a sorted flop is not. */
  unordered: readonly Positions[];
  /** Whether the cards are only numbers, of unknown rank and suit. */
  isNumbered?: boolean;
}

/** Deals one after another. Every batch but the first begins with the last deal of the one before. */
export interface Batch {
  cards: Uint8Array;
  /** The offset of the first deal that no earlier batch held. */
  start: number;
  /** From the second deal on, each card's position in the deal before, or `size` if it had none. */
  origins: Uint8Array;
}

export interface ShuffleTest extends Significance {
  /** What was tested, such as `position 3`. Positions count from 1. */
  subject: string;
}

/** Keeps the totals that a family of tests needs, and none of the deals. */
export interface Tester {
  add(batch: Batch): void;
  tests(deals: number): ShuffleTest[];
}

export function forEachPosition(
  size: number,
  test: (position: number) => Significance,
): ShuffleTest[] {
  return Array.from({ length: size }, (_, position) => ({
    subject: `position ${position + 1}`,
    ...test(position),
  }));
}

/** A table of counts, at zero. */
export function countTable(rows: number, columns: number): Uint32Array[] {
  return Array.from({ length: rows }, () => new Uint32Array(columns));
}

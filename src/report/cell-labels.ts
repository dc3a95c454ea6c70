import { counted, exactPercent } from '../core/format.js';
import type { Cell } from '../hedgeem/cell.js';
import { describeRounding } from '../hedgeem/rounding.js';
import { describeStrategy } from '../hedgeem/strategy.js';

/** The first few name a cell that has no others beside it. */
const PHRASES: readonly ((cell: Cell) => string)[] = [
  (cell) => counted(cell.hands, 'hand'),
  (cell) => cell.activeBettingStages.join('+'),
  (cell) => describeRounding(cell.rounding),
  (cell) => describeStrategy(cell.strategy),
  (cell) => `margin ${exactPercent(cell.houseMargin)}`,
  (cell) => (cell.maxOdds === null ? 'no cap' : `cap ${cell.maxOdds}`),
  (cell) => `${cell.stake}p`,
  (cell) => `limit ${cell.maxStakePerHand}p`,
  (cell) => `target ${exactPercent(cell.targetRtp)}`,
];

/** A short name for each cell, made of the settings in which the cells differ. */
export function cellLabels(cells: readonly Cell[]): string[] {
  const varying = PHRASES.filter((phrase) => new Set(cells.map(phrase)).size > 1);
  const phrases = varying.length > 0 ? varying : PHRASES.slice(0, 4);
  return cells.map((cell) => phrases.map((phrase) => phrase(cell)).join(', '));
}

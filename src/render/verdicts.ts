// How verdicts read, for either game.
import { counted, percent, pointsUp } from '../core/format.js';
import { listOf } from '../core/text.js';
import { type Check, type Judged, judgeParts, type Verdict, verdictOf } from '../stats/checks.js';
import {
  type Blocks,
  type Column,
  column,
  group,
  list,
  plainText,
  type Text,
  table,
  verdictBlock,
  verdictWord,
} from './blocks.js';

interface JudgedCell {
  cell: number;
  verdict: Verdict;
  reasons: readonly string[];
}

export const VERDICT_COLUMN: Column<{ verdict: Verdict | null }> = {
  title: 'Verdict',
  value: ({ verdict }) => (verdict ? verdictWord(verdict) : '-'),
};

/** A figure and its interval's half-width, in points: `97.000% ±0.012`. */
export function withInterval(value: number | null, high: number | null, decimals: number): string {
  if (value === null || high === null) return '-';
  return `${percent(value, decimals)} ±${pointsUp(high - value, decimals)}`;
}

/** `Cell 3`, or `Cells 1-4, 7`. */
export function cellList(numbers: readonly number[]): string {
  const starts = numbers.filter((number, index) => numbers[index - 1] !== number - 1);
  const ends = numbers.filter((number, index) => numbers[index + 1] !== number + 1);
  const runs = starts.map((start, index) =>
    start === ends[index] ? start : `${start}-${ends[index]}`,
  );
  return `${numbers.length === 1 ? 'Cell' : 'Cells'} ${runs.join(', ')}`;
}

/** The checks and the verdict of a whole run, from those of its cells. */
export function judgeCells<Name extends string>(
  cells: readonly { cell: number; checks: readonly Check<Name>[] }[],
): Judged<Name> {
  return judgeParts(cells, (indexes) => cellList(indexes.map((index) => cells[index].cell)));
}

/** How every judged view ends: the checks that were skipped, then the verdict and a sentence on it. */
export function verdictBlocks(checks: readonly Check[], ...summary: Text[]): Blocks {
  const skipped = checks
    .filter(({ status }) => status === 'skipped')
    .map(({ name, details }) => [`Skipped ${name}:`, ...details].join(' '));
  return group(list(skipped), verdictBlock(verdictOf(checks), ...summary));
}

export function checksTable(checks: readonly Check[]): Blocks {
  return table<Check>(
    [column('Check', ({ name }) => name), column('Status', ({ status }) => status)],
    checks,
  );
}

/** Why each cell that did not pass did not. */
export function reasonsList(cells: readonly JudgedCell[]): Blocks {
  const unsettled = cells.filter(({ verdict }) => verdict !== 'PASS');
  const noteOf = ({ verdict, reasons }: JudgedCell): Text => [
    verdictWord(verdict),
    `. ${reasons.join(' ')}`,
  ];
  return list(notesOfCells(unsettled, noteOf));
}

/** Cells that have the same warnings share an item. */
export function warningsOfCells(cells: readonly { cell: number; warnings?: string[] }[]): Text[] {
  return notesOfCells(cells, ({ warnings = [] }) => warnings.join(' '));
}

/** Says each distinct note once, after the cells that it is about. */
function notesOfCells<Subject extends { cell: number }>(
  cells: readonly Subject[],
  noteOf: (cell: Subject) => Text,
): Text[] {
  const notes = new Map<string, { note: Text; about: number[] }>();
  for (const cell of cells) {
    const note = noteOf(cell);
    const key = plainText(note);
    if (!notes.has(key)) notes.set(key, { note, about: [] });
    notes.get(key)?.about.push(cell.cell);
  }
  notes.delete('');
  return [...notes.values()].map(({ note, about }) => [`${cellList(about)}: `, note]);
}

/** Such as `10 cells pass and 2 cells fail.` */
export function verdictCounts(cells: readonly { verdict: Verdict }[], noun = 'cell'): string {
  const words: [Verdict, string, string][] = [
    ['PASS', 'passes', 'pass'],
    ['FAIL', 'fails', 'fail'],
    ['INCONCLUSIVE', 'is inconclusive', 'are inconclusive'],
  ];
  const parts = words.flatMap(([kind, one, many]) => {
    const count = cells.filter((cell) => cell.verdict === kind).length;
    return count > 0 ? counted(count, `${noun} ${one}`, `${noun}s ${many}`) : [];
  });
  return `${listOf(parts, 'and')}.`;
}

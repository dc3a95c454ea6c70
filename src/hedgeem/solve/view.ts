import { counted, grouped, percent, percentOrDash } from '../../core/format.js';
import { type Blocks, column, figure, group, list, table } from '../../render/blocks.js';
import {
  CELL_COLUMN,
  cellTable,
  describeCell,
  runHeading,
  sharedSettings,
} from '../../render/cell-table.js';
import {
  cellList,
  reasonsList,
  VERDICT_COLUMN,
  verdictBlocks,
  verdictCounts,
} from '../../render/verdicts.js';
import type { Part } from '../../stats/checks.js';
import { betReturn, favoursPlayer } from '../returns/wording.js';
import { valueAt } from '../rules/by-stage.js';
import type { Cell } from '../rules/cell.js';
import { GAME_LABELS, GATE_LABELS, LABELS } from '../settings/labels.js';
import { rtpColumns } from '../simulate/wording.js';
import type { SolveResult } from './solve.js';
import type { SolvedCell } from './solved-cell.js';

const SETTINGS = [
  ...GAME_LABELS.filter((label) => label !== LABELS.houseMargin),
  LABELS.targetRtp,
  ...GATE_LABELS,
];

function dealsUsed({ cells, rounds }: SolveResult): string {
  const searches = cells.flatMap(
    (cell): { dealsSearched: number }[] => cell.stagesSearched ?? [cell],
  );
  const searched = searches.flatMap(({ dealsSearched }) => dealsSearched || []);
  const range = new Set([Math.min(...searched), Math.max(...searched)].map(grouped));
  const sources = [
    (searched.length === 0 || searched.length < searches.length) && 'the exact tables',
    searched.length > 0 && `${[...range].join(' to ')} deals`,
  ];
  return `Searched ${sources.filter(Boolean).join(' or ')}, and confirmed on ${counted(rounds, 'fresh round')}.`;
}

function safeCells(cells: readonly SolvedCell[]): string {
  const safe = cells.filter((cell) => cell.verdict === 'PASS' && !favoursPlayer(cell.maxBetRtp));
  const which = safe.length > 0 ? cellList(safe.map(({ cell }) => cell)).toLowerCase() : 'none';
  const tip =
    safe.length > 0 ? '' : ' The design command looks for a pay table that meets both conditions.';
  return `Confirmed on target, with no bet above 100%: ${which}.${tip}`;
}

function marginText({
  searchedRtp,
  houseMargin,
}: Pick<SolvedCell, 'searchedRtp' | 'houseMargin'>): string {
  if (searchedRtp === null) return '-';
  return typeof houseMargin === 'number' ? percent(houseMargin) : 'by stage';
}

function stageMargins(cells: readonly SolvedCell[]): Blocks {
  const rows = cells.flatMap(({ cell, houseMargin, stagesSearched = [] }) =>
    stagesSearched.map((found) => ({
      cell,
      ...found,
      houseMargin: valueAt(houseMargin, found.stage) ?? null,
    })),
  );
  return table<(typeof rows)[number]>(
    [
      CELL_COLUMN,
      column('Stage', ({ stage }) => stage),
      figure('Margin', marginText),
      figure('RTP found', (row) => percentOrDash(row.searchedRtp, row.dealsSearched ? 3 : 4)),
    ],
    rows,
  );
}

export function solveView(result: SolveResult): Blocks {
  const { name, seed, cells, checks } = result;
  return [
    runHeading(name, `margins for the target, seed ${seed}`, sharedSettings<Cell>(cells, SETTINGS)),
    cellTable<SolvedCell>(cells, SETTINGS, [
      figure('Margin', marginText),
      ...rtpColumns(cells),
      figure('Best bet', (cell) => betReturn(cell.maxBetRtp, 'over: ')),
      VERDICT_COLUMN,
    ]),
    stageMargins(cells),
    reasonsList(cells),
    group(list([dealsUsed(result), safeCells(cells)]), verdictBlocks(checks, verdictCounts(cells))),
  ];
}

export function solveParts({ cells }: SolveResult): Part[] {
  return cells.map((cell) => ({
    name: `cell ${cell.cell}: ${describeCell<Cell>(cell, SETTINGS)}`,
    checks: cell.checks,
  }));
}

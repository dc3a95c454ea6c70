import { counted, percent } from '../../core/format.js';
import {
  type Blocks,
  type Column,
  column,
  figure,
  note,
  paragraph,
  table,
} from '../../render/blocks.js';
import {
  CELL_COLUMN,
  cellTable,
  describeCell,
  runHeading,
  sharedSettings,
} from '../../render/cell-table.js';
import {
  reasonsList,
  VERDICT_COLUMN,
  verdictBlocks,
  verdictCounts,
  withInterval,
} from '../../render/verdicts.js';
import { labelsOf } from '../../settings/labels.js';
import type { Part } from '../../stats/checks.js';
import type { RingCell } from './cell.js';
import type { BotResult, RingCellResult } from './cell-result.js';
import { judgedCells, type RingResult } from './result.js';
import { RING_SETTINGS } from './settings.js';

const { targetRtp, confidence, ...tableLabels } = labelsOf(RING_SETTINGS);

/** The table and its players, as against how the result is judged. */
const TABLE_LABELS = Object.values(tableLabels);
const RING_LABELS = [...TABLE_LABELS, targetRtp, confidence];

function winRate({ winRate: rate, winRateHigh }: BotResult): string {
  // Rounded up, so that it never reads as narrower than it is.
  const halfWidth = Math.ceil((winRateHigh - rate) * 100) / 100;
  return `${rate > 0 ? '+' : ''}${rate.toFixed(2)} ±${halfWidth.toFixed(2)}`;
}

/** A row for each kind of bot in each cell. The cell's own figures are on its first. */
function playTable(cells: readonly RingCellResult[]): Blocks {
  const rows = cells.flatMap((cell) => cell.winRates.map((bot) => ({ cell, bot })));
  const ofCell: Column<RingCellResult>[] = [
    CELL_COLUMN,
    figure('Flop', (cell) => percent(cell.flopFrequency, 2)),
    figure('Showdown', (cell) => percent(cell.showdownFrequency, 2)),
    figure('Side pot', (cell) => percent(cell.sidePotFrequency, 2)),
  ];
  type Row = (typeof rows)[number];
  return table<Row>(
    [
      ...ofCell.map(({ title, value }) =>
        figure<Row>(title, ({ cell, bot }, at) =>
          bot === cell.winRates[0] ? value(cell, at) : '',
        ),
      ),
      column('Bot', ({ bot }) => bot.bot),
      figure('Seats', ({ bot }) => `${bot.seats}`),
      figure('Win bb/100', ({ bot }) => winRate(bot)),
    ],
    rows,
  );
}

export function ringView(result: RingResult): Blocks {
  const { scenario, cells, verdict } = result;
  const about = `${counted(scenario.rounds, 'hand')}, seed ${scenario.seed}`;
  const judged = judgedCells(cells);
  return [
    runHeading(scenario.name, about, sharedSettings<RingCell>(cells, RING_LABELS)),
    cellTable<RingCellResult>(cells, RING_LABELS, [
      figure('RTP', (cell) => withInterval(cell.observedRtp, cell.observedHigh, 3)),
      figure('Rake bb/100', (cell) => cell.rakePer100Hands.toFixed(2)),
      ...(verdict ? [VERDICT_COLUMN] : []),
    ]),
    playTable(cells),
    note(
      'bb/100 is big blinds per 100 hands: rake for the table, and wins for one seat. ',
      result.note,
    ),
    reasonsList(judged),
    verdict
      ? verdictBlocks(result.checks, verdictCounts(judged))
      : paragraph('There is no target, so no verdict. Set one with --target.'),
  ];
}

/** One for each cell that has a target. */
export function ringParts({ cells }: RingResult): Part[] {
  return judgedCells(cells).map((cell) => ({
    name: `cell ${cell.cell}: ${describeCell<RingCell>(cell, TABLE_LABELS)}`,
    checks: cell.checks,
  }));
}

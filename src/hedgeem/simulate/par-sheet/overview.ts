// The parts of the PAR sheet that cover every cell.
import { grouped, oneIn, percent, pounds, targetBand } from '../../../core/format.js';
import { type Blocks, type Column, chart, figure, note, table } from '../../../render/blocks.js';
import { VERDICT_COLUMN } from '../../../render/verdicts.js';
import { betReturn } from '../../returns/wording.js';
import { type CellResult, type PlayedCell, wasPlayed } from '../cell-result.js';
import { houseEdgeChart, intervalChart } from '../charts/index.js';
import {
  describeLikelyRange,
  EDGE_COLUMNS,
  explainVolatility,
  OBSERVED_COLUMN,
  rtpColumns,
} from '../wording.js';

type Naming = readonly Column<CellResult>[];

/** As many rows as fit on a printed page. */
const ROWS_PER_CHART = 50;

function paged(draw: typeof intervalChart, cells: readonly CellResult[]): Blocks {
  return Array.from({ length: Math.ceil(cells.length / ROWS_PER_CHART) }, (_, page) =>
    chart(draw(cells, cells.slice(page * ROWS_PER_CHART, (page + 1) * ROWS_PER_CHART))),
  );
}

export function verdicts(cells: readonly CellResult[], naming: Naming): Blocks {
  const columns: Column<CellResult>[] = [
    ...naming,
    figure('Target', targetBand),
    ...[...rtpColumns(cells), OBSERVED_COLUMN].map((each) => ({
      ...each,
      title: `${each.title} RTP`,
    })),
    figure('Worst bet', (cell) => betReturn(cell.minBetRtp)),
    figure('Best bet', (cell) => betReturn(cell.maxBetRtp)),
    VERDICT_COLUMN,
  ];
  return [
    paged(intervalChart, cells),
    table(columns, cells),
    note(
      "± is an interval's half-width, in points. The worst and best bets are those of any one open ",
      'bet at any permitted stake: over every deal for up to four hands, and bounds for more.',
    ),
  ];
}

export function houseEdge(cells: readonly CellResult[], naming: Naming): Blocks {
  const played = cells.filter(wasPlayed);
  if (played.length === 0) return false;
  return [
    note(
      '100% less the exact RTP, or else the theoretical, in points. A part below zero favours the player.',
    ),
    paged(houseEdgeChart, cells),
    table([...naming, ...EDGE_COLUMNS], played),
  ];
}

export function volatility(played: readonly PlayedCell[], naming: Naming): Blocks {
  if (played.length === 0) return false;
  const [first] = played;
  const columns: Column<PlayedCell>[] = [
    ...naming,
    figure('Hit frequency', (cell) => percent(cell.hitFrequency, 2)),
    figure(
      'Top award, and rounds to win it',
      ({ topAward, exact }) =>
        `${exact ? '' : 'largest seen: '}${pounds(topAward.payout)}, ${oneIn(topAward.oneInRounds)}`,
    ),
    figure('Std dev', (cell) => cell.stdDev.toFixed(3)),
    figure('Index', (cell) => cell.volatility.index.toFixed(3)),
    ...first.volatility.ranges.map(({ rounds }, at) =>
      figure<PlayedCell>(`${grouped(rounds)} rounds`, (cell) =>
        describeLikelyRange(cell.volatility.ranges[at], 1),
      ),
    ),
  ];
  return [note(explainVolatility(first.volatility)), table(columns, played)];
}

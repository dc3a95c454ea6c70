// The sections of a PAR sheet that has several cells: a row for each, and charts for a few.
import { grouped, percent, points, pounds, targetBand } from '../../../core/format.js';
import {
  type Blocks,
  type Column,
  chart,
  facts,
  figure,
  LINE_BREAK,
  note,
  paragraph,
  section,
  sideBySide,
  type Text,
  table,
} from '../../../render/blocks.js';
import { describeCell } from '../../../render/cell-table.js';
import { reasonsList, VERDICT_COLUMN } from '../../../render/verdicts.js';
import { MAX_ROUND_WIN_LABEL } from '../../largest-round/wording.js';
import { sampledPercent } from '../../returns/sampled-figures.js';
import { betReturn } from '../../returns/wording.js';
import type { Cell } from '../../rules/cell.js';
import { GAME_LABELS } from '../../settings/labels.js';
import { namingColumns } from '../cell-names.js';
import { type CellResult, type PlayedCell, wasPlayed } from '../cell-result.js';
import { cellCharts, DASHED_LINES, houseEdgeChart, intervalChart } from '../charts/index.js';
import { houseNetView } from '../house-net-view.js';
import {
  describeAhead,
  describeHits,
  describeHouseLoses,
  describeRange,
  describeStdDev,
  explainVolatility,
  roundsCovered,
} from '../risk-view.js';
import {
  edgeColumns,
  extremeFacts,
  namedStrategyFact,
  OBSERVED_COLUMN,
  playFact,
  stageTable,
  THEORETICAL_COLUMN,
  topFacts,
} from '../wording.js';
import { type SheetParts, sharedFacts } from './parts.js';
import { payTables } from './pay-tables.js';

type Naming = readonly Column<CellResult>[];

/** As many rows as fit on a printed page. */
const ROWS_PER_CHART = 50;
/** Each cell's own charts add some 30 ms and 20 kB to every run. */
const MOST_DETAILED = 12;

const idOf = ({ cell }: CellResult): string => `cell-${cell}`;

/** In pages of even length, so that none has a single row. */
function paged(draw: typeof intervalChart, cells: readonly CellResult[]): Blocks {
  const pages = Math.ceil(cells.length / ROWS_PER_CHART);
  const start = (page: number): number => Math.round((page * cells.length) / pages);
  return Array.from({ length: pages }, (_, page) =>
    chart(draw(cells, cells.slice(start(page), start(page + 1)))),
  );
}

function rtp(cells: readonly CellResult[], played: readonly PlayedCell[], naming: Naming): Blocks {
  const best = ({ exactRtp, theoreticalRtp, theoreticalHigh }: CellResult): string =>
    exactRtp === null ? sampledPercent(theoreticalRtp, theoreticalHigh, 3) : percent(exactRtp, 4);
  const columns: Column<CellResult>[] = [
    ...naming,
    figure('Target', targetBand),
    figure('RTP', best),
    figure('Worst bet', (cell) => betReturn(cell.minBetRtp)),
    figure('Best bet', (cell) => betReturn(cell.maxBetRtp)),
    VERDICT_COLUMN,
  ];
  return [
    table(columns, cells),
    note(
      'An RTP with no ± is exact. The worst and best bets are those of any one open bet at any ',
      'permitted stake: over every deal for up to four hands, and bounds for more.',
    ),
    paged(intervalChart, cells),
    played.length > 0 &&
      section(
        'Where the rest goes',
        [
          note('100% less the RTP, in points. A part below zero favours the player.'),
          paged(houseEdgeChart, cells),
          table([...naming, ...edgeColumns(played)], played),
        ],
        'house-edge',
      ),
  ];
}

function mostPaid({ maxRoundWin: { ceiling, found } }: PlayedCell): string {
  return `${found < ceiling ? 'at most ' : ''}${pounds(ceiling)}`;
}

function risk(played: readonly PlayedCell[], naming: Naming): Blocks {
  if (played.length === 0) return false;
  const [{ volatility, spreadFromRound, houseNet, rounds }] = played;
  const oneRound: Column<PlayedCell>[] = [
    figure(
      'Top award for one bet',
      ({ topAward, exact }) => `${exact ? '' : 'largest seen: '}${pounds(topAward.payout)}`,
    ),
    figure(MAX_ROUND_WIN_LABEL, mostPaid),
    figure('Rounds that pay', describeHits),
    figure(`Rounds ahead${roundsCovered(houseNet.firstRound, rounds)}`, describeAhead),
    figure('Standard deviation of a round', (cell) => describeStdDev(cell)),
    figure('Index', (cell) => describeStdDev(cell, volatility.z)),
  ];
  const ranges = volatility.ranges.map(({ rounds }, at) =>
    figure<PlayedCell>(`${grouped(rounds)} rounds`, (cell): Text => {
      const range = cell.volatility.ranges[at];
      if (cell.stdDevLow === null) return 'not known';
      return [
        describeRange(range),
        range.low === null ? '' : [LINE_BREAK, describeHouseLoses(range)],
      ];
    }),
  );
  const partial = roundsCovered(spreadFromRound, rounds);
  return [
    table([...naming, ...oneRound], played),
    note(
      'The top award is at the strategy’s stake, and the most that a round pays is at the limit on ',
      'each hand. A round that pays may still lose money; a round ahead pays more than it stakes. ',
      'The standard deviation is in mean stakes.',
      partial && ` Its interval and the ranges rest on part of the run${partial}.`,
    ),
    section(
      'RTP after so many rounds, and the chance that the house is losing',
      [table([...naming, ...ranges], played), note(explainVolatility(volatility))],
      'ranges',
    ),
  ];
}

function evidence(played: readonly PlayedCell[], naming: Naming): Blocks {
  const gap = figure<PlayedCell>('Gap that fails, in points', (cell) =>
    points(cell.agreement.limit, 2),
  );
  return table([...naming, THEORETICAL_COLUMN, OBSERVED_COLUMN, gap], played);
}

/** Every cell that placed a bet or, if they are too many, those that most need a look. */
function cellsToDetail(played: readonly PlayedCell[]): PlayedCell[] {
  const urgency = (cell: PlayedCell): number =>
    cell.agreement.agrees ? ['PASS', 'INCONCLUSIVE', 'FAIL'].indexOf(cell.verdict) : 3;
  const miss = (cell: PlayedCell): number => Math.abs(cell.theoreticalRtp - cell.targetRtp);
  return played
    .toSorted((a, b) => urgency(b) - urgency(a) || miss(b) - miss(a))
    .slice(0, MOST_DETAILED)
    .toSorted((a, b) => a.cell - b.cell);
}

function details(played: readonly PlayedCell[], detailed: readonly PlayedCell[]): Blocks {
  const selection =
    played.length > detailed.length
      ? `Of ${grouped(played.length)} cells, ${detailed.length} have charts and pay tables of their ` +
        'own: failures first, then those furthest from their target. To see another, run it alone ' +
        'with this seed: its figures will be the same. '
      : '';
  const articles = detailed.map((cell) =>
    section(
      `Cell ${cell.cell}: ${describeCell<Cell>(cell, GAME_LABELS)}`,
      [
        sideBySide(cellCharts(cell)),
        facts([namedStrategyFact(cell), playFact(cell), ...topFacts(cell), ...extremeFacts(cell)]),
        cell.stages.length > 1 && stageTable(cell),
        houseNetView(cell),
      ],
      idOf(cell),
    ),
  );
  return detailed.length > 0 && [note(selection, DASHED_LINES), articles];
}

export function sweepParts(cells: readonly CellResult[]): SheetParts {
  const played = cells.filter(wasPlayed);
  const detailed = cellsToDetail(played);
  const linked = new Set<CellResult>(detailed);
  const number = figure<CellResult>('Cell', (cell) => ({
    text: `${cell.cell}`,
    link: linked.has(cell) ? idOf(cell) : undefined,
  }));
  const naming = [number, namingColumns(cells)[1]];
  return {
    game: [
      paragraph(
        `Each of the ${grouped(cells.length)} cells is one set of settings. All share these:`,
      ),
      sharedFacts(cells),
    ],
    rtp: rtp(cells, played, naming),
    payTable: payTables(detailed, true),
    risk: risk(played, naming),
    evidence: [reasonsList(cells), section('What the run showed', evidence(played, naming), 'run')],
    details: details(played, detailed),
  };
}

// The PAR sheet: a game's probability and accounting report, as one HTML page.

import { counted, exactPercent, grouped, percent } from '../../../core/format.js';
import { listOf } from '../../../core/text.js';
import {
  type Blocks,
  facts,
  figure,
  LINE_BREAK,
  list,
  note,
  paragraph,
  section,
  sideBySide,
  strong,
  verdictBlock,
} from '../../../render/blocks.js';
import { describeCell, sharedSettings } from '../../../render/cell-table.js';
import { htmlPage } from '../../../render/html/page.js';
import { reasonsList, verdictCounts, warningsOfCells } from '../../../render/verdicts.js';
import { isCounted } from '../../exact/offer.js';
import { describeTopAward, favoursPlayer } from '../../returns/wording.js';
import type { Cell } from '../../rules/cell.js';
import { GAME_LABELS } from '../../settings/labels.js';
import { namingColumns } from '../cell-names.js';
import { bestKnown, type CellResult, type PlayedCell, wasPlayed } from '../cell-result.js';
import { cellCharts, DASHED_LINES } from '../charts/index.js';
import { houseNetView } from '../house-net-view.js';
import type { Result } from '../result.js';
import { keyFigures, METHOD, RULES, stageTable, tableHashes } from '../wording.js';
import { houseEdge, verdicts, volatility } from './overview.js';
import { payTables } from './pay-tables.js';

/** Each cell's own charts add some 30 ms and 20 kB to every run. */
const MOST_DETAILED = 12;

const idOf = ({ cell }: CellResult): string => `cell-${cell}`;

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
      ? `Of ${grouped(played.length)} cells, ${detailed.length} have charts of their own: failures ` +
        'first, then those furthest from their target. To see another, run it alone with this ' +
        'seed: its figures will be the same. '
      : '';
  const articles = detailed.map((cell) =>
    section(
      `Cell ${cell.cell}: ${describeCell<Cell>(cell, GAME_LABELS)}`,
      [
        sideBySide(cellCharts(cell)),
        facts(keyFigures(cell)),
        cell.stages.length > 1 && stageTable(cell),
        houseNetView(cell),
      ],
      idOf(cell),
    ),
  );
  return detailed.length > 0 && [note(selection, DASHED_LINES), articles];
}

/** With no table, a bound over 100% is only a possibility until cards that give it are dealt. */
function playerAdvantage(cells: readonly CellResult[]): string {
  const over = cells.filter((cell) => favoursPlayer(cell.maxBetRtp));
  const dealt = over.filter(
    (cell) => isCounted(cell) || favoursPlayer(cell.bestBetDealt?.rtp),
  ).length;
  const bounded = over.length - dealt;
  const sentence = (count: number, verb: string): string =>
    count > 0 ? ` In ${counted(count, 'cell')} a bet ${verb} return over 100%.` : '';
  return sentence(dealt, 'can') + sentence(bounded, 'that was not dealt may');
}

/** A sweep has no one figure, and leads with its table of verdicts. */
function leadingFigures([cell, another]: readonly CellResult[]): Blocks {
  if (another || !wasPlayed(cell)) return false;
  const isExact = cell.exact !== null;
  const rtp = percent(bestKnown(cell).rtp, isExact ? 4 : 3);
  return facts([
    isExact ? ['Exact RTP', strong(rtp)] : ['Theoretical RTP', [strong(rtp), ', sampled']],
    ['Top award', describeTopAward(cell.topAward, isExact)],
  ]);
}

export function htmlReport({ scenario, cells, verdict, version }: Result): string {
  const played = cells.filter(wasPlayed);
  const detailed = cellsToDetail(played);
  const linked = new Set<CellResult>(detailed);
  const number = figure<CellResult>('Cell', (cell) => ({
    text: `${cell.cell}`,
    link: linked.has(cell) ? idOf(cell) : undefined,
  }));
  const [, name] = namingColumns(cells);
  const naming = [number, name];
  const confidences = [...new Set(cells.map((cell) => exactPercent(cell.confidence)))];
  const shared = sharedSettings<Cell>(cells, GAME_LABELS);
  const warnings = warningsOfCells(cells).map((warning) => ['Warning. ', warning]);
  const found = section('Findings', [reasonsList(cells), list(warnings)], 'findings');
  // The findings of a large run fill pages, and would bury the charts.
  const few = cells.length <= MOST_DETAILED;
  return htmlPage({
    title: `PAR sheet: ${scenario.name}`,
    header: [
      paragraph(
        `Texas HedgeEm${shared && `: ${shared}`}.`,
        LINE_BREAK,
        `${counted(scenario.rounds, 'round')}, seed ${scenario.seed}, ${listOf(confidences, 'and')} intervals.`,
      ),
      verdictBlock(verdict, verdictCounts(cells), playerAdvantage(cells)),
      leadingFigures(cells),
    ],
    body: [
      section('Verdicts', verdicts(cells, naming), 'verdicts'),
      few && found,
      section('Where the RTP goes', houseEdge(cells, naming), 'house-edge'),
      section('Cells in detail', details(played, detailed), 'cells'),
      section('Volatility', volatility(played, naming), 'volatility'),
      !few && found,
      section('Pay table', payTables(detailed, cells.length > 1), 'pay-table'),
      section('Rules', list(RULES), 'rules'),
      section('Method', [list(METHOD), tableHashes(cells)], 'method'),
    ],
    footer: `Written by hedgeem-rtp ${version}. Every figure is also in result.json.`,
  });
}

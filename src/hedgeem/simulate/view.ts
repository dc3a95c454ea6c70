import { counted, points } from '../../core/format.js';
import { type Blocks, facts, group, paragraph } from '../../render/blocks.js';
import { cellTable, runHeading, sharedSettings } from '../../render/cell-table.js';
import {
  reasonsList,
  VERDICT_COLUMN,
  verdictBlocks,
  verdictCounts,
} from '../../render/verdicts.js';
import { describeWhySampled } from '../exact/theory.js';
import { judgedLabels, LABELS } from '../settings/labels.js';
import { type CellResult, type PlayedCell, wasPlayed } from './cell-result.js';
import type { Result } from './result.js';
import { firstRangeFact, roundFacts } from './risk-view.js';
import {
  describeHouseEdge,
  extremeFacts,
  OBSERVED_COLUMN,
  playFact,
  rtpColumns,
  stageTable,
  topFacts,
} from './wording.js';

function details(cell: PlayedCell): Blocks {
  return [
    cell.stages.length > 1 && stageTable(cell),
    facts([
      cell.whySampled && ['Sampled', `as ${describeWhySampled(cell.whySampled)}`],
      ['House keeps', describeHouseEdge(cell)],
      playFact(cell),
      ...roundFacts(cell),
      firstRangeFact(cell),
      ...topFacts(cell),
      ...extremeFacts(cell),
    ]),
  ];
}

/** What the run could have noticed, which a PASS alone does not say. */
function sensitivity(cells: readonly PlayedCell[]): Blocks {
  const limits = cells.map((cell) => cell.agreement.limit);
  const range = new Set(
    [Math.min(...limits), Math.max(...limits)].map((limit) => points(limit, 2)),
  );
  const depending = range.size > 1 ? ', depending on the cell,' : '';
  return paragraph(
    `A gap of over ${[...range].join(' to ')} points${depending} between observed and theoretical RTP would have failed.`,
  );
}

export function simulationView({ scenario, cells, checks }: Result): Blocks {
  const { name, rounds, seed } = scenario;
  const settings = [...judgedLabels(cells), LABELS.confidence];
  const played = cells.filter(wasPlayed);
  return [
    runHeading(name, `${counted(rounds, 'round')}, seed ${seed}`, sharedSettings(cells, settings)),
    cellTable<CellResult>(cells, settings, [...rtpColumns(cells), OBSERVED_COLUMN, VERDICT_COLUMN]),
    cells.length === 1 && played.map(details),
    reasonsList(cells),
    group(played.length > 0 && sensitivity(played), verdictBlocks(checks, verdictCounts(cells))),
  ];
}

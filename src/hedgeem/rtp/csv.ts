// The columns of these files are a promise: add new ones at the end, and never rename one.
import { type Columns, csvByCell, csvRows, fixed, fraction, runColumns } from '../../render/csv.js';
import { exactTable, type TableName } from '../exact/tables.js';
import { LEADING_COLUMNS, lastColumns, SETTING_COLUMNS } from '../settings/labels.js';
import type { RtpCell, RtpResult } from './result.js';

const STAGE_COLUMNS: Columns<RtpCell['stages'][number]> = {
  stage: (stage) => stage.stage,
  exact: (stage) => String(stage.exact),
  rtp: (stage) => fraction(stage.rtp),
  fraction: (stage) => stage.fraction,
};

const CELL_COLUMNS: Columns<RtpCell> = {
  cell_exact: (cell) => String(cell.exact),
  cell_rtp: (cell) => fraction(cell.rtp),
  cell_fraction: (cell) => cell.fraction,
  cell_low: (cell) => fraction(cell.low),
  cell_high: (cell) => fraction(cell.high),
  min_bet_rtp: (cell) => fraction(cell.minBetRtp),
  max_bet_rtp: (cell) => fraction(cell.maxBetRtp),
  top_odds: (cell) => fixed(cell.topOdds, 6),
  target_rtp: SETTING_COLUMNS.target_rtp,
  tolerance: SETTING_COLUMNS.tolerance,
  verdict: (cell) => cell.verdict,
};

/** A row for each cell and stage. */
export function rtpCsv({ name, seed, cells }: RtpResult): string {
  const before: Columns<RtpCell> = {
    ...runColumns({ name, seed: seed ?? '' }),
    ...LEADING_COLUMNS,
  };
  const after = { ...CELL_COLUMNS, ...lastColumns() };
  return csvByCell(cells, { before, after }, STAGE_COLUMNS, (cell) => cell.stages);
}

const ROWS_AT_ONCE = 20_000;

/** The tables themselves, a few rows at a time, since one has nearly a million. */
export function* chancesCsv(tables: readonly TableName[]): Generator<string> {
  yield csvRows([['hands', 'stage', 'boards', 'count', 'occurrences']]);
  for (const { hands, stage, boards, counts, occurrences } of tables.map(exactTable)) {
    for (let first = 0; first < counts.length; first += ROWS_AT_ONCE) {
      const some = counts.slice(first, first + ROWS_AT_ONCE);
      yield csvRows(
        some.map((count, at) => [hands, stage, boards, count, occurrences[first + at]]),
      );
    }
  }
}

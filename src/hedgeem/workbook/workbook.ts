// The PAR workbook: a sheet that compares the cells, one that lists their stages, and then a sheet of
// prices for each exact stage.

import { counted, exactPercent } from '../../core/format.js';
import { sharedSettings, varying } from '../../render/cell-table.js';
import {
  formula,
  number,
  type SheetCell,
  text,
  type Worksheet,
  workbookBytes,
} from '../../render/xlsx.js';
import { describeWhySampled } from '../exact/theory.js';
import type { RtpCell, RtpResult } from '../rtp/result.js';
import { judgedLabels } from '../settings/labels.js';
import type { BandedStage } from './bands.js';
import {
  AS_RETURN,
  AS_RTP,
  AS_STAKES,
  AS_WORDS,
  headingRow,
  proseRow,
  type SheetColumn,
  titleRow,
  wrapped,
} from './layout.js';
import { AT, sheetName, stageSheet } from './stage-sheet.js';

const WIDEST_SETTING = 40;

const inPounds = (pence?: number): SheetCell =>
  number(pence === undefined ? null : pence / 100, { format: '"£"#,##0.00' });

const figure = <Row>(
  title: string,
  width: number,
  cell: (row: Row) => SheetCell,
): SheetColumn<Row> => ({ title, width, cell });

function words<Row>(title: string, width: number, of: (row: Row) => string): SheetColumn<Row> {
  return {
    title,
    width,
    isText: true,
    cell: (row) => text(of(row), { ...wrapped(of(row), width - 3), ...AS_WORDS }),
  };
}

function tableSheet<Row>(
  sheet: string,
  [title, ...about]: string[],
  columns: SheetColumn<Row>[],
  rows: readonly Row[],
  notes: string[],
): Worksheet {
  const prose = (lines: string[]): SheetCell[][] =>
    lines.filter(Boolean).map((line) => proseRow(line, columns));
  return {
    sheet,
    columns: columns.map(({ width }) => ({ width })),
    data: [
      titleRow(title),
      ...prose(about),
      [],
      headingRow(columns),
      ...rows.map((row, at) => columns.map((column) => column.cell(row, at))),
      [],
      ...prose(notes),
    ],
  };
}

/** The stages' live RTPs, each weighted by what a round stakes at it. */
function liveRtp(sheets: readonly BandedStage[]): SheetCell {
  const at = (sheet: BandedStage, place: string): string => `'${sheetName(sheet)}'!${place}`;
  const paid = sheets.map((sheet) => `${at(sheet, AT.rtp)}*${at(sheet, AT.staked)}`);
  const staked = sheets.map((sheet) => at(sheet, AT.staked));
  return sheets.length > 0 ? formula(`(${paid.join('+')})/(${staked.join('+')})`, AS_RTP) : null;
}

function remarksOn({
  whySampled,
  confidence,
  tables,
  reasons,
  warnings,
  checks,
}: RtpCell): string[] {
  const sampled =
    whySampled &&
    `Sampled, with a ${exactPercent(confidence)} interval, as ${describeWhySampled(whySampled)}. ` +
      'The top award is the largest seen.';
  const bounded =
    tables.length === 0 &&
    'The worst and best bets are bounds, and the top price is the largest seen.';
  const skipped = checks.flatMap(({ status, details }) => (status === 'skipped' ? details : []));
  return [...reasons, ...warnings, ...skipped, sampled || '', bounded || ''].filter(Boolean);
}

function cellsSheet(result: RtpResult, sheets: readonly BandedStage[]): Worksheet {
  const { name, version, seed, rounds, cells, verdict } = result;
  const settings = judgedLabels(cells);
  const sample =
    rounds === null ? '' : ` Sampled figures are from ${counted(rounds, 'deal')}, seed ${seed}.`;
  const interval = [
    figure<RtpCell>('Interval from', 14, ({ exact, low }) => number(exact ? null : low, AS_RETURN)),
    figure<RtpCell>('Interval to', 12, ({ exact, high }) => number(exact ? null : high, AS_RETURN)),
  ];
  const columns: SheetColumn<RtpCell>[] = [
    figure('Cell', 5, ({ cell }) => number(cell)),
    ...varying(cells, settings).map(({ title, value }) => {
      const longest = cells.reduce(
        (most, cell) => Math.max(most, value(cell).length),
        title.length,
      );
      return words(title, Math.min(longest + 5, WIDEST_SETTING), value);
    }),
    figure('RTP', 11, ({ rtp, exact }) => number(rtp, exact ? AS_RTP : AS_RETURN)),
    ...(rounds === null ? [] : interval),
    figure('Live RTP', 11, ({ cell, exact }) =>
      exact ? liveRtp(sheets.filter(({ index }) => index === cell - 1)) : null,
    ),
    words('Verdict', 17, ({ verdict }) => verdict),
    figure('Worst bet', 11, ({ minBetRtp }) => number(minBetRtp, AS_RETURN)),
    figure('Best bet', 10, ({ maxBetRtp }) => number(maxBetRtp, AS_RETURN)),
    figure('Top price', 10, ({ topOdds }) => number(topOdds, { format: '#,##0.00' })),
    figure('Top award of one bet', 13, ({ topAward }) => inPounds(topAward?.payout)),
    figure('Most a round pays: ceiling', 17, ({ maxRoundWin }) => inPounds(maxRoundWin.ceiling)),
    figure('Most a round pays: found', 15, ({ maxRoundWin }) => inPounds(maxRoundWin.found)),
    words('Its cards', 37, ({ maxRoundWin: { found, hands, board } }) =>
      found > 0 ? `${hands.join(' ')} on ${board}` : '',
    ),
  ];
  return tableSheet(
    'Cells',
    [
      `${name}: ${verdict}`,
      sharedSettings(cells, settings),
      `Written by hedgeem-rtp ${version}.${sample}`,
    ],
    columns,
    cells,
    [
      'Live RTP follows the prices on each stage’s own sheet. The other figures and the verdicts are ' +
        'as written. The top award is at the strategy’s stake, and the most that a round pays is at ' +
        'the limit on each hand.',
      cells.some(({ maxWin }) => maxWin !== null)
        ? 'Live RTP ignores the cap on a round’s win, so it stands only where the strategy’s bets, at the prices as written, cannot reach it.'
        : '',
      ...cells.flatMap((cell) => {
        const remarks = remarksOn(cell);
        return remarks.length > 0 ? `Cell ${cell.cell}: ${remarks.join(' ')}` : [];
      }),
    ],
  );
}

function stagesSheet({ cells }: RtpResult, sheets: readonly BandedStage[]): Worksheet {
  const rows = cells.flatMap(({ cell, stages }) => stages.map((stage) => ({ cell, ...stage })));
  type Row = (typeof rows)[number];
  const sheetOf = ({ cell, stage, rtp }: Row): string => {
    const own = sheets.find((sheet) => sheet.index === cell - 1 && sheet.stage === stage);
    return own
      ? sheetName(own)
      : `none: ${rtp === null ? 'no bet is placed' : 'its RTP is sampled'}`;
  };
  return tableSheet<Row>(
    'Stages',
    ['Each stage, as written'],
    [
      figure('Cell', 5, ({ cell }) => number(cell)),
      words('Stage', 14, ({ stage }) => stage),
      figure('RTP', 12, ({ rtp, exact }) =>
        number(rtp, exact ? AS_RTP : { format: '"about "0.0%' }),
      ),
      figure('One bet: hit frequency', 14, ({ singleBet }) =>
        number(singleBet?.hitFrequency, AS_RTP),
      ),
      figure('One bet: standard deviation', 18, ({ singleBet }) =>
        number(singleBet?.stdDev, AS_STAKES),
      ),
      words('Sheet of prices', 28, sheetOf),
    ],
    rows,
    [
      'RTP is of the strategy’s bets. The figures of one bet are exact, over all the open hands that ' +
        'deals give, and its standard deviation is in stakes. All are before any cap on a round’s win.',
    ],
  );
}

/** @param sheets From `stagesToSheet`, for the same cells. */
export function parWorkbook(result: RtpResult, sheets: readonly BandedStage[]): Promise<Buffer> {
  return workbookBytes([
    cellsSheet(result, sheets),
    stagesSheet(result, sheets),
    ...sheets.map((sheet) => stageSheet(result.cells[sheet.index], sheet)),
  ]);
}

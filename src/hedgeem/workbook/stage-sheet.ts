// One exact stage as a sheet whose formulas work its figures out from its prices and counts.

import { pounds } from '../../core/format.js';
import { describeCell } from '../../render/cell-table.js';
import {
  formula,
  heading,
  number,
  type SheetCell,
  text,
  type Worksheet,
} from '../../render/xlsx.js';
import type { RtpCell } from '../rtp/result.js';
import { ruleOf } from '../rules/cell.js';
import { boardsAt } from '../rules/stages.js';
import { GAME_LABELS } from '../settings/labels.js';
import type { Band, BandedStage } from './bands.js';
import {
  AS_RETURN,
  AS_RTP,
  AS_STAKES,
  AS_WHOLE,
  headingRow,
  proseRow,
  type SheetColumn,
  titleRow,
} from './layout.js';

/** Where `figureRows` puts each figure. */
export const AT = {
  rtp: '$C$5',
  stake: '$C$9',
  boards: '$C$10',
  allHands: '$C$11',
  bets: '$C$12',
  staked: '$C$13',
};

const TO_CHANGE = { backgroundColor: '#FFF6CC' };
/** Counts run to over twenty digits, of which a spreadsheet keeps fifteen. */
const AS_COUNT = { format: '[<10000000]#,##0;0.000000E+00' };
const AS_SHARE = { format: '0.000000%' };

/** These stand in columns A to K. */
const BAND_COLUMNS: SheetColumn<Band>[] = [
  { title: 'From count', width: 14, cell: (band) => number(band.fromCount, AS_WHOLE) },
  { title: 'To count', width: 14, cell: (band) => number(band.toCount, AS_WHOLE) },
  { title: 'Price', width: 15, cell: (band) => number(band.odds, TO_CHANGE) },
  { title: 'Backed if open', width: 16, cell: (band) => number(Number(band.isBacked), TO_CHANGE) },
  { title: 'Hands dealt', width: 15, cell: (band) => number(band.dealt, AS_COUNT) },
  { title: 'Sum of their counts', width: 15, cell: (band) => number(band.won, AS_COUNT) },
  {
    title: 'A win pays (pence)',
    width: 13,
    // 25 × 2.3 is 57.5, but in floating point it is a hair less. The inner ROUND mends that.
    cell: (_, n) => formula(`IF(N(C${n})>1,ROUND(ROUND(${AT.stake}*C${n},6),0),0)`, AS_WHOLE),
  },
  { title: 'Bets', width: 15, cell: (_, n) => formula(`IF(G${n}>0,D${n}*E${n},0)`, AS_COUNT) },
  {
    title: 'Share of bets that win here',
    width: 16,
    cell: (_, n) => formula(`H${n}/E${n}*F${n}/${AT.boards}/${AT.bets}`, AS_SHARE),
  },
  {
    title: 'Share of RTP',
    width: 13,
    cell: (_, n) => formula(`I${n}*G${n}/${AT.stake}`, AS_SHARE),
  },
  {
    title: 'Return at top count',
    width: 11,
    cell: (band, n) => {
      // A band of one count has its exact chance in its sums, even at ANTE-BET.
      const count = band.fromCount === band.toCount ? `F${n}/E${n}` : `B${n}`;
      return formula(`${count}/${AT.boards}*G${n}/${AT.stake}`, AS_RETURN);
    },
  },
];

export const sheetName = ({ index, stage }: BandedStage): string => `Cell ${index + 1} ${stage}`;

function notesOn(cell: RtpCell, { stage, isUnrounded }: BandedStage): string[] {
  const { minOdds, maxOdds, minValue } = ruleOf(cell, stage);
  return [
    'Change a yellow cell, and the live figures follow. A price includes the stake, and one of 1 or ' +
      'less closes its band. A count is the boards on which a hand wins or ties.',
    isUnrounded &&
      'These prices are unrounded, so each band holds the counts that pay the same pence at this ' +
        'stake, and its price is that payout over the stake. For another stake, write the workbook again.',
    (minOdds ?? maxOdds ?? minValue) !== undefined &&
      'The strategy passes over the bands marked 0, and the figures are of its bets alone. Those ' +
        'marks do not follow a change of price or stake: set them yourself.',
    cell.maxWin !== null &&
      `Every figure here is before the cap of ${pounds(cell.maxWin)} on a round’s win.`,
    stage === 'ANTE-BET' &&
      'Before the deal all hands have one chance. Its count is rounded, and the sum beside it is exact.',
  ].filter((words) => words !== false);
}

function figureRows(cell: RtpCell, banded: BandedStage, first: number): SheetCell[][] {
  const { stage, bands, allHands, isUnrounded } = banded;
  const { stake, pick } = ruleOf(cell, stage);
  const { rtp, singleBet } = cell.stages[cell.activeBettingStages.indexOf(stage)];
  const ofBets = bands.every(({ isBacked }) => isBacked) ? singleBet : null;
  const all = (column: string): string => `${column}${first}:${column}${first + bands.length - 1}`;
  const row = (label: string, ...cells: SheetCell[]): SheetCell[] => [text(label), null, ...cells];
  const live = (label: string, sum: string, written?: number | null, style = AS_RTP) =>
    row(label, formula(sum, { ...style, fontWeight: 'bold' }), number(written, style));
  const variance = `SUMPRODUCT(${all('J')},${all('G')})/${AT.stake}-${AT.rtp}^2`;
  const handsBacked = pick === 'all-hands' ? cell.hands : 1;
  return [
    [heading('Of one bet', { align: 'left' }), heading(''), heading('Live'), heading('As written')],
    live('RTP', `SUM(${all('J')})`, rtp),
    live('Hit frequency', `SUM(${all('I')})`, ofBets?.hitFrequency),
    live('Standard deviation, in stakes', `SQRT(${variance})`, ofBets?.stdDev, AS_STAKES),
    [],
    row('Stake (pence)', number(stake, isUnrounded ? AS_WHOLE : { ...AS_WHOLE, ...TO_CHANGE })),
    row('Boards', number(boardsAt(stage, cell.hands), AS_WHOLE)),
    row('Hands, over every deal', number(allHands, AS_COUNT)),
    row('Bets, over every deal', formula(`SUM(${all('H')})`, AS_COUNT)),
    row(
      'Staked in a round (pence)',
      formula(`${handsBacked}*${AT.stake}*${AT.bets}/${AT.allHands}`, { format: '#,##0.0000' }),
    ),
  ];
}

/** The title, the settings and a gap; then `figureRows` and a gap. */
const ROWS_BEFORE_NOTES = 14;

export function stageSheet(cell: RtpCell, banded: BandedStage): Worksheet {
  const notes = notesOn(cell, banded).map((words) => proseRow(words, BAND_COLUMNS));
  const first = ROWS_BEFORE_NOTES + notes.length + 3;
  const last = BAND_COLUMNS.length;
  return {
    sheet: sheetName(banded),
    columns: BAND_COLUMNS.map(({ width }) => ({ width })),
    data: [
      titleRow(`Cell ${cell.cell}, ${banded.stage}`),
      proseRow(describeCell(cell, GAME_LABELS), BAND_COLUMNS),
      [],
      ...figureRows(cell, banded, first),
      [],
      ...notes,
      [],
      headingRow(BAND_COLUMNS),
      ...banded.bands.map((band, at) =>
        BAND_COLUMNS.map((column) => column.cell(band, first + at)),
      ),
    ],
    conditionalFormatting: [
      {
        cellRange: {
          from: { row: first, column: last },
          to: { row: first + banded.bands.length - 1, column: last },
        },
        // Exactly 100% may come out a hair over in floating point.
        condition: { operator: '>', value: 1 + 1e-12 },
        style: { backgroundColor: '#F8CBCB' },
      },
    ],
  };
}

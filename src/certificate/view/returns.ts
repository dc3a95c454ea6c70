// The sections on what the game returns.

import { percent, percentOrDash } from '../../core/format.js';
import { isCounted } from '../../hedgeem/exact/offer.js';
import { betReturn } from '../../hedgeem/returns/wording.js';
import { BETTING_STAGES } from '../../hedgeem/rules/stages.js';
import { LABELS } from '../../hedgeem/settings/labels.js';
import type { CellResult, StageResult } from '../../hedgeem/simulate/cell-result.js';
import { rtpColumns } from '../../hedgeem/simulate/wording.js';
import { type Blocks, column, figure, list, paragraph, prose, table } from '../../render/blocks.js';
import { warningsOfCells } from '../../render/verdicts.js';
import type { Draft } from '../certificate.js';
import { type Returns, returnsOf } from '../measurements.js';
import { betRangeOf, describeRange } from '../player-statement.js';
import { cellColumns, playerOf, type Row, rowColumns, rowsOf } from './rows.js';

function describeRtp(row?: Pick<StageResult, 'exactRtp' | 'theoreticalRtp'>): string {
  if (row?.exactRtp) return percent(row.exactRtp, 4);
  return row?.theoreticalRtp ? `${percent(row.theoreticalRtp)} sampled` : '-';
}

export function byStage(certificate: Draft): Blocks {
  const used = BETTING_STAGES.filter((stage) =>
    certificate.cells.some((cell) => cell.activeBettingStages.includes(stage)),
  );
  const columns = used.map((name) =>
    figure<Row>(name, ({ stages }) => describeRtp(stages.find(({ stage }) => stage === name))),
  );
  const all = figure<Row>('All stages', describeRtp);
  return [
    paragraph(
      'The expected return on each stage’s bets: over every deal, unless marked as sampled.',
    ),
    table([...rowColumns(certificate), ...columns, all], rowsOf(certificate)),
  ];
}

export function byStrategy(certificate: Draft): Blocks {
  const rows = [
    ...rowsOf(certificate).map((row) => ({
      ...returnsOf(row),
      cell: row.cell,
      player: playerOf(row),
    })),
    ...certificate.strategies.flatMap(({ limitLifted, strategy, ...row }) => [
      { ...row, player: `strategy ${strategy}` },
      ...(limitLifted
        ? [{ ...row, ...limitLifted, player: `strategy ${strategy}, limit lifted` }]
        : []),
    ]),
  ];
  return [
    paragraph(
      'The game’s RTP is that of backing every open hand. The same deals were played by three ' +
        'more players, who each place one bet at each stage: on the open hand with the highest ' +
        'expected return (best-value), on the one with the lowest (worst-value), and on one at ' +
        'random. A player who also picks the rounds may do better, or worse, than any of them. ' +
        'Exact RTP is over every deal. Theoretical RTP is the same for the simulated deals, from ' +
        'their prices and counted chances, and observed RTP comes from ' +
        'dealing the river and paying the bets: only their agreement shows that both are right. ' +
        '± is half an interval’s width, in percentage points.',
    ),
    table<Returns & { cell: number; player: string }>(
      [
        ...cellColumns(certificate.cells),
        prose('RTP of', ({ player }) => player),
        ...rtpColumns(rows),
        figure('Observed', (row) => percentOrDash(row.observedRtp, 2)),
        figure('Agree', ({ agrees }) => (agrees === null ? '-' : agrees ? 'yes' : 'NO')),
      ],
      rows.toSorted((a, b) => a.cell - b.cell),
    ),
  ];
}

export function singleBets({ cells }: Draft): Blocks {
  const bounds = (cell: CellResult): string => {
    const range = betRangeOf([cell]);
    return range
      ? `${describeRange(range, 2)}${isCounted(cell) && cell.maxWin === null ? '' : ' (bounds)'}`
      : '-';
  };
  return [
    paragraph(
      'Rounding treats some prices better than others. The range holds for every fair deal at every ' +
        'permitted stake, and so for every strategy. For up to four hands, its ends are the true ' +
        'worst and best bets, rounded outwards. For more, they are bounds, which perhaps no cards reach. ' +
        (cells.some(({ maxWin }) => maxWin !== null)
          ? 'Bets that win together share a cap on wins, so under one the low end is the worst bet times the cap, over the most that a round could pay without it. '
          : '') +
        'The dealt bets were really on offer in this run, whether or not the ' +
        'player took them. The PAR sheet shows their cards.',
    ),
    table<CellResult>(
      [
        ...cellColumns(cells),
        column('Permitted stakes', LABELS.minStake.value),
        figure('Any deal', bounds),
        figure('Worst dealt', (cell) => betReturn(cell.worstBetDealt?.rtp ?? null)),
        figure('Best dealt', (cell) => betReturn(cell.bestBetDealt?.rtp ?? null)),
      ],
      cells,
    ),
    cells.length > 1 && list(warningsOfCells(cells)),
  ];
}

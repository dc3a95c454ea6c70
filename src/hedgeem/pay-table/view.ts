import { counted, grouped, oneIn, sharePercent } from '../../core/format.js';
import { type Blocks, type Column, figure, note, table } from '../../render/blocks.js';
import { betReturn } from '../returns/wording.js';
import type { PayRow } from '../rules/pay-table.js';
import type { PayLine } from './lines.js';

export const PAY_TABLE_NOTE =
  'A hand is priced by the boards on which it wins or ties, and a count in no row takes no bets. ' +
  'Offered is the share of all hands that get the price. For a player ' +
  'who backs every open hand, Frequency is how many bets win at the price, and the shares of RTP ' +
  'add up to the stage’s RTP.';

/** Such as `12 to 15`, or `12` alone. */
export function describeCounts({
  fromCount,
  toCount,
}: Pick<PayRow, 'fromCount' | 'toCount'>): string {
  return [...new Set([fromCount, toCount])].map(grouped).join(' to ');
}

function priceColumns(rows: readonly PayRow[]): Column<PayRow>[] {
  return [
    figure(`Boards of ${grouped(rows[0]?.boards ?? 0)}`, describeCounts),
    figure('Price', ({ odds }) => String(odds)),
  ];
}

/** One stage's prices alone, where no chances have been counted. */
export function payRowsView(rows: readonly PayRow[]): Blocks {
  return table(priceColumns(rows), rows);
}

/** Of lines from an exact table, those whose price some deal gives. */
export function dealtLines(lines: readonly PayLine[]): PayLine[] {
  return lines.filter(({ offered }) => offered > 0);
}

/** One stage's lines from an exact table, but for those that no deal gives. */
export function payTableView(lines: readonly PayLine[]): Blocks {
  const dealt = dealtLines(lines);
  const others = lines.length - dealt.length;
  return [
    everyLineView(dealt),
    others > 0 && note(`Left out: ${counted(others, 'row')} whose counts no deal gives.`),
  ];
}

/** Every line, since a price that a sample did not meet may still be offered. */
export function everyLineView(lines: readonly PayLine[]): Blocks {
  const open = lines.reduce((sum, { offered }) => sum + offered, 0);
  return table<PayLine>(
    [
      ...priceColumns(lines),
      figure('Offered', ({ offered }) => sharePercent(offered)),
      figure('Frequency', ({ offered, winChance }) =>
        winChance ? oneIn(open / (offered * winChance)) : '-',
      ),
      figure('Returns', ({ rtp }) => betReturn(rtp)),
      figure('Share of RTP', ({ rtpShare }) => sharePercent(rtpShare)),
    ],
    lines,
  );
}

// Any rounded game's prices as a pay table, with what each row is worth.

import { Rational } from '../../core/rational.js';
import { type Chances, sumOfRows } from '../exact/chances.js';
import { type Cell, ruleOf } from '../rules/cell.js';
import type { PayRow, PayTable } from '../rules/pay-table.js';
import { rulesOf } from '../rules/stage-rules.js';
import type { BettingStage } from '../rules/stages.js';

/** Returns are those of a player who backs every open hand, at the cell's stake for the stage. */
export interface PayLine extends PayRow {
  /** The share of all hands that get this price. */
  offered: number;
  /** How often such a hand wins or ties. Null if no hand gets the price. */
  winChance: number | null;
  rtp: number | null;
  /** The stage's lines add up to its RTP. */
  rtpShare: number;
}

/** A stage's prices: the open rows of its pay table, or a row for each run of counts. Null if unrounded. */
export function payRowsOf(cell: Cell, stage: BettingStage): PayTable | null {
  const rules = rulesOf(cell, stage);
  const { pricing, hands, boards } = rules;
  if (pricing.payTable) return pricing.payTable.filter((row) => rules.isOpen(row.fromCount));
  if (pricing.rounding === 'none') return null;
  const rows: PayRow[] = [];
  let fromCount = rules.lowestCount;
  for (let toCount = fromCount; toCount <= rules.highestCount; toCount++) {
    const odds = rules.odds(toCount);
    if (toCount < rules.highestCount && rules.odds(toCount + 1) === odds) continue;
    if (odds > 0) rows.push({ hands, stage, boards, fromCount, toCount, odds });
    fromCount = toCount + 1;
  }
  return rows;
}

/** Null if the stage's prices are unrounded. */
export function payLinesOf(cell: Cell, stage: BettingStage, chances: Chances): PayLine[] | null {
  const { counts, total, correction } = chances;
  const rules = rulesOf(cell, stage);
  const { stake } = ruleOf(cell, stage);
  let at = 0;
  const rowsBelow = (count: number): number => {
    while (counts[at] < count) at++;
    return at;
  };
  const sums = payRowsOf(cell, stage)?.map((row) => {
    const { dealt, won } = sumOfRows(chances, rowsBelow(row.fromCount), rowsBelow(row.toCount + 1));
    return { row, dealt, wins: correction.times(won).over(row.boards) };
  });
  if (!sums) return null;
  const open = sums.reduce((sum, { dealt }) => sum + dealt, 0n);
  return sums.map(({ row, dealt, wins }) => {
    const paid = wins.times(rules.payout(row.fromCount, stake)).over(stake);
    return {
      ...row,
      offered: new Rational(dealt, total).toNumber(),
      winChance: dealt ? wins.over(dealt).toNumber() : null,
      rtp: dealt ? paid.over(dealt).toNumber() : null,
      rtpShare: dealt ? paid.over(open).toNumber() : 0,
    };
  });
}

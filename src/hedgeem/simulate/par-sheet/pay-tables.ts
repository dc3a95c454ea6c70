// The cells' pay tables, as the PAR sheet and the certificate print them.

import { counted, grouped } from '../../../core/format.js';
import { type Blocks, note, paragraph, section } from '../../../render/blocks.js';
import { cellList } from '../../../render/verdicts.js';
import { chancesAt } from '../../exact/chances.js';
import { isCounted } from '../../exact/offer.js';
import { payLinesOf, payRowsOf } from '../../pay-table/lines.js';
import { PAY_TABLE_NOTE, payRowsView, payTableView } from '../../pay-table/view.js';
import { pricingAt } from '../../rules/pricing.js';
import type { BettingStage } from '../../rules/stages.js';
import { ruleAt } from '../../rules/strategy.js';
import type { CellResult } from '../cell-result.js';

/** Steps of 0.01 give thousands of rows, which nobody reads in print. */
const MOST_ROWS = { inTable: 300, inAll: 1200 };

interface PricedStage {
  cell: CellResult;
  stage: BettingStage;
  stake: number;
  numbers: number[];
}

/** Cells that price a stage alike, at one stake, share its table. */
function distinctStages(cells: readonly CellResult[]): PricedStage[] {
  const stages = new Map<string, PricedStage>();
  for (const cell of cells) {
    for (const stage of cell.activeBettingStages) {
      const { stake } = ruleAt(cell.strategy, stage, cell.stake);
      const key = JSON.stringify([cell.hands, stage, stake, pricingAt(cell, stage, cell.hands)]);
      if (!stages.has(key)) stages.set(key, { cell, stage, stake, numbers: [] });
      stages.get(key)?.numbers.push(cell.cell);
    }
  }
  return [...stages.values()];
}

/** @param named Whether to say which cells each table is of. */
export function payTables(cells: readonly CellResult[], named: boolean): Blocks {
  const stages = distinctStages(cells).map((each) => ({
    ...each,
    rows: payRowsOf(each.cell, each.stage),
  }));
  let room = MOST_ROWS.inAll;
  const tables = stages.map(({ cell, stage, stake, numbers, rows }) => {
    if (!rows) return false;
    const about = `${cell.hands} hands, ${stage}, at ${grouped(stake)}p: ${counted(rows.length, 'row')}`;
    const title = named ? `${cellList(numbers)}: ${about}` : about;
    if (rows.length > Math.min(room, MOST_ROWS.inTable)) {
      return paragraph(
        `${title}, too many to print. hedgeem-rtp rtp --write-pay-table writes them.`,
      );
    }
    room -= rows.length;
    const lines = isCounted(cell) && payLinesOf(cell, stage, chancesAt(cell.hands, stage));
    return section(title, lines ? payTableView(lines) : payRowsView(rows));
  });
  const unrounded =
    'Unrounded prices have no table: each is (1 − margin) / p, or the cap if that is less.';
  return [
    tables.some(Boolean) && note(PAY_TABLE_NOTE),
    stages.some(({ rows }) => !rows) && paragraph(unrounded),
    tables,
  ];
}

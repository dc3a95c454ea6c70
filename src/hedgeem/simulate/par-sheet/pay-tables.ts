// The cells' pay tables, as the PAR sheet and the certificate print them.

import { counted, grouped, oneIn, sharePercent } from '../../../core/format.js';
import { type Blocks, figure, note, paragraph, section, table } from '../../../render/blocks.js';
import { cellList } from '../../../render/verdicts.js';
import { chancesAt } from '../../exact/chances.js';
import { isCounted } from '../../exact/offer.js';
import { MOST_PRICES, type OneBet, oneBetAt, type Win } from '../../exact/one-bet.js';
import { payLinesOf, payRowsOf } from '../../pay-table/lines.js';
import { dealtLines, PAY_TABLE_NOTE, payRowsView, payTableView } from '../../pay-table/view.js';
import { formatOdds } from '../../returns/single-bet.js';
import { describeOneBet } from '../../returns/wording.js';
import { pricingAt } from '../../rules/pricing.js';
import type { BettingStage } from '../../rules/stages.js';
import { ruleAt } from '../../rules/strategy.js';
import type { CellResult } from '../cell-result.js';

interface PricedStage {
  cell: CellResult;
  stage: BettingStage;
  stake: number;
  cells: CellResult[];
}

/** Cells that price a stage alike, at one stake, share its table. */
function distinctStages(cells: readonly CellResult[]): PricedStage[] {
  const stages = new Map<string, PricedStage>();
  for (const cell of cells) {
    for (const stage of cell.activeBettingStages) {
      const { stake } = ruleAt(cell.strategy, stage, cell.stake);
      const key = JSON.stringify([cell.hands, stage, stake, pricingAt(cell, stage, cell.hands)]);
      if (!stages.has(key)) stages.set(key, { cell, stage, stake, cells: [] });
      stages.get(key)?.cells.push(cell);
    }
  }
  return [...stages.values()];
}

function describePrices({ odds, band }: Win): string {
  const prices = band ? [band.from, band.to] : [odds];
  return [...new Set(prices.map((price) => formatOdds(price, 4)))].join(' to ');
}

function winsTable({ wins }: OneBet): Blocks {
  return table<Win>(
    [
      figure('Price', describePrices),
      figure('Frequency', ({ frequency }) => `${oneIn(1 / frequency)} bets`),
      figure('Share of RTP', ({ rtpShare }) => sharePercent(rtpShare)),
    ],
    wins,
  );
}

/** With an exact table: each price that deals give, or bands of them if they are many. */
function countedPrices({ cell, stage, cells }: PricedStage): Blocks {
  const oneBet = oneBetAt(cell, stage);
  if (!oneBet) return paragraph('No hand is ever open.');
  const isBanded = oneBet.wins.some(({ band }) => band);
  const lines = !isBanded && payLinesOf(cell, stage, chancesAt(cell.hands, stage));
  const dealt = lines ? dealtLines(lines) : [];
  const banded = isBanded ? ` It has over ${MOST_PRICES} prices, so they go by bands.` : '';
  return [
    paragraph(
      `One bet ${describeOneBet(
        oneBet,
        cells.some(({ maxWin }) => maxWin !== null),
      )}.${banded}`,
    ),
    dealt.length > 0 && dealt.length <= MOST_PRICES ? payTableView(dealt) : winsTable(oneBet),
  ];
}

function uncountedPrices({ cell, stage }: PricedStage): Blocks {
  const rows = payRowsOf(cell, stage);
  if (!rows)
    return paragraph('Each price is (1 − margin) / p, or the longest price if that is less.');
  if (rows.length <= MOST_PRICES) return payRowsView(rows);
  return paragraph(
    `It has ${counted(rows.length, 'row')}, too many to print. hedgeem-rtp rtp --write-pay-table writes them.`,
  );
}

/** @param named Whether to say which cells each table is of. */
export function payTables(cells: readonly CellResult[], named: boolean): Blocks {
  const tables = distinctStages(cells).map((priced) => {
    const { cell, stage, stake } = priced;
    const numbers = priced.cells.map((each) => each.cell);
    const about = `${cell.hands} hands, ${stage}, at ${grouped(stake)}p`;
    const title = named ? `${cellList(numbers)}: ${about}` : about;
    return section(title, isCounted(cell) ? countedPrices(priced) : uncountedPrices(priced));
  });
  const hasRows = (cell: CellResult): boolean => cell.payTable !== null || cell.rounding !== 'none';
  return [cells.some((cell) => isCounted(cell) && hasRows(cell)) && note(PAY_TABLE_NOTE), tables];
}

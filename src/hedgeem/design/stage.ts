// One stage's prices, from its brief.

import type { Chances } from '../exact/chances.js';
import { MOST_COUNTED_HANDS } from '../exact/tables.js';
import { type PayLine, payLinesOf } from '../pay-table/lines.js';
import { boardsAt } from '../rules/stages.js';
import { type Banding, bandsOf, fitsOf, rowsOf } from './bands.js';
import type { StageBrief } from './brief.js';
import type { Binding } from './reasons.js';
import { fewestPrices } from './search.js';

/** `cell` holds the designed pay table. */
export interface StageDesign extends StageBrief, Pick<Banding, 'closed'> {
  found: { binds: Binding | null; isProved: boolean };
  rows: PayLine[];
}

/** A count that the sample did not meet may still occur, so it needs its price too. */
function withEveryCount(sample: Chances, boards: number): Chances {
  const occurrences = new Array(boards + 1).fill(0);
  for (const [row, count] of sample.counts.entries()) occurrences[count] = sample.occurrences[row];
  return { ...sample, counts: [...occurrences.keys()], occurrences };
}

/** @param forfeited The sampled share of stakes that `maxWin` takes back, which prices must make up. */
export function designStage(
  brief: StageBrief,
  chances: Chances,
  prices: readonly number[],
  forfeited = 0,
): StageDesign {
  const { stage } = brief;
  const { hands, targetRtp } = brief.cell;
  const boards = boardsAt(stage, hands);
  const isSampled = hands > MOST_COUNTED_HANDS;
  const fits = fitsOf(brief, prices, chances.correction);
  const possible = isSampled && stage !== 'ANTE-BET' ? withEveryCount(chances, boards) : chances;
  const { bands, closed } = bandsOf(fits, possible, boards);
  // Half the tolerance is left for the samples' error.
  const tolerance = brief.cell.tolerance / (isSampled || forfeited > 0 ? 2 : 1);
  const multiples = fits.map(({ multiple }) => multiple);
  const found = bands.some(({ weight }) => weight > 0)
    ? fewestPrices({ bands, multiples, target: targetRtp + forfeited, tolerance })
    : { prices: [], binds: 'prices' as const, isProved: true };
  const rows = rowsOf(bands, found.prices, fits);
  const cell = { ...brief.cell, payTable: rows.map((row) => ({ hands, stage, boards, ...row })) };
  return { ...brief, cell, closed, found, rows: payLinesOf(cell, stage, chances) ?? [] };
}

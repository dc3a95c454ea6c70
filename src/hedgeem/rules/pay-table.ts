// A pay table: prices by range of board counts, in place of a margin, a rounding and a cap.

import { rememberedFor } from '../../core/memo.js';
import type { BettingStage, Stage } from './stages.js';

/** A hand that wins or ties on `fromCount` to `toCount` of `boards`, inclusive, is offered `odds`. */
export interface PayRow {
  readonly hands: number;
  readonly stage: BettingStage;
  readonly boards: number;
  readonly fromCount: number;
  readonly toCount: number;
  readonly odds: number;
}

/** In order of hands, stage and count, with no overlap. It never changes once it is in use. */
export type PayTable = readonly PayRow[];

/** Room for steps of 0.01 at every stage for 2, 3 and 4 hands. */
export const MOST_PAY_ROWS = 100_000;

/** A table may be long, and is asked about often. */
const stagesOf = rememberedFor((table: PayTable) => {
  const stages = new Map<string, PayRow[]>();
  for (const row of table) {
    const key = `${row.hands} ${row.stage}`;
    if (!stages.get(key)?.push(row)) stages.set(key, [row]);
  }
  return stages;
});

export function payRowsAt(table: PayTable, stage: Stage, hands: number): PayTable {
  return stagesOf(table).get(`${hands} ${stage}`) ?? [];
}

/** Of one stage's rows, the index of the last that starts at or before `count`, or -1. */
export function rowBefore(rows: PayTable, count: number): number {
  let [low, beyond] = [-1, rows.length];
  while (beyond - low > 1) {
    const middle = (low + beyond) >> 1;
    if (rows[middle].fromCount <= count) low = middle;
    else beyond = middle;
  }
  return low;
}

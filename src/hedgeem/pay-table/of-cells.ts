// One pay table for a scenario's cells, as `rtp --write-pay-table` writes it.
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../core/errors.js';
import { grouped } from '../../core/format.js';
import type { LendRunner } from '../../core/job.js';
import type { Cell } from '../rules/cell.js';
import { MOST_PAY_ROWS } from '../rules/pay-table.js';
import { BETTING_STAGES, type BettingStage } from '../rules/stages.js';
import { chancesOf } from './chances.js';
import { type PayLine, payLinesOf, payRowsOf } from './lines.js';

type PricedStage = { cell: Cell; stage: BettingStage };

/** Permitted stakes may follow from the stages, and have no part in a pay table. */
const MAY_DIFFER = ['hands', 'activeBettingStages', 'minStake', 'stakeStep'];

function requireOneGame([first, ...others]: readonly Cell[]): void {
  const key = (Object.keys(first) as (keyof Cell)[]).find(
    (key) =>
      !MAY_DIFFER.includes(key) && others.some((cell) => !isDeepStrictEqual(cell[key], first[key])),
  );
  if (!key) return;
  throw new InputError(
    `one pay table serves cells that differ only in hands or stages, and these differ in ${key}. ` +
      'Give it one value.',
  );
}

function rowCount({ cell, stage }: PricedStage): number {
  const rows = payRowsOf(cell, stage);
  if (!rows) {
    throw new InputError(
      `the prices at ${stage} are not rounded, and so cannot be written exactly. ` +
        'Choose a --rounding, such as floor:0.01.',
    );
  }
  if (rows.length > 0) return rows.length;
  throw new InputError(`with ${cell.hands} hands no hand is ever open at ${stage}. Leave it out.`);
}

/** Each number of hands and stage that some cells play, in the order of a pay table. */
export function stagesPlayed(all: readonly Cell[]): { stage: BettingStage; cells: Cell[] }[] {
  const stages = [...new Set(all.map(({ hands }) => hands))].sort().flatMap((hands) =>
    BETTING_STAGES.map((stage) => ({
      stage,
      cells: all.filter((cell) => cell.hands === hands && cell.activeBettingStages.includes(stage)),
    })),
  );
  return stages.filter(({ cells }) => cells.length > 0);
}

/** Refuses cells that no one table can price. */
export function stagesToWrite(cells: readonly Cell[]): PricedStage[] {
  requireOneGame(cells);
  const stages = stagesPlayed(cells).map(({ stage, cells: [cell] }) => ({ cell, stage }));
  let rows = 0;
  for (const stage of stages) {
    rows += rowCount(stage);
    if (rows <= MOST_PAY_ROWS) continue;
    throw new InputError(
      `the table would pass the limit of ${grouped(MOST_PAY_ROWS)} rows. Choose a coarser --rounding.`,
    );
  }
  return stages;
}

/** @param sample Read only past four hands, where each row's shares are sampled. */
export async function payTableLines(
  stages: readonly PricedStage[],
  sample: { seed: string; rounds: number },
  lendRunner: LendRunner,
): Promise<PayLine[]> {
  const lines: PayLine[][] = [];
  for (const { cell, stage } of stages) {
    const chances = await chancesOf(cell, stage, sample, lendRunner);
    lines.push(payLinesOf(cell, stage, chances) ?? []);
  }
  return lines.flat();
}

import type { LendRunner } from '../../core/job.js';
import { Rational } from '../../core/rational.js';
import { type Chances, chancesAt } from '../exact/chances.js';
import { distributionOf } from '../exact/table-file.js';
import { MOST_COUNTED_HANDS } from '../exact/tables.js';
import type { Cell } from '../rules/cell.js';
import { type BettingStage, boardsAt } from '../rules/stages.js';

/** Exact for up to four hands. For more, sampled from other deals than the seed's usual ones. */
export async function chancesOf(
  cell: Cell,
  stage: BettingStage,
  sample: { seed: string; rounds: number },
  lendRunner: LendRunner,
): Promise<Chances> {
  if (cell.hands <= MOST_COUNTED_HANDS) return chancesAt(cell.hands, stage);
  const { countedBlocks } = await import('../returns/counted-deals.js');
  const tally = new Array<number>(boardsAt(stage, cell.hands) + 1).fill(0);
  // At ANTE-BET every deal has the same count.
  const rounds = stage === 'ANTE-BET' ? 1 : sample.rounds;
  const search = { seed: sample.seed, rounds, cells: [{ ...cell, activeBettingStages: [stage] }] };
  await lendRunner(async (runner) => {
    for await (const block of countedBlocks(search, [stage], runner)) {
      for (const [counts] of block) for (const count of counts) tally[count]++;
    }
  });
  const total = BigInt(rounds * cell.hands);
  return { ...distributionOf(tally), total, correction: Rational.from(1) };
}

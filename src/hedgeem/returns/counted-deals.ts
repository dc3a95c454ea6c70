// Board counts of sampled deals, for `solve` and `design` where no exact table applies.
import { type BlockRunner, blockRoundsFor, leavesOf, type Runner } from '../../core/job.js';
import type { Simulation } from '../rules/cell.js';
import { dealsOf } from '../rules/deals.js';
import type { BettingStage } from '../rules/stages.js';
import { microsecondsPerRound } from '../simulate/job.js';

/** A search has deals of its own, so that the seed's usual ones can confirm its answer. */
export const SEARCH_STREAM = 'solve';

interface CountSpec {
  seed: string;
  hands: number;
  stages: BettingStage[];
}

/** Gives a block's counts, by leaf and stage. */
export function blockCounter({ seed, hands, stages }: CountSpec): BlockRunner<Int32Array[][]> {
  const deal = dealsOf(seed, hands, SEARCH_STREAM);
  return (block) => Array.from(leavesOf(block), (leaf) => stages.map(deal(leaf).counts));
}

/** For cells that have the same number of hands. Gives the counts by block, leaf and stage. */
export function countedBlocks(
  { seed, rounds, cells }: Simulation,
  stages: BettingStage[],
  runner: Runner,
): AsyncIterable<Int32Array[][]> {
  const spec: CountSpec = { seed, hands: cells[0].hands, stages };
  const blockRounds = blockRoundsFor(rounds, microsecondsPerRound(cells));
  return runner.blocks({ kind: 'solve', spec, rounds, blockRounds }, 'Counting');
}

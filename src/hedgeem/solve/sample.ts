// The deals that `solve` searches. The workers count them once, and each margin replays them.

import { LEAF_ROUNDS, leavesOf, type Runner } from '../../core/job.js';
import { mostForfeited } from '../exact/cap-reach.js';
import { Player } from '../player/player.js';
import { countedBlocks, SEARCH_STREAM } from '../returns/counted-deals.js';
import { bettingRules, type Cell, type Simulation } from '../rules/cell.js';
import { type Deals, dealsOf } from '../rules/deals.js';
import type { BettingStage } from '../rules/stages.js';
import type { RtpAtMargin } from './scan.js';

const USUAL_TOLERANCE = 0.001;
const USUAL_LEAVES = 64;
const MOST_LEAVES = 512;

/** Sampling error falls as 1 / √deals, so half the tolerance takes four times as many. */
export function dealsToSearch(cell: Cell, rounds: number): number {
  // Forfeits depend on which hands win, which is far noisier than their prices.
  if (mostForfeited(cell) > 0) return Math.min(rounds, LEAF_ROUNDS * MOST_LEAVES);
  const { tolerance } = cell;
  const leaves = Math.round(USUAL_LEAVES * Math.max(1, (USUAL_TOLERANCE / tolerance) ** 2));
  return Math.min(rounds, LEAF_ROUNDS * Math.min(leaves, MOST_LEAVES));
}

/** The search's first deals, a leaf at a time, for cells that have the same number of hands. */
export async function countedSample(search: Simulation, runner: Runner): Promise<Deals[]> {
  const { seed, rounds, cells } = search;
  const [{ hands }] = cells;
  const stages = [...new Set(cells.flatMap(bettingRules).map(({ stage }) => stage))];
  const counted: Int32Array[][] = [];
  for await (const block of countedBlocks(search, stages, runner)) counted.push(...block);
  const deal = dealsOf(seed, hands, SEARCH_STREAM);
  return Array.from(leavesOf({ first: 0, count: rounds }), (leaf, at) => ({
    ...deal(leaf),
    counts: (stage: BettingStage) => counted[at][stages.indexOf(stage)],
  }));
}

export function rtpOfSample(cell: Cell, sample: readonly Deals[]): RtpAtMargin {
  return (houseMargin) => {
    const player = new Player({ ...cell, houseMargin });
    let [staked, expected] = [0, 0];
    for (const deals of sample) {
      const { s, t } = player.play(deals);
      staked += s;
      expected += t;
    }
    return staked > 0 ? expected / staked : null;
  };
}

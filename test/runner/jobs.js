import { LEAF_ROUNDS } from '../../dist/core/job.js';
import { simulationJob } from '../../dist/hedgeem/simulate/job.js';
import { ringJob } from '../../dist/ring/simulate/job.js';

const judging = { targetRtp: 0.97, tolerance: 0.001, confidence: 0.95 };

export const hedgeemCell = {
  hands: 3,
  activeBettingStages: ['POST-FLOP', 'TURN'],
  houseMargin: 0.03,
  rounding: 'ladder',
  maxOdds: null,
  payTable: null,
  strategy: 'all-hands',
  stake: 100,
  minStake: 1,
  stakeStep: 1,
  maxStakePerHand: 5000,
  maxWin: null,
  lowestReturn: null,
  highestReturn: null,
  ...judging,
};

export const ringCell = {
  players: 3,
  smallBlind: 50,
  bigBlind: 100,
  ante: 0,
  stacks: { min: 2000, max: 10_000 },
  bots: ['tight-aggressive'],
  rake: 0.05,
  rakeCap: 300,
  noFlopNoDrop: true,
  ...judging,
};

const run = { seed: 'long-runs', rounds: 5 * LEAF_ROUNDS + 17 };

export const GAME_JOBS = {
  hedgeem: (changes) => simulationJob({ ...run, cells: [hedgeemCell], ...changes }),
  ring: (changes) => ringJob({ ...run, cells: [ringCell], ...changes }),
};

/** Adds up the round numbers, so a block that is lost or counted twice shows. */
export function sumJob(rounds, changes) {
  return {
    kind: 'sum',
    spec: { seed: 'sum' },
    rounds,
    blockRounds: LEAF_ROUNDS,
    emptyTally: () => 0n,
    merge: (total, block) => total + block,
    ...changes,
  };
}

export const sumBelow = (round) => (BigInt(round) * BigInt(round - 1)) / 2n;

/** Runs `sumJob` on this thread. `before(block)` may delay a block or fail it. */
export function sumExecutor(before = () => {}, window = 4) {
  return {
    open: async () => ({
      window: () => window,
      async run(block) {
        await before(block);
        return sumBelow(block.first + block.count) - sumBelow(block.first);
      },
    }),
    close: async () => {},
  };
}

import type { BlockRunner } from '../core/job.js';
import type { RingSimulation } from '../ring/simulation/cell.js';
import { type RingTally, tallyRingBlock } from '../ring/simulation/tally.js';

export function createRunner(simulation: RingSimulation): BlockRunner<RingTally[]> {
  return (block) => tallyRingBlock(simulation, block);
}

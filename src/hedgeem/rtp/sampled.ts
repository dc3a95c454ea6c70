// Where no table applies, `rtp` takes the theoretical figures of a simulation.
import type { Runner } from '../../core/job.js';
import type { Evidenced } from '../../stats/checks.js';
import type { Reason } from '../reasons.js';
import { planOf, type Scenario } from '../settings/scenario.js';
import type { CellResult } from '../simulate/cell-result.js';
import { cellResults } from '../simulate/from-tallies.js';
import { simulationJob } from '../simulate/job.js';
import { sampledTargetCheck } from '../simulate/judgement.js';
import { evidenceOf } from '../simulate/play-figures.js';

/** A cell as simulated, with what its theoretical RTP alone says of the target. */
export type SampledCell = CellResult & { target: Evidenced<Reason> };

export async function sampleOf(
  scenario: Scenario,
  runner: Runner,
): Promise<{ seed: string; rounds: number; cells: SampledCell[] }> {
  const plan = await planOf(scenario, runner);
  const tallies = await runner.tally(simulationJob(plan), 'Sampling');
  const cells = cellResults(plan, tallies).map((cell, at) => ({
    ...cell,
    target: sampledTargetCheck(cell, evidenceOf(cell, tallies[at], plan.rounds)),
  }));
  return { ...plan, cells };
}

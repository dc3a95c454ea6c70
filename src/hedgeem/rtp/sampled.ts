// Where no table applies, `rtp` takes the theoretical figures of a simulation.
import type { Runner } from '../../core/job.js';
import { judgement } from '../findings.js';
import { planOf, type Scenario } from '../settings/scenario.js';
import type { CellResult } from '../simulate/cell-result.js';
import { simulationJob } from '../simulate/job.js';
import { sampleReasons } from '../simulate/judgement.js';
import { evidenceOf } from '../simulate/play-figures.js';
import { cellResults } from '../simulate/results.js';

/** The cells as simulated, but judged by their theoretical RTP alone. */
export async function sampleOf(
  scenario: Scenario,
  runner: Runner,
): Promise<{ seed: string; rounds: number; cells: CellResult[] }> {
  const plan = await planOf(scenario, runner);
  const tallies = await runner.tally(simulationJob(plan), 'Sampling');
  const cells = cellResults(plan, tallies, false).map((cell, at) => ({
    ...cell,
    ...judgement(sampleReasons(cell, evidenceOf(cell, tallies[at], plan.rounds))),
  }));
  return { ...plan, cells };
}

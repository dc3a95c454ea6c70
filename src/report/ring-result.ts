import type { Runner } from '../core/job.js';
import { kernelHash, VERSION } from '../core/package.js';
import { type RingCellResult, ringCellResult } from '../ring/simulation/cell-result.js';
import { ringJob } from '../ring/simulation/job.js';
import { type RingPlan, ringScenarioDocument } from '../scenario/ring.js';
import { RESULT_FORMAT } from '../scenario/source.js';
import { type Verdict, worstVerdict } from '../stats/verdict.js';
import type { Result } from './result.js';

const BOTS_NOTE =
  'These figures depend on the bots: players who build other pots pay another share in rake.';

/** A ring simulation's result: what result.json stores. */
export interface RingResult extends Omit<Result, 'game' | 'verdict' | 'cells'> {
  game: 'ring';
  /** The worst of the cells'; null when none has a target. */
  verdict: Verdict | null;
  note: string;
  cells: RingCellResult[];
}

export type JudgedRingCell = RingCellResult & { verdict: Verdict };

export function judgedCells(cells: readonly RingCellResult[]): JudgedRingCell[] {
  return cells.filter((cell): cell is JudgedRingCell => cell.verdict !== null);
}

export async function runRingPlan(plan: RingPlan, runner: Runner): Promise<RingResult> {
  const tallies = await runner.tally(ringJob(plan), 'Simulating');
  const cells = plan.cells.map((cell, index) => ringCellResult(cell, index, tallies[index]));
  const verdicts = judgedCells(cells).map((cell) => cell.verdict);
  return {
    formatVersion: RESULT_FORMAT,
    game: 'ring',
    version: VERSION,
    kernelHash: kernelHash(),
    scenario: ringScenarioDocument(plan),
    verdict: verdicts.length > 0 ? worstVerdict(verdicts) : null,
    note: BOTS_NOTE,
    cells,
  };
}

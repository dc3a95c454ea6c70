import type { Runner } from '../../core/job.js';
import { judgeCells } from '../../render/verdicts.js';
import { type ResultHeading, resultHeading } from '../../settings/document.js';
import type { PlanOf } from '../../settings/game.js';
import type { Check, Verdict } from '../../stats/checks.js';
import type { RingCell } from './cell.js';
import { type RingCellResult, ringCellResult } from './cell-result.js';
import { ringJob } from './job.js';
import { ringScenarioDocument } from './scenario.js';

const BOTS_NOTE =
  'These figures depend on the bots: players who build other pots pay another share in rake.';

/** A ring simulation's result: what result.json stores. */
export interface RingResult extends ResultHeading<'ring'> {
  /** The worst of the cells'; null when none has a target. */
  verdict: Verdict | null;
  checks: Check[];
  note: string;
  cells: RingCellResult[];
}

export type JudgedRingCell = RingCellResult & { verdict: Verdict };

export function judgedCells(cells: readonly RingCellResult[]): JudgedRingCell[] {
  return cells.filter((cell): cell is JudgedRingCell => cell.verdict !== null);
}

export async function runRingPlan(plan: PlanOf<RingCell>, runner: Runner): Promise<RingResult> {
  const tallies = await runner.tally(ringJob(plan), 'Simulating');
  const cells = plan.cells.map((cell, index) => ringCellResult(cell, index, tallies[index]));
  const { verdict, checks } = judgeCells(cells);
  return {
    ...resultHeading('ring', ringScenarioDocument(plan)),
    verdict: checks.length > 0 ? verdict : null,
    checks,
    note: BOTS_NOTE,
    cells,
  };
}

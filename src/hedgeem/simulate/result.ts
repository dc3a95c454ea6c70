import type { Runner } from '../../core/job.js';
import { judgeCells } from '../../render/verdicts.js';
import { type ResultHeading, resultHeading } from '../../settings/document.js';
import type { Judged } from '../../stats/checks.js';
import type { CellCheck } from '../checks.js';
import { type Plan, scenarioDocument } from '../settings/scenario.js';
import type { CellResult } from './cell-result.js';
import { cellResults } from './from-tallies.js';
import { simulationJob } from './job.js';

/** A simulation's result: what result.json stores. */
export interface Result extends ResultHeading<'hedgeem'>, Judged<CellCheck> {
  cells: CellResult[];
}

export function resultOf(plan: Plan, cells: CellResult[]): Result {
  return {
    ...resultHeading('hedgeem', scenarioDocument(plan)),
    ...judgeCells(cells),
    cells,
  };
}

export async function runPlan(plan: Plan, runner: Runner): Promise<Result> {
  return resultOf(plan, cellResults(plan, await runner.tally(simulationJob(plan), 'Simulating')));
}

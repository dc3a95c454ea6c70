import { InputError } from '../../core/errors.js';
import type { Runner } from '../../core/job.js';
import { VERSION } from '../../core/package.js';
import { judgeCells } from '../../render/verdicts.js';
import { switchOption } from '../../settings/options.js';
import type { Judged } from '../../stats/checks.js';
import type { CellCheck, CellEvidence } from '../checks.js';
import { valueAt } from '../rules/by-stage.js';
import { bettingRules, type Cell, type Simulation } from '../rules/cell.js';
import { cellResults } from '../simulate/from-tallies.js';
import { simulationJob } from '../simulate/job.js';
import { answerOf, type Search, searchMargins } from './search.js';
import {
  type SolvedCell,
  searchChecks,
  solvedByStage,
  solvedCell,
  stageOf,
  stageSearchChecks,
} from './solved-cell.js';

export const EACH_STAGE = switchOption(
  '--each-stage',
  'find a margin for each stage, so that each meets the target',
);

export interface SolveResult extends Judged<CellCheck> {
  formatVersion: 1;
  version: string;
  name: string;
  seed: string;
  rounds: number;
  cells: SolvedCell[];
}

async function solveWhole(simulation: Simulation, runner: Runner): Promise<SolvedCell[]> {
  const searches = await searchMargins(simulation, runner);
  const answers = { ...simulation, cells: searches.map(answerOf) };
  const tallies = await runner.tally(simulationJob(answers), 'Confirming');
  const amend = (checks: CellEvidence, at: number) => searchChecks(checks, searches[at]);
  return cellResults(answers, tallies, { amend }).map((cell, at) => solvedCell(cell, searches[at]));
}

/** Solves each stage that the strategy bets at as a game of its own. Any other keeps its margin. */
async function solveEachStage(simulation: Simulation, runner: Runner): Promise<SolvedCell[]> {
  const { cells } = simulation;
  const alone = cells.map((cell) =>
    bettingRules(cell).map(({ stage }): Cell => ({ ...cell, activeBettingStages: [stage] })),
  );
  const searches = await searchMargins({ ...simulation, cells: alone.flat() }, runner);
  const searchesOf = (at: number): Search[] =>
    searches.filter(({ cell }) => alone[at].includes(cell));
  const joined = cells.map((cell, at): Cell => {
    const margins = cell.activeBettingStages.map((stage) => {
      const search = searchesOf(at).find((each) => stageOf(each) === stage);
      return [stage, search?.nearest?.houseMargin ?? valueAt(cell.houseMargin, stage)];
    });
    return { ...cell, houseMargin: Object.fromEntries(margins) };
  });
  const sampled = searches.filter(({ deals }) => deals > 0);
  const confirming = { ...simulation, cells: [...joined, ...sampled.map(answerOf)] };
  const tallies = await runner.tally(simulationJob(confirming), 'Confirming');
  const tallyOf = (search: Search) => tallies[joined.length + sampled.indexOf(search)];
  const amend = (checks: CellEvidence, at: number) =>
    stageSearchChecks(checks, searchesOf(at), simulation.rounds, tallyOf);
  return cellResults({ ...simulation, cells: joined }, tallies, { amend }).map((confirmed, at) =>
    solvedByStage(confirmed, searchesOf(at)),
  );
}

/** Call it before any long work, such as a pilot run. */
export function requireMargins(cells: readonly Cell[]): void {
  if (!cells.some(({ payTable }) => payTable)) return;
  throw new InputError(
    'solve finds a margin, and a pay table has none. Leave the pay table out, or write a new one with design.',
  );
}

/**
 * Finds each cell's margin on deals of the search's own, then confirms it on the seed's usual deals:
 * a simulation of the answer, with the same seed and rounds, gives the same figures.
 */
export async function solveMargins(
  { name, seed, rounds, cells }: Simulation & { name: string },
  runner: Runner,
  { eachStage = false } = {},
): Promise<SolveResult> {
  requireMargins(cells);
  const solved = await (eachStage ? solveEachStage : solveWhole)({ seed, rounds, cells }, runner);
  return {
    formatVersion: 1,
    version: VERSION,
    name,
    seed,
    rounds,
    ...judgeCells(solved),
    cells: solved,
  };
}

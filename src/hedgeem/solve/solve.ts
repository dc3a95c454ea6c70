import { InputError } from '../../core/errors.js';
import type { Runner } from '../../core/job.js';
import { VERSION } from '../../core/package.js';
import { type Verdict, worstVerdict } from '../../stats/verdict.js';
import { valueAt } from '../rules/by-stage.js';
import { bettingRules, type Cell, type Simulation } from '../rules/cell.js';
import { simulationJob } from '../simulate/job.js';
import { cellResults } from '../simulate/results.js';
import { answerOf, type Search, searchMargins } from './search.js';
import { type SolvedCell, solvedByStage, solvedCell, stageOf } from './solved-cell.js';

export interface SolveResult {
  formatVersion: 1;
  version: string;
  name: string;
  seed: string;
  rounds: number;
  verdict: Verdict;
  cells: SolvedCell[];
}

async function solveWhole(simulation: Simulation, runner: Runner): Promise<SolvedCell[]> {
  const searches = await searchMargins(simulation, runner);
  const answers = { ...simulation, cells: searches.map(answerOf) };
  const tallies = await runner.tally(simulationJob(answers), 'Confirming');
  return cellResults(answers, tallies).map((cell, at) => solvedCell(cell, searches[at]));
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
  return cellResults({ ...simulation, cells: joined }, tallies).map((confirmed, at) =>
    solvedByStage(
      confirmed,
      searchesOf(at),
      (each) => tallies[joined.length + sampled.indexOf(each)],
    ),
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
  const verdict = worstVerdict(solved.map((cell) => cell.verdict));
  return { formatVersion: 1, version: VERSION, name, seed, rounds, verdict, cells: solved };
}

// A certificate is held to the rules of its own format. Those of format 1 are kept here, apart from
// today's, so that no change to a verdict can fail a certificate that was true when it was issued.
import { type Battery, judged } from '../../audit/shuffle/battery.js';

import { percentOrDash } from '../../core/format.js';
import type { Runner } from '../../core/job.js';
import type { Simulation } from '../../hedgeem/rules/cell.js';
import { type CellResult, wasPlayed } from '../../hedgeem/simulate/cell-result.js';
import { simulationJob } from '../../hedgeem/simulate/job.js';
import { cellResults } from '../../hedgeem/simulate/results.js';
import type { CellTally } from '../../hedgeem/simulate/tally.js';
import type { Verdict } from '../../stats/checks.js';
import { judgeInterval } from '../../stats/verdict.js';
import { type Findings, findingsOf } from '../findings.js';
import type { Profile } from '../jurisdictions/profile.js';
import { type Measurements, measure, measureCells } from '../measurements.js';

const FEWEST_ROUNDS = 30;
const MOST_AGREEMENT_ERROR = 0.005;

/** One rerun's figures as this release gives them, and as format 1 did, with no exact tables. */
export async function measureBothWays(
  plan: Simulation,
  runner: Runner,
): Promise<Record<'measured' | 'sampled', Measurements>> {
  let tallies: CellTally[] = [];
  const measured = await measure(plan, async (simulation) => {
    tallies = await runner.tally(simulationJob(simulation), 'Simulating');
    return cellResults(simulation, tallies);
  });
  const sampled = await measureCells(plan, async (again) =>
    cellResults(again, tallies, { useTables: false }),
  );
  return { measured, sampled: { ...measured, ...sampled } };
}

/** From sampled figures alone, and however large a gap the run could have missed. */
function verdictOf(cell: CellResult): Verdict {
  if (!wasPlayed(cell)) return 'INCONCLUSIVE';
  if (!cell.agreement.agrees) return 'FAIL';
  if (cell.roundsPlayed < FEWEST_ROUNDS) return 'INCONCLUSIVE';
  const verdict = judgeInterval({ low: cell.theoreticalLow, high: cell.theoreticalHigh }, cell);
  const noisy = cell.agreement.standardError > MOST_AGREEMENT_ERROR;
  return verdict === 'PASS' && noisy ? 'INCONCLUSIVE' : verdict;
}

/** Its battery ends with the hand categories, and Holm's method counts only the tests up to there. */
function batteryOf(battery: Battery): Battery {
  const last = battery.tests.findIndex(({ family }) => family === 'hand-categories');
  return { ...battery, ...judged(battery.tests.slice(0, last + 1)) };
}

/** It takes each cell's own strategy for the game, and never lifts the limit on a hand. */
export function format1Findings(measured: Measurements, profiles: readonly Profile[]): Findings {
  const cells = measured.cells.map((cell) => ({ ...cell, verdict: verdictOf(cell) }));
  const games = cells.map((cell) => ({ ...cell, cells: [cell.cell] }));
  const strategies = measured.strategies.map((row) => ({ ...row, limitLifted: null }));
  return findingsOf({ games, cells, strategies, shuffle: batteryOf(measured.shuffle) }, profiles);
}

/** The figures that its line for players may give: the RTP of a cell, or of a compared strategy. */
export function format1Percentages({ cells, strategies }: Findings): string[] {
  return [...cells, ...strategies].map(({ theoreticalRtp }) => percentOrDash(theoreticalRtp, 2));
}

export const FORMAT_1_NOTE =
  "It is of format 1, which takes the scenario's own strategy for the game, and tells players a " +
  'range that single bets may fall outside.';

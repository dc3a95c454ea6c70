import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { countLosses, setRow } from '../../../dist/hedgeem/player/bet-loop.js';
import { playRound } from '../../../dist/hedgeem/rules/play-round.js';
import { cellResults } from '../../../dist/hedgeem/simulate/from-tallies.js';
import {
  describeLargestLoss,
  houseNetView,
} from '../../../dist/hedgeem/simulate/house-net-view.js';
import { roundFacts } from '../../../dist/hedgeem/simulate/risk-view.js';
import { terminalText } from '../../../dist/render/terminal.js';
import { withRunFolder } from '../../../dist/runner/saved-run.js';
import { GAME_JOBS } from '../../runner/jobs.js';
import { ROOT, scratch } from '../../support/cli.js';
import { runnerHere } from '../../support/runner.js';
import { simulateHere, simulationOf, talliesOf } from '../../support/simulation.js';

it('of equal losses the first is named, and each band reads as the pence that it holds', () => {
  // One hand of two is backed, at 186p for 100p.
  const keys = { hands: 2, stages: 'ANTE-BET', strategy: 'random', rounds: 10_000 };
  const [cell] = simulateHere(keys);
  const first = [...Array(50).keys()].find((round) => playRound('test', cell, round).totalPaid > 0);
  expect(cell.houseNet.largestLoss).toEqual({ round: first, staked: 100, paid: 186 });
  expect(terminalText(houseNetView(cell))).toMatch(
    /seen is\s£0\.86.*Gains £0\.01 to £1\.00.*Loses £0\.01 to £1\.00/s,
  );
});

it('a loss too large for 32 bits is in the last band', () => {
  setRow(0, 100, 2 ** 32 + 100, 3);
  expect(countLosses(1, Array(12).fill(1e9 + 1)).at(-1)).toBe(3);
});

it('a run resumed from a checkpoint of format 1 states the rounds that it covers', async () => {
  const folder = scratch();
  const fixture = join(ROOT, 'test', 'fixtures', 'checkpoints', 'hedgeem-1.json');
  copyFileSync(fixture, join(folder, 'checkpoint.json'));
  const job = GAME_JOBS.hedgeem();
  const cells = job.spec.cells.map((cell) => ({ ...job.cellDefaults, ...cell }));
  const tallies = await withRunFolder(folder, { resume: true }, (run) =>
    run.tally(runnerHere, job),
  );
  const [resumed] = cellResults({ ...job.spec, cells }, tallies);
  const [whole, saved] = [job.rounds, 8192].map((rounds) => {
    const simulation = { ...job.spec, cells, rounds };
    return cellResults(simulation, talliesOf(simulation))[0];
  });
  const partial = 'houseNet aheadFrequency spreadFromRound stdDevLow stdDevHigh'.split(' ');
  const without = Object.fromEntries(partial.map((key) => [key, null]));
  expect({ ...resumed, ...without }).toEqual({ ...whole, ...without });
  const facts = Object.fromEntries(roundFacts(resumed));
  expect(
    Object.keys(facts).filter((label) => facts[label].includes('8,192 to 20,496 only')),
  ).toEqual(['Rounds ahead', 'Volatility']);
  const counts = ({ houseNet }) => houseNet.bands.map(({ rounds }) => rounds);
  expect(counts(resumed)).toEqual(counts(whole).map((all, band) => all - counts(saved)[band]));
  expect(resumed.houseNet.largestLoss.round).toBeGreaterThanOrEqual(8192);
  expect(describeLargestLoss(resumed)).toContain('of rounds 8,192 to 20,496 only');
  expect(describeLargestLoss(whole)).not.toContain('only');
});

it('claims no largest loss, interval or range if the checkpoint held every round', () => {
  const simulation = {
    ...simulationOf({ hands: 2, rounds: 100 }),
    netFromRound: 100,
    spreadFromRound: 100,
  };
  const [cell] = cellResults(simulation, talliesOf(simulation));
  expect(describeLargestLoss(cell)).toMatch(/^not known/);
  expect(cell).toMatchObject({ aheadFrequency: null, stdDevLow: null, stdDevHigh: null });
  expect(cell.volatility.ranges.map(({ low }) => low)).toEqual(Array(5).fill(null));
  expect(roundFacts(cell).join()).toMatch(/Rounds ahead,not known.*ranges are not known/);
});

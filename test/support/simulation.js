import { readScenario } from '../../dist/hedgeem/settings/scenario.js';
import { simulationRunner } from '../../dist/hedgeem/simulate/block-runner.js';
import { cellResults } from '../../dist/hedgeem/simulate/from-tallies.js';
import { openScenario } from '../../dist/settings/source.js';

/** For figures that were worked out for stakes of whole pounds. */
export const IN_POUNDS = { minStake: 100, stakeStep: 100 };

/** The simulation that a scenario's keys describe. */
export function simulationOf(keys) {
  const { seed, rounds, cells } = readScenario(openScenario({ seed: 'test', ...keys }));
  return { seed, rounds, cells };
}

export const cellOf = (keys) => simulationOf(keys).cells[0];

export const talliesOf = (simulation) =>
  simulationRunner(simulation)({ first: 0, count: simulation.rounds });

/** Each cell's result, worked out on this thread. */
export function simulateHere(keys) {
  const simulation = simulationOf(keys);
  return cellResults(simulation, talliesOf(simulation));
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);

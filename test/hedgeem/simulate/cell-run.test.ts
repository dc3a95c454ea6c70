import { expect, test } from 'vitest';
import { LEAF_ROUNDS, leavesOf } from '../../../dist/core/job.js';
import { Player } from '../../../dist/hedgeem/player/player.js';
import { dealsOf } from '../../../dist/hedgeem/rules/deals.js';
import { simulationRunner } from '../../../dist/hedgeem/simulate/block-runner.js';
import { FixedPointSum, toFixedPoint } from '../../../dist/stats/fixed-point.js';
import { cellOf } from '../../support/simulation.js';

const PICKS = ['favourite', 'longshot', 'best-value', 'worst-value', 'random'];
const CELLS = PICKS.flatMap((strategy, pick) =>
  [2, 3, 4, 5, 6].flatMap((hands) =>
    ['ANTE-BET', 'POST-FLOP', 'TURN'].map((stages, stage) => {
      const rounding = ['none', 'ladder'][(pick + hands + stage) % 2];
      return cellOf({ strategy, hands, stages, rounding });
    }),
  ),
);

test('one bet a round is tallied from its counts to the same bits as round by round', () => {
  const rounds = 3 * LEAF_ROUNDS + 100;
  const leftOut = { netFromRound: LEAF_ROUNDS, spreadFromRound: 2 * LEAF_ROUNDS };
  const simulation = { seed: 'one bet', rounds: 10 ** 12, cells: CELLS, ...leftOut };
  const tallies = () => simulationRunner(simulation)({ first: 0, count: rounds });
  expect(CELLS.every((cell) => new Player(cell).readyOneBets())).toBe(true);
  const fromCounts = tallies();

  const { readyOneBets } = Player.prototype;
  Player.prototype.readyOneBets = () => undefined;
  try {
    expect(fromCounts).toEqual(tallies());
  } finally {
    Player.prototype.readyOneBets = readyOneBets;
  }
  const later = [...leavesOf({ first: 2 * LEAF_ROUNDS, count: LEAF_ROUNDS + 100 })];
  const deal = dealsOf('one bet', CELLS[1].hands);
  const played = later.reduce((sum, leaf) => sum + new Player(CELLS[1]).play(deal(leaf)).played, 0);
  const binned = fromCounts[1].spread.bins.filter((_, at) => at % 3 === 2);
  expect(binned.reduce((sum, count) => sum + count)).toBe(played);
});

test.each([
  ['a cap that a bet can reach', { maxWin: 5000 }],
  ['payouts whose squares a double cannot sum exactly', { stake: 5000 }],
  ['two stages', { stages: 'POST-FLOP+TURN' }],
])('%s is played round by round', (_, keys) => {
  expect(new Player(cellOf({ strategy: 'longshot', ...keys })).readyOneBets()).toBeUndefined();
});

test('a fixed-point sum is the sum of its values in fixed point, however large or many', () => {
  const values = Array.from({ length: 40_000 }, (_, at) => Math.abs(Math.sin(at)) * 1e3);
  values.push(-0.3, -1e-13, 2 ** 53, 1 / 3, 1e22, -7.25, 2 ** 52 + 1, 2 ** 52 + 2);
  const sum = new FixedPointSum();
  for (const value of values) sum.add(value);
  expect(sum.take()).toBe(values.reduce((total, value) => total + toFixedPoint(value), 0n));
  expect(sum.take()).toBe(0n);
});

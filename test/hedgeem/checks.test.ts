import { expect, test } from 'vitest';
import { simulateHere } from '../support/simulation.js';
import { rtpCell } from './rtp/support.js';

const GAME = { hands: 3, stages: 'flop+turn', tolerance: '30%', rounds: 20_000 };
const everyStage = ({ checks }) => checks.find(({ name }) => name === 'every-stage').status;

test.each([
  ['passed', {}],
  ['passed', { stake: 5000, strategy: 'favourite' }],
  ['unchecked', { stake: 5000, margin: { flop: '3%', turn: '25%' } }],
  // The ladder closes a few hands on the flop, which then do take a bet at the turn.
  ['unchecked', { stake: 5000, rounding: 'ladder' }],
  ['unchecked', { strategy: { TURN: { stake: 6000 } } }],
  ['unchecked', { strategy: { minOdds: 50 } }],
  ['skipped', { strategy: { TURN: 'none' } }],
  ['failed', { rounding: { flop: 'none', turn: 'floor:100' } }],
])('every-stage is %s under %j', async (status, keys) => {
  const game = { ...GAME, ...keys };
  const cells = [await rtpCell(game), ...simulateHere(game)];
  expect(cells.map(everyStage)).toEqual([status, status]);
  expect(cells[0].verdict === 'PASS').toBe(status === 'passed' || status === 'skipped');
});

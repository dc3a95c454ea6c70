import { join } from 'node:path';
import { expect, test } from 'vitest';
import { driftCheck } from '../../../dist/hedgeem/rtp/baseline.js';
import { scratch } from '../../support/cli.js';
import { rtpHere } from './support.js';

const GAME = { hands: 3, stages: 'flop+turn', margin: '3%', target: '97%', tolerance: '20%' };

async function compared(before, after, maxDrift = 0.0001) {
  const baseline = JSON.parse(JSON.stringify(await rtpHere({ ...GAME, ...before })));
  return rtpHere({ ...GAME, ...after }, driftCheck(baseline, maxDrift));
}

const verdicts = ({ cells }) => cells.map(({ verdict }) => verdict);

test('a margin that moves by 0.1 points fails either way, and says so by stage', async () => {
  expect((await compared({}, {}, 0)).verdict).toBe('PASS');
  for (const [margin, move] of [
    ['3.1%', /-0\.(09|10)\d\d/],
    ['2.9%', /\+0\.(09|10)\d\d/],
  ]) {
    const [cell] = (await compared({}, { margin })).cells;
    expect(cell.verdict).toBe('FAIL');
    for (const lead of ['moved', 'POST-FLOP', 'TURN']) {
      expect(cell.reasons[0]).toMatch(new RegExp(`${lead} [-+]0\\.\\d{4} points`));
    }
    expect(cell.reasons[0]).toMatch(move);
    expect((await compared({}, { margin }, 0.002)).verdict).toBe('PASS');
  }
});

test('cells are paired by their settings, whatever their order', async () => {
  const sweep = (...rounding) => ({ sweep: { rounding } });
  expect(verdicts(await compared(sweep('none', 'ladder'), sweep('ladder', 'none')))).toEqual([
    'PASS',
    'PASS',
  ]);
  expect(verdicts(await compared(sweep('none', 'ladder'), sweep('floor:0.1', 'none')))).toEqual([
    'FAIL',
    'PASS',
  ]);
  expect(verdicts(await compared(sweep('ladder'), sweep('none', 'ladder')))).toEqual([
    'INCONCLUSIVE',
    'PASS',
  ]);
  expect((await compared(sweep('none', 'ladder'), sweep('ladder'))).baseline.cellsNotCompared).toBe(
    1,
  );
});

test('a stage that is opened, or a game that stops taking bets, is a move', async () => {
  const ladder = { rounding: 'ladder' };
  const [cell] = (await compared({ ...ladder, stages: 'flop' }, ladder)).cells;
  expect(cell.verdict).toBe('FAIL');
  expect(cell.drift.stages[1]).toMatchObject({ stage: 'TURN', from: null });
  expect((await compared({}, { strategy: { minOdds: 5000 } })).verdict).toBe('FAIL');
});

test('samples pass only if the game is the same, or they are large enough to tell', async () => {
  const sampled = { hands: 5, rounding: 'ladder', rounds: 20_000 };
  const verdict = async (change, maxDrift) =>
    (await compared(sampled, { ...sampled, seed: 'other', ...change }, maxDrift)).verdict;
  expect(await verdict({})).toBe('PASS');
  expect(await verdict({ margin: '3.01%' })).toBe('INCONCLUSIVE');
  expect(await verdict({ margin: '3.01%' }, 0.01)).toBe('PASS');
  expect(await verdict({ margin: '5%' })).toBe('FAIL');
});

test('a sampled baseline of other permitted stakes is still of the same game', async () => {
  const sampled = { hands: 5, rounding: 'ladder', rounds: 20_000 };
  const earlier = { ...sampled, minStake: 100, stakeStep: 100, highestReturn: 'none' };
  expect((await compared(earlier, { ...sampled, seed: 'other' })).verdict).toBe('PASS');
});

test.each([
  ['', /it is empty/],
  ['{"cells": [', /JSON/],
  ['{"cells": []}', /at cells/],
  ['{"cells": [{"theoreticalRtp": 0.97}]}', /at cells\.0\.exact/],
])('a baseline of %j is refused', (text, cause) => {
  const path = join(scratch({ 'base.json': text }), 'base.json');
  expect(() => driftCheck(path, 0)).toThrow(/base.json: it is not a result of rtp --json/);
  expect(() => driftCheck(path, 0)).toThrow(cause);
});

test('a baseline of a later format is refused by name', () => {
  const path = join(scratch({ 'base.json': '{"formatVersion": 2, "cells": []}' }), 'base.json');
  expect(() => driftCheck(path, 0)).toThrow(/base.json: it has formatVersion 2.*Upgrade/);
});

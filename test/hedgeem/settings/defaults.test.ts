import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { declaredGame } from '../../../dist/hedgeem/settings/declared-game.js';
import { planOf, readScenario, scenarioDocument } from '../../../dist/hedgeem/settings/scenario.js';
import { openScenario } from '../../../dist/settings/source.js';
import { scratch } from '../../support/cli.js';
import { cellOf } from '../../support/simulation.js';

test.each([
  [{}, 25, 25],
  [{ stake: 5000 }, 25, 25],
  [{ stake: 10 }, 10, 10],
  [{ strategy: { stake: 100, TURN: { stake: 30 } }, stages: 'flop+turn' }, 30, 10],
  [{ minStake: 100 }, 100, 25],
  [{ minStake: 10 }, 10, 10],
  [{ stakeStep: 100 }, 100, 100],
  [{ stakeStep: 10 }, 30, 10],
])('under %j, stakes run from %ip in steps of %ip', (keys, minStake, stakeStep) => {
  expect(cellOf(keys)).toMatchObject({ minStake, stakeStep });
});

function cellOfResult(scenario) {
  const path = join(scratch(), 'result.json');
  writeFileSync(path, JSON.stringify({ formatVersion: 1, scenario }));
  return readScenario(openScenario(path)).cells[0];
}

test('a stored result keeps the settings that it ran under', () => {
  const asReleased = { minStake: 200, stakeStep: 200, highestReturn: null };
  expect(cellOfResult({ formatVersion: 1, stake: 200, cells: [{}] })).toMatchObject(asReleased);
  for (const keys of [{}, { highestReturn: 'none', stake: 10 }]) {
    const scenario = readScenario(openScenario({ seed: 1, ...keys }));
    expect(cellOfResult(scenarioDocument(scenario))).toEqual(scenario.cells[0]);
  }
});

test("a resumed run keeps its checkpoint's stakes and limit, unless others are stated", async () => {
  const resumed = { seed: 'then', cells: [{ minStake: 100, stakeStep: 100 }] };
  const cellAfter = async (keys) =>
    (await planOf(readScenario(openScenario(keys)), null, resumed)).cells[0];
  expect(await cellAfter({})).toMatchObject({ minStake: 100, stakeStep: 100, highestReturn: null });
  expect(await cellAfter({ minStake: 50 })).toMatchObject({ minStake: 50 });
});

test.each([
  [{ roundingEnabled: true, roundingMode: 'integer' }, 'floor:1'],
  [{ rounding_mode: 'INTEGER' }, 'floor:1'],
  [{ roundingEnabled: false, roundingMode: 'whole-fraction' }, 'none'],
  [{ roundingEnabled: true, roundingMode: 'ladder' }, 'ladder'],
  [{ roundingEnabled: true, rounding: 'floor:0.5' }, 'floor:0.5'],
])("the operator's %j is %s", (keys, rounding) => {
  expect(cellOf(keys).rounding).toBe(rounding);
});

test.each([
  [{ roundingEnabled: true, roundingMode: 'whole-fraction' }, /floor:0.5 or nearest:0.5/],
  [{ roundingEnabled: true }, /Add roundingMode/],
  [{ roundingEnabled: false, rounding: 'ladder' }, /given twice/],
  [{ roundingEnabled: 'sometimes' }, /roundingEnabled/],
])("the operator's %j is refused", (keys, cause) => {
  expect(() => cellOf(keys)).toThrow(cause);
});

test('a scenario declares the whole game, and flags only what they state', () => {
  const gameOf = (given) =>
    declaredGame(readScenario(openScenario(given), { '--min-stake': '50' }), 'test').game;
  expect(gameOf({ hands: 3 })).toMatchObject({ hands: 3, minStake: 50, maxStakePerHand: 5000 });
  expect(Object.keys(gameOf()).sort()).toEqual([
    'houseMargin',
    'maxOdds',
    'minStake',
    'payTable',
    'rounding',
  ]);
  expect(() => gameOf({ sweep: { maxStakePerHand: [100, 200] } })).toThrow('one configuration');
});

import { describe, expect, test } from 'vitest';
import { playRound } from '../../../dist/hedgeem/rules/play-round.js';
import { pricingOf } from '../../../dist/hedgeem/rules/pricing.js';
import { pricingFlags } from '../../../dist/hedgeem/settings/labels.js';
import { readScenario } from '../../../dist/hedgeem/settings/scenario.js';
import { solveMargins } from '../../../dist/hedgeem/solve/solve.js';
import { odds } from '../../../dist/index.js';
import { openScenario } from '../../../dist/settings/source.js';
import { runnerHere } from '../../support/runner.js';
import { cellOf, simulateHere, simulationOf, sum } from '../../support/simulation.js';
import { rtpCell } from '../rtp/support.js';

const PRICINGS = {
  'ANTE-BET': { houseMargin: '5%', rounding: 'nearest:0.5', maxOdds: null },
  'PRE-FLOP': { houseMargin: '-1%', rounding: 'ladder', maxOdds: 20 },
  'POST-FLOP': { houseMargin: '3%', rounding: 'none', maxOdds: 50 },
  TURN: { houseMargin: '1.25%', rounding: [{ below: 3, step: 0.1 }, { step: 2 }], maxOdds: null },
};
const byStage = (key) =>
  Object.fromEntries(Object.entries(PRICINGS).map(([stage, own]) => [stage, own[key]]));
const MIXED = {
  hands: 3,
  stages: 'all',
  houseMargin: byStage('houseMargin'),
  rounding: byStage('rounding'),
  maxOdds: byStage('maxOdds'),
};

test("each stage's totals equal those of a run with its pricing alone, on the same seed", () => {
  for (const strategy of ['all-hands', 'best-value', 'random']) {
    const alone = Object.entries(PRICINGS).map(([stages, own]) => ({ hands: 3, stages, ...own }));
    const [mixed, ...each] = simulateHere({ strategy, rounds: 2000, cells: [MIXED, ...alone] });
    expect(mixed.stages).toEqual(each.map(({ stages }) => stages[0]));
    expect(Math.min(...mixed.stages.map(({ bets }) => bets))).toBeGreaterThan(1000);
  }
});

test('Round and odds take the prices of their stage', () => {
  const [{ totalPaid }] = simulateHere({ ...MIXED, rounds: 60 });
  const rounds = Array.from({ length: 60 }, (_, round) => playRound('test', cellOf(MIXED), round));
  expect(sum(rounds.map((round) => round.totalPaid))).toBe(totalPaid);
  const kings = (board, houseMargin) => odds(['AsAh', 'KsKh'], { board, houseMargin }).hands[1];
  // Two kings are left among 44 cards.
  expect(kings('4d8cTd2h', { 'POST-FLOP': 0.03, TURN: 0.1 }).oddsRounded).toBe(19.8);
  expect(() => kings('4d8cTd', { TURN: 0.1 })).toThrow('no value for POST-FLOP');
});

test.each([
  ['--margin', '{POST-FLOP: 3%}', /^--margin: it has no value for TURN, which takes bets/],
  ['--max-odds', '{turn: 20}', /^--max-odds: it has no value for POST-FLOP/],
  ['--margin', '{flop: 3%, turn: 30%}', /^--margin: TURN: it must be from -10% to 25%/],
  ['--margin', '{flop: 3%, turn: }', /found nothing/],
  ['--margin', '{flop: 3%, turn: 1,25%}', /"25%" is not a stage/],
  ['--margin', '{flop:3%, turn:1%}', /"flop:3%" is not a stage/],
  ['--margin', '{flop: 3%, POST-FLOP: 2%}', /given twice/],
  ['--rounding', '{flop: ladder, river: none}', /no betting at the RIVER/],
])('%s %s is refused', (flag, text, message) => {
  expect(() => readScenario(openScenario({ stages: 'flop+turn' }), { [flag]: text })).toThrow(
    message,
  );
});

test('no target follows from margins that differ', () => {
  const keys = { houseMargin: { flop: '2%', turn: '1%' }, targetRtp: 'from-margin' };
  expect(cellOf(keys).targetRtp).toBe(0.98);
  expect(() => cellOf({ ...keys, stages: 'flop+turn' })).toThrow('differs by stage');
});

test('the flags that a report suggests read back the same', () => {
  const pricing = pricingOf(cellOf(MIXED));
  const words = [...pricingFlags(pricing).matchAll(/(--\S+) '(.*?)'/g)].map(([, ...pair]) => pair);
  const { cells } = readScenario(openScenario(), Object.fromEntries(words));
  expect(pricingOf(cells[0])).toEqual(pricing);
});

describe('solving each stage', () => {
  const solved = async (keys) => {
    const plan = {
      name: 'test',
      ...simulationOf({ stages: 'flop+turn', rounds: 400_000, ...keys }),
    };
    return (await solveMargins(plan, runnerHere, { eachStage: true })).cells[0];
  };

  test('puts every stage on target, which one margin does not', async () => {
    const keys = { hands: 3, rounding: 'floor:0.05' };
    const { houseMargin, verdict } = await solved(keys);
    expect([verdict, ...Object.keys(houseMargin)]).toEqual(['PASS', 'POST-FLOP', 'TURN']);
    expect(houseMargin.TURN).not.toBe(houseMargin['POST-FLOP']);
    const { stages } = await rtpCell({ ...keys, stages: 'flop+turn', houseMargin });
    for (const { rtp } of stages) expect(Math.abs(rtp - 0.97)).toBeLessThan(0.001);
  });

  test.each([3, 5])(
    'fails a stage that misses, though the whole is on target: %i hands',
    async (hands) => {
      // At the ante a step of 0.5 is too coarse, and its few stakes hardly move the whole.
      const strategy = { stake: 5000, stages: { 'ANTE-BET': { stake: 1 } } };
      const rounding = { ante: 'floor:0.5', turn: 'none' };
      const keys = {
        hands,
        stages: 'ante+turn',
        strategy,
        rounding,
        maxStakePerHand: 6000,
        highestReturn: 'none',
      };
      const { verdict, reasons, theoreticalRtp } = await solved({ ...keys, rounds: 20_000 });
      expect(Math.abs(theoreticalRtp - 0.97)).toBeLessThan(0.001);
      expect([verdict, ...reasons]).toEqual([
        'FAIL',
        expect.stringMatching(/^ANTE-BET: No margin/),
      ]);
    },
  );

  test('is refused under a pay table', async () => {
    const payTable = [{ hands: 3, stage: 'TURN', boards: 42, fromCount: 1, toCount: 1, odds: 40 }];
    await expect(solved({ hands: 3, stages: 'TURN', payTable })).rejects.toThrow('has none');
  });
});

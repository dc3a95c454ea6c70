import { describe, expect, test } from 'vitest';
import { conform } from '../../../dist/index.js';
import { EXTREME_FAULTS, engineWith, play } from './engine.js';
import { judgeOf, listOf } from './support.js';

const FLOP = { hands: 4, activeBettingStages: 'POST-FLOP', rounding: 'ladder', maxWin: 'none' };
/** Little more than one case of each situation, so that nothing is left to chance. */
const CASES = 100;
const flop = judgeOf('extremes', FLOP);

test('the 4-hand flop is tested to three hands at 700, and four hands of 200 chips', async () => {
  const { verdict, tested } = await flop(play, CASES);
  expect({ verdict, tested }).toEqual({
    verdict: 'PASS',
    tested: { price: 700, win: 3 * 5000 * 700, bets: 4 * 200 },
  });
});

test.each(listOf(EXTREME_FAULTS))('an engine that $name fails $rule', async ({ rule, fault }) => {
  expect((await flop(engineWith(fault), CASES)).failed).toEqual([rule]);
});

describe.each([
  { hands: 6, activeBettingStages: 'TURN', rounding: 'none', maxWin: 'none' },
  { hands: 2, activeBettingStages: 'POST-FLOP+TURN', maxWin: 2000 },
  { ...FLOP, maxWin: 1_000_000, minStake: 100, stake: 100 },
])('under %j, an engine fails', (settings) => {
  const judge = judgeOf('thresholds', settings);
  const verdictOf = async (fault) => (await judge(engineWith(fault), CASES)).verdict;

  test('just short of what the report says was tested', async () => {
    const { price, win, bets } = (await judge(play, CASES)).tested;
    const faults = [
      { paidPrice: (_, right, bet) => Math.min(0.999 * price, right(bet)) },
      { winnings: (_, right) => Math.min(win - 1, right()) },
      { paidBets: (e, right) => right().filter((bet) => e.bets.indexOf(bet) < bets - 1) },
    ];
    for (const fault of faults) expect(await verdictOf(fault)).toBe('FAIL');
  });

  test.each([2, 3, 4, 6].filter((size) => size <= settings.hands))(
    'on a tie of %i',
    async (size) => {
      const paidBets = (e, right) =>
        right().slice(0, e.winners().length === size ? size - 1 : Infinity);
      expect(await verdictOf({ paidBets })).toBe('FAIL');
    },
  );
});

describe('a function that throws', () => {
  const throwing = (when) => (testCase) => {
    if (testCase.actions.some(when)) throw new Error('no such bet');
    return play(testCase);
  };
  const options = { hands: 2, seed: 1, rounds: 300 };

  test('on a hand that does not exist fails bet-valid, and the run goes on', async () => {
    const { rules } = await conform(
      throwing(({ handIndex }) => handIndex === 2),
      options,
    );
    expect(rules.filter(({ applies, status }) => applies && status !== 'passed')).toMatchObject([
      { rule: 'bet-valid', status: 'failed', example: { outcome: null } },
    ]);
  });

  test('whatever the bet ends the run', async () => {
    const { rules } = await conform(
      throwing(({ handIndex }) => handIndex === 2),
      options,
    );
    const { id } = rules.find(({ example }) => example).example;
    const always = conform(
      throwing(() => true),
      { hands: 2, seed: 1, case: id },
    );
    await expect(always).rejects.toThrow('no such bet');
  });
});

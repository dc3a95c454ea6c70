import { describe, expect, test } from 'vitest';
import { conform } from '../../../dist/audit/conform/conform.js';
import { odds } from '../../../dist/index.js';
import { engineWith, FAULTS, play } from './engine.js';
import { EVERY_FAULT, gameOf, judgeOf, withoutBets } from './support.js';

const CASES = 170;
const judge = judgeOf('attribution');
const later = judgeOf('own prices', { activeBettingStages: ['POST-FLOP', 'TURN'] });
const faultNamed = (name) => EVERY_FAULT.find((fault) => fault.name === name);
const engineThat = (...names) => engineWith(...names.map((name) => faultNamed(name).fault));
const movesOf = ({ actions }) => actions.filter(({ type }) => type !== 'advance');

describe('a right engine', () => {
  test('passes every rule, and each rule has faults planted below', async () => {
    const { verdict, rules } = await judge(play, 2000);
    expect(verdict).toBe('PASS');
    expect(rules.map(({ rule, status, example }) => [rule, status, example])).toEqual(
      Object.keys(FAULTS).map((rule) => [rule, 'passed', null]),
    );
  });

  test.each([
    [{ hands: 2, activeBettingStages: 'all', rounding: 'none', stake: 1 }, []],
    [{ hands: 6, rounding: 'nearest:0.1', maxOdds: 15, minStake: 10, stakeStep: 5 }, []],
    [{ activeBettingStages: 'POST-FLOP+TURN', houseMargin: { 'POST-FLOP': '3%', TURN: '1%' } }, []],
    [{ activeBettingStages: 'POST-FLOP', maxWin: 'none' }, ['win-cap']],
    [
      { rounding: 'ladder', stake: 100, minStake: 100, maxStakePerHand: 100 },
      ['payout-rounding', 'win-cap'],
    ],
    [{ activeBettingStages: 'ANTE-BET' }, ['closed-hand', 'win-cap']],
  ])('passes %j, where %j cannot arise', async (settings, idle) => {
    const { verdict, rules } = await conform(play, gameOf(settings), {
      seed: 'right',
      rounds: CASES,
    });
    const untested = rules.filter(({ status }) => status === 'untested').map(({ rule }) => rule);
    expect({ verdict, untested }).toEqual({ verdict: 'PASS', untested: idle });
    expect(rules.filter(({ applies }) => !applies).map(({ rule }) => rule)).toEqual(idle);
  });

  test('may list its bets in any order, and like bets as one', async () => {
    const merging = (testCase) => {
      const outcome = play(testCase);
      const merged = new Map();
      for (const bet of outcome.bets.toReversed()) {
        const key = `${bet.stage} ${bet.handIndex}`;
        const stakeAmount = bet.stakeAmount + (merged.get(key)?.stakeAmount ?? 0);
        merged.set(key, { ...bet, stakeAmount });
      }
      return { ...outcome, bets: [...merged.values()] };
    };
    expect((await judge(merging, CASES)).verdict).toBe('PASS');
  });
});

describe('one fault fails its own rule alone, with a short case that shows it', () => {
  test.each(EVERY_FAULT)('$rule: $name', async ({ rule, name, fault }) => {
    const faulty = engineWith(fault);
    const { verdict, failed, of } = await judge(faulty, CASES);
    expect({ verdict, failed }).toEqual({ verdict: 'FAIL', failed: [rule] });

    const { example } = of(rule);
    expect(movesOf(example).length).toBeLessThanOrEqual(name === 'has room for four bets' ? 5 : 3);
    expect(faulty(example)).toEqual(example.outcome);
    expect(play(example)).toEqual(example.expected);
    expect(example.outcome).not.toEqual(example.expected);
    expect((await judge(faulty, 1, example.id)).of(rule).example).toEqual(example);
  });
});

test.each([
  [
    'lists every bet at stage 0',
    'rounds in floating point',
    'takes a hand that cannot lose',
    'has no limit',
    "cancels earlier stages' bets",
  ],
  [
    'splits a tie',
    'pays at the last price offered',
    'gives a dead hand its stake back',
    'rounds up',
  ],
  ['keeps the stake', 'pays at the fair price', 'never credits a win', 'ignores a cancel'],
  [
    'has no ANTE-BET',
    'takes bets at the river',
    'refuses the last credits',
    'closes a hand at 1.2',
  ],
  ["replaces a hand's bet", 'takes the stake twice', 'stops a penny short', 'refunds nothing'],
  [
    'has no ANTE-BET',
    'takes bets at the river',
    'has room for four bets',
    'lists no stage',
    'splits a tie',
    'pays at the last price offered',
    'gives a dead hand its stake back',
    'lets a player overdraw',
    'rounds down',
    'takes a dead hand',
    'limits each bet',
    'refunds twice',
  ],
])('several faults fail their own rules and no others: %s, %s, %s and more', async (...names) => {
  const { failed } = await judge(engineThat(...names), 2 * CASES);
  expect(failed.toSorted()).toEqual(names.map((name) => faultNamed(name).rule).toSorted());
});

test('any wrong field in any one case fails some rule', async () => {
  const spoilers = [
    (outcome) => ({ ...outcome, winAmount: outcome.winAmount + 1 }),
    (outcome) => ({ ...outcome, credits: outcome.credits - 1 }),
    (outcome) => ({ ...outcome, accepted: outcome.accepted.map((is, at) => is === at > 0) }),
    (outcome) => ({ ...outcome, bets: outcome.bets.slice(1) }),
    (outcome) => ({ ...outcome, bets: outcome.bets.map((bet) => ({ ...bet, stage: 7 })) }),
    (outcome) => ({ ...outcome, bets: outcome.bets.map((bet) => ({ ...bet, oddsAtBet: 1 })) }),
  ];
  for (let id = 1; id <= 80; id++) {
    for (const spoil of spoilers) {
      // Only the whole case is spoilt, and none of its variants.
      let isWrong;
      const once = (testCase) => {
        const right = play(testCase);
        if (isWrong !== undefined) return right;
        isWrong = JSON.stringify(spoil(right)) !== JSON.stringify(right);
        return spoil(right);
      };
      const { verdict } = await judge(once, 1, id);
      expect(verdict, `case ${id}, ${spoil}`).toBe(isWrong ? 'FAIL' : 'INCONCLUSIVE');
    }
  }
});

describe('what was not shown is untested', () => {
  test('without bets, a stage cannot be seen', async () => {
    const { verdict, untested } = await judge(withoutBets(play), CASES);
    expect({ verdict, untested }).toEqual({
      verdict: 'INCONCLUSIVE',
      untested: ['stage-recorded'],
    });
  });

  test('too few cases pass no rule that they did not reach, and the stated number do', async () => {
    const few = await judge(play, 2);
    expect([few.verdict, few.untested.length]).toEqual(['INCONCLUSIVE', 14]);
    const enough = Number(/--rounds (\d+)/.exec(few.of('cancel').reason)[1]);
    expect((await judge(play, enough - 1)).untested).toEqual(['win-cap']);
    expect((await judge(play, enough)).verdict).toBe('PASS');
  });

  test('an engine that never pays shows no price and no rounding', async () => {
    const { untested } = await judge(engineThat('never pays'), CASES);
    expect(untested).toEqual(['locked-odds', 'payout-rounding', 'win-cap']);
  });
});

test.each([
  ["replaces a hand's bet", ['bets-accumulate', 'winner-paid']],
  ['clears the bets as each betting stage opens', ['bets-accumulate', 'winner-paid']],
  ['caps a round at £100', ['winner-paid']],
  ['reprices standing bets at each stage', ['locked-odds']],
  ['never takes the stake', ['credits']],
  ['limits each stage', ['stake-limit']],
  ['refunds nothing', ['cancel']],
])('without bets, an engine that %s fails %j', async (name, rules) => {
  expect((await judge(withoutBets(engineThat(name)), CASES)).failed).toEqual(rules);
});

test.each(['rounds down', 'pays at the last price offered', 'never pays'])(
  'an engine that prices the cards itself and %s fails that rule alone',
  async (name) => {
    const selfPricing = (testCase) => {
      const { record } = testCase;
      const board = record.bc1 + record.bc2 + record.bc3 + record.bc4;
      const prices = [0, 6, 8].flatMap(
        (shown) =>
          odds(record.hands, { board: board.slice(0, shown), rounding: 'floor:0.01' }).hands,
      );
      const handStageInfoList = record.handStageInfoList.map((row, index) => ({
        ...row,
        oddsRounded: prices[index]?.oddsRounded ?? 0,
      }));
      return engineThat(name)({ ...testCase, record: { ...record, handStageInfoList } });
    };
    expect((await later(selfPricing, 80)).failed).toEqual([faultNamed(name).rule]);
  },
);

import { describe, expect, test } from 'vitest';
import { solveMargins } from '../../dist/hedgeem/solve/solve.js';
import { issueHere } from '../support/certificates.js';
import { runnerHere } from '../support/runner.js';
import { cellOf, IN_POUNDS, simulateHere, simulationOf } from '../support/simulation.js';
import { ON_THE_TURN, turnRows } from './pay-table/support.js';
import { rtpCell } from './rtp/support.js';

const ANY_RTP = { tolerance: '50%', ...IN_POUNDS };
const outcome = ({ verdict, reasonCodes }) => [verdict, ...reasonCodes.map(({ code }) => code)];

describe('where deals are counted', () => {
  // 14 of 42 at 2.55 returns 85%, and 21 of 42 at 2 returns 100%.
  const keys = { ...ON_THE_TURN, ...ANY_RTP, payTable: turnRows([14, 14, 2.55], [21, 21, 2]) };

  test('a bet on its limit passes', async () => {
    const cell = await rtpCell({ ...keys, lowestReturn: '85%', highestReturn: '100%' });
    expect(outcome(cell)).toEqual(['PASS']);
  });

  test.each([
    [
      { lowestReturn: '85.0001%' },
      'allowed, 85.0001%: TURN, 100p at 2.55 on 14 of 42 boards returns 85.0000%',
    ],
    [
      { highestReturn: '99.9%' },
      'allowed, 99.9%: TURN, 100p at 2 on 21 of 42 boards returns 100.00%',
    ],
    // 3p at 2.55 pays 8p, and 4p pays 10p.
    [
      { lowestReturn: '85%', minStake: 3, stakeStep: 1 },
      'at 2.55 on 14 of 42 boards returns 83.33%',
    ],
    [{ highestReturn: '99%', strategy: { maxOdds: 1.1 } }, 'returns 100.00%'],
  ])('%j fails, and shows the bet', async (gate, bet) => {
    const [simulated] = simulateHere({ ...keys, ...gate, rounds: 1 });
    for (const cell of [await rtpCell({ ...keys, ...gate }), simulated]) {
      expect(outcome(cell)).toEqual(['FAIL', 'outside-gate']);
      expect(cell.reasons[0]).toContain(bet);
    }
  });

  test('a count that no deal gives fails nothing', async () => {
    const rows = turnRows([1, 1, 2], [856_152, 856_152, 1.9]);
    const payTable = rows.map((row) => ({ ...row, hands: 2, stage: 'hole', boards: 1_712_304 }));
    payTable[1].toCount = 900_000;
    const game = { ...ANY_RTP, hands: 2, stages: 'hole', payTable, lowestReturn: '85%' };
    expect(outcome(await rtpCell(game))).toEqual(['PASS']);
  });

  test('solve and certify fail by a gate, and blame nothing else', async () => {
    const game = { ...ON_THE_TURN, rounding: 'nearest:0.1', rounds: 1000, highestReturn: '97%' };
    const plan = { name: 'test', ...simulationOf({ ...game, tolerance: '1%' }) };
    expect(outcome((await solveMargins(plan, runnerHere)).cells[0])).toEqual([
      'FAIL',
      'outside-gate',
    ]);
    const issued = await issueHere({ ...game, ...ANY_RTP });
    expect(issued.certificate.verdict).toBe('FAIL');
    expect(outcome(issued.certificate.cells[0])).toEqual(['FAIL', 'outside-gate']);
  });
});

describe('past four hands', () => {
  const game = { ...ANY_RTP, hands: 5, rounds: 2000 };

  test('a bound passes a gate, and a bet that was dealt fails it', async () => {
    const keys = { ...game, stages: 'TURN', rounding: 'ladder' };
    expect(outcome(await rtpCell({ ...keys, highestReturn: '97%' }))).toEqual(['PASS']);
    const { verdict, reasons } = await rtpCell({ ...keys, lowestReturn: '85%' });
    expect([verdict, reasons[0]]).toEqual([
      'FAIL',
      expect.stringMatching(/\(round \d+, .* against/),
    ]);
  });

  test('a bound alone is inconclusive', async () => {
    const rows = turnRows([1, 1, 2], [150_000, 200_000, 4.2]);
    const payTable = rows.map((row) => ({ ...row, hands: 5, stage: 'hole', boards: 850_668 }));
    const cell = await rtpCell({ ...game, stages: 'hole', payTable, lowestReturn: '50%' });
    expect(outcome(cell)).toEqual(['INCONCLUSIVE', 'gate-unproved']);
    expect(cell.reasons[0]).toMatch(/^A bet may be under .* on 1 of 850,668 boards/);
  });

  test.each(['96.973%', '96.974%'])('the sampled ante chance cannot settle %s', async (limit) => {
    // 4.5 on a chance of 21.5497% returns 96.97365%, with a standard error of 0.0015 points.
    const keys = { ...game, stages: 'ante', rounding: 'ladder', highestReturn: limit };
    expect(outcome(await rtpCell(keys))).toEqual(['INCONCLUSIVE', 'gate-unproved']);
  });
});

test('gates in the wrong order are refused', () => {
  expect(() => cellOf({ lowestReturn: '100%', highestReturn: '85%' })).toThrow(
    'is above the highest',
  );
});

describe('by default', () => {
  // 21 of 42 at 2.02 returns 101%, and 1 of 42 at 40 returns 95.24%.
  const keys = { ...ON_THE_TURN, tolerance: '50%', payTable: turnRows([1, 1, 40], [21, 21, 2.02]) };

  test('a bet over 100% fails, unless the limit is lifted, which is then named', async () => {
    expect(outcome(await rtpCell(keys))).toEqual(['FAIL', 'outside-gate']);
    const lifted = await rtpCell({ ...keys, highestReturn: 'none' });
    expect(outcome(lifted)).toEqual(['PASS']);
    expect(lifted.checks.at(-1)).toMatchObject({ name: 'highest-return', status: 'skipped' });
    expect(lifted.warnings[0]).toContain('can get over 100%');
  });

  test('a table that is safe in pounds fails if the least chip beats it', async () => {
    // On 22 of 42 boards, 100p at 1.9 returns 99.52%. 25p is paid 48p, and returns 100.57%.
    const game = { ...keys, payTable: turnRows([22, 22, 1.9]) };
    expect((await rtpCell({ ...game, ...IN_POUNDS })).verdict).toBe('PASS');
    expect(await rtpCell(game)).toMatchObject({
      verdict: 'FAIL',
      bestBet: { stake: 25, payout: 48 },
    });
  });
});

import { expect, test } from 'vitest';
import { rtp, simulate } from '../../dist/index.js';

test.each([
  ['all-stages', 15],
  ['reference-client', 1],
  ['studio-3-hands', 1],
  ['starter', 1],
])('%s passes in all its %i cells', async (name, count) => {
  expect((await simulate(name)).cells.map(({ verdict }) => verdict)).toEqual(
    Array(count).fill('PASS'),
  );
});

const failedChecks = ({ checks }) =>
  checks.flatMap(({ name, status }) => (status === 'failed' ? name : [])).join();

test('rounding fails just where its header says, and why', async () => {
  const { cells } = await simulate('rounding');
  expect(cells.map(({ verdict }) => verdict).join()).toBe('PASS,PASS,FAIL,FAIL,FAIL,FAIL');
  expect(cells.slice(2).map(failedChecks)).toEqual([
    'target',
    'target',
    'target',
    'highest-return',
  ]);
});

test("the studio's games return what their headers say, and a 25p chip beats the four-hand one", async () => {
  const [[three], [four]] = [
    (await rtp('studio-3-hands')).cells,
    (await rtp('studio-4-hands')).cells,
  ];
  expect(three.rtp).toBeCloseTo(0.9346, 4);
  expect(four.rtp).toBeCloseTo(0.9618, 4);
  expect(failedChecks(four)).toBe('highest-return');
  expect(four.bestBet).toMatchObject({ stake: 25, odds: 1.1, payout: 28 });
  expect(four.bestBet.rtp).toBeCloseTo(1.0182, 4);
});

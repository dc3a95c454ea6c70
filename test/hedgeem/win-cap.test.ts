import { expect, it } from 'vitest';
import { offerOf } from '../../dist/hedgeem/exact/offer.js';
import { theoryOf } from '../../dist/hedgeem/exact/theory.js';
import { roundView } from '../../dist/hedgeem/explain/round-view.js';
import { betBounds } from '../../dist/hedgeem/returns/extremes.js';
import { describeBet } from '../../dist/hedgeem/returns/single-bet.js';
import { playRound } from '../../dist/hedgeem/rules/play-round.js';
import { rulesOf } from '../../dist/hedgeem/rules/stage-rules.js';
import { solveMargins } from '../../dist/hedgeem/solve/solve.js';
import { terminalText } from '../../dist/render/terminal.js';
import { runnerHere } from '../support/runner.js';
import { cellOf, simulateHere, simulationOf, sum } from '../support/simulation.js';

const LADDER = { rounding: 'ladder' };

it.each([
  // Three hands at 700 can tie on the flop, so 100p bets win at most £2,100.
  [{ maxWin: 210_000 }, true],
  [{ maxWin: 209_999 }, false],
  [{ maxWin: 210_000, stages: 'flop+turn' }, false],
  [{ maxWin: 2000, strategy: { maxOdds: 5 } }, true],
  // Four hands at 3.6 tie when the board plays, and one pick is one bet.
  [{ maxWin: 1439, stages: 'ante' }, false],
  [{ maxWin: 360, stages: 'ante', strategy: 'random' }, true],
])('with %j, RTP is exact: %s', (keys, isExact) => {
  const [capped, free] = [keys, { ...keys, maxWin: null }].map((each) =>
    theoryOf(cellOf({ ...LADDER, ...each })),
  );
  expect(capped.exact).toEqual(isExact ? free.exact : null);
  expect(capped.whySampled).toEqual(isExact ? null : { code: 'reaches-cap', maxWin: keys.maxWin });
  expect(capped.stages).toEqual(free.stages);
});

it('leaves the stages and the test of agreement as they were, and the edge adds up', () => {
  const [free, capped] = simulateHere({
    ...LADDER,
    rounds: 20_000,
    sweep: { maxWin: ['none', 2000] },
  });
  expect(capped.stages).toEqual(free.stages);
  expect(capped.totalPaid + capped.totalForfeited).toBe(free.totalPaid);
  expect(capped.agreement.difference).toBe(free.agreement.difference);
  expect(capped.agreement.limit).toBeCloseTo(free.agreement.limit, 12);
  expect(capped.houseEdge.winCap).toBeGreaterThan(0.02);
  expect(sum(Object.values(capped.houseEdge))).toBeCloseTo(1 - capped.theoreticalRtp, 8);
  expect(capped.topAward).toMatchObject({ payout: 2000, isCut: true });
  const winsAtCap = sum(free.payouts.filter((band) => band.fromOdds >= 20).map(({ wins }) => wins));
  expect(20_000 / capped.topAward.oneInRounds / winsAtCap).toBeCloseTo(1, 0);
  expect(capped.maxRoundWin).toMatchObject({ ceiling: 2000, found: 2000 });
});

it('a run that met no forfeit does not rule them out', () => {
  // One bet in 218,752 wins £700, and forfeits £200 of it: 0.09 points.
  const [cell] = simulateHere({
    ...LADDER,
    rounds: 5000,
    maxWin: 50_000,
    target: '91.336%',
    tolerance: '0.25%',
  });
  expect(cell.totalForfeited).toBe(0);
  expect(cell.theoreticalLow).toBeLessThan(0.913364 - 0.003);
  expect(cell.checks.find(({ name }) => name === 'target').status).toBe('unchecked');
});

it.each([
  { rounding: 'none', maxWin: 777, minStake: 1, stakeStep: 1 },
  { rounding: 'nearest:0.1', maxWin: 20, minStake: 1, stakeStep: 3 },
  { rounding: 'floor:0.01', maxWin: 3000 },
  { rounding: 'ladder', maxWin: 10 },
  { rounding: 'ladder', maxWin: 10 ** 7 },
])('the worst and best bets are those of trying every count and stake: %j', (keys) => {
  const cell = cellOf({ stages: 'TURN', maxStakePerHand: 400, ...keys });
  const rules = rulesOf(cell, 'TURN');
  const returns = [];
  for (let count = 1; count < 40; count++) {
    for (let stake = cell.minStake; stake <= 400 && rules.isOpen(count); stake += cell.stakeStep) {
      returns.push((count * Math.min(keys.maxWin, rules.payout(count, stake))) / (40 * stake));
    }
  }
  const { worstBet, bestBet } = betBounds(cell);
  expect([worstBet.rtp, bestBet.rtp]).toEqual([Math.min(...returns), Math.max(...returns)]);
});

it('cuts a long price at the top stake, which fails a lowest return that was met', () => {
  const keys = { ...LADDER, maxWin: '£10000' };
  expect(describeBet(offerOf(cellOf(keys)).worstBet)).toBe(
    'POST-FLOP, 5,000p at 700 on 1 of 820 boards, cut to £10,000.00, returns 24.39%',
  );
  const cells = simulateHere({
    ...LADDER,
    rounds: 10,
    lowestReturn: '48%',
    sweep: { maxWin: ['none', '£10000'] },
  });
  const statusOf = ({ checks }) => checks.find(({ name }) => name === 'lowest-return').status;
  expect(cells.map(statusOf)).toEqual(['passed', 'failed']);
});

it('explain says what a round forfeited', () => {
  const cell = cellOf({ ...LADDER, stages: 'ante', maxWin: 300 });
  const text = terminalText(roundView(playRound('test', cell, 0), 'test', { ...cell, cell: 1 }));
  expect(text.replaceAll(/\s+/g, ' ')).toContain(
    'paid 300p, the most that a round pays. The other 60p is forfeited.',
  );
});

it('solve makes up for what is forfeited', async () => {
  const keys = { stages: 'TURN', target: '93%', tolerance: '1%', rounds: 150_000 };
  const simulation = simulationOf({ ...keys, sweep: { maxWin: ['none', 1500] } });
  const [free, capped] = (await solveMargins({ ...simulation, name: '' }, runnerHere)).cells;
  expect(capped.houseEdge.winCap).toBeGreaterThan(0.02);
  expect(capped.houseMargin + capped.houseEdge.winCap).toBeCloseTo(free.houseMargin, 2);
  expect([free.verdict, capped.verdict]).toEqual(['PASS', 'PASS']);
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { auditLog } from '../../../dist/audit/bet-log/audit-log.js';
import { scratchFiles } from '../../files/scratch.js';
import { cellOf, sum } from '../../support/simulation.js';
import { csvOf, logText, recordsOf, scattered } from '../samples.js';

const save = scratchFiles();
const GAME = { rounding: 'ladder', stages: 'flop+turn' };
const STATED = ['houseMargin', 'rounding', 'maxWin'];
const audit = (rows, maxWin, columns) =>
  auditLog(save(csvOf(rows, columns)), cellOf({ ...GAME, maxWin }), { stated: STATED });

/** The kings have 2 boards of 42 and a price of 20, and win. The first two bets are due 5,000p. */
const BET = { round_id: 1, hands: 'AsAh KsKh 4h3s', board: 'Qc 5d 9c 2d Kc', stage: 'TURN' };
const round = (...payouts) =>
  [
    { hand_index: 1, stake: 100, odds: 20 },
    { hand_index: 1, stake: 150, odds: 20 },
    { hand_index: 0, stake: 100, odds: 1.1 },
  ].map((bet, at) => ({ ...BET, ...bet, payout: payouts[at] ?? 0 }));

describe.each([
  ['with cards', undefined],
  ['without', ['round_id', 'stage', 'stake', 'odds', 'payout']],
])('a round that reaches the cap, in a log %s,', (_, columns) => {
  const faultsOf = async (rows, maxWin) =>
    (await audit(rows, maxWin, columns)).faults.map(({ fault, detail }) => `${fault}: ${detail}`);

  it('may spread the cut over its winners in any way', async () => {
    const first = fc.oneof(fc.constantFrom(0, 4000), fc.integer({ min: 0, max: 4000 }));
    const property = fc.asyncProperty(first, async (paid) => {
      expect(await faultsOf(round(paid, 4000 - paid), 4000)).toEqual([]);
    });
    await fc.assert(property, { seed: 22, numRuns: 12 });
  });

  it.each([
    [[2000, 3000], '5,000p'],
    [[2000, 1999], '3,999p'],
  ])('is at fault if it pays %j', async (payouts, total) => {
    expect(await faultsOf(round(...payouts), 4000)).toEqual([
      `wrong-payout: its round paid ${total}, expected the cap of 4,000p`,
    ]);
  });

  it('is judged row by row if it is within the cap', async () => {
    expect(await faultsOf(round(2000, 3000), 5000)).toEqual([]);
    expect(await faultsOf(round(2500, 2500), 6000)).toHaveLength(2);
  });
});

it('no cut pays a loser, or nothing at all', async () => {
  expect((await audit(round(2000, 1890, 110), 4000)).faultCounts['loser-paid']).toBe(1);
  expect((await audit(round(0, 0), 4000)).faultCounts).toEqual({ 'winner-unpaid': 1 });
});

describe('a capped round that the user keeps a part of', () => {
  const MIDNIGHT = Date.UTC(2026, 10, 2);
  const split = (...payouts) =>
    round(...payouts).map((row, at) => ({
      ...row,
      player: at === 0 ? 'anna' : 'boris',
      time: new Date(MIDNIGHT + (at === 0 ? -1000 : 1000)).toISOString(),
    }));
  const asLedger = (rows) =>
    rows.flatMap(({ stake, payout, ...rest }, at) => [
      { ...rest, bet_id: at, type: 'debit', amount: stake },
      { ...rest, bet_id: at, type: 'credit', amount: payout },
    ]);
  const faultCount = async (rows, choice) => {
    const cell = cellOf({ ...GAME, maxWin: 4000 });
    return (await auditLog(save(csvOf(rows)), cell, { stated: STATED, ...choice })).faultCount;
  };

  it.each([
    { where: ['player=anna'] },
    { where: ['player=boris'] },
    { from: MIDNIGHT },
    { to: MIDNIGHT },
  ])('by %j is at fault only if the whole round missed the cap', async (choice) => {
    for (const form of [(rows) => rows, asLedger]) {
      expect(await faultCount(form(split(1600, 2400)), choice)).toBe(0);
      expect(await faultCount(form(split(1500, 2400)), choice)).toBe(1);
    }
  });
});

describe('a log simulated under a cap', async () => {
  const CAP = 500;
  const free = recordsOf(await logText(cellOf(GAME), 1500));
  const capped = recordsOf(await logText(cellOf({ ...GAME, maxWin: CAP }), 1500));
  const byRound = new Map();
  for (const { round_id: id, payout } of free) byRound.set(id, (byRound.get(id) ?? 0) + +payout);
  const forfeited = sum([...byRound.values()].map((won) => Math.max(0, won - CAP)));

  it('passes, and is due what it would be without one, less what it forfeited', async () => {
    const without = await audit(free, null);
    for (const rows of [capped, scattered(capped)]) {
      expect(await audit(rows, CAP)).toMatchObject({
        verdict: 'PASS',
        totalPaid: without.totalPaid - forfeited,
        expectedRtp: expect.closeTo(without.expectedRtp - forfeited / without.totalStaked, 10),
      });
    }
  });

  it('fails as a game with no cap, and so does one with no cap as this game', async () => {
    expect((await audit(capped, null)).verdict).toBe('FAIL');
    const over = [...byRound.values()].filter((won) => won > CAP).length;
    expect((await audit(free, CAP)).faultCounts).toEqual({ 'wrong-payout': over });
  });

  it('does not fail without its cards, though some winners were cut to nothing', async () => {
    const { faults, groups } = await audit(capped, CAP, [
      'round_id',
      'stage',
      'stake',
      'odds',
      'payout',
    ]);
    expect([faults, groups.filter(({ agrees }) => !agrees)]).toEqual([[], []]);
  });
});

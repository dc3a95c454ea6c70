import { describe, expect, it } from 'vitest';
import { auditLog } from '../../../dist/audit/bet-log/audit-log.js';
import { auditView } from '../../../dist/audit/bet-log/view.js';
import { terminalText } from '../../../dist/render/terminal.js';
import { scratchFiles } from '../../files/scratch.js';
import { cellOf, sum } from '../../support/simulation.js';
import { csvOf, logText, recordsOf } from '../samples.js';
import {
  CELL,
  catchesItsOwnLoss,
  csvOfBets,
  fails,
  groupsOf,
  LOSSES,
  losing,
  singleBets,
} from './trials.js';

const save = scratchFiles();
const audit = (csv, options, cell = CELL) => auditLog(save(csv), cell, options);
const words = (result) => terminalText(auditView(result, 5)).replace(/\s+/g, ' ');
const failing = ({ groups }) => groups.filter(({ agrees }) => !agrees).map(({ name }) => name);
const MONTH = singleBets('quick', 30_000);
const SOME = MONTH.filter((_, index) => index % 10 === 0);

describe('the test of wins', () => {
  it('passes an honest month, and fails it for each planted loss', () => {
    expect(fails(MONTH)).toBe(false);
    for (const [name, plant] of Object.entries(LOSSES))
      expect(fails(plant(MONTH)), name).toBe(true);
  });

  it('catches the loss that it says it would about 19 times in 20, and a third of it seldom', () => {
    const logs = Array.from({ length: 40 }, (_, index) => singleBets(`short ${index}`, 1500));
    const third = (bets) => losing(bets, groupsOf(bets)[0].detectableLoss / 3);
    expect(sum(logs.map((bets) => catchesItsOwnLoss(bets, 'all bets')))).toBeGreaterThan(34);
    expect(sum(logs.map((bets) => fails(third(bets))))).toBeLessThan(8);
  });

  it('gives from a file what the trials give from their bets, and follows the formula', async () => {
    const { groups, z, detectableLoss } = await audit(csvOfBets(SOME));
    expect(groups.map(({ wins }) => wins)).toEqual(groupsOf(SOME).map(({ wins }) => wins));
    const variance = sum(SOME.map(({ chance }) => chance * (1 - chance)));
    const error = Math.sqrt(
      Math.max(variance, sum(SOME.map((bet) => (bet.won - bet.chance) ** 2))),
    );
    const allowed = z * error + (z * z) / 3;
    expect(groups[0].wins).toMatchObject({
      observed: sum(SOME.map(({ won }) => won)),
      allowed: expect.closeTo(allowed, 8),
    });
    expect(detectableLoss).toBeCloseTo((allowed + 1.645 * error) / variance, 10);
  });

  it('fails a log with no win, where one large stake at long odds hides that from its RTP', async () => {
    const result = await audit(csvOfBets(losing(SOME.slice(0, 1000), 1)));
    expect(result).toMatchObject({ verdict: 'FAIL', faults: [] });
    expect(result.groups[0]).toMatchObject({ rtpAgrees: true, wins: { agrees: false } });
    expect(words(result)).toMatch(/For all bets: 0 wins where \d+ ± [\d.]+ were due/);
  });

  it('fails too many wins, and names the one day or stage that was tampered with', () => {
    const names = (bets) => failing({ groups: groupsOf(bets) });
    const onDay = ({ time }) => new Date(time).getUTCDate() === 9;
    expect(names(MONTH.filter((bet) => bet.won || bet.luck > 0.15))).toContain('all bets');
    expect(names(losing(MONTH, 0.7, onDay))).toContain('2026-11-09');
    const turn = names(losing(MONTH, 0.2, ({ stage }) => stage === 'TURN'));
    expect([turn.includes('TURN'), turn.includes('POST-FLOP')]).toEqual([true, false]);
  });

  it('fails a month in which no price of 20 or more ever won', () => {
    expect(fails(losing(MONTH, 1, ({ odds }) => odds >= 20))).toBe(true);
  });

  it('counts a hand once a stage, however many bets it carried', async () => {
    const once = await audit(csvOfBets(SOME.slice(0, 300)));
    const thrice = await audit(csvOfBets(SOME.slice(0, 300).flatMap((bet) => [bet, bet, bet])));
    expect(thrice.groups[0]).toMatchObject({ bets: 900, wins: once.groups[0].wins });
  });

  it('catches the loss that it states where every hand is backed', async () => {
    const rows = recordsOf(await logText(CELL, 500));
    const { detectableLoss } = await audit(csvOf(rows));
    const kept = rows.filter(
      (row, index) => row.payout === '0' || MONTH[index].luck > detectableLoss,
    );
    expect(failing(await audit(csvOf(kept)))).toContain('all bets');
  });
});

describe('a short log with cards', () => {
  const statuses = ({ checks }) => checks.map(({ status }) => status).join();

  it('is INCONCLUSIVE, and says how many bets it needs', async () => {
    const result = await audit(csvOfBets(SOME.slice(0, 150)));
    expect(result).toMatchObject({ verdict: 'INCONCLUSIVE', detectableLoss: null });
    expect(statuses(result)).toBe('passed,unchecked,passed');
    expect(words(result)).toMatch(/too short to show the loss of 25% .* needs about [\d,]+ such/);
    const ofLength = (share) => audit(csvOfBets(MONTH.slice(0, share * result.betsNeeded)));
    expect((await ofLength(0.7)).verdict).toBe('INCONCLUSIVE');
    expect(await ofLength(1.2)).toMatchObject({ verdict: 'PASS', betsNeeded: null });
  });

  it('does not pass with no win at all', async () => {
    const longshots = MONTH.filter(({ won, chance }) => !won && chance < 0.1).slice(0, 150);
    expect((await audit(csvOfBets(longshots))).verdict).toBe('INCONCLUSIVE');
  });

  it('passes on its settlement if the user asks for that alone, and says what was skipped', async () => {
    const result = await audit(csvOfBets(SOME.slice(0, 50)), { mustCatch: null });
    expect([result.verdict, statuses(result)]).toEqual(['PASS', 'passed,skipped,skipped']);
    expect(words(result)).toContain('Skipped returns: --must-catch none');
  });
});

describe('a log without cards', () => {
  const YARDSTICK = { stdDev: 1, expectedRtp: 0.97 };
  const evens = (bets, wins) =>
    `stake,payout\n${'100,194\n'.repeat(wins)}${'100,0\n'.repeat(bets - wins)}`;

  it('is INCONCLUSIVE until it could have failed, and then says at what loss', async () => {
    const short = await audit(evens(12, 6), YARDSTICK);
    expect(short).toMatchObject({ verdict: 'INCONCLUSIVE', detectableLoss: null });
    // ((1.96 + 1.645) / 0.97 / 25%)² is 221.
    expect(short.betsNeeded).toBeGreaterThanOrEqual(221);
    expect(short.betsNeeded).toBeLessThan(250);
    expect(await audit(evens(400, 200), YARDSTICK)).toMatchObject({
      verdict: 'PASS',
      detectableLoss: expect.closeTo((1.96 + 1.645) / 20 / 0.97, 4),
    });
  });

  it('is INCONCLUSIVE when one stake outweighs all the rest', async () => {
    const result = await audit(`${evens(400, 200)}9000000,0\n`, YARDSTICK);
    expect(result.verdict).toBe('INCONCLUSIVE');
  });

  describe('but with odds', () => {
    const COLUMNS = ['round_id', 'stage', 'stake', 'odds', 'payout'];
    const STATED = { stdDev: 9, expectedRtp: 0.91, stated: ['houseMargin', 'rounding'] };
    const blind = (bets, options = STATED) => audit(csvOfBets(bets, COLUMNS), options);

    it('has its wins tested by the chances that its prices allow', async () => {
      const honest = await blind(SOME);
      const { wins } = honest.groups[0];
      expect(honest).toMatchObject({ verdict: 'INCONCLUSIVE', faults: [] });
      expect(wins.expected / sum(SOME.map(({ chance }) => chance))).toBeCloseTo(1, 1);
      const robbed = await blind(losing(SOME, honest.detectableLoss));
      expect(robbed.groups[0]).toMatchObject({ rtpAgrees: true, wins: { agrees: false } });
    });

    it.each([[[]], [['rounding']], [['houseMargin']]])(
      'takes no chance from a price when only %j is stated beside a target',
      async (stated) => {
        const result = await blind(SOME.slice(0, 100), { ...STATED, stated });
        expect(result.groups[0].wins).toBeNull();
        expect(words(result)).toContain('State --margin and --rounding');
      },
    );

    it('is due what its prices imply, and not the target', async () => {
      const longshots = MONTH.filter(({ odds }) => odds >= 20);
      const result = await blind(longshots, { stated: STATED.stated, expectedRtp: 0.97 });
      const due =
        sum(longshots.map((bet) => bet.expected)) / sum(longshots.map((bet) => bet.stake));
      expect(due).toBeLessThan(0.87);
      expect(Math.abs(result.expectedRtp - due)).toBeLessThan(0.03);
      expect(result).toMatchObject({ toleranceCheck: null, chancesFrom: 'prices' });
      expect(failing(result)).toEqual([]);
    });

    it('passes once it is long enough, and fails when a quarter of its wins are gone', async () => {
      const stated = { stated: STATED.stated };
      const bets = MONTH.slice(0, 1.2 * (await blind(SOME, stated)).betsNeeded);
      expect((await blind(bets, stated)).verdict).toBe('PASS');
      expect((await blind(losing(bets, 0.25), stated)).verdict).toBe('FAIL');
    });

    it('is held to its margin where nothing is said of rounding', async () => {
      // At a margin of 3%, a price of 1.94 is a chance of a half.
      const log = (wins) =>
        `stake,odds,payout\n${'100,1.94,194\n'.repeat(wins)}${'100,1.94,0\n'.repeat(2000 - wins)}`;
      const honest = await audit(log(1000), {}, cellOf());
      expect(honest).toMatchObject({ verdict: 'PASS', expectedRtp: expect.closeTo(0.97, 9) });
      expect((await audit(log(850), {}, cellOf())).verdict).toBe('FAIL');
    });

    it('has a fault for a price that the game never offers', async () => {
      const { faults } = await blind([{ ...SOME[0], odds: 5.5, payout: 0 }]);
      expect(faults).toMatchObject([{ line: 2, fault: 'wrong-odds' }]);
    });

    it.each(['none', 'nearest:0.1', 'ladder:0.1<5/2'])(
      'finds every price on offer, and its true chance in range, under %s',
      async (rounding) => {
        const cell = cellOf({ rounding, stages: 'ante+flop+turn', maxOdds: 50 });
        const rows = recordsOf(await logText(cell, 100));
        const exact = await audit(csvOf(rows), {}, cell);
        const { faults, groups } = await audit(csvOf(rows, COLUMNS), STATED, cell);
        expect(faults).toEqual([]);
        const gap = Math.abs(groups[0].wins.expected - exact.groups[0].wins.expected);
        expect(gap / groups[0].wins.expected).toBeLessThan(0.03);
      },
    );
  });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { auditLog } from '../../dist/audit/bet-log/audit-log.js';
import { PICKS } from '../../dist/hedgeem/rules/strategy.js';
import { csvOf, logText, recordsOf } from '../audit/samples.js';
import { scratchFiles } from '../files/scratch.js';
import { cli, parseCsv } from '../support/cli.js';
import { DATA, describeWithData } from '../support/outside-data.js';
import { cellOf } from '../support/simulation.js';

const save = scratchFiles();
const records = (name) => join(DATA, 'hedgeem', `${name}.json`);
const betLog = (name) => join(DATA, 'bet-logs', `${name}.csv`);

function run(args, flags) {
  const { status, json } = cli([...args, ...flags.split(' '), '--json']);
  return { status, ...json() };
}

const check = (name, flags) => run(['table', 'check', records(name)], flags);

describeWithData("the game's own records", () => {
  it.each([
    ['four-hands', '0%', 140, 1680],
    ['three-hands', '3%', 35, 315],
  ])('have every probability, price and winner reproduced in %s', (name, margin, games, prices) => {
    const result = check(name, `--margin ${margin} --rounding ladder`);
    expect(result).toMatchObject({ status: 0, games, prices, mismatches: [], playerAdvantage: [] });
    const figures = ['percentWin', 'percentDraw', 'percentWinOrDraw', 'oddsActual', 'oddsRounded'];
    expect(result.fields).toEqual(expect.arrayContaining([...figures, 'statusIsWinner']));
  });

  it('have their pricing named when it is not given', () => {
    expect(check('four-hands', '--margin 3%').fit).toEqual({
      houseMargin: 0,
      rounding: 'ladder',
      maxOdds: null,
      payTable: null,
    });
  });

  it('differ in 90 of 204 prices in the demo, and in nothing else', () => {
    const { status, games, prices, mismatchesByField, fit } = check(
      'demo',
      '--margin 0% --rounding ladder',
    );
    expect([status, games, prices, mismatchesByField, fit]).toEqual([
      1,
      17,
      204,
      { oddsRounded: 90 },
      null,
    ]);
  });

  it('differ in 40 of 90 prices from the bulk API, where 6 bets return over 100%', () => {
    const result = check('bulk-api', '--margin 3% --rounding nearest:0.1');
    expect(result).toMatchObject({ status: 1, games: 10, prices: 90, playerAdvantageCount: 6 });
    expect(result.mismatches.filter(({ field }) => field === 'oddsRounded')).toHaveLength(40);
    expect(result.mismatchesByField.statusIsWinner).toBeUndefined();
    expect(result.playerAdvantage[0]).toMatchObject({
      game: 'BULK-0007',
      stage: 'POST-FLOP',
      handIndex: 2,
      rtp: expect.closeTo(1.1566, 4),
    });
  });

  it('lose money as a pool, though every price is right', () => {
    const { status, asDealt } = check('four-hands', '--margin 0% --rounding ladder --pool');
    const rtpOf = (...seat) =>
      asDealt.find(({ stage, handIndex }) => stage === seat[0] && handIndex === seat[1]).rtp;
    expect(status).toBe(1);
    expect(rtpOf('PRE-FLOP', null)).toBeCloseTo(1.058, 3);
    expect(rtpOf('POST-FLOP', 3)).toBeCloseTo(1.34, 3);
  });

  it('are within 20% from the bulk API, which still fails on its bets over 100%', () => {
    const result = check('bulk-api', '--margin 3% --rounding nearest:0.1 --price-tolerance 20%');
    expect(result).toMatchObject({ status: 1, mismatchCount: 0, playerAdvantageCount: 6 });
  });

  it('are the same table in reverse, though the demo repeats ids and cards', () => {
    const reversed = save(
      JSON.stringify(JSON.parse(readFileSync(records('demo'), 'utf8')).reverse()),
    );
    expect(run(['table', 'diff', records('demo'), reversed], '--list 0')).toMatchObject({
      status: 0,
      rows: { same: 272 },
    });
  });
});

describeWithData('the sample bet logs', () => {
  const audit = (name) => run(['audit', betLog(name)], '--margin 3% --rounding ladder');

  it('have no fault in the clean one', () => {
    const rows = parseCsv(readFileSync(betLog('clean'), 'utf8'));
    const sum = (column) => rows.reduce((total, row) => total + Number(row[column]), 0);
    expect(audit('clean')).toMatchObject({
      status: 0,
      verdict: 'PASS',
      faults: [],
      bets: rows.length,
      rounds: new Set(rows.map((row) => row.round_id)).size,
      totalStaked: sum('stake'),
      totalPaid: sum('payout'),
    });
  });

  it('have exactly the planted faults in the other', () => {
    const { status, faults } = audit('faulty');
    const planted = parseCsv(readFileSync(betLog('faulty.expected'), 'utf8'));
    expect(faults.map(({ line, fault }) => ({ line: String(line), fault }))).toEqual(planted);
    expect(status).toBe(1);
  });
});

describe("the Gambling Commission's worked example", () => {
  it.each([
    [50_000, 4.90862],
    [100_000, 3.47092],
    [500_000, 1.55224],
    [1_000_000, 1.0976],
  ])('has after %d games a tolerance of %d points', (games, points) => {
    const log = save(`stake,payout\n${'100,92\n'.repeat(games)}`);
    const { tolerance } = run(['audit', log], '--target 91.68% --std-dev 5.6');
    expect(Math.abs(100 * tolerance - points)).toBeLessThan(0.001);
  });
});

describe('honest logs', () => {
  it('raise at most two alarms in 200', async () => {
    let alarms = 0;
    for (let index = 0; index < 200; index++) {
      const rounding = ['none', 'ladder', 'nearest:0.1', 'floor:0.01'][index % 4];
      const stages = ['turn', 'flop', 'flop+turn', 'ante+turn', 'ante'][index % 5];
      const cell = cellOf({ strategy: PICKS[index % 6], rounding, stages });
      // Many small groups, where skewed payouts are the most likely to mislead.
      const rows = recordsOf(await logText(cell, 1500, `honest ${index}`)).map((row) => ({
        ...row,
        time: `2026-11-${10 + Math.floor(row.round_id / 100)}`,
        channel: `channel ${row.round_id % 3}`,
      }));
      const { verdict, faults } = await auditLog(save(csvOf(rows)), cell, { mustCatch: 1 });
      expect(faults).toEqual([]);
      if (verdict !== 'PASS') alarms++;
    }
    expect(alarms).toBeLessThanOrEqual(2);
  });
});

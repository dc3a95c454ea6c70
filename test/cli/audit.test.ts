import { describe, expect, it } from 'vitest';
import { csvOf, logText, recordsOf, tableText } from '../audit/samples.js';
import { cli, expectRefusal, parseCsv, ROOT, scratch } from '../support/cli.js';
import { cellOf } from '../support/simulation.js';

const widest = (text) => Math.max(...text.split('\n').map((line) => [...line].length));
const HOSTILE = '<b>&\x1b[2J';

describe('table', () => {
  it('generates the committed table again, on any number of threads', () => {
    const run = cli(
      'table generate --deals 20 --seed ci --rounding ladder --workers 2 --out odds.csv',
    );
    const committed = cli(
      ['table', 'diff', 'odds.csv', `${ROOT}/scenarios/tables/four-hands-ladder.csv`],
      run,
    );
    expect(committed).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('same in all 320 rows'),
    });
    expect(run.read('odds.csv')).toMatch(
      /^game,hands,board,stage,hand_index,boards,wins,ties,odds_actual,odds_rounded\n/,
    );
  });

  it("checks against a scenario, names the pricing that fits, and keeps a file's text as text", async () => {
    const rows = recordsOf(await tableText('csv', { deals: 1 })).map((row) => ({
      ...row,
      game: HOSTILE,
    }));
    const cwd = scratch({
      'odds.csv': csvOf(rows),
      'game.yaml': 'rounding: floor:0.01\nsweep: {stake: [50, 100]}',
    });
    const { status, stdout, read } = cli(
      'table check odds.csv --scenario game.yaml --junit odds.xml',
      { cwd },
    );
    expect(status).toBe(1);
    expect(stdout).toContain('--margin 3% --rounding ladder');
    expect(stdout).toMatch(/^FAIL: \d+ of 12 prices differ\.$/m);
    expect(stdout).not.toContain('\x1b');
    expect(widest(stdout)).toBeLessThanOrEqual(80);
    expect(read('odds.xml')).toMatch(/failures="1".*game &lt;b&gt;&amp;\\u001b\[2J, PRE-FLOP/s);
  });

  it.each(['json', 'csv'])('refuses a %s table of a later format by name', async (format) => {
    const text = await tableText(format);
    const inFormat = (version) =>
      format === 'json'
        ? text.replaceAll('"formatVersion":1,', `"formatVersion":${version},`)
        : csvOf(recordsOf(text).map((row) => ({ ...row, format_version: version })));
    const check = (input) => cli('table check - --rounding ladder', { input });
    expect(check(inFormat(1)).status).toBe(0);
    expectRefusal(check(inFormat(2)), 'format_version', 'reads up to 1');
  });

  it.each(['--target 90%', '--tolerance 1%', '--max-win £50', '--stake 25', '--min-stake 50'])(
    'refuses %s without --pool',
    (flag) => expectRefusal(cli(`table check - ${flag}`), flag.split(' ')[0], 'only with --pool'),
  );

  it('refuses a target that would set no margin', () => {
    expectRefusal(cli('table generate --margin 5% --target 90% --out odds.csv'), '--target');
  });

  it('exits 1 when two tables differ', async () => {
    const cwd = scratch({
      old: await tableText('json'),
      new: await tableText('csv', { deals: 2 }),
    });
    const run = cli('table diff old new --json', { cwd });
    expect([run.status, run.json().rows]).toEqual([
      1,
      { same: 32, changed: 0, removed: 16, added: 0 },
    ]);
  });

  it('refuses a format that it cannot write, and a report in place of the table', async () => {
    expectRefusal(cli('table generate --out odds.xlsx'), 'odds.xlsx', '--format');
    const table = await tableText('csv');
    const run = cli('table check odds.csv --junit ./odds.csv', {
      cwd: scratch({ 'odds.csv': table }),
    });
    expectRefusal(run, './odds.csv exists, and is not a JUnit report');
    expect(run.read('odds.csv')).toBe(table);
  });
});

describe('audit', () => {
  it("finds a simulated log clean, with the run's own totals", () => {
    const run = cli(
      'simulate --rounds 5000 --seed 3 --stages flop+turn --rounding ladder --out . --log bets.csv',
    );
    const [cell] = parseCsv(run.read('summary.csv'));
    const audit = cli('audit bets.csv --rounding ladder --json', run);
    expect(audit.status).toBe(0);
    expect(audit.json()).toMatchObject({
      verdict: 'PASS',
      faults: [],
      rounds: Number(cell.rounds_played),
      totalStaked: Number(cell.total_staked),
      totalPaid: Number(cell.total_paid),
      expectedRtp: expect.closeTo(Number(cell.theoretical_rtp), 8),
    });
  });

  it('reads a pipe, takes the whole of the --to day, and reports a fault at its line', async () => {
    const rows = recordsOf(await logText(cellOf(), 1000)).map((row) => ({
      ...row,
      channel: HOSTILE,
    }));
    const input = csvOf(rows.with(3000, { ...rows[3000], stage: 'TURN' }));
    const { status, stdout, read } = cli('audit - --stages flop --to 2026-01-01 --junit a.xml', {
      input,
    });
    expect(status).toBe(1);
    expect(stdout).toMatch(/^3002 +closed-stage +TURN takes no bets$/m);
    expect(stdout).not.toContain('\x1b');
    expect(widest(stdout)).toBeLessThanOrEqual(80);
    expect(read('a.xml')).toMatch(/failures="1".*Line 3002: closed-stage/s);
  });

  it('checks the limits that flags state, and all those of a scenario, its defaults included', () => {
    const cwd = scratch({ 'bets.csv': 'stake,payout\n150,0\n9000,0\n', 'game.yaml': 'stake: 50' });
    const run = (flags) => cli(`audit bets.csv --std-dev 2 --json ${flags}`, { cwd });
    const lines = (flags) =>
      run(flags)
        .json()
        .faults.map(({ line }) => line);
    expect(run('--margin 3%').status).toBe(3);
    expect(lines('--scenario game.yaml')).toEqual([3]);
    expect(lines('--min-stake 200')).toEqual([2]);
    expect(lines('--stake-step 50 --max-stake-per-hand 5000')).toEqual([3]);
  });

  it.each([
    ['--std-dev 2', 'has cards'],
    ['--players-chose --must-catch none', 'settlement alone'],
    ['--tolerance 1%', 'only --target'],
    ['--time-zone Europe/London', 'no time column'],
    ['--odds-format american', 'no odds column'],
  ])('refuses %s, which it would not use', (flags, why) => {
    const input = 'hands,board,stage,hand,stake,payout\nAsAh KsKh,Qc7d9c8dKc,TURN,1,25,500\n';
    expectRefusal(cli(`audit - ${flags}`, { input }), flags.split(' ')[0], why);
  });

  it('lists every one of many faults, as lines of text and in JSON', () => {
    const input = `stake,odds,payout\n${'100,2,1\n'.repeat(6000)}`;
    const { status, stdout } = cli('audit - --list all', { input });
    expect([status, stdout.match(/^\d+ {2}wrong-payout {2}paid 1p/gm).length]).toEqual([1, 6000]);
    expect(stdout).toMatch(/^6001 .*^FAIL: 6,000 faults/ms);
    expect(cli('audit - --list all --json', { input }).json().faults.at(-1).line).toBe(6001);
  });

  it('exits 2 on a file that leaves a doubt, and reads it once that is settled', () => {
    const cwd = scratch({ 'bets.csv': 'Wager;payout\n1,50;0\n' });
    const command = 'audit bets.csv --column stake=Wager --std-dev 2';
    expectRefusal(cli(command, { cwd }), 'bets.csv:2', '--money pounds');
    expect(cli(`${command} --money pounds --json`, { cwd }).json().totalStaked).toBe(150);
  });
});

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import * as library from '../../dist/index.js';
import { engineWith, FAULTS, play } from '../audit/conform/engine.js';
import { cli, ROOT, scratch } from '../support/cli.js';

const { auditLog, checkTable, conform, deal, design, rtp, solve, verifyCertificate } = library;

const GAME = {
  hands: 2,
  activeBettingStages: ['TURN'],
  rounding: 'floor:0.01',
  seed: 1,
  rounds: 1000,
};
const TABLE = join(ROOT, 'scenarios/tables/four-hands-ladder.csv');
const ENGINE = join(ROOT, 'test/audit/conform/engine.js');
const CERTIFICATE = join(ROOT, 'test/fixtures/certificates/format-1');
const KEY = `${CERTIFICATE}.public.pem`;
const LOG =
  'time,Wager,payout,status\n2026-11-01,1.00,2.50,OK\n2026-11-02,1.00,,OK\n2026-11-02,9,9,VOID\n';

describe('a function gives what its command prints, and the command writes for CI', () => {
  const calls = {
    rtp: ({ game }) => [rtp(game, { houseMargin: 0.031 }), ['rtp', game, '--margin', '3.1%']],
    design: ({ game }) => [design(game, { digits: 3 }), ['design', game, '--digits', '3']],
    solve: ({ game }) => [
      solve(game, { eachStage: true, workers: 1 }),
      ['solve', game, '--each-stage', '--workers', '1'],
    ],
    checkTable: ({ game }) => [
      checkTable(TABLE, { scenario: game, rounding: 'ladder', priceTolerance: 0.02 }),
      ['table', 'check', TABLE, '--scenario', game, '--rounding=ladder', '--price-tolerance=2%'],
    ],
    auditLog: ({ log }) => [
      auditLog([log], {
        ...{ column: 'stake=Wager', where: ['status=OK'], money: 'pounds', emptyPayout: 'zero' },
        ...{ from: '2026-11-01', stdDev: 2, targetRtp: 0.95 },
      }),
      ['audit', log, '--column=stake=Wager', '--where=status=OK', '--money=pounds'].concat(
        '--empty-payout=zero --from=2026-11-01 --std-dev=2 --target=95%'.split(' '),
      ),
    ],
    conform: ({ game }) => [
      conform(ENGINE, { scenario: game, rounds: 20 }),
      ['conform', ENGINE, '--scenario', game, '--rounds', '20'],
    ],
    verifyCertificate: () => [
      verifyCertificate(CERTIFICATE, { quick: true, publicKey: KEY }),
      ['verify', CERTIFICATE, '--quick', '--public-key', KEY],
    ],
  };

  it.each(Object.keys(calls))('%s', async (name) => {
    const cwd = scratch({ 'game.json': JSON.stringify(GAME), 'log.csv': LOG, 'sum.md': 'Before' });
    const [call, args] = calls[name]({ game: join(cwd, 'game.json'), log: join(cwd, 'log.csv') });
    const result = await call;
    const run = cli([...args, '--json', '--junit', 'j.xml', '--markdown', 'sum.md'], { cwd });
    expect(result).toStrictEqual(run.json());
    const verdict = { 0: 'PASS', 1: 'FAIL', 3: 'INCONCLUSIVE' }[run.status];
    expect(run.read('sum.md')).toMatch(new RegExp(`^Before\n## ${verdict}: .*^\\| --`, 'ms'));
    expect(/<(failure|error) /.test(run.read('j.xml'))).toBe(verdict !== 'PASS');
  });
});

it('a command outside the library writes for CI too', () => {
  const changed = readFileSync(TABLE, 'utf8').trimEnd().split('\n').slice(0, 17).join('\n');
  const cwd = scratch({ '@new_.csv': changed });
  const run = cli(['table', 'diff', TABLE, '@new_.csv', '--junit=j.xml', '--markdown=a/s.md'], {
    cwd,
  });
  expect(run.status).toBe(1);
  expect(run.read('a/s.md')).toMatch(/^## FAIL: table diff .* `@new_.csv`\n/);
  expect(run.read('j.xml')).toContain('<failure type="FAIL" message="The tables differ');
});

describe('options', () => {
  it.each([
    ['maxDrift', () => rtp(GAME, { maxDrfit: 1 })],
    ['baseline', () => rtp(GAME, { baselin: 'a.json' })],
    ['digits', () => design(GAME, { digit: 2 })],
    ['eachStage', () => solve(GAME, { eachStages: true })],
    ['houseMargin', () => checkTable(TABLE, { houseMargn: 0.05 })],
    ['where', () => auditLog('log.csv', { were: 'a=b' })],
    ['rounds', () => conform(play, { round: 5 })],
    ['publicKey', () => verifyCertificate(CERTIFICATE, { publickKey: KEY })],
    ['hands', async () => deal({ seed: 1, round: 0, hand: 3 })],
  ])('a misspelling of %s is refused', async (key, call) => {
    await expect(call()).rejects.toThrow(`is not a key here. Did you mean ${key}?`);
  });

  it.each([
    ['options.houseMargin', () => rtp(GAME, { houseMargin: 'a lot' })],
    ['options.maxDrift', () => rtp(GAME, { maxDrift: '1%' })],
    ['options.Baseline', () => rtp(GAME, { Baseline: 'a.json' })],
    ['options', () => design(GAME, { rounding: 'ladder' })],
    ['options.money', () => auditLog('log.csv', { money: 'dollars' })],
    ['options.pool', () => checkTable(TABLE, { pool: 'perhaps' })],
    ['file', () => checkTable(undefined)],
    ['adapter', () => conform({ play })],
    ['case', () => conform(play, { case: 3 })],
    ['options', async () => deal({ round: 0 })],
    ['options.round', async () => deal({ seed: 1, round: -1 })],
  ])('bad input is placed at %s', async (place, call) => {
    await expect(call()).rejects.toMatchObject({ name: 'InputError', place });
  });

  it('odds, Round and simulate refuse one that they would not use', async () => {
    const spot = { hands: ['AsKd', 'QhQc'], board: '2h7d9c3sKh' };
    expect(() => library.odds(spot.hands, { margin: 0.1 })).toThrow('"margin" is not a key here');
    expect(() => new library.Round({ ...spot, stake: 5 })).toThrow('"stake" is not a key here');
    await expect(library.simulate(GAME, { colour: 'red' })).rejects.toThrow('is not a key here');
  });

  it('simulate and Round apply the settings among them', async () => {
    const { cells } = await library.simulate(GAME, { workers: 1, rounds: 10, houseMargin: '9%' });
    expect(cells[0]).toMatchObject({ rounds: 10, houseMargin: 0.09 });
    const limits = { minStake: 25, stakeStep: 25, maxWin: 150, activeBettingStages: ['ANTE-BET'] };
    const round = new library.Round({ hands: ['AsKd', 'QhQc'], board: '2h7d9c3sKh', ...limits });
    expect([10, 30, 100].map((stake) => round.place(0, stake).accepted)).toEqual([
      false,
      false,
      true,
    ]);
    expect(round.settle().winAmount).toBe(150);
  });

  it.each([
    ['a URL', new URL('file:///bad.yaml')],
    ['a Map', new Map([['houseMargin', '20%']])],
    ['a promise', Promise.resolve({ houseMargin: '20%' })],
    ['an object that inherits its keys', Object.create({ houseMargin: '20%' })],
    ['a function', () => ({})],
    ['an empty list', []],
    ['a number', 3],
    ['null', null],
  ])('%s is never taken for the default game, or for no options', async (_, odd) => {
    const calls = [
      ...[rtp, design, solve, library.simulate].flatMap((call) => [
        () => call(odd),
        () => call(GAME, odd),
      ]),
      () => checkTable(TABLE, odd),
      () => checkTable(TABLE, { scenario: odd }),
      () => auditLog('log.csv', { scenario: odd }),
      () => conform(play, odd),
      () => rtp(GAME, { baseline: odd }),
      () => rtp({ strategy: odd }),
      async () => library.odds(['AsKd', 'QhQc'], odd),
      async () => new library.Round(odd),
    ];
    for (const call of calls) await expect(call(), `${call}`).rejects.toThrow(library.InputError);
  });

  it('a setting overrides a sweep, as a flag does', async () => {
    const { cells } = await rtp(
      { ...GAME, sweep: { houseMargin: ['1%', '2%'] } },
      { margin: '5%' },
    );
    expect(cells.map((cell) => cell.houseMargin)).toEqual([0.05]);
  });
});

it('rtp takes an earlier result as its baseline', async () => {
  const game = { ...GAME, tolerance: '1%' };
  const baseline = await rtp(game);
  const verdictOf = async (options) => (await rtp(game, { baseline, ...options })).verdict;
  expect(await verdictOf({})).toBe('PASS');
  expect(await verdictOf({ houseMargin: '3.1%' })).toBe('FAIL');
  expect(await verdictOf({ houseMargin: '3.1%', maxDrift: '0.5%' })).toBe('PASS');
});

it('conform finds the fault of a function', async () => {
  const faulty = engineWith(Object.values(FAULTS['loser-unpaid'])[0]);
  const { verdict, rules } = await conform(faulty, { ...GAME, rounds: 100 });
  expect(verdict).toBe('FAIL');
  expect(rules.find(({ rule }) => rule === 'loser-unpaid').status).toBe('failed');
});

it('deal gives the cards that explain shows', () => {
  const cwd = scratch({ 'game.yaml': 'hands: 3\nseed: 42\n' });
  const { hands, board } = cli('explain game.yaml --round 12345 --json', { cwd }).json();
  expect(deal({ seed: 42, round: 12_345, hands: 3 })).toEqual({ hands, board: board.join('') });
});

it('importing the library loads none of the large packages', () => {
  const script = `await import(${JSON.stringify(new URL('../../dist/index.js', import.meta.url))})`;
  const env = { ...process.env, NODE_DEBUG: 'esm' };
  const options = { env, encoding: 'utf8', maxBuffer: 2 ** 28 };
  const { stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', script], options);
  expect(stderr).toContain('library/checks.js');
  const large = /node_modules\/(bullmq|commander|luxon|papaparse|pdfmake|piscina|zod)\//;
  expect(large.exec(stderr)?.[1]).toBeUndefined();
});

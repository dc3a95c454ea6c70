import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, expectRefusal, parseCsv, ROOT, scratch } from '../support/cli.js';

const CSV_FILES = ['summary.csv', 'stages.csv', 'payouts.csv'];
const PROMISED_COLUMNS =
  'cell,scenario,seed,hands,stages,house_margin,rounding,max_odds,strategy,stake,rounds,' +
  'rounds_played,total_staked,total_paid,target_rtp,tolerance,confidence,theoretical_rtp,' +
  'theoretical_low,theoretical_high,observed_rtp,observed_low,observed_high,std_dev,' +
  'hit_frequency,max_odds_paid,verdict';

test('a passing run exits 0, prints a plain table within 80 columns, and writes its reports', () => {
  const run = cli('simulate --rounds 200k --seed 42');
  expect(run.status).toBe(0);
  expect(run.stdout).toMatch(/^ +1 +9[67]\.\d{4}% +97\.000% ±0\.001 +9\d\.\d% ±0\.\d +PASS$/m);
  expect(run.stdout).not.toContain('\u001b');
  expect(run.stdout).not.toMatch(/.{81}/);
  expect(readdirSync(join(run.cwd, 'reports/default')).sort()).toEqual(
    [...CSV_FILES, 'report.html', 'result.json'].sort(),
  );
  expect(run.read('reports/default/summary.csv').startsWith(`${PROMISED_COLUMNS},`)).toBe(true);
});

test('one seed gives byte-identical CSV files on 1, 2 and 5 workers, in any locale', () => {
  const sweep =
    'simulate --rounds 70k --seed 7 --hands 2,5 --stages ante+flop+turn --strategy all-hands,random --out out';
  const [one, ...others] = [
    [1, 'C'],
    [2, 'de_DE.UTF-8'],
    [5, 'ar_EG.UTF-8'],
  ].map(([workers, LC_ALL]) => {
    const run = cli(`${sweep} --workers ${workers}`, { env: { LC_ALL } });
    return CSV_FILES.map((name) => run.read(`out/${name}`));
  });
  expect(others).toEqual([one, one]);
});

test('reports/example is what its own result.json gives when run again', () => {
  const example = (name) => join(ROOT, 'reports', 'example', name);
  const run = cli(['simulate', example('result.json'), '--out', 'out']);
  for (const name of CSV_FILES)
    expect(run.read(`out/${name}`)).toBe(readFileSync(example(name), 'utf8'));
  expect(JSON.parse(run.read('out/result.json')).cells).toEqual(
    JSON.parse(readFileSync(example('result.json'), 'utf8')).cells,
  );
});

// Never regenerate this file: users hold ones like it.
test('a result.json of format 1 runs again to the figures that it stored', () => {
  const path = join(ROOT, 'test', 'fixtures', 'results', 'format-1.json');
  const [stored] = JSON.parse(readFileSync(path, 'utf8')).cells;
  const [again] = cli(['simulate', path, '--json', '--out', 'out']).json().cells;
  const settings = 'minStake stakeStep highestReturn';
  const figures =
    'exactRtp theoreticalLow observedHigh stdDev hitFrequency agreement houseNet stages payouts verdict';
  for (const key of `${settings} ${figures}`.split(' '))
    expect(again[key], key).toEqual(stored[key]);
});

test('--json prints result.json and nothing else, with the fresh seed recorded', () => {
  const run = cli(
    'simulate --rounds 1000 --rounding nearest:0.1 --highest-return none --json --out out',
  );
  expect(run.status).toBe(3);
  expect(run.stdout).toBe(run.read('out/result.json'));
  expect(run.json()).toMatchObject({
    formatVersion: 2,
    scenario: { seed: parseCsv(run.read('out/summary.csv'))[0].seed },
  });
  expect(run.stderr).toContain('over 100%');
});

test('a failing cell exits 1, with its reason on screen and in JUnit', () => {
  const run = cli('simulate --rounds 200k --seed 1 --rounding none,ladder --junit junit.xml');
  expect(run.status).toBe(1);
  expect(run.stdout.replace(/\s+/g, ' ')).toMatch(
    /Cell 2: FAIL.*house margin 3.000 and odds rounding 5.6/,
  );
  expect(run.read('junit.xml')).toMatch(
    /tests="2" failures="1".*<failure type="FAIL" message="Exact RTP is 91.3/s,
  );
});

test('a wide sweep still fits 80 columns', () => {
  const { stdout } = cli(
    'simulate --rounds 50 --hands 2,6 --stages flop,ante+flop+turn --margin 1%,-2.125% --rounding ladder,nearest:0.01 --strategy worst-value,random',
  );
  expect(stdout).toMatch(/^ +32 +6 hands/m);
  expect(stdout).not.toMatch(/.{81}/);
});

test('a user’s text stays text, and cannot choose the folder', () => {
  const name = '=1+1,"<b>/../../\u001b[2J';
  const run = cli([
    'simulate',
    '--rounds',
    '100',
    '--name',
    name,
    '--seed',
    '@x',
    '--margin',
    '-1%',
    '--junit',
    'j.xml',
  ]);
  const [folder] = readdirSync(join(run.cwd, 'reports'));
  expect(parseCsv(run.read(`reports/${folder}/summary.csv`))[0]).toMatchObject({
    scenario: `'${name}`,
    seed: "'@x",
    house_margin: '-0.01',
  });
  expect(run.stdout + run.stderr + run.read('j.xml')).not.toContain('\u001b');
  expect(run.read('j.xml')).toContain('&quot;&lt;b&gt;');
});

test.each([
  ['simulate --hands 7', '--hands: a game has 2 to 6 hands'],
  ['simulate missing.yaml', 'missing.yaml: cannot read it'],
  ['simulate rtp97x', 'rtp-97'],
  ['simulate --margn 3%', 'Did you mean --margin'],
  ['simulate --hands 3,4 --log bets.csv', '--log'],
])('%s is refused, and writes nothing', (args, message) => {
  const run = cli(args);
  expectRefusal(run, message);
  expect(readdirSync(run.cwd)).toEqual([]);
});

test('an unwritable --out is reported before a run that would never end', () => {
  expectRefusal(
    cli('simulate --rounds 1e12 --out file/out', { cwd: scratch({ file: '' }) }),
    'file',
  );
});

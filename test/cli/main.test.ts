import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { VERSION } from '../../dist/core/package.js';
import { cli, expectRefusal, scratch } from '../support/cli.js';

it('does not take a value that starts with -V for --version, and so exit with 0', () => {
  expectRefusal(cli('table check missing.csv --junit -V2.xml'), 'missing.csv');
});

it('gives its version after any command', () => {
  expect(cli('table check --version')).toMatchObject({ status: 0, stdout: `${VERSION}\n` });
});

it.each([
  ['rtp --house-margin 5%', '--house-margin: here that flag is --margin'],
  ['rtp --targetRtp=95%', 'here that flag is --target'],
  ['audit log.csv --active-betting-stages TURN', 'here that flag is --stages'],
  ['design --out pay.csv', 'here that flag is --write'],
  ['table generate --rounds 5', 'here that flag is --deals'],
  ['bankroll --lowest-return 99%', 'would not use it'],
  ['bankroll --highest-return 99%', 'would not use it'],
  ['bankroll --margin 3% --target 90%', 'only sets the margin'],
  ['solve --margin 5%', 'solve finds the margin'],
  ['check odds.csv', '"table check"'],
  ['rtp rtp-97 --scenario starter', 'a scenario is named already'],
  ['rtp --out rtp.json', 'use --json > rtp.json'],
  ['certify --out certificate.pdf', 'named like a file'],
  ['simulate --out result.json', 'use --json > result.json'],
  ['explain --round 1', 'result.json'],
])('%s leads to the right place', (line, advice) => {
  const run = cli(line);
  expectRefusal(run, advice);
  expect(readdirSync(run.cwd)).toEqual([]);
});

it.each([
  'rtp',
  'design',
  'table generate --deals 1 --out odds.csv --pay-table none',
  'solve --rounds 1k',
  'simulate --rounds 1k',
  'bankroll --players 5',
  'explain --round 1',
])('%s takes its scenario as the argument or as --scenario', (command) => {
  const files = { 'game.yaml': 'hands: 3\nstages: TURN\nseed: 1' };
  const [argument, flag] = ['', '--scenario '].map(
    (how) => cli(`${command} ${how}game.yaml --json`, { cwd: scratch(files) }).stdout,
  );
  expect(argument).toMatch(/"hands": 3|TURN/);
  expect(flag).toBe(argument);
});

it("gives a subcommand's help, with a command's own job first", () => {
  expect(cli('help table check').stdout).toMatch(/^Usage: hedgeem-rtp table check/);
  expect(cli('help simulate').stdout).toMatch(
    /--out .*--margin .*ring game.*Long runs:.*On many machines:\n +--cluster/s,
  );
});

it.each(['rtp', 'simulate', 'design', 'audit', 'certify', 'conform', 'shuffle', 'table check'])(
  'the flags in the help of %s fit 80 columns',
  (command) => {
    const lines = cli(`${command} --help`).stdout.split('\n');
    expect(lines.filter((line) => line.length > 80 && !line.startsWith('  $'))).toEqual([]);
  },
);

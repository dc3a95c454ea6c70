import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, expectRefusal, ROOT, scratch } from '../support/cli.js';

test('odds prices a spot, in the promised JSON', () => {
  const { stage, boards, hands } = cli(
    'odds A♠kd QHQC 4c5c --board 2h7d10cQd --rounding ladder --json',
  ).json();
  expect({ stage, boards }).toEqual({ stage: 'TURN', boards: 42 });
  // Only the four jacks beat the set of queens.
  expect(hands[0]).toEqual({
    cards: 'AsKd',
    wins: 4,
    ties: 0,
    open: true,
    oddsActual: 10.5,
    oddsMargin: 10.185,
    oddsRounded: 10,
  });
  expect(hands[2]).toMatchObject({ wins: 0, open: false, oddsRounded: null });
});

test('odds takes a board typed with spaces, before or after the hands', () => {
  for (const args of ['9hKs 9sAh --board 10s Jd Qc 6d 5c', '--board TsJdQc 6d 5c 9hKs 9sAh']) {
    expect(cli(`odds ${args} --json`).json()).toMatchObject({
      stage: 'RIVER',
      hands: [{ cards: '9hKs', wins: 1 }, { wins: 0 }],
    });
  }
});

test('odds says why a hand is closed', () => {
  expect(cli('odds AsAd 7c2d --board AhAc3s').stdout).toMatch(
    /AsAd .* cannot lose.*\n7c2d .* dead/,
  );
});

test.each([
  ['odds AsKd AsQc', 'As appears twice'],
  ['odds AsKd QhQc --board 2h7x9c', '--board: "7x"'],
  ['odds AsKd QhQc --margin 1%,2%', 'one configuration'],
  ['explain starter --round 0', 'no seed'],
  ['explain rtp-97 --round 5M', '0 to 4,999,999'],
  ['explain rtp-97 --round 0 --cell 25', '24 cells'],
  ['simulat', 'Did you mean simulate'],
])('%s is refused', (args, message) => {
  expectRefusal(cli(args), message);
});

test('explain adds up to the simulation’s own totals', () => {
  const cwd = scratch();
  const { cells } = cli(
    'simulate --rounds 3 --stages ante+flop+turn --strategy all-hands,random --out out --json',
    { cwd },
  ).json();
  const rounds = [0, 1, 2].map((round) =>
    cli(`explain out/result.json --round ${round} --cell 2 --json`, { cwd }).json(),
  );
  for (const field of ['totalStaked', 'totalPaid']) {
    expect(rounds.reduce((sum, round) => sum + round[field], 0)).toBe(cells[1][field]);
  }
  expect(cli('explain out/result.json --round 2 --cell 2', { cwd }).stdout).toContain(
    `RIVER ${rounds[2].board.join(' ')}`,
  );
});

test('init writes a scenario that runs, and never overwrites one unasked', () => {
  const cwd = scratch();
  expect(cli('init', { cwd }).status).toBe(0);
  expect(cli('simulate scenario.yaml --rounds 10 --json', { cwd }).json().scenario.name).toBe(
    'scenario',
  );
  expectRefusal(cli('init', { cwd }), '--force');
  expect(cli(['init', 'my game.yaml'], { cwd }).stdout).toMatch(/ rtp ['"]my game.yaml['"]/);
  const [, schema] = /^# yaml-language-server: \$schema=(.*)/.exec(
    readFileSync(join(cwd, 'scenario.yaml'), 'utf8'),
  );
  expect(JSON.parse(readFileSync(new URL(schema), 'utf8')).title).toMatch('scenario');
});

test('every command’s help has an example', () => {
  const names = [...cli('--help').stdout.matchAll(/^ {2}([a-z]+) {2,}/gm)].map(([, name]) => name);
  const files = readdirSync(`${ROOT}/src/cli/commands`);
  expect(names.map((name) => `${name}.ts`).toSorted()).toEqual(files.toSorted());
  for (const name of names) expect(cli([name, '--help']).stdout).toContain(`$ hedgeem-rtp ${name}`);
});

test('a sweep that reads as one number is still a sweep, with a warning', () => {
  const run = cli('rtp --hands 2 --stake 2,500 --json');
  expect(run.json().cells.map(({ stake }) => stake)).toEqual([2, 500]);
  expect(run.stderr).toMatch(/--stake 2,500 is a sweep of 2 and 500\. For one value, write\s+2500/);
  const plain = cli(['rtp', '--hands', '2,3', '--stake', '2, 500', '--rounds', '2,500', '--json']);
  expect(plain.json().cells).toHaveLength(4);
  expect(plain.stderr).not.toContain('sweep');
});

test('a stage has one name in every table', () => {
  const { stdout } = cli('rtp --hands 2 --stages hole,flop+turn');
  expect(stdout).toMatch(/^ +1 +PRE-FLOP .*\n +2 +POST-FLOP\+TURN /m);
  expect(stdout).not.toMatch(/\b(hole|flop|turn)\b/);
});

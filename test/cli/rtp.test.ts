import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, expectRefusal, parseCsv, ROOT, scratch } from '../support/cli.js';

test('rtp writes a row for each cell and stage, and the chances that occur', () => {
  const run = cli(
    'rtp --hands 2,3 --stages flop+turn --rounding ladder --json --out o --write-chances c.csv',
  );
  expect(run.status).toBe(1);
  const rows = parseCsv(run.read('o/rtp.csv'));
  expect(rows.map(({ cell, stage, rtp, exact }) => [cell, stage, rtp, exact].join())).toEqual([
    '1,POST-FLOP,0.933527753,true',
    '1,TURN,0.939682105,true',
    '2,POST-FLOP,0.922414163,true',
    '2,TURN,0.931809843,true',
  ]);
  expect(rows[3].cell_fraction).toBe(run.json().cells[1].fraction);
  const chances = run.read('c.csv').split('\n');
  expect(chances.slice(0, 2)).toEqual([
    'hands,stage,boards,count,occurrences',
    '2,POST-FLOP,990,0,61928176',
  ]);
  expect(chances.filter((line) => line.endsWith(',0'))).toEqual([]);
});

test('rtp --baseline gates on its own earlier output', () => {
  const cwd = scratch({ 'base.json': cli('rtp --hands 2 --json').stdout });
  const run = cli('rtp --hands 2 --margin 3.05% --baseline base.json --markdown s.md', { cwd });
  expect(run.status).toBe(1);
  expect(run.read('s.md')).toMatch(/POST-FLOP.*0\.0\d+ points/);
});

test('rtp --recount gives the shipped bytes', () => {
  const run = cli('rtp --hands 2 --stages turn --recount --out o --workers 1 --json');
  expect(run.json().recount).toMatchObject([{ hands: 2, stage: 'TURN', equal: true }]);
  const [fresh, shipped] = [join(run.cwd, 'o'), join(ROOT, 'exact-tables')].map((folder) =>
    readFileSync(join(folder, '2-TURN.bin')),
  );
  expect(fresh).toEqual(shipped);
});

test('rtp --recount goes on to a second table, and leaves the reports of simulate alone', () => {
  const { cwd, read } = cli('simulate --hands 2 --rounds 100 --workers 1');
  const summary = read('reports/default/summary.csv');
  const run = cli('rtp --hands 2 --stages flop+turn --recount --workers 1 --json', { cwd });
  expect(run.json().recount.map(({ equal }) => equal)).toEqual([true, true]);
  expect(read('reports/default/summary.csv')).toBe(summary);
});

test.each([
  ['--hands 5 --recount', 'no table for 5 hands'],
  ['--hands 6 --write-chances c.csv', 'no table for 6 hands'],
  ['--max-drift 1%', 'only with --baseline'],
  ['--resume', 'only with --recount'],
  [`--hands 2 --recount --out ${join(ROOT, 'exact-tables')}`, 'would replace the input'],
])('rtp %s is refused', (args, reason) => {
  expectRefusal(cli(`rtp ${args}`), reason);
});

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, expectRefusal, parseCsv, scratch } from '../support/cli.js';

test('a written pay table prices every command, and a result reruns without its file', () => {
  const cwd = scratch();
  const run = (args) => cli(args, { cwd });
  const game = '--hands 3 --stages TURN';
  const written = run(`rtp ${game} --rounding floor:0.1 --write-pay-table pay.csv --json`);
  expect(written.read('pay.csv').split('\n', 2)).toEqual([
    'hands,stage,boards,from_count,to_count,odds,offered,win_chance,rtp,rtp_share',
    expect.stringMatching(/^3,TURN,42,1,1,40.7,0\.\d{9},0.023809524,0.969047619,0\.\d{9}$/),
  ]);

  const tabled = '--pay-table pay.csv';
  const played = run(
    `simulate ${game} ${tabled} --rounds 500 --workers 1 --out run --log bets.csv`,
  );
  for (const file of ['summary.csv', 'stages.csv']) {
    const [row] = parseCsv(played.read(join('run', file)));
    expect(row).toMatchObject({ house_margin: '', rounding: 'pay-table' });
    const columns = Object.keys(row);
    expect(columns[columns.indexOf('highest_return') + 1]).toBe('exact_rtp');
  }
  // Neither states the hands or stages, and the table lacks the usual ones.
  expect(run(`audit bets.csv ${tabled} --json`).json().faultCount).toBe(0);
  run(`table generate ${tabled} --deals 5 --workers 1 --out games.csv`);
  expect(run(`table check games.csv ${tabled}`).status).toBe(0);

  rmSync(join(cwd, 'pay.csv'));
  const [again] = run('rtp run/result.json --json').json().cells;
  expect(again.fraction).toBe(written.json().cells[0].fraction);
});

test('unrounded prices are not written', () => {
  expectRefusal(cli('rtp --hands 3 --write-pay-table pay.csv'), '--write-pay-table', '--rounding');
});

test.each(['payTable: pay.csv', 'cells:\n  - pay-table: pay.csv'])(
  'design writes, and writes again, the table that its scenario names: %j',
  (naming) => {
    const cwd = scratch({ 'game.yaml': `hands: 3\nstages: TURN\n${naming}\n` });
    const rtpAfterDesign = (flags) => {
      expect(cli(`design game.yaml --write pay.csv ${flags}`, { cwd }).stderr).toBe('');
      return cli('rtp game.yaml --json', { cwd }).json().cells[0].rtp;
    };
    expect(rtpAfterDesign('--target 97%')).toBeCloseTo(0.97, 3);
    expect(rtpAfterDesign('--target 95%')).toBeCloseTo(0.95, 3);
    expectRefusal(cli('design game.yaml --write game.yaml', { cwd }), 'would replace the input');
  },
);

test('design does not say 0% of hands are closed when a few are', () => {
  const design = 'design --stages PRE-FLOP --min-stake 100 --stake-step 100';
  const [{ closed }] = cli(`${design} --json`).json().stages;
  expect(closed.map(({ offered }) => offered > 0 && offered < 1e-6)).toEqual([true]);
  expect(cli(design).stdout).toMatch(/so\s+<0\.001%\s+of\s+hands/);
});

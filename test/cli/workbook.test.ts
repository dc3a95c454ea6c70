import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, expectRefusal, scratch } from '../support/cli.js';

test.each(['design --write', 'rtp --rounding ladder --write-pay-table'])(
  '%s pay.XLSX is a workbook with the rows of the CSV',
  (command) => {
    const cwd = scratch();
    const [csv, xlsx] = ['pay.csv', 'pay.XLSX'].map((file) => {
      cli(`${command} ${file}`, { cwd });
      return cli(`rtp --pay-table ${file} --json`, { cwd }).json().cells[0].payTable;
    });
    expect(readFileSync(join(cwd, 'pay.XLSX'), 'latin1')).toMatch(/^PK/);
    expect(xlsx).toEqual(csv);
  },
);

test.each([
  ['design --write pay.ods', 'Name a .csv or .xlsx file'],
  ['rtp --rounding ladder --write-pay-table pay.xls', 'Name a .csv or .xlsx file'],
  ['rtp --workbook par.csv', 'Name a .xlsx file'],
  ['rtp --hands 3 --stages PRE-FLOP --stake 5000 --workbook par.xlsx', '50,000 bands'],
  ['rtp --rounding ladder --write-pay-table par.xlsx --workbook par.xlsx', '--write-pay-table'],
])('%s is refused, and writes nothing', (command, why) => {
  const run = cli(command);
  expectRefusal(run, why);
  expect(existsSync(join(run.cwd, command.split(' ').at(-1)))).toBe(false);
});

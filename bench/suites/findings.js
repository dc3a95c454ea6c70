// `--list all` on tables that have more findings of every kind than can be listed.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvOf, oddsTable } from '../large-files.js';
import { QUICK, report, runCli, withScratch } from '../measure.js';

/** Each has 16 rows, so a third of them have over 100,000. */
const GAMES = QUICK ? 300 : 19_500;

export async function run() {
  await withScratch((folder) => {
    const { header, rows } = oddsTable(folder, GAMES);
    const save = (name, own) => {
      writeFileSync(join(folder, name), csvOf(header, own));
      return join(folder, name);
    };
    const third = rows.length / 3;
    const old = save('old.csv', rows.slice(0, 2 * third));
    const overpriced = rows.slice(third).map((row) => row.replace(/[^,]*$/, '9999'));
    const wrong = save('wrong.csv', overpriced);
    for (const args of [
      ['check', wrong],
      ['diff', old, wrong],
    ]) {
      for (const form of [[], ['--json']]) {
        const { megabytes } = runCli(['table', ...args, '--list', 'all', ...form], [1]);
        const name = ['table', args[0], '--list all', ...form].join(' ');
        report(`${name}: peak memory`, megabytes, { unit: ' MB', atMost: 1000 });
      }
    }
  });
}

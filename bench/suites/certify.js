// The largest jobs that certify permits, and some that it does not. Each fits in 1 GB, or is refused at once.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MOST_PAY_ROWS, MOST_SHEETS } from '../../dist/certificate/requirements.js';
import { QUICK, report, runCli, withScratch } from '../measure.js';

const GAME = '--hands 3 --margin 3% --rounding ladder --target 92%';
const RUN = '--rounds 2000 --seed 1 --workers 2 --force';
const PROFILES = '--jurisdiction gli-19,nevada,new-jersey,malta,italy,uk';
const grouped = (count) => count.toLocaleString('en-GB');

function fits(name, folder, flags) {
  const out = join(folder, 'certificate');
  const issued = runCli(['certify', ...`${flags} ${RUN}`.split(' '), '--out', out]);
  report(name, issued.megabytes, {
    unit: ' MB',
    atMost: 1000,
    detail: `${issued.cpuSeconds.toFixed(0)} s of CPU`,
  });
  const verified = runCli(['verify', out, '--workers', '2', '--json']);
  if (!JSON.parse(verified.stdout).verified) throw new Error(`${name}: not verified`);
  report('  to verify it', verified.megabytes, { unit: ' MB', atMost: 1000 });
}

function isRefused(name, folder, flags) {
  const { megabytes, cpuSeconds } = runCli(
    ['certify', ...`${flags} ${RUN}`.split(' '), '--out', join(folder, 'none')],
    [2],
  );
  report(name, megabytes, {
    unit: ' MB',
    atMost: 1000,
    detail: `refused in ${cpuSeconds.toFixed(1)} s of CPU`,
  });
}

/** Results of `table check`, each padded with mismatches to this size. */
function results(folder, count, megabytes) {
  const table = join(folder, 'table.csv');
  runCli(['table', 'generate', '--hands', '3', '--deals', '5', '--out', table]);
  const result = JSON.parse(
    runCli(['table', 'check', table, '--rounding', 'ladder', '--json']).stdout,
  );
  const copies = Math.floor((megabytes * 1e6) / (JSON.stringify(result.mismatches[0]).length + 1));
  const mismatches = new Array(copies).fill(result.mismatches[0]);
  const flags = Array.from({ length: count }, (_, at) => {
    const path = join(folder, `result-${at}.json`);
    writeFileSync(path, JSON.stringify({ ...result, file: `table-${at}.csv`, mismatches }));
    return `--evidence ${path}`;
  });
  return flags.join(' ');
}

function payTable(folder, rows) {
  const [path, boards] = [join(folder, 'pay.csv'), 1_086_008];
  const lines = Array.from({ length: rows }, (_, at) => {
    const [from, to] = [1 + 10 * at, 10 + 10 * at];
    return `4,PRE-FLOP,${boards},${from},${to},${((0.97 * boards) / to).toFixed(6)}\n`;
  });
  writeFileSync(path, `hands,stage,boards,from_count,to_count,odds\n${lines.join('')}`);
  return `--stages PRE-FLOP --target 97% --pay-table ${path} --stake 25,100 --strategy favourite`;
}

/** Each has its own prices, and is judged by 58 rules. */
function cells(folder, count) {
  const own = join(folder, 'own.json');
  const rules = new Array(50).fill({ basis: 'each-wager', minimum: '75%', source: 'Policy' });
  writeFileSync(own, JSON.stringify({ rules }));
  const margins = Array.from({ length: count }, (_, at) => `${(1 + at / 50).toFixed(2)}%`);
  return `--stages PRE-FLOP --margin ${margins} --rounding floor:0.01 --target from-margin ${PROFILES},${own}`;
}

export async function run() {
  const scale = QUICK ? 0.02 : 1;
  const [rows, count] = [(MOST_PAY_ROWS / 2) * scale, MOST_SHEETS * scale];
  await withScratch((folder) => {
    const enclosing = (files, megabytes) => results(folder, files, megabytes * scale);
    fits(`20 results of ${1.6 * scale} MB enclosed`, folder, `${GAME} ${enclosing(20, 1.6)}`);
    if (!QUICK) isRefused('20 results of 30 MB', folder, `${GAME} ${enclosing(20, 30)}`);
    const twoStakes = `${grouped(rows)} pay rows at two stakes`;
    fits(
      `${twoStakes}, and that much enclosed`,
      folder,
      `${payTable(folder, rows)} ${enclosing(1, 32)}`,
    );
    isRefused('one of 100,000 rows at two stakes', folder, payTable(folder, 100_000));
    fits(
      `${count} PRE-FLOP cells, and that much enclosed`,
      folder,
      `${cells(folder, count)} ${enclosing(1, 32)}`,
    );
    isRefused('250 PRE-FLOP cells', folder, cells(folder, 250));
  });
}

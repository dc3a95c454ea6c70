// Auditing bet logs and checking odds tables, through the real command, start-up included.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { QUICK, race, report, runCli, secondsFor, withScratch } from '../measure.js';

const PRICING = ['--rounding', 'ladder'];
/** A round's cards are parsed and counted once, so fewer bets a round is the harder case. */
const BETS_PER_ROUND = { 'all-hands': 6.7, random: 1.9 };

/** Writes a flop-and-turn log of at least this many bets, and gives the audit's speed. */
async function auditOf(folder, strategy, wanted, laps) {
  const log = join(folder, 'bets.csv');
  const rounds = String(Math.ceil(wanted / BETS_PER_ROUND[strategy]));
  const play = ['--stages', 'POST-FLOP+TURN', '--strategy', strategy, '--rounds', rounds];
  runCli(['simulate', ...PRICING, ...play, '--seed', 'bench', '--out', folder, '--log', log]);
  let run;
  const audit = () => {
    run = runCli(['audit', log, ...PRICING, '--json']);
  };
  const seconds = (await race({ audit }, laps)).audit;
  const { bets, faultCount } = JSON.parse(run.stdout);
  if (faultCount > 0) throw new Error(`A simulated log has ${faultCount} faults`);
  return {
    rate: bets / seconds,
    megabytes: run.megabytes,
    detail: `${bets.toLocaleString('en-GB')} bets`,
  };
}

async function logs(folder, strategy) {
  const bets = QUICK ? 2e4 : 1e6;
  const small = await auditOf(folder, strategy, bets, 5);
  const large = await auditOf(folder, strategy, 10 * bets, 1);
  report(`audit, ${strategy}`, small.rate, {
    unit: ' bets/s',
    atLeast: 150_000,
    detail: small.detail,
  });
  report('  time per bet, ten times the log', small.rate / large.rate, {
    atMost: 1.2,
    detail: large.detail,
  });
  report('  peak memory, ten times the log', large.megabytes, { unit: ' MB', atMost: 400 });
}

/** Every bet of this log is a fault: it pays a penny short, which takes the most words to say. */
function allFaults(folder) {
  const faults = QUICK ? 2e4 : 1e6;
  const log = join(folder, 'faults.csv');
  const bet = 'POST-FLOP,25,2.3,57';
  writeFileSync(log, `stage,stake,odds,payout\n${`${bet}\n`.repeat(faults)}`);
  const [text, json] = [[], ['--json']].map((flags) =>
    runCli(['audit', log, ...PRICING, '--list', 'all', ...flags], [1]),
  );
  for (const { stdout } of [text, json]) {
    if (stdout.split('floating point').length <= faults) throw new Error('A fault was not listed');
  }
  const detail = `${faults.toLocaleString('en-GB')} faults`;
  report('audit --list all, peak memory as text', text.megabytes, {
    unit: ' MB',
    atMost: 1000,
    detail,
  });
  report('  as JSON', json.megabytes, { unit: ' MB', atMost: 1000 });
  report('  CPU time as text against JSON', text.cpuSeconds / json.cpuSeconds, { atMost: 1.5 });
}

/** The hardest order: every debit, and only then every credit. */
function ledgerOf(folder, wanted) {
  const [log, ledger] = ['bets.csv', 'ledger.csv'].map((name) => join(folder, name));
  const rounds = String(Math.ceil(wanted / BETS_PER_ROUND['all-hands']));
  const play = ['--stages', 'POST-FLOP+TURN', '--rounds', rounds, '--seed', 'bench'];
  runCli(['simulate', ...PRICING, ...play, '--out', folder, '--log', log]);
  const bets = readFileSync(log, 'utf8').trimEnd().split('\n').slice(1);
  const debits = bets.map((bet, at) => `${bet.replace(/,\d+$/, '')},debit,b${at},\n`);
  const credits = bets.map((bet, at) => {
    const fields = bet.split(',');
    return `${fields[0]},${fields[1]},,,,,,${fields.at(-1)},,credit,w${at},b${at}\n`;
  });
  writeFileSync(
    ledger,
    'time,round_id,channel,hands,board,stage,hand_index,amount,odds,type,id,ref\n',
  );
  for (const rows of [debits, credits]) writeFileSync(ledger, rows.join(''), { flag: 'a' });
  const run = runCli(['audit', ledger, ...PRICING, '--json']);
  const { faultCount, bets: judged } = JSON.parse(run.stdout);
  if (faultCount > 0 || judged !== bets.length) throw new Error('An honest ledger was misread');
  return { ...run, rows: 2 * bets.length };
}

function ledgers(folder) {
  const bets = QUICK ? 5e3 : 2e5;
  const [small, large] = [bets, 10 * bets].map((wanted) => ledgerOf(folder, wanted));
  const detail = `${large.rows.toLocaleString('en-GB')} rows`;
  report('audit of a ledger', large.rows / large.cpuSeconds, { unit: ' rows/s', detail });
  report('  CPU time, ten times the ledger', large.cpuSeconds / small.cpuSeconds, { atMost: 12 });
  report('  peak memory, ten times the ledger', large.megabytes, { unit: ' MB', atMost: 1000 });
}

async function tables(folder) {
  const games = QUICK ? 200 : 20_000;
  const checks = {};
  for (const format of ['csv', 'json']) {
    const table = join(folder, `odds.${format}`);
    const deals = ['--deals', String(games), '--seed', 'bench', '--out', table];
    const seconds = await secondsFor(() => runCli(['table', 'generate', ...deals, ...PRICING]));
    report(`table generate, ${format}`, games / seconds, { unit: ' games/s' });
    checks[format] = () => runCli(['table', 'check', table, ...PRICING], [0]);
  }
  const times = await race(checks);
  for (const format of Object.keys(checks)) {
    report(`table check, ${format}`, games / times[format], { unit: ' games/s' });
  }
  report('table check on JSON against CSV', times.ratio('json', 'csv'), { atMost: 1.5 });
}

export async function run() {
  await withScratch(async (folder) => {
    for (const strategy of Object.keys(BETS_PER_ROUND)) await logs(folder, strategy);
    allFaults(folder);
    ledgers(folder);
    await tables(folder);
  });
}

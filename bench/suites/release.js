// This build against release 1.0.0. Set RELEASE to a built checkout of it.
import { deepStrictEqual } from 'node:assert';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BIN, QUICK, race, report, runCli, withScratch } from '../measure.js';

const { RELEASE, RELEASE_LAPS = 5 } = process.env;

const RELEASE_BIN = RELEASE && join(RELEASE, 'bin/hedgeem-rtp.js');

const load = (path) => import(pathToFileURL(resolve(path)));

const theoreticalRtp = (out) =>
  JSON.parse(readFileSync(join(out, 'result.json'), 'utf8')).cells[0].theoreticalRtp;

async function kernels() {
  const [ours, theirs] = await Promise.all([
    import('../../dist/poker/equity/kernel.js'),
    load(join(RELEASE, 'dist/equity/kernel.js')),
  ]);
  const { Dealer } = await import('../../dist/poker/cards/dealer.js');
  for (const [name, showing, count] of [
    ['pre-flop', 0, 10_000],
    ['flop', 3, 2 ** 20],
    ['turn', 4, 2 ** 20],
  ]) {
    const deals = new Dealer('bench').deal({ first: 0, count }, 13);
    const counter = (kernel) => () => kernel.countBoards(deals, 4, showing);
    deepStrictEqual(counter(ours)(), counter(theirs)());
    const { ratio } = await race({ ours: counter(ours), theirs: counter(theirs) });
    report(`${name} kernel against the release`, ratio('theirs', 'ours'), { atLeast: 1.45 });
  }
}

/** Deals, prices, bets, settles and tallies the default game. */
async function wholeRound() {
  const rounds = 2 ** 20;
  async function playerOf(root, ...paths) {
    const modules = await Promise.all(paths.map((path) => load(join(root, 'dist', path))));
    const { openScenario, readScenario, simulationRunner } = Object.assign({}, ...modules);
    const play = simulationRunner({ ...readScenario(openScenario()), seed: 'bench', rounds });
    return () => play({ first: 0, count: rounds });
  }
  const { ratio } = await race({
    ours: await playerOf(
      join(BIN, '../..'),
      'settings/source.js',
      'hedgeem/settings/scenario.js',
      'hedgeem/simulate/block-runner.js',
    ),
    theirs: await playerOf(
      RELEASE,
      'scenario/source.js',
      'scenario/scenario.js',
      'hedgeem/simulation/block-runner.js',
    ),
  });
  report('whole flop round against the release', ratio('theirs', 'ours'), { atLeast: 1.45 });
}

async function referenceClient(folder) {
  let megabytes = 0;
  const simulate = (bin, out) => {
    const args = `simulate reference-client --rounds ${QUICK ? '100k' : '10M'} --out`.split(' ');
    return runCli([...args, join(folder, out)], [0], bin).megabytes;
  };
  const { ours, theirs } = await race(
    {
      ours: () => {
        megabytes = Math.max(megabytes, simulate(BIN, 'ours'));
      },
      theirs: () => simulate(RELEASE_BIN, 'theirs'),
    },
    Number(RELEASE_LAPS),
  );
  deepStrictEqual(...['ours', 'theirs'].map((out) => theoreticalRtp(join(folder, out))));
  const detail = `${ours.toFixed(1)} s against ${theirs.toFixed(1)} s`;
  report('simulate reference-client against the release', theirs / ours, { atLeast: 3, detail });
  report('  its peak memory', megabytes, { unit: ' MB', atMost: 400 });
}

/** Few bets a round, which is the audit's harder case. */
async function audit(folder) {
  const log = join(folder, 'bets.csv');
  const pricing = ['--rounding', 'ladder'];
  const play = `--stages POST-FLOP+TURN --strategy random --rounds ${QUICK ? '10k' : '500k'}`;
  runCli([
    'simulate',
    ...pricing,
    ...play.split(' '),
    '--seed=bench',
    '--out',
    folder,
    '--log',
    log,
  ]);
  const auditor = (bin) => () => runCli(['audit', log, ...pricing], [0, 3], bin);
  const { ours, theirs, ratio } = await race({ ours: auditor(BIN), theirs: auditor(RELEASE_BIN) });
  const detail = `${ours.toFixed(1)} s against ${theirs.toFixed(1)} s`;
  report('audit against the release', ratio('theirs', 'ours'), { detail });
}

export async function run() {
  if (!RELEASE) return console.log('  RELEASE is not set, so this suite was left out.');
  await kernels();
  await wholeRound();
  await withScratch(audit);
  await withScratch(referenceClient);
}

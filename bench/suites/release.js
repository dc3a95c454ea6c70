// This build against release 1.1.0, on two cores. Set RELEASE to a built checkout of it.
// RELEASE_ROWS=audit,table runs only those rows, and RELEASE_LAPS=1 runs fewer than three laps.
import { deepStrictEqual, ok } from 'node:assert';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BIN, median, QUICK, race, report, runCli, withScratch } from '../measure.js';

const { RELEASE, RELEASE_ROWS, RELEASE_LAPS = 3 } = process.env;
const ROOTS = { ours: join(BIN, '../..'), release: RELEASE };

/** The release has other defaults for these, so both builds are told them. */
const LIMITS = '--min-stake 25 --stake-step 25 --highest-return none';
const THREE_STAGES = '--stages PRE-FLOP+POST-FLOP+TURN';
const SIXTY_CELLS =
  '--margin 1%,2%,3%,4%,5% --rounding none,ladder --strategy all-hands,favourite,longshot,best-value,worst-value,random';
const LADDER = ['--rounding', 'ladder'];

const scaled = (size) => (QUICK ? size / 100 : size);
const words = (line) => line.trim().split(/\s+/);

/** The named fields of a result. One that is missing would be equal in both builds, and show nothing. */
function fields(result, names) {
  return words(names).map((name) => {
    ok(result[name] !== undefined, `The result has no ${name}`);
    return [name, result[name]];
  });
}

/**
 * Gives each build its turns, holds them to the same figures, and gives how many times as fast ours is.
 * @param turnOf For a build's folder, a function that does the work and gives its `figures`,
 *   `cpuSeconds` and, for a whole command, `megabytes`.
 */
async function compare(turnOf, laps) {
  const turns = { ours: [], release: [] };
  const rivals = {};
  for (const [build, root] of Object.entries(ROOTS)) {
    const turn = await turnOf(root);
    rivals[build] = () => turns[build].push(turn());
  }
  const times = await race(rivals, laps);
  const { ours, release } = turns;
  for (const turn of ours) deepStrictEqual(turn.figures, release[0].figures);

  const byCpu = median(ours.map((turn, lap) => release[lap].cpuSeconds / turn.cpuSeconds));
  const peak = (all) => Math.round(Math.max(...all.map((turn) => turn.megabytes)));
  const details = [
    `${times.ours.toFixed(2)} s against ${times.release.toFixed(2)} s`,
    `${byCpu.toFixed(2)}× by CPU time`,
  ];
  if (ours[0].megabytes) details.push(`${peak(ours)} MB against ${peak(release)} MB`);
  return { ratio: times.ratio('release', 'ours'), detail: details.join('; ') };
}

/** One thread, in many short turns. */
async function kernel(showing, count) {
  const { Dealer } = await import('../../dist/poker/cards/dealer.js');
  const deals = new Dealer('bench').deal({ first: 0, count }, 13);
  return compare(async (root) => {
    const { countBoards } = await import(
      pathToFileURL(resolve(root, 'dist/poker/equity/kernel.js'))
    );
    // The first call builds the tables.
    countBoards(deals, 4, showing);
    return () => {
      const before = process.cpuUsage();
      const figures = countBoards(deals, 4, showing);
      const { user, system } = process.cpuUsage(before);
      return { figures, cpuSeconds: (user + system) / 1e6 };
    };
  }, 7 * RELEASE_LAPS);
}

/** The whole command, start-up included. */
function command(args, figuresOf) {
  const turnOf = (root) => () => {
    const run = runCli([...args, '--json'], [0, 1, 3], join(root, 'bin/hedgeem-rtp.js'));
    return { ...run, figures: figuresOf(JSON.parse(run.stdout)) };
  };
  return compare(turnOf, Number(RELEASE_LAPS));
}

function simulate(folder, rounds, flags = '') {
  const line = `simulate --seed bench --workers 2 --rounds ${scaled(rounds)} ${LIMITS} ${flags}`;
  const figures = 'bets totalStaked totalPaid theoreticalRtp observedRtp stdDev hitFrequency';
  return command([...words(line), '--out', folder], ({ cells }) =>
    cells.map((cell) => fields(cell, figures)),
  );
}

function rtp() {
  const margins = Array.from({ length: scaled(100) }, (_, at) => `${(at + 1) / 10}%`);
  const line = `rtp --stages PRE-FLOP --margin ${margins.join(',')} ${LIMITS}`;
  return command([...words(line), ...LADDER], ({ cells }) =>
    cells.map((cell) => fields(cell, 'fraction minBetRtp maxBetRtp topOdds')),
  );
}

/** At 1.9 bets a round. A round's cards are counted once, so few bets a round is the harder case. */
function audit(folder) {
  const log = join(folder, 'bets.csv');
  const play = `simulate --seed bench --stages POST-FLOP+TURN --strategy random ${LIMITS}`;
  const rounds = String(Math.ceil(scaled(1e6) / 1.9));
  runCli([...words(play), ...LADDER, '--rounds', rounds, '--out', folder, '--log', log]);
  return command(['audit', log, ...LADDER], (result) =>
    fields(result, 'bets rounds totalStaked totalPaid observedRtp expectedRtp faultCount'),
  );
}

function tableCheck(folder) {
  const table = join(folder, 'odds.csv');
  runCli([
    ...words(`table generate --seed bench --deals ${scaled(20_000)} --out`),
    table,
    ...LADDER,
  ]);
  return command(['table', 'check', table, ...LADDER], (result) =>
    fields(result, 'games prices mismatchCount playerAdvantageCount'),
  );
}

/** Each row's title, its target if it has one, and its work, which is given a scratch folder. */
const ROWS = {
  kernel: ['the kernel, four hands, pre-flop', 1.3, () => kernel(0, 4000)],
  flop: ['the kernel, four hands, flop', undefined, () => kernel(3, 2 ** 18)],
  turn: ['the kernel, four hands, turn', undefined, () => kernel(4, 2 ** 19)],
  four: ['simulate, four hands, three stages, 1M', 1.3, (out) => simulate(out, 1e6, THREE_STAGES)],
  three: [
    'simulate, three hands, three stages, 4M',
    1.5,
    (out) => simulate(out, 4e6, `${THREE_STAGES} --hands 3`),
  ],
  default: ['simulate, the default game, 20M', 0.95, (out) => simulate(out, 2e7)],
  sweep: ['simulate, 60 cells, 10M', 1.3, (out) => simulate(out, 1e7, SIXTY_CELLS)],
  rtp: ['rtp, 100 PRE-FLOP margins on the ladder', 3, rtp],
  audit: ['audit, 10^6 bets with cards', 2.5, audit],
  table: ['table check, 20,000 games', 2.5, tableCheck],
};

export async function run() {
  if (!RELEASE) return console.log('  RELEASE is not set, so this suite was left out.');
  const names = Object.keys(ROWS);
  const chosen = RELEASE_ROWS?.split(',') ?? names;
  const unknown = chosen.find((name) => !names.includes(name));
  ok(unknown === undefined, `There is no row "${unknown}". The rows are ${names.join(', ')}.`);
  ok(/^[1-9]\d*$/.test(RELEASE_LAPS), 'RELEASE_LAPS must be a whole number above 0.');
  for (const [title, atLeast, work] of chosen.map((name) => ROWS[name])) {
    const { ratio, detail } = await withScratch(work);
    report(title, ratio, { atLeast, detail });
  }
}

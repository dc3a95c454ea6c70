// The whole command, from start to exit, reports included.
import { execFile, execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { BIN, QUICK, race, report, runCli, withScratch } from '../measure.js';

const SCALE = QUICK ? 0.01 : 1;
const SIXTY_CELLS =
  '--margin 1%,2%,3%,4%,5% --rounding none,ladder --strategy all-hands,favourite,longshot,best-value,worst-value,random';

async function simulations(out) {
  const argsFor = (rounds, flags, folder = out) =>
    `simulate --seed bench --rounds ${rounds * SCALE} ${flags} --out`.split(' ').concat(folder);
  const simulate = (rounds, flags) => runCli(argsFor(rounds, flags));
  const alone = (name) =>
    promisify(execFile)(process.execPath, [BIN, ...argsFor(5e7, '--workers 1', join(out, name))]);
  const seconds = (a, b) => `${a.toFixed(2)} s against ${b.toFixed(2)} s`;

  const { one, two, ratio } = await race(
    {
      two: () => simulate(5e7, '--workers 2'),
      one: () => simulate(5e7, '--workers 1'),
      apart: () => Promise.all(['a', 'b'].map(alone)),
    },
    7,
  );
  report('two workers against one, 50M rounds', ratio('one', 'two'), {
    atLeast: 1.8,
    detail: seconds(two, one),
  });
  report("  the machine's own limit: two runs at once", 2 * ratio('one', 'apart'));

  const { cell, sweep } = await race({
    cell: () => simulate(1e7, '--workers 2'),
    sweep: () => simulate(1e7, `--workers 2 ${SIXTY_CELLS}`),
  });
  report('time for 60 cells against one, 10M rounds', sweep / cell, {
    atMost: 3,
    detail: seconds(sweep, cell),
  });

  const [short, long] = [1e7, 1e8].map((rounds) => simulate(rounds, '--workers 2').megabytes);
  report('peak memory on two workers, 10^8 rounds', long, { unit: ' MB', atMost: 300 });
  report('that against the peak at 10^7', long / short, {
    atMost: 1.1,
    detail: `${Math.round(short)} MB at 10^7`,
  });
}

export async function run() {
  await withScratch(simulations);
  const node = (...args) => execFileSync(process.execPath, args);
  const { bare, odds } = await race(
    {
      bare: () => node('-e', '0'),
      odds: () => node(BIN, 'odds', 'AsKd', 'QhQc', '8c9c', '2c3c', '--board', '2h7d9d'),
    },
    15,
  );
  const detail = `${Math.round(odds * 1000)} ms against ${Math.round(bare * 1000)} ms`;
  report('time for odds on a flop against node -e 0', odds / bare, { atMost: 5, detail });
}

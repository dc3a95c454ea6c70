// `solve` against one `simulate` of the same cells and length, each as a whole command.
import { QUICK, race, report, runCli, withScratch } from '../measure.js';

const ROUNDS = QUICK ? 200_000 : 2_000_000;
const ROUNDINGS = 'none,floor:0.01,floor:0.05,floor:0.1,nearest:0.1,ladder';

const CASES = {
  'one cell': `--rounding floor:0.1 --rounds ${ROUNDS}`,
  'one cell, ten times as long': `--rounding floor:0.1 --rounds ${10 * ROUNDS}`,
  'six roundings': `--rounding ${ROUNDINGS} --rounds ${ROUNDS}`,
  'best-value': `--rounding floor:0.1 --strategy best-value --rounds ${ROUNDS}`,
  'best-value, six roundings': `--rounding ${ROUNDINGS} --strategy best-value --rounds ${ROUNDS}`,
  'two stages, at the limit': `--rounding floor:0.1 --strategy best-value --stages flop+turn --stake 3000 --rounds ${ROUNDS}`,
  'pre-flop': `--rounding floor:0.1 --stages PRE-FLOP --rounds ${ROUNDS / 40}`,
};

const command = (name, flags, ...more) =>
  runCli([name, ...flags.split(' '), '--seed', 'bench', ...more]);

export async function run() {
  await withScratch(async (out) => {
    for (const [name, flags] of Object.entries(CASES)) {
      const { solve, simulate } = await race(
        {
          solve: () => command('solve', flags),
          simulate: () => command('simulate', flags, '--out', out),
        },
        3,
      );
      const detail = `${solve.toFixed(2)} s against ${simulate.toFixed(2)} s`;
      report(`solve / simulate: ${name}`, solve / simulate, { atMost: 3, detail });
    }
  });
  const [short, long] = [ROUNDS, 10 * ROUNDS].map(
    (rounds) => command('solve', `--strategy all-hands,best-value --rounds ${rounds}`).megabytes,
  );
  report('peak memory of solve, at ten times the rounds', long / short, {
    atMost: 1.5,
    detail: `${Math.round(long)} MB against ${Math.round(short)} MB`,
  });
}

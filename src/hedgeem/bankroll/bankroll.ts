import { ExactSum } from '../../core/exact-sum.js';
import { blockRoundsFor, type Job, type Runner } from '../../core/job.js';
import { VERSION } from '../../core/package.js';
import { Rational } from '../../core/rational.js';
import { proportionOf } from '../../stats/proportion.js';
import type { Interval } from '../../stats/ratio.js';
import { type Warnings, warningFields } from '../checks.js';
import type { Warning } from '../reasons.js';
import { type Cell, smallestStake } from '../rules/cell.js';
import { microsecondsPerRound } from '../simulate/job.js';
import type { BankrollSpec, Sessions } from './plan.js';
import { type Endings, emptyEndings } from './play-block.js';

export const PERCENTILES = [5, 25, 50, 75, 95] as const;

export interface Chance extends Interval {
  players: number;
}

/** `p25` is the least value that a quarter of the players, or more, did not exceed. */
export type Spread = Record<'mean' | 'min' | 'max' | `p${(typeof PERCENTILES)[number]}`, number>;

export interface BankrollCell
  extends Cell,
    Warnings,
    Record<'broke' | 'reachedGoal' | 'finished', Chance> {
  cell: number;
  roundsSurvived: Spread;
  finalCredits: Spread;
}

export interface BankrollResult extends Sessions {
  formatVersion: 1;
  version: string;
  name: string;
  seed: string;
  cells: BankrollCell[];
}

/** Every player's ending, by cell. */
export async function playSessions(spec: BankrollSpec, runner: Runner): Promise<Endings[]> {
  const { players, maxRounds, cells } = spec;
  const rounds = players * maxRounds;
  const perBlock = Math.ceil(blockRoundsFor(rounds, microsecondsPerRound(cells)) / maxRounds);
  const job: Job = { kind: 'bankroll', spec, rounds, blockRounds: perBlock * maxRounds };
  const endings = cells.map(() => emptyEndings(players));
  let done = 0;
  for await (const block of runner.blocks<Endings[]>(job, 'Playing')) {
    block.forEach(({ rounds, credits }, cell) => {
      endings[cell].rounds.set(rounds, done);
      endings[cell].credits.set(credits, done);
    });
    done += perBlock;
  }
  return endings;
}

function spreadOf(values: Uint32Array | Float64Array): Spread {
  const sorted = values.toSorted();
  const sum = new ExactSum();
  for (const value of sorted) sum.add(value);
  const percentiles = PERCENTILES.map((rank) => [
    `p${rank}`,
    sorted[Math.ceil((rank * sorted.length) / 100) - 1],
  ]);
  return {
    mean: Rational.from(sum.total).over(sorted.length).toNumber(),
    min: sorted[0],
    ...Object.fromEntries(percentiles),
    max: sorted[sorted.length - 1],
  };
}

function warningsOf(cell: Cell, { credits }: Sessions): Warning[] {
  const stake = smallestStake(cell);
  if (stake === 0) return [{ code: 'never-bets' }];
  return credits < stake ? [{ code: 'too-few-credits', credits, stake }] : [];
}

function summarise(cell: Cell, endings: Endings, sessions: Sessions): Omit<BankrollCell, 'cell'> {
  const { players, goal } = sessions;
  const stake = smallestStake(cell);
  const chance = (count: number): Chance => ({
    players: count,
    ...proportionOf(count, players, cell.confidence),
  });
  let broke = 0;
  let reachedGoal = 0;
  for (const credits of endings.credits) {
    if (credits < stake) broke++;
    else if (goal !== null && credits >= goal) reachedGoal++;
  }
  return {
    ...cell,
    broke: chance(broke),
    reachedGoal: chance(reachedGoal),
    finished: chance(players - broke - reachedGoal),
    roundsSurvived: spreadOf(endings.rounds),
    finalCredits: spreadOf(endings.credits),
    ...warningFields(warningsOf(cell, sessions)),
  };
}

/** Plays every cell's players until each is broke, reaches the goal or finishes the rounds. */
export async function playBankrolls(
  { name, seed, cells }: { name: string; seed: string; cells: Cell[] },
  sessions: Sessions,
  runner: Runner,
): Promise<BankrollResult> {
  const endings = await playSessions({ ...sessions, seed, cells }, runner);
  return {
    formatVersion: 1,
    version: VERSION,
    name,
    seed,
    ...sessions,
    cells: cells.map((cell, at) => ({ cell: at + 1, ...summarise(cell, endings[at], sessions) })),
  };
}

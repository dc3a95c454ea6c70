/**
 * Rounds are summed in leaves of this many, and a block is a whole number of leaves. Sums of
 * doubles never cross a leaf, so results do not depend on how the leaves are grouped.
 */
export const LEAF_ROUNDS = 4096;

export const MAX_ROUNDS = 10 ** 12;
export const MAX_CELLS = 2000;

/** The rounds `first` to `first + count - 1`. */
export interface Block {
  first: number;
  count: number;
}

/** Work that can be cut into blocks, and run on any thread or machine. */
export interface Job<Spec = unknown> {
  /** A key in `src/jobs.ts`. */
  kind: string;
  /** Plain JSON. */
  spec: Spec;
  rounds: number;
  blockRounds: number;
}

/** A job whose blocks merge, in any order, into one tally of bounded size. */
export interface TalliedJob<Spec, Tally> extends Job<Spec> {
  /** The values of any settings that the cells in an older checkpoint lack. */
  cellDefaults?: object;
  /** Brings the tally of a checkpoint of an earlier format up to date, if its fields have changed since. */
  upgrade?(saved: Tally, formatVersion: number): Tally;
  emptyTally(): Tally;
  merge(total: Tally, block: Tally): Tally;
}

/** Runs a block as a pure function. A thread makes one per job, so it may keep caches. */
export type BlockRunner<Result> = (block: Block) => Result;

/** Runs jobs, on threads or on a cluster. `activity` labels the progress bar. */
export interface Runner {
  /** Runs every block, and merges the tallies. */
  tally<Spec, Tally>(job: TalliedJob<Spec, Tally>, activity?: string): Promise<Tally>;
  /** Gives each block's result in round order, running only a few blocks ahead of the reader. */
  blocks<Result>(job: Job, activity?: string): AsyncIterable<Result>;
}

/** A `merge` for tallies that hold only sums: numbers and BigInts, in arrays and objects. */
export function addTallies<Tally>(a: Tally, b: Tally): Tally {
  if (typeof a !== 'object') return ((a as number) + (b as number)) as Tally;
  const total = (Array.isArray(a) ? [] : {}) as Tally;
  for (const key in a) total[key] = addTallies(a[key], b[key]);
  return total;
}

/** Starts a runner for the length of some work, so that a command that needs none starts none. */
export type LendRunner = <T>(work: (runner: Runner) => Promise<T>) => Promise<T>;

export function* leavesOf({ first, count }: Block): Generator<Block> {
  for (let done = 0; done < count; done += LEAF_ROUNDS) {
    yield { first: first + done, count: Math.min(LEAF_ROUNDS, count - done) };
  }
}

const BLOCK_MICROSECONDS = 150_000;
const MOST_LEAVES = 64;

/** A block size that hides the cost of handing blocks out, yet keeps every worker busy. */
export function blockRoundsFor(rounds: number, microsecondsPerRound: number): number {
  const byTime = BLOCK_MICROSECONDS / microsecondsPerRound / LEAF_ROUNDS;
  const byShare = rounds / LEAF_ROUNDS / 16;
  return LEAF_ROUNDS * Math.max(1, Math.floor(Math.min(byTime, byShare, MOST_LEAVES)));
}

// Counting boards before the flop is a third of the work on a table, so a large one gets a second
// thread for it. That thread only saves time: if it is slow or fails, the checker does the counting.

import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { packagePath } from '../../core/package.js';
import { hasAddressLimit } from '../../runner/address-space.js';
import { cardsProblem, type Game, type TableSpot } from './game.js';
import { SharedCounts } from './shared-counts.js';

/** A smaller table is nearly checked by the time that a thread has started. */
export const LEAST_BYTES = 4e6;
/** Two batches are held. With many more rows, V8 takes them for long-lived, and collects them slowly. */
const BATCH_ROWS = 500;

/** Lends `work` a thread, if the file is large and the machine has room for one. */
export async function withCountingThread<Result>(
  path: string,
  work: (thread?: Worker) => Promise<Result>,
): Promise<Result> {
  const thread = threadFor(path);
  try {
    return await work(thread);
  } finally {
    void thread?.terminate();
  }
}

function threadFor(path: string): Worker | undefined {
  try {
    if (statSync(path).size < LEAST_BYTES || availableParallelism() < 2) return undefined;
    if (hasAddressLimit()) return undefined;
    const entry = packagePath('dist', 'audit', 'odds-table', 'counting-thread.js');
    const resourceLimits = { maxYoungGenerationSizeMb: 2 };
    return new Worker(entry, { execArgv: [], resourceLimits }).on('error', () => {});
  } catch {
    // If the trouble is with the file, its reader will say so.
    return undefined;
  }
}

/** The same games, in order. A spot that the thread has reached in time comes `counted`. */
export function* countedAhead(
  games: Iterable<Game>,
  thread: Worker,
  needsOutright: boolean,
): Generator<Game> {
  let waiting: Iterable<Game> = [];
  for (const batch of batchesOf(games)) {
    const deals = [];
    for (const { spots } of batch)
      for (const spot of spots) if (isShared(spot)) deals.push(spot.deal);
    const shared = SharedCounts.of(deals, needsOutright);
    if (deals.length > 0) thread.postMessage(shared.words);
    yield* waiting;
    waiting = withCounts(batch, shared);
  }
  yield* waiting;
}

function isShared(spot: TableSpot): boolean {
  return spot.stage === 'PRE-FLOP' && !cardsProblem(spot);
}

function* withCounts(games: Game[], shared: SharedCounts): Generator<Game> {
  for (const game of games) {
    for (const spot of game.spots) if (isShared(spot)) spot.counted = shared.take();
    yield game;
  }
}

function* batchesOf(games: Iterable<Game>): Generator<Game[]> {
  let [batch, rows] = [[] as Game[], 0];
  for (const game of games) {
    batch.push(game);
    for (const spot of game.spots) rows += spot.rows.length;
    if (rows < BATCH_ROWS) continue;
    yield batch;
    [batch, rows] = [[], 0];
  }
  yield batch;
}

import { randomBytes } from 'node:crypto';
import { Queue, QueueEvents, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { grouped } from '../../core/format.js';
import type { Block, Job } from '../../core/job.js';
import { printable } from '../../core/text.js';
import type { Executor, OpenJob } from '../runner.js';
import { decodeTally } from '../tally-json.js';
import { resultOf } from '../task.js';
import type { ClusterAddress } from './address.js';
import { Board, POLL_MS } from './board.js';
import { checkServer, type Notify, pause, stayConnected } from './connection.js';
import { readAnswer, readReply, type SpecSchemas, writeOffer } from './messages.js';
import { isDenial, PREFIX } from './permissions.js';
import { Roster } from './roster.js';

/** More than on one machine: blocks travel, and machines differ in speed. */
const BLOCKS_PER_THREAD = 8;
const MOST_BLOCKS = 16_384;
/** A long job's blocks are made up to this many times larger, so long as it still has plenty. */
const MOST_ENLARGEMENT = 8;
const FEWEST_ENLARGED_BLOCKS = 1000;
const ATTEMPTS = 3;
const STALL_CHECK_MS = 1000;
/** A block may lose this many workers before it is taken to be what kills them. */
const MOST_STALLS = 20;
/** Never reached: we trim the events that we have read, and BullMQ must not trim any others. */
const MOST_EVENTS = 1e9;

export interface ClusterOptions {
  address: ClusterAddress;
  schemas: SpecSchemas;
  notify: Notify;
  signal: AbortSignal;
  /** Hexadecimal. The same for a run and its resumption, which clears away what it left. */
  owner?: string;
}

interface Waiter {
  block: Block;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

const randomId = (): string => randomBytes(8).toString('hex');
const jobIdOf = (block: Block): string => `from-${block.first}`;

/** One job on the cluster. Redis holds nothing that cannot be made again from `waiters`. */
class ClusterJob implements OpenJob {
  /** A block leaves this with its first answer, so it counts once however often it is run. */
  private readonly waiters = new Map<string, Waiter>();
  private readonly closing = new AbortController();
  private readonly roster: Roster;
  private readonly serving: Promise<void>;
  private enqueue?: (blocks: Block[]) => void;
  private failure?: unknown;

  constructor(
    private readonly job: Job,
    private readonly owner: string,
    { address, notify }: ClusterOptions,
  ) {
    this.roster = new Roster(address.shown, notify);
    this.serving = stayConnected(address, this.closing.signal, notify, (redis) =>
      this.serve(redis),
    ).catch((error) => {
      this.failure = error;
      for (const waiter of this.waiters.values()) waiter.reject(error);
    });
  }

  window(): number {
    return Math.min(Math.max(this.roster.threads, 2) * BLOCKS_PER_THREAD, MOST_BLOCKS);
  }

  run(block: Block): Promise<unknown> {
    if (this.failure) return Promise.reject(this.failure);
    return new Promise((resolve, reject) => {
      this.waiters.set(jobIdOf(block), { block, resolve, reject });
      this.enqueue?.([block]);
    });
  }

  close(): Promise<void> {
    this.closing.abort();
    return this.serving;
  }

  /** @param failure Why BullMQ gave up on the block, if it did. */
  private settle(jobId: string, value: unknown, failure?: string): void {
    const waiter = this.waiters.get(jobId);
    if (!waiter) return;
    this.waiters.delete(jobId);
    try {
      const answer = readAnswer(value);
      const fault = `the workers fail at round ${grouped(waiter.block.first)}`;
      if (!answer) throw new Error(`${fault}: ${printable(failure ?? 'an unreadable answer')}`);
      waiter.resolve(decodeTally(resultOf(answer)));
    } catch (error) {
      waiter.reject(error);
    }
  }

  /** Offers the job on a new queue, until the job closes or Redis loses the offer. */
  private async serve(redis: Redis): Promise<void> {
    const board = new Board(redis);
    await clearLeftovers(board, this.owner);
    const run = `${this.owner}-${randomId()}`;
    await board.post(run, writeOffer(this.job));
    const shared = { connection: redis, prefix: PREFIX };
    const queue = new Queue(run, { ...shared, streams: { events: { maxLen: MOST_EVENTS } } });
    const events = new QueueEvents(run, { ...shared, lastEventId: '0' });
    // Finds blocks whose worker died. A worker doing so might write to a queue already removed.
    const stallWatch = new Worker(run, null, {
      ...shared,
      autorun: false,
      stalledInterval: STALL_CHECK_MS,
      maxStalledCount: MOST_STALLS,
    });
    let fault: unknown;
    let hasLostEvents = false;
    let lastEvent = '0';
    let adding: Promise<unknown> = Promise.resolve();
    // A new queue mends any other trouble, but would meet the same refusal for ever.
    for (const part of [queue, stallWatch, events] as const) {
      (part as Queue).on('error', (error) => {
        if (isDenial(error)) fault ??= error;
      });
    }
    for (const name of ['error', 'ioredis:close'] as const) {
      events.on(name, () => {
        hasLostEvents = true;
        // Closed at once, or BullMQ would sleep for five seconds and keep the process alive.
        events.close().catch(() => {});
      });
    }
    events.on('completed', ({ jobId, returnvalue }, eventId) => {
      lastEvent = eventId;
      this.settle(jobId, returnvalue);
    });
    events.on('failed', ({ jobId, failedReason }) => this.settle(jobId, null, failedReason));
    this.enqueue = (blocks) => {
      const options = { attempts: ATTEMPTS, removeOnComplete: true, removeOnFail: true };
      adding = Promise.all(
        blocks.map((block) => queue.add('block', block, { ...options, jobId: jobIdOf(block) })),
      ).catch((error) => {
        fault ??= error;
      });
    };
    try {
      this.enqueue([...this.waiters.values()].map((waiter) => waiter.block));
      await stallWatch.startStalledCheckTimer();
      while (!this.closing.signal.aborted && !hasLostEvents && !fault) {
        const replies = await board.renew(run);
        if (!replies) break;
        this.roster.update(
          replies.flatMap((reply) => readReply(reply) ?? []),
          performance.now(),
        );
        await redis.xtrim(queue.keys.events, 'MINID', lastEvent);
        await pause(POLL_MS, this.closing.signal);
      }
      if (fault && !this.closing.signal.aborted) throw fault;
    } finally {
      this.enqueue = undefined;
      await Promise.allSettled([adding, stallWatch.close(true), events.close(), queue.close()]);
      await board.clear(run);
    }
  }
}

async function clearLeftovers(board: Board, owner: string): Promise<void> {
  for (const run of await board.liveRuns()) if (run.startsWith(owner)) await board.clear(run);
}

/** Each block costs the coordinator the same, so with larger ones it can serve more workers. */
export function clusterBlockRounds(job: Job): number {
  const spare = Math.floor(job.rounds / job.blockRounds / FEWEST_ENLARGED_BLOCKS);
  return job.blockRounds * Math.max(1, Math.min(spare, MOST_ENLARGEMENT));
}

/** Runs the kinds of job that have a schema on the cluster, and any other on `local`. */
export async function connectCluster(local: Executor, options: ClusterOptions): Promise<Executor> {
  const { address, schemas, signal, owner = randomId() } = options;
  const runsOnCluster = (job: Job): boolean => Object.hasOwn(schemas, job.kind);
  await checkServer(address, signal, (redis) => clearLeftovers(new Board(redis), owner));
  return {
    blockRoundsFor: (job) => (runsOnCluster(job) ? clusterBlockRounds(job) : job.blockRounds),
    open: async (job) =>
      runsOnCluster(job) ? new ClusterJob(job, `${owner}-${randomId()}`, options) : local.open(job),
    close: () => local.close(),
  };
}

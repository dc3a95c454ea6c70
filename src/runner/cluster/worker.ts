import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { UnrecoverableError, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { counted } from '../../core/format.js';
import type { Job } from '../../core/job.js';
import { kernelHash } from '../../core/package.js';
import { unlessAborted } from '../../core/signals.js';
import { encodeTally } from '../tally-json.js';
import { resultOf } from '../task.js';
import type { ThreadPool } from '../threads.js';
import type { ClusterAddress } from './address.js';
import { Board, POLL_MS } from './board.js';
import { checkServer, type Notify, pause, stayConnected } from './connection.js';
import { type Answer, type Reply, readBlock, readOffer, type SpecSchemas } from './messages.js';
import { isDenial, PREFIX } from './permissions.js';

/** A dead worker's blocks return to the queue after this. The main thread is free to renew it. */
const LOCK_MS = 5000;
/** How long a stopping worker waits for the blocks that it holds. */
const FINISH_MS = 1500;

interface JoinedRun {
  reply: Reply;
  worker?: Worker;
  blocks: number;
}

class ClusterWorker {
  private readonly identity: Reply;
  private readonly kernel = kernelHash();
  private readonly runs = new Map<string, JoinedRun>();
  private denial?: Error;

  constructor(
    private readonly pool: ThreadPool,
    private readonly schemas: SpecSchemas,
    private readonly signal: AbortSignal,
    private readonly notify: Notify,
  ) {
    const name = `${hostname()} (process ${process.pid})`;
    this.identity = { id: randomUUID(), name, threads: pool.threads };
  }

  /** Takes blocks from every run on the board, for as long as the connection lasts. */
  async serve(redis: Redis): Promise<void> {
    const board = new Board(redis);
    try {
      while (!this.signal.aborted) {
        if (this.denial) throw this.denial;
        const live = await board.liveRuns();
        for (const run of this.runs.keys()) if (!live.includes(run)) await this.leave(run);
        for (const run of live) {
          if (!this.runs.has(run)) this.consider(run, await board.offerOf(run), redis);
          const reply = this.runs.get(run)?.reply;
          if (reply) await board.reply(run, reply.id, JSON.stringify(reply));
        }
        await pause(POLL_MS, this.signal);
      }
      const finishing = [...this.runs.values()].map(({ worker }) => worker?.pause());
      await unlessAborted(Promise.all(finishing), AbortSignal.timeout(FINISH_MS)).catch(() => {});
    } finally {
      for (const run of this.runs.keys()) await this.leave(run);
    }
  }

  private consider(run: string, text: string | null, redis: Redis): void {
    if (text === null) return;
    const offer = readOffer(text, this.kernel, this.schemas);
    if ('refusal' in offer) {
      this.runs.set(run, { reply: { ...this.identity, ...offer }, blocks: 0 });
      this.notify(`Refused run ${run.slice(-8)}: ${offer.refusal}.`);
      return;
    }
    const { job } = offer;
    const spec = JSON.stringify(job.spec);
    const worker = new Worker(run, ({ data }) => this.answer(job, spec, data), {
      connection: redis,
      prefix: PREFIX,
      // The spare blocks cover the trip to Redis and back.
      concurrency: Math.ceil(this.pool.threads * 1.5),
      lockDuration: LOCK_MS,
      skipStalledCheck: true,
      runRetryDelay: POLL_MS,
    });
    const joined = { reply: this.identity, worker, blocks: 0 };
    // Only a denial matters. Other errors are of a run that has ended, or of a lost connection,
    // which `serve` notices by itself.
    worker.on('error', (error) => {
      if (isDenial(error)) this.denial ??= error;
    });
    worker.on('completed', () => joined.blocks++);
    worker.on('failed', (_, error) => this.notify(`A block failed: ${error.message}`));
    this.runs.set(run, joined);
    this.notify(`Joined run ${run.slice(-8)}: ${job.kind}, ${counted(job.rounds, 'round')}.`);
  }

  private async answer(job: Job, spec: string, data: unknown): Promise<Answer> {
    const block = readBlock(data, job);
    if (!block) throw new UnrecoverableError('the block is not a part of the job');
    const outcome = await this.pool.run({ kind: job.kind, spec, block });
    return 'badInput' in outcome ? outcome : { result: encodeTally(resultOf(outcome)) };
  }

  private async leave(run: string): Promise<void> {
    const { worker, blocks } = this.runs.get(run) as JoinedRun;
    this.runs.delete(run);
    if (!worker) return;
    await worker.close(true);
    this.notify(`Left run ${run.slice(-8)} after ${counted(blocks, 'block')}.`);
  }
}

/** Lends `pool` to every run on the server, until `signal` aborts. */
export async function workForCluster(
  address: ClusterAddress,
  pool: ThreadPool,
  schemas: SpecSchemas,
  signal: AbortSignal,
  notify: Notify,
): Promise<void> {
  await checkServer(address, signal, (redis) => new Board(redis).liveRuns());
  notify(`Ready for work from ${address.shown}, on ${counted(pool.threads, 'thread')}.`);
  const worker = new ClusterWorker(pool, schemas, signal, notify);
  await stayConnected(address, signal, notify, (redis) => worker.serve(redis));
}

import { availableParallelism } from 'node:os';
import type { Piscina } from 'piscina';
import { InputError } from '../core/errors.js';
import { grouped } from '../core/format.js';
import { type Job, MAX_CELLS, type Runner } from '../core/job.js';
import { once } from '../core/memo.js';
import { packagePath } from '../core/package.js';
import { addressSpaceError } from '../core/wasm.js';
import { TABLE_BYTES } from '../poker/equity/remembered.js';
import { freeAddressBytes } from './address-space.js';
import { type Executor, type OpenJob, withExecutor } from './runner.js';
import { resultOf, type Task, type TaskReply } from './task.js';

const MOST_THREADS = 1024;
/** Results are taken in order, so the others need work while one thread is slow with its block. */
const BLOCKS_PER_THREAD = 4;
/** Left alone, V8 lets each thread's heap for new objects grow to 48 MB over a long run, for no gain here. */
const YOUNG_GENERATION_MB = 6;
/** Left alone, V8 reserves hundreds of megabytes of addresses for each thread's compiled code. */
const CODE_RANGE_MB = 32;
/** The addresses that a thread takes as it starts: its code range, stack, heap and malloc arena. */
const THREAD_ADDRESS_BYTES = 200e6;

/** The threads of every pool remember pre-flop counts here, so each is worked out and held once. */
export const sharedCounts = once(() => new SharedArrayBuffer(TABLE_BYTES));

export function checkWorkers(workers: number, place = 'workers'): number {
  if (Number.isInteger(workers) && workers >= 1 && workers <= MOST_THREADS) return workers;
  throw new InputError(`must be a whole number from 1 to ${grouped(MOST_THREADS)}`, place);
}

/** Pay tables make a spec long. This many bytes of one take about as much memory as a cell does. */
const SPEC_BYTES_PER_CELL = 5000;

/** Every thread holds every cell. This limit on their total lets the largest job have two threads. */
const MOST_CELLS_HELD = 2 * MAX_CELLS;
/** With more held than this, a job is large: it keeps its heaps small, and its threads end with it. */
const LARGE_JOB_CELLS = 500;

/** Left alone, V8 lets a heap grow to four times what is in use before it collects. 0 restores that. */
async function letHeapsGrowBy(percent: number): Promise<void> {
  (await import('node:v8')).setFlagsFromString(`--heap-growing-percent=${percent}`);
}

function sizeInCells(job: Job, specText: string): number {
  const { cells = [] } = job.spec as { cells?: unknown[] };
  return cells.length + specText.length / SPEC_BYTES_PER_CELL;
}

/** Runs blocks on this machine. The threads start with the first block. */
export class ThreadPool implements Executor {
  /** How many run the latest job. */
  threads: number;
  private pool?: Promise<Piscina<Task, TaskReply>>;
  private closed = false;
  /** A block that was under way when the threads were stopped is not run again. */
  private stops = 0;

  /** @param workers By default, one for each available core, or fewer if a job leaves no room. */
  constructor(
    private readonly workers?: number,
    private readonly entry: string = packagePath('dist', 'worker.js'),
    private readonly cores: number = Math.min(availableParallelism(), MOST_THREADS),
  ) {
    this.threads = checkWorkers(workers ?? cores);
  }

  async open(job: Job): Promise<OpenJob> {
    const spec = JSON.stringify(job.spec);
    const size = sizeInCells(job, spec);
    const withRoom = Math.max(2, Math.floor(MOST_CELLS_HELD / size));
    const threads = this.workers ?? Math.min(this.cores, withRoom);
    if (threads !== this.threads) await this.stop();
    this.threads = threads;
    const isLarge = threads * size > LARGE_JOB_CELLS;
    if (isLarge) await letHeapsGrowBy(30);
    return {
      window: () => this.threads * BLOCKS_PER_THREAD,
      run: (block) => this.run({ kind: job.kind, spec, block }).then(resultOf),
      close: async () => {
        if (!isLarge) return;
        await this.stop();
        await letHeapsGrowBy(0);
      },
    };
  }

  run(task: Task): Promise<TaskReply> {
    const { stops } = this;
    // Piscina replaces a thread that dies, and a block is pure, so it can be run again.
    return this.send(task)
      .catch((cause) => (this.stops === stops ? this.send(task) : Promise.reject(cause)))
      .catch((cause: Error) => {
        if (cause instanceof InputError) throw cause;
        const round = grouped(task.block.first);
        const message = `a worker thread crashed twice at round ${round}: ${cause.message}`;
        throw new Error(message, { cause });
      });
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.stop();
  }

  /** The next block starts the threads afresh. */
  private async stop(): Promise<void> {
    const { pool } = this;
    this.pool = undefined;
    this.stops++;
    await (await pool)?.destroy();
  }

  private async send(task: Task): Promise<TaskReply> {
    if (this.closed) throw new Error('the pool is closed');
    this.pool ??= this.start();
    return (await this.pool).run(task);
  }

  private async start(): Promise<Piscina<Task, TaskReply>> {
    const { Piscina } = await import('piscina');
    // V8 would abort the whole process if it could not start a thread.
    const needed = this.threads * THREAD_ADDRESS_BYTES + TABLE_BYTES;
    if (freeAddressBytes() < needed) throw addressSpaceError();
    const pool = new Piscina<Task, TaskReply>({
      filename: this.entry,
      minThreads: this.threads,
      maxThreads: this.threads,
      workerData: sharedCounts(),
      recordTiming: false,
      stricterFIFO: true,
      resourceLimits: {
        maxYoungGenerationSizeMb: YOUNG_GENERATION_MB,
        codeRangeSizeMb: CODE_RANGE_MB,
      },
    });
    // An idle thread that dies loses no work; any other failure rejects its block.
    pool.on('error', () => {});
    return pool;
  }
}

/** Lends `work` a runner on `workers` threads, or on as many as `ThreadPool` chooses. */
export async function withThreads<T>(
  workers: number | undefined,
  work: (runner: Runner) => Promise<T>,
): Promise<T> {
  return withExecutor(new ThreadPool(workers), {}, work);
}

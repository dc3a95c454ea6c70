import { cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../dist/core/errors.js';
import { packagePath } from '../../dist/core/package.js';
import { createRunner } from '../../dist/jobs.js';
import { withExecutor } from '../../dist/runner/runner.js';
import { sharedCounts, ThreadPool, withThreads } from '../../dist/runner/threads.js';
import { scratch } from '../support/cli.js';
import { GAME_JOBS, hedgeemCell, sumJob } from './jobs.js';

/** Runs a job of these tests' own through a copy of the threads' real entry point. */
function runFaulty(spec) {
  const folder = scratch();
  cpSync(packagePath('dist', 'worker.js'), join(folder, 'worker.js'));
  cpSync(packagePath('test', 'runner', 'faulty-job.js'), join(folder, 'jobs.js'));
  for (const name of ['core', 'poker']) {
    symlinkSync(packagePath('dist', name), join(folder, name), 'junction');
  }
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  const job = sumJob(100, { kind: 'faulty', spec: { ...spec, tries: join(folder, 'tries') } });
  const pool = new ThreadPool(1, join(folder, 'worker.js'));
  return withExecutor(pool, {}, (runner) => runner.tally(job)).catch((error) => error);
}

describe('threads', () => {
  it('give both games the tally of one block run on this thread', async () => {
    await withThreads(2, async (runner) => {
      for (const job of [GAME_JOBS.hedgeem(), GAME_JOBS.ring()]) {
        const whole = (await createRunner(job.kind, job.spec))({ first: 0, count: job.rounds });
        expect(await runner.tally(job)).toEqual(whole);
      }
    });
  });

  it('share the pre-flop counts that they remember, and tally as this thread does', async () => {
    const cell = { ...hedgeemCell, hands: 2, activeBettingStages: ['PRE-FLOP'] };
    const job = GAME_JOBS.hedgeem({ cells: [cell] });
    const whole = (await createRunner(job.kind, job.spec))({ first: 0, count: job.rounds });
    const table = new Int32Array(sharedCounts(), 0, 100_000).fill(0);
    expect(await withThreads(3, (runner) => runner.tally(job))).toEqual(whole);
    expect(table.some(Boolean)).toBe(true);
  });

  it('are fewer than the cores, by default, for a job of many cells', async () => {
    const sweep = (cells) => GAME_JOBS.hedgeem({ cells: Array(cells).fill(hedgeemCell) });
    const threadsFor = async (job, workers) => {
      const pool = new ThreadPool(workers, undefined, 64);
      await pool.open(job);
      return pool.threads;
    };
    expect(await threadsFor(sweep(50))).toBe(64);
    expect(await threadsFor(sweep(900))).toBe(4);
    expect(await threadsFor(sweep(2000))).toBe(2);
    expect(await threadsFor(sumJob(1, { spec: { rows: 'x'.repeat(10 ** 7) } }))).toBe(2);
    expect(await threadsFor(sweep(2000), 8)).toBe(8);
  });

  it('start afresh when the next job has room for more or fewer', async () => {
    const pool = new ThreadPool(undefined, undefined, 3);
    const small = GAME_JOBS.hedgeem();
    const large = { ...small, spec: { ...small.spec, padding: 'x'.repeat(10 ** 7) } };
    await withExecutor(pool, {}, async (runner) => {
      const tally = await runner.tally(small);
      expect(pool.threads).toBe(3);
      expect(await runner.tally(large)).toEqual(tally);
      expect(pool.threads).toBe(2);
    });
  });

  it('hand back bad input as bad input', async () => {
    const error = await runFaulty({ refuse: true });
    expect(error).toBeInstanceOf(InputError);
    expect(error).toMatchObject({ reason: 'too big', place: 'cell 1' });
  });

  it('load nothing but a job', async () => {
    const error = await withThreads(1, (runner) =>
      runner.tally(sumJob(100, { kind: '../worker' })),
    ).catch((thrown) => thrown);
    expect(error).not.toBeInstanceOf(InputError);
    expect(error.message).toBe('"../worker" is not a kind of job');
  });

  it('run a block again when its thread crashes', async () => {
    expect(await runFaulty({ crashes: 1 })).toBe(100n);
  });

  it('say so when it crashes again', async () => {
    const { message } = await runFaulty({ crashes: 2 });
    expect(message).toContain('a worker thread crashed twice at round 0');
  });

  it.each([0, -1, 1.5, Number.NaN, 1025])('cannot number %d', async (workers) => {
    await expect(withThreads(workers, async () => {})).rejects.toThrow('from 1 to 1,024');
  });
});

// The entry point of every worker thread.
import { workerData } from 'node:worker_threads';
import { InputError } from './core/errors.js';
import type { BlockRunner } from './core/job.js';
import { createRunner } from './jobs.js';
import { rememberIn } from './poker/equity/remembered.js';
import type { Task, TaskReply } from './runner/task.js';

if (workerData instanceof SharedArrayBuffer) rememberIn(workerData);

// Only the latest job is kept: its tables are large, and may live in memory that jobs share.
let current: { kind: string; spec: string; run: BlockRunner<unknown> } | undefined;

async function runnerFor({ kind, spec }: Task): Promise<BlockRunner<unknown>> {
  if (current?.kind !== kind || current.spec !== spec) {
    current = undefined;
    current = { kind, spec, run: await createRunner(kind, JSON.parse(spec)) };
  }
  return current.run;
}

export default async function runTask(task: Task): Promise<TaskReply> {
  try {
    const run = await runnerFor(task);
    return { result: run(task.block) };
  } catch (error) {
    if (!(error instanceof InputError)) return { bug: error };
    return { badInput: { reason: error.reason, place: error.place } };
  }
}

import { join } from 'node:path';
import { type Command, Option } from 'commander';
import type { Runner } from '../core/job.js';
import { type Content, requireWritable, writeFiles } from '../run/files.js';
import { withExecutor } from '../run/runner.js';
import { withStopSignal } from '../run/signals.js';
import { checkWorkers, ThreadPool } from '../run/threads.js';
import { showProgressBar } from './progress.js';

export type RunFlags = {
  workers?: number;
  cluster?: string;
  resume?: boolean;
  restart?: boolean;
};

export interface SavedRun {
  /** For side jobs, such as pilots, which are not saved. */
  runner: Runner;
  /** Its `tally` is checkpointed. A run has one such job. */
  saved: Runner;
  /** Under `--resume`, the seed of the run being continued. */
  recordedSeed?: string;
  /** Writes every file into the run's folder or none, and then removes the checkpoint. */
  writeFiles(files: Record<string, Content>): Promise<void>;
}

export function addWorkersFlag(command: Command): Command {
  return command.option(
    '--workers <count>',
    'threads to run on (default: the cores available)',
    (text) => checkWorkers(/^\s*\d+\s*$/.test(text) ? Number(text) : Number.NaN, '--workers'),
  );
}

export function addClusterFlag(command: Command): Command {
  return command.addOption(
    new Option('--cluster <url>', 'share the work through Redis, at redis://host:port').env(
      'HEDGEEM_RTP_CLUSTER',
    ),
  );
}

export function addResumeFlags(command: Command): Command {
  return command
    .option('--resume', 'continue the unfinished run saved in --out')
    .addOption(
      new Option('--restart', 'discard the unfinished run saved in --out').conflicts('resume'),
    );
}

/** Lends `work` a runner that shows progress, and throws `Interrupted` on SIGINT or SIGTERM. */
export function withRunner<T>(flags: RunFlags, work: (runner: Runner) => Promise<T>): Promise<T> {
  const showProgress = process.stderr.isTTY ? showProgressBar : undefined;
  return withStopSignal((signal) =>
    withExecutor(new ThreadPool(flags.workers), { signal, showProgress }, work),
  );
}

/** As `withRunner`, for a run that saves its progress and its reports in the folder `out`. */
export async function withSavedRun<T>(
  flags: RunFlags,
  out: string,
  work: (run: SavedRun) => Promise<T>,
): Promise<T> {
  await requireWritable(join(out, 'checkpoint.json'));
  return withRunner(flags, (runner) =>
    work({ runner, saved: runner, writeFiles: (files) => writeFiles(out, files) }),
  );
}

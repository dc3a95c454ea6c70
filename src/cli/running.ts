import { hash } from 'node:crypto';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { counted, grouped } from '../core/format.js';
import type { Runner } from '../core/job.js';
import { withStopSignal } from '../core/signals.js';
import type { Content } from '../files/write.js';
import { specSchemas } from '../jobs.js';
import { parseAddress } from '../runner/cluster/address.js';
import { type Executor, type WindowedRunner, withExecutor } from '../runner/runner.js';
import { type RunFolder, withRunFolder } from '../runner/saved-run.js';
import { ThreadPool } from '../runner/threads.js';
import { type Reports, withReportsSetAside } from './outputs.js';
import { notify, showProgressBar } from './progress.js';
import { resumeCommand } from './resume-command.js';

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
  /** Under `--resume`, the spec of the job being continued. */
  recordedSpec?: object;
  /** Writes every file into the run's folder or none, and then removes the checkpoint. */
  writeFiles(files: Record<string, Content>): Promise<void>;
}

/**
 * Lends `work` a runner that shows progress, and throws `Interrupted` on SIGINT or SIGTERM.
 * @param owner Names the run on a cluster, so that its resumption can clear away what it left.
 */
export function withRunner<T>(
  flags: RunFlags,
  work: (runner: WindowedRunner) => Promise<T>,
  owner?: string,
): Promise<T> {
  const showProgress = process.stderr.isTTY ? showProgressBar : undefined;
  return withStopSignal(async (signal) => {
    let executor: Executor = new ThreadPool(flags.workers);
    if (flags.cluster) {
      const [address, schemas] = [parseAddress(flags.cluster), await specSchemas()];
      const { connectCluster } = await import('../runner/cluster/coordinator.js');
      executor = await connectCluster(executor, { address, schemas, notify, signal, owner });
    }
    return withExecutor(executor, { signal, showProgress }, work);
  });
}

function savedRun(folder: RunFolder, runner: WindowedRunner): SavedRun {
  const { resumed } = folder;
  return {
    runner,
    saved: {
      tally: (job, activity) => folder.tally(runner, job, activity),
      blocks: (job, activity) => runner.blocks(job, activity),
    },
    recordedSpec: resumed?.job.spec as object | undefined,
    writeFiles: (files) => folder.writeReports(files),
  };
}

/** As `withRunner`, for a run that saves its progress and its reports in one folder. */
export function withSavedRun<T>(
  flags: RunFlags,
  reports: Reports,
  work: (run: SavedRun) => Promise<T>,
): Promise<T> {
  const out = reports.folder;
  const owner = hash('sha256', `${hostname()}:${resolve(out)}`).slice(0, 16);
  return withRunFolder(out, { ...flags, notify }, async (folder) => {
    try {
      return await withReportsSetAside(reports, () =>
        withRunner(flags, (runner) => work(savedRun(folder, runner)), owner),
      );
    } finally {
      if (folder.saved) {
        const { nextRound, rounds } = folder.saved;
        const progress = `${grouped(nextRound)} of ${counted(rounds, 'round')}`;
        notify(`Saved ${progress}. To continue, run:\n  ${resumeCommand()}`);
      }
    }
  });
}

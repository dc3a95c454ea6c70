import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../core/errors.js';
import { grouped } from '../core/format.js';
import type { Job, TalliedJob } from '../core/job.js';
import { Interrupted } from '../core/signals.js';
import { printable } from '../core/text.js';
import { withFolder } from '../files/folder.js';
import { onceReleased } from '../files/held.js';
import { type Content, writeFile, writeFiles } from '../files/write.js';
import {
  CHECKPOINT_FILE,
  type Checkpoint,
  checkpointText,
  readCheckpoint,
  requireSameJob,
} from './checkpoint.js';
import { type Lock, withLock } from './lock.js';
import type { PartialTally, WindowedRunner } from './runner.js';

/** With the time that saving takes, this keeps a checkpoint under five seconds old. */
export const SAVE_EVERY_MS = 4000;

export interface ResumeOptions {
  resume?: boolean;
  restart?: boolean;
  saveEveryMs?: number;
  notify?(message: string): void;
}

/** A run's locked folder, with the checkpoint of its one long job. */
export class RunFolder {
  /** How far the checkpoint on the disk goes, while it is this run's to continue. */
  saved?: { nextRound: number; rounds: number };
  private readonly path: string;
  private started = false;

  constructor(
    private readonly folder: string,
    private readonly lock: Lock,
    readonly resumed: Checkpoint | undefined,
    private readonly options: ResumeOptions,
  ) {
    this.path = join(folder, CHECKPOINT_FILE);
  }

  /** As `runner.tally`, but from the checkpoint, and saving on the way and however it ends. */
  async tally<Spec, Tally>(
    runner: WindowedRunner,
    job: TalliedJob<Spec, Tally>,
    activity?: string,
  ): Promise<Tally> {
    if (this.started) throw new Error('a run can save only one job');
    this.started = true;
    const state = this.startOf(job);
    const failure = new AbortController();
    let saving = Promise.resolve();
    const save = (): Promise<void> => {
      saving = saving.then(() => this.save(job, state));
      return saving;
    };
    // Saving before any work records the seed.
    await save();
    const timer = setInterval(
      () => save().catch((error) => failure.abort(error)),
      this.options.saveEveryMs ?? SAVE_EVERY_MS,
    );
    let isWorthKeeping = true;
    try {
      return await runner.complete(job, state, activity, failure.signal);
    } catch (error) {
      isWorthKeeping = state.nextRound > 0 || error instanceof Interrupted || Boolean(this.resumed);
      throw error;
    } finally {
      clearInterval(timer);
      await save();
      if (!isWorthKeeping) this.removeCheckpoint();
    }
  }

  async writeReports(files: Record<string, Content>): Promise<void> {
    await this.lock.requireHeld();
    await writeFiles(this.folder, files);
    this.removeCheckpoint();
  }

  private startOf<Tally>(job: TalliedJob<unknown, Tally>): PartialTally<Tally> {
    const { resume, notify } = this.options;
    if (!this.resumed) {
      // A run that is killed in its first moments has saved nothing.
      const folder = printable(this.folder);
      if (resume) notify?.(`Nothing is saved in ${folder}, so the run starts at round 0.`);
      return { nextRound: 0, tally: job.emptyTally() };
    }
    requireSameJob(this.resumed, job, this.path);
    const { nextRound, earlierFormat } = this.resumed;
    const tally = this.resumed.tally as Tally;
    this.saved = { nextRound, rounds: job.rounds };
    notify?.(`Resuming at round ${grouped(nextRound)} of ${grouped(job.rounds)}.`);
    return { nextRound, tally: (earlierFormat && job.upgrade?.(tally, earlierFormat)) || tally };
  }

  private async save(job: Job, state: PartialTally<unknown>): Promise<void> {
    const { nextRound, tally, isHalfMerged } = state;
    if (isHalfMerged || nextRound === this.saved?.nextRound) return;
    // Made before any `await`, during which another block could merge into the tally.
    const text = checkpointText({ job, nextRound, tally });
    await this.lock.requireHeld().catch((error) => {
      this.saved = undefined;
      throw error;
    });
    await writeFile(this.path, text);
    this.saved = { nextRound, rounds: job.rounds };
  }

  private removeCheckpoint(): void {
    onceReleased(this.path, () => rmSync(this.path, { force: true }));
    this.saved = undefined;
  }
}

/** Makes and locks `folder`, and refuses to overwrite an unfinished run unasked. */
export function withRunFolder<T>(
  folder: string,
  options: ResumeOptions,
  work: (run: RunFolder) => Promise<T>,
): Promise<T> {
  const path = join(folder, CHECKPOINT_FILE);
  return withFolder(folder, () =>
    withLock(folder, async (lock) => {
      const isUnfinished = !options.restart && existsSync(path);
      if (isUnfinished && !options.resume) {
        const advice = 'Add --resume to continue it, or --restart to discard it';
        throw new InputError(`an unfinished run is saved here. ${advice}`, path);
      }
      const resumed = isUnfinished ? readCheckpoint(path) : undefined;
      return work(new RunFolder(folder, lock, resumed, options));
    }),
  );
}

// What a command claims before it starts work, and the files of earlier runs that it clears away.

import fs from 'node:fs';
import { basename, join } from 'node:path';
import { certificateFilesIn, isPartOfCertificate } from '../certificate/files.js';
import { InputError } from '../core/errors.js';
import * as guard from '../files/guard.js';
import { moveFile, removeFile, requireWritable } from '../files/write.js';
import { CHECKPOINT_FILE } from '../runner/checkpoint.js';

const RESULT_FILE = 'result.json';
/** result.json is listed last: while it is in a folder, it shows that the other reports are ours. */
export const REPORT_FILES = {
  hedgeem: ['summary.csv', 'stages.csv', 'payouts.csv', 'report.html', RESULT_FILE],
  ring: ['summary.csv', 'bots.csv', RESULT_FILE],
};

const SET_ASIDE_FOLDER = 'hedgeem-rtp-earlier-run';
const RUN_STATE = /^(checkpoint\.json|\.hedgeem-rtp-.*)$/;
const STANDARD_OUTPUT = 1;
const LONGEST_NAME = 60;

/** A scenario's name is any text, so only its plain characters may shape a path. */
export function defaultFolder(name: string): string {
  const plain = [...name.replace(/[^\p{L}\p{M}\p{N}._%+-]+/gu, '-').replace(/^[.-]+|[.-]+$/g, '')];
  return join('reports', plain.slice(0, LONGEST_NAME).join('') || 'default');
}

/** Refuses, before any work is done, a file that could not be written or must not be. */
export async function claimFile(path: string | undefined, flag: string): Promise<void> {
  if (path === undefined) return;
  if (path === '') throw new InputError('the name is empty.', flag);
  const output = { path, flag };
  await requireWritable(path);
  guard.noteOutput(output);
  if (fs.existsSync(path) && RUN_STATE.test(basename(guard.realPathOf(path)))) {
    guard.refuseOutput(output, 'belongs to an unfinished run');
  }
  if (!path.startsWith('/dev/') && guard.isSameFile(path, STANDARD_OUTPUT)) {
    guard.refuseOutput(output, 'is where standard output goes');
  }
}

export const isSpare = (path: string): boolean =>
  fs.statSync(path, { throwIfNoEntry: false })?.isFile() === true &&
  !guard.isInput(path) &&
  !isPartOfCertificate(path);

/**
 * Moves an earlier run's reports to a subfolder until `work` succeeds. So if it fails or is stopped,
 * they are not lost, and nobody takes them for its own.
 */
export async function withReportsSetAside<T>(
  { folder, names, outdated }: Reports,
  work: () => Promise<T>,
): Promise<T> {
  const aside = join(folder, SET_ASIDE_FOLDER);
  const moving = outdated.filter((name) => isSpare(join(folder, name)));
  for (const name of moving) await moveFile(join(folder, name), join(aside, name));
  const result = await work();
  const replaced = [...moving, ...names].map((name) => join(aside, name));
  for (const path of replaced.filter(isSpare)) removeFile(path);
  if (fs.existsSync(aside) && fs.readdirSync(aside).length === 0) fs.rmdirSync(aside);
  return result;
}

/** The files that a run writes together into its `--out` folder. */
export interface Reports {
  folder: string;
  names: readonly string[];
  /** The reports of an earlier run there, to set aside once this one has begun. */
  outdated: readonly string[];
}

function earlierReportsIn(folder: string): string[] {
  const result = guard.peekJson(join(folder, RESULT_FILE));
  if (!result?.kernelHash || !result.scenario) return [];
  return Object.entries(REPORT_FILES).find(([game]) => game === result.game)?.[1] ?? [];
}

/** Claims a run's reports and checkpoint. It may replace the result or certificate that it reruns. */
export function claimReports(
  folder: string,
  names: readonly string[],
  replacesCertificate?: boolean,
): Reports {
  if (folder === '') throw new InputError('the name is empty.', '--out');
  const pathsOf = (names: readonly string[]): string[] => names.map((name) => join(folder, name));
  const earlier = earlierReportsIn(folder);
  const outdated = earlier.filter((name) => !guard.isInput(join(folder, name)));
  const rerun = replacesCertificate
    ? certificateFilesIn(folder)
    : earlier.filter((name) => name === RESULT_FILE);
  for (const path of pathsOf(rerun)) guard.forgetInput(path);
  for (const path of pathsOf([...names, CHECKPOINT_FILE]))
    guard.noteOutput({ path, flag: '--out', isForced: replacesCertificate });
  return { folder, names, outdated };
}

// Atomic writing: content is staged beside its file, flushed to the disk, and then renamed.
// write-file-atomic would not do: it takes one file, no stream, and misses a short write.

import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileError, InputError, writing } from '../core/errors.js';
import { withCleanup } from '../core/signals.js';
import { withFolder } from './folder.js';
import { checkOutput, realPathOf } from './guard.js';
import { onceReleased } from './held.js';

export type Content = string | Uint8Array;
type Chunks = Iterable<Content> | AsyncIterable<Content>;

const STAGED_NAME = /^\.hedgeem-rtp-(\d+)-[0-9a-f]{12}\.tmp$/;

/** So that a report that was private is still private when it is written again. */
const modesOfRemoved = new Map<string, number>();

interface Target {
  /** As the user gave it. */
  path: string;
  /** With links followed, so that a link stays one. */
  realPath: string;
  /** Absent for a pipe or a device, which can only be written directly. */
  stagedPath?: string;
  mode?: number;
}

function stagedPathFor(realPath: string): string {
  const name = `.hedgeem-rtp-${process.pid}-${randomBytes(6).toString('hex')}.tmp`;
  return join(dirname(realPath), name);
}

function targetOf(path: string): Target {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory() || /[\\/]$|^$/.test(path)) {
    throw new InputError('cannot write it: it is a folder, not a file', path);
  }
  if (stats) fs.accessSync(path, fs.constants.W_OK);
  if (stats && !stats.isFile()) return { path, realPath: path };
  const realPath = realPathOf(path);
  const mode = stats?.mode ?? modesOfRemoved.get(realPath);
  return { path, realPath, stagedPath: stagedPathFor(realPath), mode };
}

async function stage({ path, stagedPath, mode }: Target, chunks: Chunks): Promise<void> {
  const fail = (error: unknown) => Promise.reject(fileError(error, 'write', path));
  const file = await open(stagedPath ?? path, stagedPath ? 'wx' : 'w', mode).catch(fail);
  try {
    // An error from the source of the chunks is not this file's, so it passes unchanged.
    for await (const chunk of chunks) await file.writeFile(chunk).catch(fail);
    if (stagedPath) await file.sync().catch(fail);
  } finally {
    await file.close().catch(fail);
  }
}

/** Lends `work` a target for each path, and removes whatever it leaves staged. */
function withTargets(
  folder: string,
  paths: string[],
  work: (targets: Target[]) => Promise<void>,
): Promise<void> {
  return withFolder(folder, () => {
    const targets = paths.map((path) => writing(path, () => targetOf(path)));
    const unstage = (): void => {
      for (const { stagedPath } of targets) if (stagedPath) fs.rmSync(stagedPath, { force: true });
    };
    return withCleanup(unstage, () => work(targets));
  });
}

/**
 * With no pause between the renames, a signal cannot leave old and new files mixed. Nor can a file
 * that is held: those before it are put back from copies.
 */
function renameAll(targets: readonly Target[]): void {
  const replaced: { realPath: string; copy: string }[] = [];
  try {
    for (const [index, { path, realPath, stagedPath }] of targets.entries()) {
      if (!stagedPath) continue;
      const copy = stagedPathFor(realPath);
      replaced.push({ realPath, copy });
      onceReleased(path, () => {
        if (index < targets.length - 1 && fs.existsSync(realPath)) fs.copyFileSync(realPath, copy);
        fs.renameSync(stagedPath, realPath);
      });
    }
  } catch (error) {
    for (const { realPath, copy } of replaced.slice(0, -1)) {
      const wasThere = fs.existsSync(copy);
      onceReleased(realPath, () =>
        wasThere ? fs.renameSync(copy, realPath) : fs.rmSync(realPath),
      );
    }
    throw error;
  } finally {
    for (const { copy } of replaced) fs.rmSync(copy, { force: true });
  }
}

function writeAll(folder: string, paths: string[], contents: Chunks[]): Promise<void> {
  return withTargets(folder, paths, async (targets) => {
    for (const path of paths) checkOutput(path);
    for (const [index, target] of targets.entries()) await stage(target, contents[index]);
    renameAll(targets);
  });
}

/** Throws the input error that writing the file `path` would, and leaves nothing behind. */
export function requireWritable(path: string): Promise<void> {
  return withTargets(dirname(path), [path], async ([target]) => {
    if (target.stagedPath) await stage(target, []);
  });
}

/** Writes every file or, on failure, none. */
export function writeFiles(folder: string, files: Record<string, Content>): Promise<void> {
  const paths = Object.keys(files).map((name) => join(folder, name));
  const contents = Object.values(files).map((content) => [content]);
  return writeAll(folder, paths, contents);
}

export function writeFile(path: string, content: Content): Promise<void> {
  return writeStream(path, [content]);
}

/** Adds all of it or none, in place, since other programs may be adding to the file too. */
export function appendFile(path: string, content: Content): Promise<void> {
  checkOutput(path);
  return withFolder(dirname(path), async () =>
    writing(path, () => appendWhole(path, Buffer.from(content))),
  );
}

function appendWhole(path: string, bytes: Buffer): void {
  const isNew = !fs.existsSync(path);
  const file = fs.openSync(path, 'a');
  const before = fs.fstatSync(file);
  let written = 0;
  try {
    while (written < bytes.length) written += fs.writeSync(file, bytes, written);
  } catch (error) {
    // What another program has added since is not ours to take back.
    if (before.isFile() && fs.fstatSync(file).size === before.size + written) {
      if (isNew && before.size === 0) fs.rmSync(realPathOf(path));
      else fs.truncateSync(path, before.size);
    }
    throw error;
  } finally {
    fs.closeSync(file);
  }
}

/** Each chunk is one write to the disk, so give it many rows at a time. */
export function writeStream(path: string, chunks: Chunks): Promise<void> {
  return writeAll(dirname(path), [path], [chunks]);
}

/** Removes the plain file that writing `path` would replace, and leaves any link to it. */
export function removeFile(path: string): void {
  writing(path, () => {
    const { realPath, stagedPath, mode } = targetOf(path);
    if (mode !== undefined) modesOfRemoved.set(realPath, mode);
    if (stagedPath) onceReleased(path, () => fs.rmSync(realPath, { force: true }));
  });
}

/** Copies a file, with its permissions, and then removes it. It may be on another disk. */
export function moveFile(from: string, to: string): Promise<void> {
  checkOutput(to);
  return withFolder(dirname(to), async () => {
    // Copying onto an old file would change it under all its hard links.
    removeFile(to);
    writing(to, () => fs.copyFileSync(from, to));
    removeFile(from);
  });
}

/** Removes what a killed process had staged in `folder`. */
export function removeStagedBy(pid: number, folder: string): void {
  for (const name of fs.readdirSync(folder)) {
    if (STAGED_NAME.exec(name)?.[1] === String(pid)) fs.rmSync(join(folder, name), { force: true });
  }
}

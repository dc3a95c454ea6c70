// No output may be an input, another output, or a protected file, by whatever path or link.
// Every reader notes its file here and every writer asks first, so a command cannot forget to.
import fs from 'node:fs';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { InputError, writing } from '../core/errors.js';
import { printable } from '../core/text.js';

interface Output {
  path: string;
  /** The flag that named it, for messages. */
  flag?: string;
  /** Whether the user asked to replace it, even if it is protected. */
  isForced?: boolean;
}

/** Why a file must stay as it is, if it must. */
type Protection = (path: string) => string | false;

/** Absent in a program that uses the library, whose files are its own affair. */
let ledger: { inputs: Set<string>; outputs: Set<Output>; protection: Protection } | undefined;

/** Keeps a record of one command's files, until the function that it returns is called. */
export function guardFiles(protection: Protection): () => void {
  ledger = { inputs: new Set(), outputs: new Set(), protection };
  return () => {
    ledger = undefined;
  };
}

/** The absolute path with every link followed, even if the file or its folders do not exist yet. */
export function realPathOf(path: string): string {
  try {
    return fs.realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || dirname(path) === path) throw error;
  }
  const folder = realPathOf(dirname(path));
  const entry = join(folder, basename(path));
  if (!fs.lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink()) return entry;
  const target = fs.readlinkSync(entry);
  // `join` would cancel a `..` against a link before it, which the system does not.
  return realPathOf(isAbsolute(target) ? target : folder + sep + target);
}

/** Equal for all names of one file. A pipe or a device holds nothing to lose, and has none. */
function identityOf(file: string | number): string | undefined {
  const inode = (stats: fs.BigIntStats): string | undefined =>
    stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  try {
    if (typeof file === 'number') return inode(fs.fstatSync(file, { bigint: true }));
    const realPath = realPathOf(file);
    const stats = fs.statSync(realPath, { bigint: true, throwIfNoEntry: false });
    return stats ? inode(stats) : realPath;
  } catch {
    // Whoever opens the path reports what is wrong with it.
    return undefined;
  }
}

/** @param other A path, or a file descriptor. */
export function isSameFile(path: string, other: string | number): boolean {
  const identity = identityOf(path);
  return identity !== undefined && identity === identityOf(other);
}

/** @param path As the user gave it, or `-` for standard input. */
export function noteInput(path: string): void {
  ledger?.inputs.add(path);
}

function inputsAt(path: string): string[] {
  return [...(ledger?.inputs ?? [])].filter((input) => isSameFile(path, input === '-' ? 0 : input));
}

export function isInput(path: string): boolean {
  return inputsAt(path).length > 0;
}

/** Lets a command replace a file that it has read, as a resumed run does its checkpoint. */
export function forgetInput(path: string): void {
  for (const input of inputsAt(path)) ledger?.inputs.delete(input);
}

/** A JSON file's content, or nothing if it is absent or is not JSON. It is not noted as an input. */
export function peekJson(path: string): Record<string, unknown> | undefined {
  try {
    return fs.statSync(path).isFile() ? JSON.parse(fs.readFileSync(path, 'utf8')) : undefined;
  } catch {
    return undefined;
  }
}

/** The same file, or one that is needed as a folder above the other. */
function collide(a: string, b: string): boolean {
  const [first, second] = [realPathOf(a), realPathOf(b)];
  return isSameFile(a, b) || first.startsWith(second + sep) || second.startsWith(first + sep);
}

function objectionTo({ path, isForced }: Output, others: Output[]): string | undefined {
  const [input] = inputsAt(path);
  if (input) return `would replace ${input === '-' ? 'standard input' : `the input ${input}`}`;
  const other = others.find((other) => collide(path, other.path));
  if (other) return `clashes with ${other.path}, which ${other.flag ?? 'it also'} writes`;
  return (!isForced && ledger?.protection(path)) || undefined;
}

export function refuseOutput({ path, flag }: Output, objection: string): never {
  throw new InputError(printable(`${path} ${objection}. Choose another name.`), flag);
}

/** Records a file that the command means to write, or throws why it must not. */
export function noteOutput(output: Output): void {
  if (!ledger) return;
  const others = [...ledger.outputs].filter((other) => other !== output);
  const objection = writing(output.path, () => objectionTo(output, others));
  if (objection) refuseOutput(output, objection);
  ledger.outputs.add(output);
}

/** Asked at each write, since the command may have read more files after it claimed this one. */
export function checkOutput(path: string): void {
  noteOutput([...(ledger?.outputs ?? [])].find((output) => output.path === path) ?? { path });
}

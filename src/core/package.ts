import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { CARDS, EQUITY, EXACT, HEDGEEM } from './kernels.js';

/** Loads a library where it is first needed, and so keeps it out of every command's start. */
export const load = createRequire(import.meta.url);

export const VERSION: string = load('#package').version;

/** The path of a file that ships with this package. */
export function packagePath(...parts: string[]): string {
  return join(dirname(load.resolve('#package')), ...parts);
}

/** SHA-256 of the WebAssembly modules, one after another. */
export function kernelHash(): string {
  const hash = createHash('sha256');
  for (const base64 of [CARDS, EQUITY, HEDGEEM, EXACT]) hash.update(base64, 'base64');
  return hash.digest('hex');
}

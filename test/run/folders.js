import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** An empty folder that goes when the test ends. */
export function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'hedgeem-run-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Every file in a folder, hidden ones too, with its text. */
export function contentsOf(folder) {
  const read = (name) => [name, readFileSync(join(folder, name), 'utf8')];
  return Object.fromEntries(readdirSync(folder).map(read));
}

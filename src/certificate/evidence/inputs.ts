// The files that --evidence and --artifact name.

import { basename } from 'node:path';
import type { HashedFile } from '../../audit/provenance.js';
import { InputError } from '../../core/errors.js';
import { MEGABYTE } from '../../files/bytes.js';
import { Source } from '../../files/source.js';
import { readTextFile } from '../../files/text-file.js';
import type { Enclosure } from './evidence.js';
import { readTestResult } from './results.js';

const LARGEST_RESULT = 64 * MEGABYTE;
const MOST_FILES = { '--evidence': 20, '--artifact': 200 };

function requireFew(paths: readonly string[], flag: keyof typeof MOST_FILES): void {
  if (paths.length <= MOST_FILES[flag]) return;
  throw new InputError(`${paths.length} files are past the limit of ${MOST_FILES[flag]}.`, flag);
}

/** A result that is given twice counts once. */
export function readEnclosures(paths: readonly string[]): Enclosure[] {
  requireFew(paths, '--evidence');
  const results = new Map(paths.map((path) => [readTextFile(path, LARGEST_RESULT), path]));
  return [...results].map(([text, path], index) => {
    const { command } = readTestResult(text, path);
    return { file: `evidence-${index + 1}-${command.replace(' ', '-')}.json`, text };
  });
}

export function readArtifacts(paths: readonly string[]): HashedFile[] {
  requireFew(paths, '--artifact');
  return [...new Set(paths)].map((path) => {
    const source = new Source(path);
    try {
      return { name: basename(path), sha256: source.sha256() };
    } finally {
      source.close();
    }
  });
}

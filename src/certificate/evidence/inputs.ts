// The files that --evidence and --artifact name.

import { basename } from 'node:path';
import type { HashedFile } from '../../audit/provenance.js';
import { InputError } from '../../core/errors.js';
import { MEGABYTE } from '../../files/bytes.js';
import { Source } from '../../files/source.js';
import { readTextFile } from '../../files/text-file.js';
import type { Enclosure } from './evidence.js';
import { readTestResult } from './results.js';

/** Of all of them together. An audit that lists 100,000 faults takes about half of this. */
const LARGEST_RESULTS = 32 * MEGABYTE;
const MOST_FILES = { '--evidence': 20, '--artifact': 200 };

function requireFew(paths: readonly string[], flag: keyof typeof MOST_FILES): void {
  if (paths.length <= MOST_FILES[flag]) return;
  throw new InputError(`${paths.length} files are past the limit of ${MOST_FILES[flag]}.`, flag);
}

/** A result that is given twice counts once. */
export function readEnclosures(paths: readonly string[]): Enclosure[] {
  requireFew(paths, '--evidence');
  const results = new Map<string, string>();
  let size = 0;
  for (const path of paths) {
    const text = readTextFile(path, LARGEST_RESULTS);
    size += results.has(text) ? 0 : text.length;
    if (size > LARGEST_RESULTS) {
      throw new InputError(
        `the results are past the limit of ${LARGEST_RESULTS / MEGABYTE} MB in all.`,
        '--evidence',
      );
    }
    results.set(text, path);
  }
  return [...results].map(([text, path], index) => {
    const result = readTestResult(text, path);
    return { file: `evidence-${index + 1}-${result.command.replace(' ', '-')}.json`, text, result };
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

// Holds the imports of src/ to the table of layers in docs/architecture.md.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT } from './support/cli.js';
import { typeErrors } from './support/compile.js';

const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8');

const [, TABLE] = /## Layers\n(.*?)\n## /s.exec(read('docs', 'architecture.md'));
const LAYERS = [...TABLE.matchAll(/^\| `(\w+)` \|/gm)].map(([, folder]) => folder);

/** The files at the top of src/ join the layers together, as `cli` does. */
const layerOf = (file) => (file.includes('/') ? file.split('/')[0] : 'cli');

const FILES = readdirSync(join(ROOT, 'src'), { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => file.replaceAll(sep, '/'));
const SOURCES = Object.fromEntries(FILES.map((file) => [file, read('src', file)]));

/** Static, dynamic and type imports alike, as they are written. */
const namedIn = (text) =>
  [...text.matchAll(/\b(?:from|import) ?\(?\s*'([^'\s]+?)(?:\.js)?'/g)].map(([, name]) => name);

function importsOf(file, text) {
  const paths = namedIn(text).filter((name) => name.startsWith('.'));
  return paths.map((path) => `${posix.join(posix.dirname(file), path)}.ts`);
}

function mayImport(from, to) {
  if (from === to) return true;
  if (to === 'ring') return from === 'cli';
  if (to === 'hedgeem' && from === 'ring') return false;
  return LAYERS.indexOf(to) < LAYERS.indexOf(from);
}

function faultsOf(sources) {
  const faults = [];
  const done = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file))
      faults.push(`cycle: ${[...trail.slice(trail.indexOf(file)), file].join(' > ')}`);
    if (done.has(file)) return;
    done.add(file);
    if (!LAYERS.includes(layerOf(file))) faults.push(`${file} is in no layer`);
    for (const target of importsOf(file, sources[file] ?? '')) {
      if (!mayImport(layerOf(file), layerOf(target))) faults.push(`${file} imports ${target}`);
      visit(target, [...trail, file]);
    }
  };
  for (const file of Object.keys(sources)) visit(file, []);
  return faults;
}

test('each folder imports only from the layers before it, and no imports form a cycle', () => {
  expect(new Set(FILES.map(layerOf))).toEqual(new Set(LAYERS));
  expect(faultsOf(SOURCES)).toEqual([]);
});

test.each([
  [{ 'core/a.ts': "import { b } from '../files/b.js';" }, 'core/a.ts imports files/b.ts'],
  [{ 'ring/a.ts': "import type { B } from '../hedgeem/b.js';" }, 'ring/a.ts imports hedgeem/b.ts'],
  [{ 'audit/a.ts': "export * from '../ring/b.js';" }, 'audit/a.ts imports ring/b.ts'],
  [{ 'runner/a.ts': "await import('../jobs.js');" }, 'runner/a.ts imports jobs.ts'],
  [{ 'extras/a.ts': '' }, 'extras/a.ts is in no layer'],
  [
    { 'core/a.ts': "import './b.js';", 'core/b.ts': "import './a.js';" },
    'cycle: core/a.ts > core/b.ts > core/a.ts',
  ],
])('%j is a fault', (sources, fault) => {
  expect(faultsOf(sources)).toEqual([fault]);
});

describe('hedgeem-rtp/odds', () => {
  // Of `settings`, only what declares a setting and reads one value: nothing of scenario files.
  const ALLOWED =
    /^(odds\.ts|core\/|poker\/|hedgeem\/rules\/|settings\/(setting|entry|values)\.ts|fastest-levenshtein$)/;

  function forbidden(sources) {
    const reached = new Set(['odds.ts']);
    for (const file of reached) {
      const text = sources[file] ?? '';
      const packages = namedIn(text).filter((name) => !name.startsWith('.'));
      for (const name of [...importsOf(file, text), ...packages]) reached.add(name);
    }
    return [...reached].filter((name) => !ALLOWED.test(name));
  }

  test("imports nothing of Node's, and no file reader, renderer or runner", () => {
    expect(forbidden(SOURCES)).toEqual([]);
  });

  test.each([
    ["import { hash } from 'node:crypto';", 'node:crypto'],
    ["import './sha256.js';", 'node:crypto'],
    ["await import('yaml');", 'yaml'],
    ["import type { Rows } from '../files/rows.js';", 'files/rows.ts'],
  ])('is at fault if a file deep within it has %s', (line, name) => {
    expect(forbidden({ ...SOURCES, 'core/memo.ts': line })).toContain(name);
  });

  test("uses none of Node's globals, such as Buffer", () => {
    expect(typeErrors(['--skipLibCheck', '--lib', 'es2023,webworker', 'src/odds.ts'])).toBe('');
  });
});

// Builds dist/ when it is out of date, installing the build tools first if they are missing, so
// that `npm start` and `npm test` work straight after a clone.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const WASM_SOURCES = {
  cards: 'src/poker/cards/assembly',
  equity: 'src/poker/equity/assembly',
  hedgeem: 'src/hedgeem/player/assembly',
  exact: 'src/hedgeem/exact/count/assembly',
};
const BUILT = 'dist/.built';
// Level 3 folds the kernel's copies for each hand count back into one, at half the speed.
// Warning 112 is about vectors crossing to JavaScript, which none do.
const ASC_FLAGS =
  '--optimizeLevel 2 --enable simd --runtime stub --use abort= --noAssert --disableWarning 112';
// Under `ulimit -v`, a module with no stated maximum takes every address that is left, up to 4 GB.
const MOST_PAGES = { cards: 512, equity: 1344, hedgeem: 512, exact: 896 };
const TSC = 'node_modules/typescript/bin/tsc';
// Our own stdout may be carrying a caller's JSON, as under `npm pack --json`.
const TO_STDERR = { stdio: ['ignore', 2, 2] };

const modified = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);
const newest = (folder) =>
  Math.max(
    modified(folder),
    ...readdirSync(folder, { recursive: true }).map((name) => modified(join(folder, name))),
  );

function installTools() {
  // A global install from git runs this script with --global and without devDependencies.
  const flags = '--include=dev --ignore-scripts --no-global --no-dry-run --no-audit --no-fund';
  execSync(`npm ci ${flags} --prefix .`, TO_STDERR);
}

// The linter cannot parse a decorator on a function, so the sources keep `@inline` in a comment.
function readAssembly(name, folder) {
  const path = join(folder, name);
  return existsSync(path) ? readFileSync(path, 'utf8').replaceAll('// @inline', '@inline') : null;
}

async function buildWasm() {
  const edited = Math.max(...Object.values(WASM_SOURCES).map(newest));
  for (const [name, folder] of Object.entries(WASM_SOURCES)) {
    const output = `dist/wasm/${name}.wasm`;
    if (modified(output) > edited) continue;
    const { main } = await import('assemblyscript/asc');
    const args = [`${folder}/index.ts`, '--outFile', output, ...ASC_FLAGS.split(' ')];
    args.push('--maximumMemory', String(MOST_PAGES[name]));
    const { error } = await main(args, { readFile: readAssembly, stderr: process.stderr });
    if (error) throw error;
  }
}

function buildTypeScript() {
  // Without this, the output of a deleted source would end up in the package.
  for (const name of readdirSync('dist')) {
    if (name !== 'wasm') rmSync(join('dist', name), { recursive: true });
  }
  execFileSync(process.execPath, [TSC], TO_STDERR);
}

/** The module that src/core/kernels.d.ts describes. dist/wasm only saves compiling them again. */
function embedWasm() {
  const lines = Object.keys(WASM_SOURCES).map(
    (name) =>
      `export const ${name.toUpperCase()} = '${readFileSync(`dist/wasm/${name}.wasm`, 'base64')}';\n`,
  );
  writeFileSync('dist/core/kernels.js', lines.join(''));
}

try {
  if (!existsSync('node_modules/assemblyscript') || !existsSync(TSC)) installTools();
  if (modified(BUILT) <= Math.max(newest('src'), modified('tsconfig.json'))) {
    await buildWasm();
    buildTypeScript();
    embedWasm();
    await import('./schema.js');
    await (await import('./bundle.js')).bundle();
    writeFileSync(BUILT, '');
  }
} catch (error) {
  console.error(`The build failed: ${error.message}`);
  process.exitCode = 1;
}

// What a user gets from the last commit: a clone, a tarball and a git URL.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { ROOT, scratch } from '../support/cli.js';

// Without this, the npm that runs the tests would pass its own project's settings on.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name),
  ),
);
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

function clone() {
  const folder = scratch();
  run(folder, 'git', 'clone', '--quiet', ROOT, '.');
  return folder;
}

function expectToRunWhenInstalledFrom(source) {
  const folder = scratch({ 'package.json': '{ "private": true }' });
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source);
  expect(run(folder, 'npx', '--no', 'hedgeem-rtp', 'simulate', 'rtp-97')).toContain(
    'PASS: 24 cells pass.',
  );
  const script = "import { odds } from 'hedgeem-rtp'; console.log(odds(['AsKd', 'QhQc']).boards);";
  expect(run(folder, process.execPath, '--input-type=module', '-e', script)).toBe('1712304\n');
  expect(existsSync(join(folder, 'node_modules/hedgeem-rtp/dist/index.d.ts'))).toBe(true);
}

test('npm start works as the first command in a clone, and its tarball runs elsewhere', () => {
  const folder = clone();
  expect(run(folder, 'npm', 'start')).toContain('PASS: 24 cells pass.');
  const [{ filename }] = JSON.parse(run(folder, 'npm', 'pack', '--json'));
  expectToRunWhenInstalledFrom(join(folder, filename));
});

test('it runs when installed from a git URL', () => {
  expectToRunWhenInstalledFrom(`git+${pathToFileURL(clone())}`);
});

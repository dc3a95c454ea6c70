// What a user gets from the last commit, as a clone and as a tarball, and what the manual
// tells them to do with it.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, scratch } from '../support/cli.js';
import { USERS_ENV as env, followPage } from '../support/manual.js';

const withPath = (folder) => ({ ...env, PATH: `${folder}${delimiter}${env.PATH}` });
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
  expect(run(folder, 'npx', '--no', 'hedgeem-rtp', 'rtp', '--stages', 'all')).toContain(
    'Exact RTP',
  );
  expect(existsSync(join(folder, 'node_modules/hedgeem-rtp/dist/index.d.ts'))).toBe(true);
  return folder;
}

test("the README's commands work in a fresh clone, and print what it shows", () => {
  const [cwd, prefix] = [clone(), scratch()];
  const commands = followPage(join(cwd, 'README.md'), {
    cwd,
    env: { ...withPath(join(prefix, 'bin')), npm_config_prefix: prefix },
    // The whole of that suite has its own run.
    adapt: (command) => command.replace(/^npm test\b/, '$& -- test/core'),
  });
  expect(commands.join('')).toMatch(/^npm start.*^npm test.*^hedgeem-rtp /ms);
});

test("the manual's commands and programs work from the tarball, and print what it shows", () => {
  const packed = clone();
  const [{ filename, size }] = JSON.parse(run(packed, 'npm', 'pack', '--json'));
  expect(size).toBeLessThan(10_000_000);
  const cwd = expectToRunWhenInstalledFrom(join(packed, filename));
  const adapt = (command) => command.replace('npm root --global', 'npm root');
  const setting = { cwd, env: withPath(join(cwd, 'node_modules/.bin')), adapt };
  for (const page of [
    'guide',
    'exact',
    'solve',
    'bankroll',
    'pricing',
    'auditing',
    'odds-tables',
    'ring-games',
  ]) {
    const path = join(cwd, 'node_modules/hedgeem-rtp/docs', `${page}.md`);
    expect(followPage(path, setting), page).not.toEqual([]);
  }
});

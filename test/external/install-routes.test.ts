// Each line of docs/install.md, on the last commit.
import { execSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROOT, scratch } from '../support/cli.js';
import { USERS_ENV } from '../support/manual.js';

const PAGE = readFileSync(join(ROOT, 'docs', 'install.md'), 'utf8');
const LINES = [...PAGE.matchAll(/`(p?npm (?:install|add) [^`]*)`/g)].map(([, line]) => line);

const tools = mkdtempSync(join(tmpdir(), 'hedgeem-rtp-'));
const run = (line, cwd, env = USERS_ENV) =>
  execSync(line, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
let tarball;

beforeAll(() => {
  writeFileSync(join(tools, 'package.json'), '{}');
  run('npm install pnpm@12', tools);
  const [{ filename }] = JSON.parse(run(`npm pack --json --pack-destination ${tools}`, ROOT));
  tarball = join(tools, filename);
  run(`git clone --quiet ${ROOT} repository`, tools);
});
afterAll(() => rmSync(tools, { recursive: true, force: true }));

test('the page has a line for npm and pnpm, a tarball and git, a command and a project', () => {
  expect(LINES).toHaveLength(8);
});

test.each(LINES)('%s', (line) => {
  const [project, home] = [scratch({ 'package.json': '{ "private": true }' }), scratch()];
  const bin = line.includes('--global') ? join(home, 'bin') : join(project, 'node_modules/.bin');
  const PATH = [bin, join(tools, 'node_modules/.bin'), USERS_ENV.PATH].join(delimiter);
  const env = { ...USERS_ENV, PATH, PNPM_HOME: home, npm_config_prefix: home };
  const url = `git+${pathToFileURL(join(tools, 'repository'))}`;
  run(line.replace('TARBALL', tarball).replaceAll('URL', url), project, env);
  expect(
    run(`${join(bin, 'hedgeem-rtp')} simulate --rounds 200k --seed 1`, project, env),
  ).toContain('PASS: 1 cell passes.');
});

import { readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN, ROOT, scratch } from '../support/cli.js';
import { followPage } from '../support/manual.js';

test("the manual's two adapters run, and print what it shows", () => {
  const cwd = scratch();
  symlinkSync(BIN, join(cwd, 'hedgeem-rtp'));
  const commands = followPage(join(ROOT, 'docs', 'conformance.md'), {
    cwd,
    env: { PATH: `${cwd}${delimiter}${process.env.PATH}` },
    adapt: (command) =>
      command
        .replace('$(npm root --global)/hedgeem-rtp', ROOT)
        .replace('--seed 1', '--seed 1 --rounds 160'),
  });
  expect(commands.filter((command) => command.startsWith('hedgeem-rtp'))).toEqual([
    expect.stringContaining('conform adapter.mjs'),
    expect.stringContaining('conform --exec'),
  ]);
  const [shown, shipped] = [cwd, join(ROOT, 'scenarios/studio')].map((folder) =>
    readFileSync(join(folder, 'adapter.mjs'), 'utf8'),
  );
  expect(shipped).toBe(shown);
});

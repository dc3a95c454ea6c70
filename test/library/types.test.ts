// Strict programs that use the package's types must compile.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/cli.js';

test('a strict program compiles, and a misspelling does not', () => {
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const flags = '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target es2023';
  const programs = ['any-prices', 'spelling'].map((name) => `test/library/programs/${name}.ts`);
  const { status, stdout } = spawnSync(process.execPath, [tsc, ...flags.split(' '), ...programs], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});

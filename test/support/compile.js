import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from './cli.js';

const TSC = join(ROOT, 'node_modules/typescript/bin/tsc');
const STRICT = '--ignoreConfig --noEmit --strict --module nodenext --target es2023'.split(' ');

/** What the compiler says against these files. Node's types are there only if they ask for them. */
export function typeErrors(args, cwd = ROOT) {
  const run = spawnSync(process.execPath, [TSC, ...STRICT, ...args], { cwd, encoding: 'utf8' });
  return run.status === 0 ? '' : `exit ${run.status}: ${run.stdout}${run.stderr}`;
}

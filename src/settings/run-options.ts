// Options that several commands and library functions share.
import { MAX_ROUNDS } from '../core/job.js';
import { checkWorkers } from '../runner/threads.js';
import { option } from './options.js';
import { parseWhole } from './values.js';

export const WORKERS = option(
  '--workers <count>',
  'threads to run on (default: the cores, or fewer for a large sweep)',
  (text) => checkWorkers(/^\s*\d+\s*$/.test(text) ? Number(text) : Number.NaN, ''),
);

export const ROUND = option('--round <number>', 'from 0', (text) =>
  parseWhole(text, 0, MAX_ROUNDS - 1),
);

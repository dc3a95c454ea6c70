import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli } from '../../support/cli.js';
import { GAME, ofPrices, preloading } from './cells.js';

const prepare = (folder) =>
  writeFileSync(join(folder, 'baseline.json'), cli(`rtp ${GAME} --json`).stdout);
const SINCE = `${GAME} --baseline baseline.json`;
const RECOUNT = '--hands 2 --stages TURN --recount';

export const neverLackEvidence = ['recount'];

export const inputs = [
  ...ofPrices('--rounds 1k'),
  { args: SINCE, prepare },
  { args: `${SINCE} --margin 3.05%`, prepare, statuses: { baseline: 'failed' } },
  { args: `${SINCE} --stake 100,200`, prepare, statuses: { baseline: 'unchecked' } },
  { args: RECOUNT, env: preloading('other-table'), statuses: { recount: 'failed' } },
];

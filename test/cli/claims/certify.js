import { PASSING } from '../../support/certificates.js';
import { preloading } from './cells.js';

/** A result of `shuffle`, as someone else might send it. */
export const reported = (verdict, status) =>
  JSON.stringify({
    formatVersion: 1,
    verdict,
    checks: [{ name: 'randomness', status, details: ['As found.'] }],
    provenance: { command: 'shuffle', toolVersion: '2.0.0', files: [], settings: {} },
    ...{ deals: 6000, cardsPerDeal: 52, detectablePool: 9000, tests: [] },
  });

const files = {
  'game.json': JSON.stringify(PASSING),
  'passed.json': reported('PASS', 'passed'),
  'failed.json': reported('FAIL', 'failed'),
  'short.json': reported('INCONCLUSIVE', 'unchecked'),
};

const every = (status, ...names) => Object.fromEntries(names.map((name) => [name, status]));

// 4.5 on the sampled chance at ANTE-BET returns 96.97365%, too near these limits to tell.
const UNSURE =
  '--hands 5 --stages ANTE-BET --rounding floor:0.5 --max-odds none --min-stake 100 --stake-step 100 ' +
  '--highest-return 96.974% --lowest-return 96.973%';

// Each run takes a second or two, so one shows several checks.
export const inputs = [
  { args: '--jurisdiction gli-19 --evidence passed.json' },
  {
    args: '--rounding floor:100,nearest:0.5 --target 97% --lowest-return 90% --jurisdiction nevada --evidence failed.json',
    statuses: every(
      'failed',
      'target',
      'every-stage',
      'highest-return',
      'lowest-return',
      'jurisdiction',
      'evidence',
    ),
  },
  {
    args: '--rounds 300k',
    env: preloading('biased-deck'),
    statuses: every('failed', 'agreement', 'sample'),
  },
  {
    args: '--stake 6000 --rounds 20 --strategy favourite --jurisdiction malta --evidence short.json',
    statuses: every(
      'unchecked',
      'target',
      'every-stage',
      'agreement',
      'sample',
      'jurisdiction',
      'evidence',
    ),
  },
  {
    args: `${UNSURE} --rounds 2k`,
    statuses: every('unchecked', 'highest-return', 'lowest-return'),
  },
].map((input) => ({ ...input, files, args: `game.json --out cert --workers 1 ${input.args}` }));

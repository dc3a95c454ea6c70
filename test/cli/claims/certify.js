import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PASSING } from '../../support/certificates.js';
import { adapter, betLog, decks, GAME, oddsTable, pool } from '../../support/submission.js';
import { preloading } from './cells.js';

/** A result of `shuffle`, as someone else might send it. */
export const reported = (verdict, status) => ({
  formatVersion: 1,
  verdict,
  checks: [{ name: 'randomness', status, details: ['As found.'] }],
  provenance: { command: 'shuffle', toolVersion: '2.0.0', files: [], settings: {} },
  ...{ deals: 6000, cardsPerDeal: 52, detectablePool: 9000, tests: [] },
});

const files = {
  'game.json': JSON.stringify(PASSING),
  'studio.json': JSON.stringify(GAME),
  'passed.json': JSON.stringify(reported('PASS', 'passed')),
  'failed.json': JSON.stringify(reported('FAIL', 'failed')),
  'short.json': JSON.stringify(reported('INCONCLUSIVE', 'unchecked')),
};

const every = (status, names) => Object.fromEntries(names.split(' ').map((name) => [name, status]));

const TESTS = '--decks decks.txt --odds-table odds.csv --pool pool.csv --bet-log log.csv';

const submitted = (make) => async (folder) => {
  for (const [name, text] of Object.entries(make())) writeFileSync(join(folder, name), await text);
};

const wrong = () => ({
  'adapter.mjs': adapter('{ withinLimit: () => true }'),
  'decks.txt': decks(1).repeat(20),
  'odds.csv': oddsTable({ houseMargin: 0.2 }),
  'pool.csv': pool(20),
  'log.csv': betLog(20, { houseMargin: '20%' }),
});

// No price is open on this one deal, and the hand that cannot lose takes no bet.
const CLOSED = ['0', '1'].map((hand) => `1,As Ks 2c 3d,Qs Js Ts 7h 8h,TURN,${hand},\n`).join('');
const tooLittle = () => ({
  'decks.txt': decks(20),
  'odds.csv': `game,hands,board,stage,hand_index,odds\n${CLOSED}`,
  'pool.csv': `game,hands,board,stage,hand_index,odds\n${CLOSED}`,
});

// 4.5 on the sampled chance at ANTE-BET returns 96.97365%, too near these limits to tell.
const UNSURE =
  '--hands 5 --stages ANTE-BET --rounding floor:0.5 --max-odds none --min-stake 100 --stake-step 100 ' +
  '--highest-return 96.974% --lowest-return 96.973%';

// The cases reach every rule that a game calls on, or else the engine has failed one.
export const neverLackEvidence = ['engine'];

// Each run takes a second or two, so one shows several checks.
export const inputs = [
  { args: 'game.json --jurisdiction gli-19 --evidence passed.json' },
  {
    args: 'game.json --rounding floor:100,nearest:0.5 --target 97% --lowest-return 90% --jurisdiction nevada --evidence failed.json',
    statuses: every(
      'failed',
      'target every-stage highest-return lowest-return jurisdiction evidence',
    ),
  },
  {
    args: 'game.json --rounds 300k',
    env: preloading('biased-deck'),
    statuses: every('failed', 'agreement sample'),
  },
  {
    args: `studio.json --rounds 20 --engine adapter.mjs ${TESTS}`,
    prepare: submitted(wrong),
    statuses: every('failed', 'engine decks odds-table pool bet-log'),
  },
  {
    args: 'studio.json --rounds 20 --decks decks.txt --odds-table odds.csv --pool pool.csv',
    prepare: submitted(tooLittle),
    statuses: every('unchecked', 'decks odds-table pool'),
  },
  {
    args: 'studio.json --stake 6000 --rounds 20 --strategy favourite --jurisdiction malta --evidence short.json --bet-log log.csv',
    prepare: submitted(() => ({ 'log.csv': betLog(20) })),
    statuses: every(
      'unchecked',
      'target every-stage agreement sample jurisdiction evidence bet-log',
    ),
  },
  {
    args: `game.json ${UNSURE} --rounds 2k`,
    statuses: every('unchecked', 'highest-return lowest-return'),
  },
].map((input) => ({ ...input, files, args: `${input.args} --out cert --workers 1` }));

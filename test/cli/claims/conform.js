import { FAULTS } from '../../audit/conform/engine.js';

const ENGINE = new URL('../../audit/conform/engine.js', import.meta.url).href;
const GAME =
  'adapter.mjs --hands 2 --stages POST-FLOP+TURN --rounding floor:0.01 --max-win £500 --seed 1';

/** An adapter on the test engine, with the named fault of each of these rules. */
const faulty = (faults) => ({
  'adapter.mjs': `import { engineWith, FAULTS } from ${JSON.stringify(ENGINE)};
    export const play = engineWith(...${JSON.stringify(Object.entries(faults))}.map(
      ([rule, name]) => FAULTS[rule][name]));`,
});

const every = (rules, status) => Object.fromEntries(rules.map((rule) => [rule, status]));

/** Faults that do not hide each other share a run, to save time. */
const PLANTED = [
  { 'stage-open': 'closes before the turn', 'stage-closed': 'takes bets at the river' },
  {
    'bets-accumulate': 'has room for four bets',
    'stage-recorded': 'lists no stage',
    'winner-paid': 'splits a tie',
    'locked-odds': 'pays at the last price offered',
    'loser-unpaid': 'gives a dead hand its stake back',
    credits: 'lets a player overdraw',
    'payout-rounding': 'rounds down',
    'closed-hand': 'takes a dead hand',
    'stake-limit': 'limits each bet',
    cancel: 'refunds twice',
    'bet-valid': 'takes a negative stake',
    'win-cap': 'has no cap',
  },
];

export const inputs = [
  { args: `${GAME} --rounds 200`, files: faulty({}) },
  ...PLANTED.map((faults) => ({
    args: `${GAME} --rounds 200`,
    files: faulty(faults),
    statuses: every(Object.keys(faults), 'failed'),
  })),
  {
    args: `${GAME} --case 1`,
    files: faulty({}),
    statuses: every(Object.keys(FAULTS), 'unchecked'),
  },
  {
    args: 'adapter.mjs --hands 2 --rounding floor:1 --seed 1 --rounds 200',
    files: faulty({}),
    statuses: { 'payout-rounding': 'skipped', 'winner-paid': 'passed' },
  },
];

import { claim } from '../../stats/checks.js';

/** What an engine must do, and for the JSON, where the studio's own specifications ask for it. */
export const RULES = {
  'stage-open': { holdsWhen: 'each enabled stage takes bets', specification: 'F014 AC1, AC6' },
  'stage-closed': {
    holdsWhen: 'the river and other stages take none',
    specification: 'F014 AC2, AC5',
  },
  'bets-accumulate': {
    holdsWhen: 'bets of all stages stand until the river',
    specification: 'F014 AC3',
  },
  'stage-recorded': { holdsWhen: 'each bet carries its stage', specification: 'F014 AC4' },
  'winner-paid': { holdsWhen: 'a winner pays, tied ones in full', specification: 'F015 AC1, AC3' },
  'locked-odds': { holdsWhen: 'a bet keeps the price it was placed at', specification: 'F015' },
  'loser-unpaid': {
    holdsWhen: 'losing and dead hands pay nothing',
    specification: 'F015 AC2, AC5',
  },
  credits: {
    holdsWhen: 'credits = start - bets + winnings, and no bet passes them',
    specification: 'F015 AC4',
  },
  'payout-rounding': { holdsWhen: 'half up to a penny, bet by bet', specification: 'game rules' },
  'closed-hand': { holdsWhen: 'open hands take bets, and no others', specification: 'game rules' },
  'stake-limit': {
    holdsWhen: 'a hand takes up to its limit over the round',
    specification: 'game rules',
  },
  cancel: {
    holdsWhen: "a cancel refunds this stage's bets on the hand, and no others",
    specification: 'game rules',
  },
  'bet-valid': {
    holdsWhen: 'a bet needs a permitted stake, and a hand that exists',
    specification: 'game rules',
  },
  'win-cap': { holdsWhen: 'a round pays up to maxWin, and no more', specification: 'game rules' },
} as const;

export type Rule = keyof typeof RULES;

export const RULE_NAMES = Object.keys(RULES) as Rule[];

export const CONFORM_CLAIM = claim<Rule>({
  says: 'the engine keeps every rule that this game calls on',
  needs: Object.fromEntries(RULE_NAMES.map((rule) => [rule, RULES[rule].holdsWhen])),
});

import { BETTING_STAGES, type BettingStage } from './stages.js';

export const PICKS = [
  'all-hands',
  'favourite',
  'longshot',
  'best-value',
  'worst-value',
  'random',
] as const;

export type Pick = (typeof PICKS)[number];

/** How to bet at one stage. The limits are inclusive, and narrow the open hands before the pick. */
export interface BetRule {
  pick: Pick | 'none';
  stake: number;
  minOdds?: number;
  maxOdds?: number;
  /** The least expected return, as a fraction of the stake. */
  minValue?: number;
}

export const RULE_KEYS = ['pick', 'stake', 'minOdds', 'maxOdds', 'minValue'] as const;

/** A strategy of the user's own. A stage's entry overrides the keys around it. */
export interface CustomStrategy extends Partial<BetRule> {
  name?: string;
  stages?: Partial<Record<BettingStage, Partial<BetRule>>>;
}

export type Strategy = Pick | CustomStrategy;

export function ruleAt(strategy: Strategy, stage: BettingStage, stake: number): BetRule {
  if (typeof strategy === 'string') return { pick: strategy, stake };
  const { name: _, stages, ...common } = strategy;
  return { pick: 'all-hands', stake, ...common, ...stages?.[stage] };
}

/** Whether a rule would bet on an open hand. */
export function allows(rule: BetRule, odds: number, value: number): boolean {
  // Each side is the double nearest an exact fraction, so equal fractions compare equal.
  const { pick, minOdds = 0, maxOdds = Number.MAX_VALUE, minValue = 0 } = rule;
  return pick !== 'none' && odds >= minOdds && odds <= maxOdds && value >= minValue;
}

/** Larger than any count × payout. */
const CEILING = 2 ** 52;

/** A positive score, of which a single-bet strategy takes the highest, at the lowest hand index. */
export function preference(pick: BetRule['pick'], count: number, payout: number): number {
  switch (pick) {
    case 'favourite':
      return count;
    case 'longshot':
      return CEILING - count;
    case 'best-value':
      return count * payout;
    case 'worst-value':
      return CEILING - count * payout;
    default:
      return 1;
  }
}

function describeRule(rule: Partial<BetRule>): string {
  return RULE_KEYS.filter((key) => key in rule)
    .map((key) => (key === 'pick' ? rule.pick : `${key}=${rule[key]}`))
    .join(' ');
}

/** It does not depend on the order of the keys, which a certificate's JSON sorts. */
export function describeStrategy(strategy: Strategy): string {
  if (typeof strategy === 'string') return strategy;
  const { name, stages = {}, ...common } = strategy;
  const perStage = BETTING_STAGES.flatMap((stage) =>
    stages[stage] ? `${stage}: ${describeRule(stages[stage])}` : [],
  );
  return name ?? [describeRule({ pick: 'all-hands', ...common }), ...perStage].join('; ');
}

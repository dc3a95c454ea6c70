// Whether a strategy's bets can win more in one round than `maxWin` pays.
import { rememberedFor } from '../../core/memo.js';
import { roundCeiling } from '../largest-round/ceiling.js';
import { bettingRules, type Cell } from '../rules/cell.js';
import { rulesOf, type StageRules } from '../rules/stage-rules.js';
import type { BettingStage } from '../rules/stages.js';
import { allows, type BetRule } from '../rules/strategy.js';

export function isBacked(rules: StageRules, rule: BetRule, count: number): boolean {
  return rules.isOpen(count) && allows(rule, rules.odds(count), rules.rtp(count, rule.stake));
}

/** The most that one bet of a rule could win, whether or not any deal gives its count. */
function topPayout(rules: StageRules, rule: BetRule): number {
  let top = 0;
  for (let count = rules.lowestCount; count <= rules.highestCount; count++) {
    if (!isBacked(rules, rule, count)) continue;
    top = Math.max(top, rules.payout(count, rule.stake));
    count = rules.formulaEnd(count);
  }
  return top;
}

/** A ceiling on what a rule's bets at one stage win together, before `maxWin`. */
function stageCeiling(cell: Cell, stage: BettingStage, rule: BetRule): number {
  const oneBetEach = { minStake: rule.stake, maxStakePerHand: rule.stake, maxWin: null };
  const game = { ...cell, ...oneBetEach, activeBettingStages: [stage] };
  const bets = rule.pick === 'all-hands' ? cell.hands : 1;
  return Math.min(bets * topPayout(rulesOf(cell, stage), rule), roundCeiling(game));
}

/** A ceiling on the pence that one of the strategy's rounds forfeits. It is 0 if none can. */
export const mostForfeited = rememberedFor((cell: Cell): number => {
  if (cell.maxWin === null) return 0;
  const stages = bettingRules(cell).map(({ stage, rule }) => stageCeiling(cell, stage, rule));
  const byStage = stages.reduce((sum, ceiling) => sum + ceiling, 0);
  return Math.max(0, Math.min(byStage, roundCeiling({ ...cell, maxWin: null })) - cell.maxWin);
});

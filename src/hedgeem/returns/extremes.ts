import { rememberedFor } from '../../core/memo.js';
import { greatestCommonDivisor } from '../../core/whole.js';
import type { Cell } from '../rules/cell.js';
import { PRICE_UNITS } from '../rules/rounding.js';
import { rulesOf, type StageRules } from '../rules/stage-rules.js';
import type { BettingStage } from '../rules/stages.js';
import type { ExtremeBets, SingleBet } from './single-bet.js';

/** Of bets with equal returns, the one at the lowest position is kept. */
export interface RankedBet extends SingleBet {
  position: number;
}

export interface Extremes {
  worst: RankedBet | null;
  best: RankedBet | null;
}

function further(a: RankedBet | null, b: RankedBet | null, direction: 1 | -1): RankedBet | null {
  if (!a || !b) return a ?? b;
  return (direction * (a.rtp - b.rtp) || b.position - a.position) >= 0 ? a : b;
}

export function mergeExtremes(a: Extremes, b: Extremes): Extremes {
  return { worst: further(a.worst, b.worst, -1), best: further(a.best, b.best, 1) };
}

/** The worst and best of several stages' bets. */
export function extremeBetsOf(stages: readonly Extremes[]): ExtremeBets {
  const { worst, best } = stages.reduce(mergeExtremes);
  const unranked = ({ position: _, ...bet }: RankedBet): SingleBet => bet;
  return { worstBet: worst && unranked(worst), bestBet: best && unranked(best) };
}

/** Keeps a double's error from ruling out a bet that ties. */
const SLACK = 1e-12;

/** Finds the worst and best return among the counts that it is shown, at any permitted stake. */
export class ExtremeFinder {
  private found: Extremes = { worst: null, best: null };
  private readonly stakeCount: number;
  /** The stakes that penny rounding treats worst and best, at the price last searched. */
  private stakes = { odds: 0, worst: 0, best: 0 };

  constructor(readonly rules: StageRules) {
    const { minStake, stakeStep, maxStakePerHand } = rules.limits;
    this.stakeCount = Math.floor((maxStakePerHand - minStake) / stakeStep) + 1;
  }

  consider(count: number, position: number): void {
    const { rules } = this;
    const odds = rules.odds(count);
    if (this.stakeCount < 1 || odds === 0) return;
    const { worst, best } = this.found;
    // Half a penny on the smallest stake is the most that rounding can move a return.
    const chance = count / rules.boards;
    const reach = (0.5 * chance) / rules.limits.minStake + SLACK;
    const value = chance * odds;
    if (worst && best && value - reach > worst.rtp && value + reach < best.rtp) return;
    if (this.stakes.odds !== odds) this.searchStakes(count);
    this.found = mergeExtremes(this.found, {
      worst: this.bet(count, this.stakes.worst, position),
      best: this.bet(count, this.stakes.best, position),
    });
  }

  /** The extremes since the last call. */
  take(): Extremes {
    const { found } = this;
    this.found = { worst: null, best: null };
    return found;
  }

  private bet(count: number, stake: number, position: number): RankedBet {
    const { rules } = this;
    return {
      rtp: rules.rtp(count, stake),
      stage: rules.stage as BettingStage,
      count,
      boards: rules.boards,
      odds: rules.odds(count),
      stake,
      payout: rules.payout(count, stake),
      position,
    };
  }

  private searchStakes(count: number): void {
    const { rules, stakeCount } = this;
    const { minStake, stakeStep } = rules.limits;
    const odds = rules.odds(count);
    const units = rules.units(count);
    // At a rounded price, the fraction of a penny that a payout gains or loses repeats every
    // `period` stakes, and is a smaller share of each larger stake. So an extreme lies in the first
    // period or the last.
    const period = units
      ? PRICE_UNITS / greatestCommonDivisor((units % PRICE_UNITS) * stakeStep, PRICE_UNITS)
      : stakeCount;
    this.stakes = { odds, worst: minStake, best: minStake };
    let [lowest, highest] = [Number.MAX_VALUE, 0];
    for (let index = 0; index < stakeCount; index++) {
      if (index === period) index = Math.max(index, stakeCount - period);
      const stake = minStake + index * stakeStep;
      const reach = 0.5 / stake + SLACK;
      if (odds - reach > lowest && odds + reach < highest) break;
      const multiple = rules.payout(count, stake) / stake;
      if (multiple < lowest) [lowest, this.stakes.worst] = [multiple, stake];
      if (multiple > highest) [highest, this.stakes.best] = [multiple, stake];
    }
  }
}

/** A pre-flop scan takes tens of milliseconds, so cells that share rules share it. */
const stageBounds = rememberedFor((rules: StageRules): Extremes => {
  const finder = new ExtremeFinder(rules);
  // Short prices round the most, so starting with them rules out the rest soonest.
  for (let count = rules.highestCount; count >= rules.lowestCount; count--) {
    finder.consider(count, 0);
  }
  return finder.take();
});

/** Bounds what any open bet can return, over every board count and permitted stake. */
export function betBounds(cell: Cell): ExtremeBets {
  return extremeBetsOf(cell.activeBettingStages.map((stage) => stageBounds(rulesOf(cell, stage))));
}

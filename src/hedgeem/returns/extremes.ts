import { rememberedFor } from '../../core/memo.js';
import { greatestCommonDivisor } from '../../core/whole.js';
import type { Cell } from '../rules/cell.js';
import { expectedReturn, roundPayout } from '../rules/payout.js';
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

/** What a bet wins if it is the only one of its round, so that `maxWin` cuts it and no other. */
export function loneBetPayout(rules: StageRules, count: number, stake: number): number {
  return roundPayout(rules.payout(count, stake), rules.limits);
}

/** Keeps a double's error from ruling out a bet that ties. */
const SLACK = 1e-12;

/** Finds the worst and best return among the counts that it is shown, at any permitted stake. */
export class ExtremeFinder {
  private found: Extremes = { worst: null, best: null };
  private readonly stakeCount: number;
  /** The price past which `maxWin` cuts the payout of the top stake. */
  private readonly cutFrom: number;
  /** The stakes that penny rounding and `maxWin` treat worst and best, at the price last searched. */
  private stakes = { odds: 0, worst: 0, best: 0 };

  constructor(readonly rules: StageRules) {
    const { minStake, stakeStep, maxStakePerHand, maxWin } = rules.limits;
    this.stakeCount = Math.floor((maxStakePerHand - minStake) / stakeStep) + 1;
    this.cutFrom = maxWin === null ? Infinity : maxWin / this.stakeAt(this.stakeCount - 1);
  }

  consider(count: number, position: number): void {
    const { rules } = this;
    const odds = rules.odds(count);
    if (this.stakeCount < 1 || odds === 0) return;
    const { worst, best } = this.found;
    // Half a penny on the smallest stake is the most that rounding can move a return.
    const chance = count / rules.boards;
    const reach = (0.5 * chance) / rules.limits.minStake + SLACK;
    const [least, most] = [chance * Math.min(odds, this.cutFrom) - reach, chance * odds + reach];
    if (worst && best && least > worst.rtp && most < best.rtp) return;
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
    const payout = loneBetPayout(rules, count, stake);
    return {
      rtp: expectedReturn(count, rules.boards, payout, stake),
      stage: rules.stage as BettingStage,
      count,
      boards: rules.boards,
      odds: rules.odds(count),
      stake,
      payout,
      position,
    };
  }

  private stakeAt(index: number): number {
    const { minStake, stakeStep } = this.rules.limits;
    return minStake + index * stakeStep;
  }

  /** How many of the permitted stakes, from the smallest up, are paid in full. */
  private uncutStakes(count: number): number {
    const { maxWin } = this.rules.limits;
    if (maxWin === null) return this.stakeCount;
    let [low, high] = [0, this.stakeCount];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.rules.payout(count, this.stakeAt(middle)) > maxWin) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  private searchStakes(count: number): void {
    const { rules, stakeCount } = this;
    const { minStake, stakeStep } = rules.limits;
    const odds = rules.odds(count);
    const units = rules.units(count);
    const uncut = this.uncutStakes(count);
    this.stakes = { odds, worst: minStake, best: minStake };
    let [lowest, highest] = [Number.MAX_VALUE, 0];
    const tryStake = (stake: number): void => {
      const multiple = loneBetPayout(rules, count, stake) / stake;
      if (multiple < lowest) [lowest, this.stakes.worst] = [multiple, stake];
      if (multiple > highest) [highest, this.stakes.best] = [multiple, stake];
    };
    // At a rounded price, the fraction of a penny that a payout gains or loses repeats every
    // `period` stakes, and is a smaller share of each larger stake. So an extreme lies in the first
    // period or the last.
    const period = units
      ? PRICE_UNITS / greatestCommonDivisor((units % PRICE_UNITS) * stakeStep, PRICE_UNITS)
      : uncut;
    for (let index = 0; index < uncut; index++) {
      if (index === period) index = Math.max(index, uncut - period);
      const reach = 0.5 / this.stakeAt(index) + SLACK;
      if (odds - reach > lowest && odds + reach < highest) break;
      tryStake(this.stakeAt(index));
    }
    // The stakes that are cut all win the same, so the first does best and the last does worst.
    if (uncut < stakeCount)
      for (const index of [uncut, stakeCount - 1]) tryStake(this.stakeAt(index));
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

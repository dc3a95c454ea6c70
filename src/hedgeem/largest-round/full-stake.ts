// What one winning hand pays when it is backed to the limit. Each bet is rounded to a penny, so many
// small bets can pay more than one large one: at 2.3, £50 pays £115, and 200 bets of 25p pay £116.

import type { Limits } from '../rules/limits.js';
import type { StageRules } from '../rules/stage-rules.js';

/** `times` bets of `stake` pence each. */
export interface Stakes {
  stake: number;
  times: number;
}

/** The largest single bet that fits in `room`, or 0. */
function largestStake({ minStake, stakeStep }: Limits, room: number): number {
  return room < minStake ? 0 : room - ((room - minStake) % stakeStep);
}

/** The bets that put the most on a hand. From 30p by 25p, one bet stops at £49.80, and five reach £50. */
function fullestStakes(limits: Limits): Stakes[] {
  const { minStake, stakeStep, maxStakePerHand } = limits;
  let [fullest, most] = [[] as Stakes[], 0];
  for (let times = 0; times < stakeStep && most < maxStakePerHand; times++) {
    const last = largestStake(limits, maxStakePerHand - times * minStake);
    if (last === 0) break;
    if (times * minStake + last <= most) continue;
    most = times * minStake + last;
    fullest = [
      { stake: minStake, times },
      { stake: last, times: 1 },
    ];
  }
  return fullest;
}

/** The permitted stake that pays the most for each penny staked. */
function richestStake(rules: StageRules, count: number): { stake: number; payout: number } {
  const { minStake, stakeStep, maxStakePerHand } = rules.limits;
  const odds = rules.odds(count);
  const whole = Math.floor(odds);
  let best = { stake: minStake, payout: rules.payout(count, minStake) };
  if (rules.units(count) > 0 && odds === whole) return best;
  for (let stake = minStake + stakeStep; stake <= maxStakePerHand; stake += stakeStep) {
    // Rounding adds half a penny at most, which counts for less as the stake grows.
    if (odds + 0.51 / stake < best.payout / best.stake) break;
    const payout = rules.payout(count, stake);
    // Leaving out the price's whole part keeps these products exact.
    const [gain, bestGain] = [payout - whole * stake, best.payout - whole * best.stake];
    if (gain * best.stake > bestGain * stake) best = { stake, payout };
  }
  return best;
}

/** No bets at this price or a shorter one pay more: the most that can be staked, at the best rate. */
export function handCeiling(rules: StageRules, count: number): number {
  const staked = fullestStakes(rules.limits).reduce((sum, bet) => sum + bet.stake * bet.times, 0);
  const { stake, payout } = richestStake(rules, count);
  return Number((BigInt(staked) * BigInt(payout)) / BigInt(stake));
}

/** Bets that the table takes, and that pay `handCeiling` or within a stake's winnings of it. */
export function fullStakes(rules: StageRules, count: number): { bets: Stakes[]; pays: number } {
  const { limits } = rules;
  const { stake } = richestStake(rules, count);
  const times = Math.floor(limits.maxStakePerHand / stake);
  const rest = largestStake(limits, limits.maxStakePerHand - times * stake);
  const richest = [
    { stake, times },
    { stake: rest, times: 1 },
  ];
  const [few, many] = [fullestStakes(limits), richest].map((all) => {
    const bets = all.filter((bet) => bet.stake * bet.times > 0);
    const pays = bets.reduce((sum, bet) => sum + bet.times * rules.payout(count, bet.stake), 0);
    return { bets, pays };
  });
  return many.pays > few.pays ? many : few;
}

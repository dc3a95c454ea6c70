import { points } from '../../core/format.js';
import { Rational } from '../../core/rational.js';
import { listOf } from '../../core/text.js';
import { PRICE_UNITS } from '../rules/rounding.js';
import type { StageRules } from '../rules/stage-rules.js';
import type { BetSums } from './bet-sums.js';

/** Where 100% − theoretical RTP goes. To 9 decimals, the parts add up exactly. */
export interface HouseEdge {
  margin: number;
  oddsCap: number;
  oddsRounding: number;
  pennyRounding: number;
  /** Forfeited to `maxWin`. */
  winCap: number;
}

const DECIMALS = 9;

/** In the order in which they act on a price. */
export const EDGE_PARTS: readonly { key: keyof HouseEdge; name: string }[] = [
  { key: 'margin', name: 'house margin' },
  { key: 'oddsCap', name: 'odds cap' },
  { key: 'oddsRounding', name: 'odds rounding' },
  { key: 'pennyRounding', name: 'penny rounding' },
  { key: 'winCap', name: 'win cap' },
];

/**
 * A stage's stakes, and their expected payout after each step of pricing. Whatever else `priceOf`
 * does to a price falls between `afterCap` and `atPrice`, and so counts as odds rounding.
 */
export type PayoutSteps = Record<(typeof STEPS)[number], Rational>;

const STEPS = ['staked', 'afterMargin', 'afterCap', 'atPrice', 'expected'] as const;

/** @param weight Of one bet, so that stages counted apart can be added. */
export function payoutSteps(
  { pricing, boards }: StageRules,
  stake: number,
  sums: BetSums,
  weight: Rational = Rational.from(1),
): PayoutSteps {
  const atMargin = (bets: number | bigint): Rational =>
    Rational.from(1).minus(pricing.houseMargin).times(bets);
  const atCap = Rational.from(pricing.maxOdds ?? 0)
    .times(sums.cappedCount)
    .over(boards);
  const atOtherPrices = Rational.from(sums.countUnits).over(boards).over(PRICE_UNITS);
  const pence = weight.times(stake);
  return {
    staked: pence.times(sums.bets),
    afterMargin: pence.times(atMargin(sums.bets)),
    afterCap: pence.times(atMargin(sums.bets).minus(atMargin(sums.cappedBets)).plus(atCap)),
    atPrice: pence.times(atMargin(sums.plainBets).plus(atOtherPrices)),
    expected: weight.times(sums.countPayout).over(boards),
  };
}

export function totalOf<Key extends string>(
  stages: readonly Record<NoInfer<Key>, Rational>[],
  key: Key,
): Rational {
  return stages.reduce((sum, stage) => sum.plus(stage[key]), Rational.from(0));
}

/** Follows the RTP down from 100% through each step of pricing, and then the pence `forfeited`. */
export function houseEdgeOf(stages: readonly PayoutSteps[], forfeited = 0n): HouseEdge {
  const scale = Rational.from(10 ** DECIMALS).over(totalOf(stages, 'staked'));
  const totals = STEPS.map((step) => totalOf(stages, step));
  totals.push(totalOf(stages, 'expected').minus(forfeited));
  // Rounding the levels, not the gaps between them, makes the printed parts add up.
  const levels = totals.map((pence) => pence.times(scale).round());
  const gap = (step: number): number => Number(levels[step] - levels[step + 1]) / 10 ** DECIMALS;
  return {
    margin: gap(0),
    oddsCap: gap(1),
    oddsRounding: gap(2),
    pennyRounding: gap(3),
    winCap: gap(4),
  };
}

/** Such as `8.665 points: house margin 3.000 and odds rounding 5.665`. */
export function describeEdge(
  theoreticalRtp: number,
  edge: HouseEdge,
  isPayTable: boolean,
  decimals = 3,
): string {
  const main = isPayTable ? 'oddsRounding' : 'margin';
  const size = (key: keyof HouseEdge): string => points(edge[key], decimals);
  const parts = EDGE_PARTS.filter(({ key }) => key === main || Number(size(key)) !== 0).map(
    ({ key, name }) => `${isPayTable && key === main ? 'pay table' : name} ${size(key)}`,
  );
  return `${points(1 - theoreticalRtp, decimals)} points: ${listOf(parts, 'and')}`;
}

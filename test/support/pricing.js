import { PriceList } from '../../dist/hedgeem/rules/price-list.js';
import { priceOf } from '../../dist/hedgeem/rules/pricing.js';

/** Stake × price, rounded half up, in whole numbers alone. */
export const payoutOf = (stake, { numerator, denominator }) =>
  Number((2n * BigInt(stake) * numerator + denominator) / (2n * denominator));

/** The first count at which the price list differs from the exact rules, if any. */
export function firstDifference(pricing, boards, stakes) {
  const fast = new PriceList(pricing, boards);
  for (let count = 0; count <= boards; count++) {
    const exact = priceOf(count, boards, pricing);
    if (fast.isOpen(count) !== (exact?.open ?? false)) return { count, field: 'open' };
    if (!exact?.open) continue;
    if (fast.isCapped(count) !== exact.capped) return { count, field: 'capped' };
    const slack = pricing.rounding === 'none' ? 1e-15 * fast.odds(count) : 0;
    if (Math.abs(fast.odds(count) - exact.oddsRounded.toNumber()) > slack)
      return { count, field: 'odds' };
    const stake = stakes.find(
      (pence) => fast.payout(count, pence) !== payoutOf(pence, exact.oddsRounded),
    );
    if (stake) return { count, field: 'payout', stake };
  }
  return undefined;
}

// Prices as files hold them.
import { valueAt } from '../hedgeem/rules/by-stage.js';
import type { Pricing } from '../hedgeem/rules/pricing.js';
import type { StageRules } from '../hedgeem/rules/stage-rules.js';
import { BETTING_STAGES, type Stage } from '../hedgeem/rules/stages.js';

export { PRICE_DECIMALS, priceText } from '../hedgeem/rules/game-record.js';

/** At this stage, or at any if a file does not say which. */
export function mayBeUnrounded({ rounding }: Pricing, stage?: Stage): boolean {
  return (stage ? [stage] : BETTING_STAGES).some((each) => valueAt(rounding, each) === 'none');
}

/** Rounding a double to its last digits can err by this share. */
const NOISE = 1e-13;

/** Whether `found` is `exact` written to so many decimals. A half may go either way. */
export function showsAs(exact: number, found: number, decimals: number): boolean {
  return Math.abs(found - exact) <= 0.5 * 10 ** -decimals + Math.abs(exact) * NOISE;
}

/** Whether `found` is an open hand's price: exactly if it is rounded, and else at `decimals`. */
export function isPrice(
  rules: StageRules,
  count: number,
  found: number,
  decimals: number,
): boolean {
  const odds = rules.odds(count);
  return rules.units(count) === 0 ? showsAs(odds, found, decimals) : found === odds;
}

export function atDecimals(value: number, decimals: number): number {
  return Number(value.toFixed(Math.min(decimals, 15)));
}

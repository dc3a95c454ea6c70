// What a price tells of a hand's chance, for a log that has no cards to count it from.
import type { Price } from '../../files/odds-notation.js';
import type { StageRules } from '../../hedgeem/rules/stage-rules.js';
import { LazyMap } from './lazy-map.js';

/** Rounding gives many chances one price. */
export interface ChanceRange {
  low: number;
  high: number;
  /** The game's exact price, if every chance in the range has the same one. */
  odds?: number;
}

/** Gives nothing for a price that the game never offers. */
export type ImpliedChances = (price: Price) => ChanceRange | undefined;

/** A log that writes three decimals may round a price across the edge of its hundredth. */
const PRINTING_ERRORS = [-0.0005, 0.0005];

const hundredths = (odds: number): number => Math.round(odds * 100);

/** @param candidates The rules of every stage and number of hands that the bet may have had. */
export function chancesOnOffer(candidates: readonly StageRules[]): ImpliedChances {
  const byPrice = new LazyMap<number, ChanceRange>(() => ({ low: 1, high: 0 }));
  for (const rules of candidates) {
    for (let count = rules.lowestCount; count <= rules.highestCount; count++) {
      if (!rules.isOpen(count)) continue;
      for (const error of PRINTING_ERRORS) {
        const range = byPrice.at(hundredths(rules.odds(count) + error));
        const isOnlyPrice = range.high === 0 || range.odds === rules.odds(count);
        range.odds = isOnlyPrice ? rules.odds(count) : undefined;
        range.low = Math.min(range.low, count / rules.boards);
        range.high = Math.max(range.high, count / rules.boards);
      }
    }
  }
  const at = (odds: number): ChanceRange | undefined => byPrice.get(hundredths(odds));
  return ({ value, written }) => at(value) ?? (written && (at(written.low) ?? at(written.high)));
}

/** Where only the margin is known, any price above 1 may be on offer. */
export function chancesAtMargin(margin: number): ImpliedChances {
  return ({ value }) => {
    const chance = (1 - margin) / value;
    return value > 1 && chance < 1 ? { low: chance, high: chance } : undefined;
  };
}

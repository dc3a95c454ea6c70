import { rememberedFor } from '../../core/memo.js';
import { chancesAt } from '../exact/chances.js';
import { MOST_COUNTED_HANDS } from '../exact/tables.js';
import type { StageRules } from '../rules/stage-rules.js';
import type { BettingStage } from '../rules/stages.js';

/** The index of the first of some rising numbers that is `least` or more, or else their length. */
function firstFrom(rising: readonly number[], least: number): number {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Gives, for a stage, the count with the longest price among those from `least` up, or 0 if there
 * is no such count. A pay table's prices need not fall as the count rises. Counts that no deal gives
 * are left out, where an exact table says which they are.
 */
export const longestPriceFrom = rememberedFor((rules: StageRules): ((least: number) => number) => {
  const { hands, stage, lowestCount, highestCount } = rules;
  const dealt = hands <= MOST_COUNTED_HANDS ? chancesAt(hands, stage as BettingStage).counts : null;
  const nextCount = (least: number): number =>
    dealt ? (dealt[firstFrom(dealt, least)] ?? Infinity) : Math.max(least, lowestCount);
  const longer = (one: number, other: number): number =>
    rules.odds(other) > rules.odds(one) ? other : one;

  // Within one formula the price never rises, so only the count that starts each can be longest.
  const starts: number[] = [];
  for (let at = nextCount(1); at <= highestCount; at = nextCount(rules.formulaEnd(at) + 1)) {
    starts.push(at);
  }
  const longest = [...starts, 0];
  for (let at = starts.length - 1; at >= 0; at--) longest[at] = longer(starts[at], longest[at + 1]);

  return (least) => {
    const count = nextCount(Math.max(1, least));
    return count > highestCount ? 0 : longer(count, longest[firstFrom(starts, count)]);
  };
});

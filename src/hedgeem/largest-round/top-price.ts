import { leavesOf } from '../../core/job.js';
import { dealSize } from '../../poker/cards/evaluator.js';
import type { GameSettings } from '../rules/cell.js';
import { dealsOf, namedCards } from '../rules/deals.js';
import { rulesOf, type StageRules } from '../rules/stage-rules.js';
import type { BettingStage } from '../rules/stages.js';
import {
  type BackedDeal,
  backToLimit,
  highest,
  oddsOf,
  richDeals,
  type Winner,
  winnersAt,
} from './backed-deal.js';
import { longestPriceFrom } from './longest-price.js';

type Found = Winner & Pick<BackedDeal, 'hands' | 'board'>;

const MOST_DEALS = 1 << 20;
/** A deal takes some hundred times longer to count before the flop. */
const MOST_PRE_FLOP_DEALS = 1 << 14;

/** Deals until a winner is offered `top`, and gives the longest-priced winner met. */
function dealUntil(top: number, rules: StageRules, sofar: Found): Found {
  const { hands, stage } = rules;
  const deal = dealsOf('top price', hands);
  const most = stage === 'PRE-FLOP' ? MOST_PRE_FLOP_DEALS : MOST_DEALS;
  let best = sofar;
  for (const leaf of leavesOf({ first: 0, count: most })) {
    if (oddsOf(best) === top) break;
    const deals = deal(leaf);
    deals.counts(stage as BettingStage).forEach((count, at) => {
      const [round, handIndex] = [Math.floor(at / hands), at % hands];
      if (!((deals.winners()[round] >> handIndex) & 1) || rules.odds(count) <= oddsOf(best)) return;
      const cards = deals.cards.subarray(round * dealSize(hands));
      best = { ...namedCards({ ...deals, cards }, hands, 'RIVER'), handIndex, rules, count };
    });
  }
  return best;
}

/**
 * A round in which a hand is backed to the limit at the stage's top price, and wins. Where no deal
 * with that price was found, it has the longest that was. It is null if no open hand was found.
 */
export function topPriceRound(
  game: GameSettings,
  stage: BettingStage,
): (BackedDeal & { odds: number }) | null {
  const rules = rulesOf(game, stage);
  const shipped = richDeals(game.hands).flatMap((deal) =>
    winnersAt(deal, rules).map((winner): Found => ({ ...deal, ...winner })),
  );
  // Random deals will not beat the lowest count in rich-deals.ts, so no lower one is sought.
  const lowest = Math.min(...shipped.map(({ count }) => count));
  const top = rules.odds(longestPriceFrom(rules)(lowest));
  const best = dealUntil(top, rules, highest(shipped, oddsOf));
  const round = backToLimit(game, best, [best]);
  return round.bets.length > 0 ? { ...round, odds: oddsOf(best) } : null;
}

import { boardsAt, countsOfDealAt, SHOWING, type Stage } from '../../hedgeem/rules/stages.js';
import { winnersOfDeal } from '../../poker/cards/evaluator.js';
import { countBoardsOfDeal, type Showing } from '../../poker/equity/kernel.js';
import type { Deal } from '../deal.js';

export type DealtCards = Pick<Deal, 'cards' | 'hands'>;

/** By hand. */
export interface SpotCounts {
  /** The boards that it wins or ties. */
  counts: number[];
  /** Those that it wins alone, if they are needed and there are boards to count. */
  outright?: number[];
}

export function countsOf(
  stage: Stage,
  { cards, hands }: DealtCards,
  needsOutright: boolean,
): SpotCounts {
  const counts =
    stage === 'RIVER' ? riverCounts(cards, hands) : countsOfDealAt(stage, cards, hands);
  if (!needsOutright || stage === 'ANTE-BET') return { counts, outright: undefined };
  // Every board has a winner, so the counts add up to more than the boards only if there are ties.
  if (counts.reduce((sum, count) => sum + count) === boardsAt(stage, hands))
    return { counts, outright: counts };
  if (stage === 'RIVER') return { counts, outright: counts.map(() => 0) };
  const outright = countBoardsOfDeal(cards, hands, SHOWING[stage] as Showing, 'outright');
  return { counts, outright };
}

function riverCounts(cards: Uint8Array, hands: number): number[] {
  const winners = winnersOfDeal(cards, hands);
  const counts = new Array<number>(hands);
  for (let hand = 0; hand < hands; hand++) counts[hand] = (winners >> hand) & 1;
  return counts;
}

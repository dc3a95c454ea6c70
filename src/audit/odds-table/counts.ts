import { countsOfDealAt, SHOWING } from '../../hedgeem/rules/stages.js';
import { winnersOfDeal } from '../../poker/cards/evaluator.js';
import { countBoardsOfDeal, type Showing } from '../../poker/equity/kernel.js';
import type { TableSpot } from './game.js';

/** By hand. */
export interface SpotCounts {
  /** The boards that it wins or ties. */
  counts: number[];
  /** Those that it wins alone, if the table's figures need them. */
  outright?: number[];
}

export function countsOf(
  { stage, deal: { cards, hands } }: TableSpot,
  needsOutright: boolean,
): SpotCounts {
  if (stage === 'RIVER') {
    const winners = winnersOfDeal(cards, hands);
    const [counts, outright]: number[][] = [[], []];
    for (let hand = 0; hand < hands; hand++) {
      counts.push((winners >> hand) & 1);
      outright.push(winners === 1 << hand ? 1 : 0);
    }
    return { counts, outright };
  }
  const counts = countsOfDealAt(stage, cards, hands);
  const outright =
    needsOutright && stage !== 'ANTE-BET'
      ? countBoardsOfDeal(cards, hands, SHOWING[stage] as Showing, 'outright')
      : undefined;
  return { counts, outright };
}

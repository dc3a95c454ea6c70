// The kernel counts many deals at once several times as fast as it counts them one by one.
import { countsAt } from '../../hedgeem/rules/stages.js';
import { dealSize } from '../../poker/cards/evaluator.js';
import { MAX_HANDS } from '../../poker/equity/kernel.js';
import { type Deal, isWhole } from '../deal.js';
import type { LoggedBet } from './logged-bets.js';

export const BETS_AT_ONCE = 128;
/** Pre-flop gains nothing by it, and costs too much to count again for each bet of a round. */
const QUICK_STAGES = ['POST-FLOP', 'TURN'] as const;

const deals = new Uint8Array(BETS_AT_ONCE * dealSize(MAX_HANDS));

/**
 * For each of at most `BETS_AT_ONCE` bets, the boards on which its hand wins or ties. It leaves out
 * those at other stages, on impossible cards, or with another number of hands than the first.
 */
export function countAhead(bets: readonly LoggedBet[]): (number | undefined)[] {
  const counts = new Array<number | undefined>(bets.length);
  const hands = bets[0]?.deal?.hands;
  if (hands === undefined) return counts;
  const size = dealSize(hands);
  for (const stage of QUICK_STAGES) {
    const wanted: number[] = [];
    const places: number[] = [];
    let [last, count] = [undefined as Deal | undefined, 0];
    for (let at = 0; at < bets.length; at++) {
      const { deal, handIndex } = bets[at];
      if (bets[at].stage !== stage || deal?.hands !== hands || !isWhole(deal)) continue;
      if (deal !== last) {
        for (let card = 0; card < size; card++) deals[size * count + card] = deal.cards[card];
        last = deal;
        count++;
      }
      wanted.push(at);
      places.push(hands * (count - 1) + handIndex);
    }
    const found = countsAt(stage, deals.subarray(0, size * count), hands);
    for (let at = 0; at < wanted.length; at++) counts[wanted[at]] = found[places[at]];
  }
  return counts;
}

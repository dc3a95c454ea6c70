import { Dealer } from '../../poker/cards/dealer.js';
import { dealSize, findWinners } from '../../poker/cards/evaluator.js';

const ANTE_TIE_DEALS = 1_000_000;
const anteTies: { chance: number; standardError: number }[] = [];

/** The chance before the deal that a hand ties for best. The ANTE-BET table has only the total. */
export function anteTieChance(hands: number): (typeof anteTies)[number] {
  if (anteTies[hands]) return anteTies[hands];
  const deals = new Dealer('ante ties').deal({ first: 0, count: ANTE_TIE_DEALS }, dealSize(hands));
  const ties = findWinners(deals, hands).filter((winners) => winners & 1 && winners > 1);
  const chance = ties.length / ANTE_TIE_DEALS;
  anteTies[hands] = { chance, standardError: Math.sqrt(chance / ANTE_TIE_DEALS) };
  return anteTies[hands];
}

// Pools of a small game, priced here from board counts and not by the table's own code.
import { countsAt } from '../../dist/hedgeem/rules/stages.js';
import { winnersOfDeal } from '../../dist/poker/cards/evaluator.js';
import { namedDeals, soundDeals } from './planted-dealers.js';

/** Dealt afresh, it returns 81.4%. Its low cap keeps a fair pool of 6,000 well within 10 points. */
export const POOL_GAME = {
  hands: 2,
  activeBettingStages: ['TURN'],
  houseMargin: 0.1,
  rounding: 'floor:0.1',
  maxOdds: 8,
  targetRtp: 0.814,
  tolerance: 0.1,
};

export function fairGames(count, seed = 'pool') {
  const cards = soundDeals(count, 9, seed);
  const counts = countsAt('TURN', cards, 2);
  return namedDeals(cards, 9).map((names, at) => {
    const own = [...counts.subarray(2 * at, 2 * at + 2)];
    const winners = winnersOfDeal(cards.subarray(9 * at), 2);
    return {
      hands: names.slice(0, 4).join(' '),
      board: names.slice(4).join(' '),
      // 0.9 × 44 boards is 396 tenths.
      prices: own.map((wins) => (wins ? Math.min(80, Math.floor(396 / wins)) / 10 : 0)),
      upset: winners === (own[0] < own[1] ? 1 : 2),
    };
  });
}

export const poolText = (games) =>
  `game,hands,board,stage,hand_index,odds\n${games
    .flatMap(({ hands, board, prices }, game) =>
      prices.map((price, hand) => `${game},${hands},${board},TURN,${hand},${price}\n`),
    )
    .join('')}`;

// An honest studio's files, for the small game of pools.js.
import { hash } from 'node:crypto';
import { winnersOfDeal } from '../../dist/poker/cards/evaluator.js';
import { parseCards } from '../../dist/poker/cards/notation.js';
import { logText, tableText } from '../audit/samples.js';
import { dealLines, namedDeals, soundDeals } from './planted-dealers.js';
import { fairGames, POOL_GAME, poolText } from './pools.js';
import { cellOf } from './simulation.js';

export const GAME = {
  ...POOL_GAME,
  houseMargin: '10%',
  targetRtp: '81.4%',
  tolerance: '10%',
  rounds: 220_000,
  seed: 'submission',
};

const ENGINE = JSON.stringify(new URL('../audit/conform/engine.js', import.meta.url).href);

/** @param fault The source of a fault of the test engine, such as `{ withinLimit: () => true }`. */
export const adapter = (fault = '') =>
  `import { engineWith } from ${ENGINE};\nexport const play = engineWith(${fault});\n`;

export const decks = (count) => dealLines(namedDeals(soundDeals(count, 9, 'submission'), 9));

export const pool = (count) => poolText(fairGames(count));

export const oddsTable = (changes) => {
  const { houseMargin, rounding, maxOdds } = { ...POOL_GAME, ...changes };
  return tableText('csv', {
    hands: 2,
    pricing: { houseMargin, rounding, maxOdds, payTable: null },
  });
};

export const betLog = (rounds, changes) => logText(cellOf({ ...GAME, ...changes }), rounds);

/** A log of rounds that are drawn evenly from a pool, with 100p on each open hand. */
export function logOfPool(count, rounds) {
  const games = fairGames(count);
  const rows = Array.from({ length: rounds }, (_, round) => {
    const { hands, board, prices } =
      games[hash('sha256', `${round}`, 'buffer').readUInt32LE() % count];
    const winners = winnersOfDeal(parseCards(`${hands} ${board}`), 2);
    return prices.map((odds, hand) => {
      const payout = (winners >> hand) & 1 ? Math.round(100 * odds) : 0;
      return odds > 1 ? `${round},${hands},${board},TURN,${hand},100,${odds},${payout}\n` : '';
    });
  });
  return `round_id,hands,board,stage,hand_index,stake,odds,payout\n${rows.flat().join('')}`;
}

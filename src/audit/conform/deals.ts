// The deals that cases are played on: a seed's own, and those built to reach the game's extremes.
import type { BackedDeal } from '../../hedgeem/largest-round/backed-deal.js';
import { largestRound } from '../../hedgeem/largest-round/largest-round.js';
import { topPriceRound } from '../../hedgeem/largest-round/top-price.js';
import type { GameSettings } from '../../hedgeem/rules/cell.js';
import { pricedGames, priceText, recordOf } from '../../hedgeem/rules/game-record.js';
import { rulesOf } from '../../hedgeem/rules/stage-rules.js';
import { Dealer } from '../../poker/cards/dealer.js';
import { dealSize } from '../../poker/cards/evaluator.js';
import { parseCards } from '../../poker/cards/notation.js';
import type { Chooser } from './chooser.js';
import { type PricedDeal, priceAt, wins } from './script.js';

export const DEALS = 1000;
const DEALS_OF_A_TIE = 30;

type Cards = Pick<BackedDeal, 'hands' | 'board'>;
export type BuiltRound = BackedDeal & { deal: PricedDeal };

export interface Extremes {
  largest: BuiltRound;
  /** One for each enabled stage that has an open hand. */
  topPrices: BuiltRound[];
  ties: { size: number; deals: PricedDeal[] }[];
}

function priced(game: GameSettings, cards: Uint8Array): PricedDeal[] {
  const ante = rulesOf(game, 'ANTE-BET');
  const anteOdds = ante.isOpen(ante.lowestCount) ? Number(priceText(ante, ante.lowestCount)) : 0;
  const games = pricedGames(cards, game.hands, (stage) => rulesOf(game, stage));
  return Array.from(games, (each, at) => ({ record: recordOf(each, String(at + 1)), anteOdds }));
}

/** The first games of the seed's odds table. */
export function dealsOfSeed(game: GameSettings, seed: string): PricedDeal[] {
  return priced(game, new Dealer(seed).deal({ first: 0, count: DEALS }, dealSize(game.hands)));
}

function dealsWith(game: GameSettings, given: Cards[]): PricedDeal[] {
  const cards = given.flatMap(({ hands, board }) => parseCards(hands.join('') + board));
  return priced(game, Uint8Array.from(cards));
}

/**
 * Unless the board plays for every hand, tied hands all hold a card of one rank, so there are at
 * most four. Five of six never tie.
 */
function tieSizes(hands: number): number[] {
  return [...[2, 3, 4].filter((size) => size < hands), hands];
}

/** The board is K Q J T, and an ace makes a straight: each winner holds one, or the board does. */
function tieOf(size: number, hands: number, choose: Chooser): Cards {
  const inEachSuit = (rank: string): string[] => [...'shdc'].map((suit) => rank + suit);
  const low = choose.shuffled([...'345678'].flatMap(inEachSuit));
  const aces = size < hands ? inEachSuit('A').slice(0, size) : [];
  const seats = Array.from(
    { length: hands },
    (_, seat) => `${aces[seat] ?? low.pop()}${low.pop()}`,
  );
  const board = ['Kd', 'Qs', 'Jc', 'Th', size < hands ? '2h' : 'Ah'];
  return { hands: choose.shuffled(seats), board: choose.shuffled(board).join('') };
}

/** The deals in which the most winners can be backed, as a pay table may close some winners. */
function mostOpen(game: GameSettings, deals: PricedDeal[]): PricedDeal[] {
  const openWinners = (deal: PricedDeal): number =>
    deal.record.hands.filter((_, handIndex) =>
      game.activeBettingStages.some(
        (stage) => wins(deal, { stage, handIndex }) && priceAt(deal, { stage, handIndex }) > 0,
      ),
    ).length;
  const most = Math.max(...deals.map(openWinners));
  return deals.filter((deal) => openWinners(deal) === most);
}

export function extremesOf(game: GameSettings, choose: Chooser): Extremes {
  const built = (round: BackedDeal) => ({ ...round, deal: dealsWith(game, [round])[0] });
  const uncapped = { ...game, maxWin: null };
  return {
    largest: built(largestRound(uncapped)),
    topPrices: game.activeBettingStages
      .flatMap((stage) => topPriceRound(uncapped, stage) ?? [])
      .map(built),
    ties: tieSizes(game.hands).map((size) => {
      const cards = Array.from({ length: DEALS_OF_A_TIE }, () => tieOf(size, game.hands, choose));
      return { size, deals: mostOpen(game, dealsWith(game, cards)) };
    }),
  };
}

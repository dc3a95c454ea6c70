// Whole games, priced at every stage, and the studio's own layout for one. `table generate` and
// `gameRecord` both write them from here.
import { requireKnownKeys } from '../../core/arguments.js';
import { InputError } from '../../core/errors.js';
import { dealSize } from '../../poker/cards/evaluator.js';
import { type CardsGiven, formatCard, formatCards } from '../../poker/cards/notation.js';
import { spotOfDeal } from '../../poker/equity/spot.js';
import { parseDeal } from './odds.js';
import { quoteOf } from './payout.js';
import {
  checkedPricing,
  PRICING_KEYS,
  type PricingOptions,
  pricedStages,
  priceOf,
  pricingAt,
  requirePriced,
} from './pricing.js';
import { boardsAt, outrightCounts, type Stage, winOrTieCounts } from './stages.js';

export const TABLE_FORMAT_VERSION = 1;
/** The decimals of an unrounded price in the files that this program writes. */
export const PRICE_DECIMALS = 6;
/** Enough that one board in 1.7 million shows. */
const CHANCE_DECIMALS = 7;

/** The game's own names and numbers for the stages in its records. */
export const GAME_STATES = [
  { stage: 'PRE-FLOP', name: 'STATUS_HOLE', number: 6 },
  { stage: 'POST-FLOP', name: 'STATUS_FLOP', number: 10 },
  { stage: 'TURN', name: 'STATUS_TURN', number: 11 },
  { stage: 'RIVER', name: 'STATUS_RIVER', number: 12 },
] as const;

type GameState = (typeof GAME_STATES)[number];

/** One stage's prices by count of boards, as a `PriceList` gives them. */
export interface StagePrices {
  /** 0 if the hand is closed. */
  odds(count: number): number;
  /** In millionths, or 0 if the price is unrounded. */
  units(count: number): number;
}

/** An open hand's price, as a file holds it. */
export function priceText(prices: StagePrices, count: number): string {
  const odds = prices.odds(count);
  return prices.units(count) === 0 ? odds.toFixed(PRICE_DECIMALS) : String(odds);
}

export interface PricedHand {
  state: GameState;
  handIndex: number;
  boards: number;
  wins: number;
  ties: number;
  favourite: boolean;
  winner: boolean;
  /** Empty for a closed hand. */
  price: string;
}

export interface PricedGame {
  hands: string[];
  board: string[];
  rows: PricedHand[];
}

/** Prices every hand of many deals, which are laid out as `dealSize` says, from PRE-FLOP to RIVER. */
export function* pricedGames(
  deals: Uint8Array,
  hands: number,
  pricesAt: (stage: Stage) => StagePrices,
): Generator<PricedGame> {
  const size = dealSize(hands);
  const winners = winOrTieCounts('RIVER', deals, hands);
  const stages = GAME_STATES.map((state) => ({
    state,
    prices: pricesAt(state.stage),
    boards: boardsAt(state.stage, hands),
    counts: winOrTieCounts(state.stage, deals, hands),
    wins: outrightCounts(state.stage, deals, hands),
  }));
  for (let index = 0; index < deals.length / size; index++) {
    const first = index * hands;
    const rows = stages.flatMap(({ state, prices, boards, counts, wins }) => {
      const own = [...counts.subarray(first, first + hands)];
      return own.map(
        (count, handIndex): PricedHand => ({
          state,
          handIndex,
          boards,
          wins: wins[first + handIndex],
          ties: count - wins[first + handIndex],
          favourite: own.indexOf(Math.max(...own)) === handIndex,
          winner: winners[first + handIndex] === 1,
          price: prices.odds(count) > 0 ? priceText(prices, count) : '',
        }),
      );
    });
    const spot = spotOfDeal(deals.subarray(index * size), hands);
    yield {
      hands: spot.hands.map((hand) => formatCards(hand)),
      board: spot.board.map(formatCard),
      rows,
    };
  }
}

/** One hand at one stage. */
export interface HandStageInfo {
  handIndex: number;
  gameState: GameState['name'];
  enumGameState: GameState['number'];
  /** The three chances are fractions, whatever their names say. */
  percentWin: number;
  percentDraw: number;
  percentWinOrDraw: number;
  /** The fair price; 0 for a dead hand. */
  oddsActual: number;
  /** The price on offer; 0 for a closed hand. */
  oddsRounded: number;
  statusIsFavourite: boolean;
  /** Whether it wins or ties at the river. It is set at every stage, so it gives the result away. */
  statusIsWinner: boolean;
  statusCantLose: boolean;
}

export interface GameRecord extends Record<`bc${1 | 2 | 3 | 4 | 5}`, string> {
  formatVersion: number;
  gameId: string;
  numberOfHands: number;
  numberOfBettingStages: number;
  hands: string[];
  handStageInfoList: HandStageInfo[];
}

const fixed = (value: number, decimals: number): number => Number(value.toFixed(decimals));

export function recordOf({ hands, board, rows }: PricedGame, gameId: string): GameRecord {
  const [bc1, bc2, bc3, bc4, bc5] = board;
  return {
    formatVersion: TABLE_FORMAT_VERSION,
    gameId,
    numberOfHands: hands.length,
    numberOfBettingStages: GAME_STATES.length - 1,
    hands,
    ...{ bc1, bc2, bc3, bc4, bc5 },
    handStageInfoList: rows.map(({ state, boards, wins, ties, ...row }) => ({
      handIndex: row.handIndex,
      gameState: state.name,
      enumGameState: state.number,
      percentWin: fixed(wins / boards, CHANCE_DECIMALS),
      percentDraw: fixed(ties / boards, CHANCE_DECIMALS),
      percentWinOrDraw: fixed((wins + ties) / boards, CHANCE_DECIMALS),
      oddsActual: wins + ties > 0 ? fixed(boards / (wins + ties), PRICE_DECIMALS) : 0,
      oddsRounded: Number(row.price),
      statusIsFavourite: row.favourite,
      statusIsWinner: row.winner,
      statusCantLose: wins + ties === boards,
    })),
  };
}

export interface GameRecordOptions extends PricingOptions {
  /** Such as `['AsKd', 'QhQc']`. */
  hands: readonly string[];
  /** All five cards. */
  board: CardsGiven;
  /** `'1'` by default. */
  gameId?: string;
}

/** One game in the studio's own record layout, as `table generate` writes it in JSON. */
export function gameRecord(options: GameRecordOptions): GameRecord {
  requireKnownKeys(options, ['hands', 'board', 'gameId', ...PRICING_KEYS], 'options');
  const { gameId = '1' } = options;
  if (typeof gameId !== 'string') throw new InputError('expected text.', 'gameId');
  const deal = parseDeal(options.hands, options.board);
  const hands = options.hands.length;
  const pricing = checkedPricing(options);
  // A stage that the pricing leaves out is closed, but a game with no price at all is a mistake.
  if (pricedStages(pricing, hands).every((stage) => stage === 'ANTE-BET')) {
    requirePriced(pricing, ['POST-FLOP'], hands);
  }
  const [game] = pricedGames(deal, hands, (stage) => {
    const quote = (count: number) => {
      const price = priceOf(count, boardsAt(stage, hands), pricingAt(pricing, stage, hands));
      return price?.open ? quoteOf(price.oddsRounded) : { odds: 0, units: 0 };
    };
    return { odds: (count) => quote(count).odds, units: (count) => quote(count).units };
  });
  return recordOf(game, gameId);
}

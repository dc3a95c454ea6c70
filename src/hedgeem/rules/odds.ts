import { requireKnownKeys } from '../../core/arguments.js';
import { InputError } from '../../core/errors.js';
import {
  BOARD_SIZE,
  type CardsGiven,
  formatCards,
  parseCards,
  parseCardsGiven,
} from '../../poker/cards/notation.js';
import { equityOf, requirePossible, type Spot } from '../../poker/equity/spot.js';
import {
  checkedPricing,
  PRICING_KEYS,
  type Pricing,
  type PricingOptions,
  priceOf,
  pricingAt,
  requirePriced,
} from './pricing.js';
import { type Stage, stageShowing } from './stages.js';

export interface HandOdds {
  cards: string;
  /** Boards won outright. */
  wins: number;
  /** Boards shared with another hand. */
  ties: number;
  open: boolean;
  /** The fair price; null for a dead hand. */
  oddsActual: number | null;
  /** Under a pay table, which has no margin, it is the fair price. */
  oddsMargin: number | null;
  /** The price on offer; null for a closed hand. */
  oddsRounded: number | null;
}

export interface SpotOdds {
  stage: Stage;
  boards: number;
  hands: HandOdds[];
}

export interface OddsOptions extends PricingOptions {
  /** The three, four or five cards that are face up, such as `2h7d9c`. */
  board?: CardsGiven;
}

function parseSpot(hands: readonly string[], board: CardsGiven = ''): Spot {
  if (!Array.isArray(hands) || [...hands].some((hand) => typeof hand !== 'string')) {
    throw new InputError("expected a list of hands as text, such as ['AsKd', 'QhQc'].", 'hands');
  }
  return { hands: hands.map(parseCards), board: parseCardsGiven(board, 'board') };
}

/** The cards of a whole game, laid out as `dealSize` says. */
export function parseDeal(hands: readonly string[], board: CardsGiven): Uint8Array {
  const spot = parseSpot(hands, board);
  if (spot.board.length !== BOARD_SIZE) {
    throw new InputError(`a round needs all five board cards, not ${spot.board.length}.`);
  }
  requirePossible(spot);
  return Uint8Array.from([...spot.hands.flat(), ...spot.board]);
}

export function oddsOfSpot(spot: Spot, pricing: Pricing): SpotOdds {
  const { boards, wins, ties } = equityOf(spot);
  const stage = stageShowing(spot.board.length);
  if (stage !== 'RIVER') requirePriced(pricing, [stage], spot.hands.length);
  const atStage = pricingAt(pricing, stage, spot.hands.length);
  const hands = spot.hands.map((cards, hand): HandOdds => {
    const price = priceOf(wins[hand] + ties[hand], boards, atStage);
    return {
      cards: formatCards(cards),
      wins: wins[hand],
      ties: ties[hand],
      open: price?.open ?? false,
      oddsActual: price?.oddsActual.toNumber() ?? null,
      oddsMargin: price?.oddsMargin.toNumber() ?? null,
      oddsRounded: price?.open ? price.oddsRounded.toNumber() : null,
    };
  });
  return { stage, boards, hands };
}

/** Exact chances and prices for one spot: `odds(['AsKd', 'QhQc'], { board: '2h7d9c' })`. */
export function odds(hands: readonly string[], options: OddsOptions = {}): SpotOdds {
  requireKnownKeys(options, ['board', ...PRICING_KEYS], 'options');
  return oddsOfSpot(parseSpot(hands, options.board), checkedPricing(options));
}

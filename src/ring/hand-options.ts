import { randomUUID } from 'node:crypto';
import { Dealer } from '../cards/dealer.js';
import { dealSize } from '../cards/evaluator.js';
import { BOARD_SIZE, type Card, parseCards, requireDistinct } from '../cards/notation.js';
import { at, InputError } from '../core/errors.js';
import { grouped } from '../core/format.js';
import type { RakeRule } from './rake.js';
import {
  cardRoomBets,
  MAX_CHIPS,
  MAX_PLAYERS,
  MIN_PLAYERS,
  seatForcedBets,
  type Table,
} from './table.js';

/** Amounts are whole chips. Seats run clockwise from 0. */
export interface HoldemOptions extends Partial<RakeRule> {
  stacks: readonly number[];
  smallBlind: number;
  bigBlind: number;
  /** Paid by every player. */
  ante?: number;
  /** From the seat after the big blind onwards, each above the blind before it. */
  straddles?: readonly number[];
  /** The last seat unless given. */
  button?: number;
  /** Set cards, such as `{ hands: ['AsKd', 'QhQc'], board: '2h7d9c3s4d' }`. */
  cards?: { hands: readonly string[]; board: string };
  /** Without `cards`, the deal is round `round` (or 0) of this seed, or of a fresh one. */
  seed?: string;
  round?: number;
}

function whole(name: string, value: number, least: number, most = MAX_CHIPS): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  const range = `from ${grouped(least)} to ${grouped(most)}`;
  throw new InputError(`must be a whole number ${range}, not ${value}.`, name);
}

export function tableOf(options: HoldemOptions): Table {
  const { stacks, smallBlind, bigBlind, ante = 0, straddles = [] } = options;
  const players = whole('the number of stacks', stacks?.length, MIN_PLAYERS, MAX_PLAYERS);
  for (const stack of stacks) whole('stacks', stack, 1);
  whole('bigBlind', bigBlind, 1);
  whole('smallBlind', smallBlind, 0, bigBlind);
  whole('ante', ante, 0);
  whole('the number of straddles', straddles.length, 0, players - 2);
  straddles.reduce((before, straddle) => whole('straddles', straddle, before + 1), bigBlind);
  const button = whole('button', options.button ?? players - 1, 0, players - 1);
  return seatForcedBets(cardRoomBets(players, { smallBlind, bigBlind, ante, straddles }), button);
}

export function rakeRuleOf(options: HoldemOptions): RakeRule {
  const { rake = 0, rakeCap = null, noFlopNoDrop = false } = options;
  if (!(Number.isFinite(rake) && rake >= 0 && rake < 1)) {
    throw new InputError(`must be a fraction below 1, such as 0.05, not ${rake}.`, 'rake');
  }
  if (rakeCap !== null) whole('rakeCap', rakeCap, 0);
  return { rake, rakeCap, noFlopNoDrop };
}

function exactly(count: number, text: string): Card[] {
  const cards = parseCards(text);
  if (cards.length === count) return cards;
  throw new InputError(`needs ${count} cards, not ${cards.length}.`);
}

export function dealOf({ stacks, cards, seed, round = 0 }: HoldemOptions): Uint8Array {
  if (!cards) {
    const block = { first: whole('round', round, 0), count: 1 };
    return new Dealer(seed ?? randomUUID()).deal(block, dealSize(stacks.length));
  }
  if (cards.hands.length !== stacks.length) {
    throw new InputError(`${stacks.length} stacks need as many hands.`, 'cards.hands');
  }
  const deal = [
    ...cards.hands.flatMap((hand, seat) => at(`cards.hands[${seat}]`, () => exactly(2, hand))),
    ...at('cards.board', () => exactly(BOARD_SIZE, cards.board)),
  ];
  at('cards', () => requireDistinct(deal));
  return Uint8Array.from(deal);
}

import { randomBytes } from 'node:crypto';
import { requireKnownKeys } from '../../core/arguments.js';
import { at, InputError } from '../../core/errors.js';
import { grouped } from '../../core/format.js';
import { Dealer } from '../../poker/cards/dealer.js';
import { dealSize } from '../../poker/cards/evaluator.js';
import { BOARD_SIZE, type Card, parseCards, requireDistinct } from '../../poker/cards/notation.js';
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
  /** Without `cards`, the deal is round `round` (or 0) of this seed. With neither, it is random. */
  seed?: string;
  round?: number;
}

const OPTION_KEYS: readonly (keyof HoldemOptions)[] = [
  'stacks',
  'smallBlind',
  'bigBlind',
  'ante',
  'straddles',
  'button',
  'rake',
  'rakeCap',
  'noFlopNoDrop',
  'cards',
  'seed',
  'round',
];

function whole(name: string, value: number, least: number, most = MAX_CHIPS): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  const range = `from ${grouped(least)} to ${grouped(most)}`;
  throw new InputError(`must be a whole number ${range}, not ${value}.`, name);
}

export function tableOf(options: HoldemOptions): Table {
  requireKnownKeys(options, OPTION_KEYS, 'options');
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

/** Hands with no seed take successive rounds of this one, which is never shown. */
const OWN_SEED = randomBytes(32).toString('hex');
let ownRounds = 0;

const BATCH_ROUNDS = 64;
let batch: { seed: string; first: number; players: number; deals: Uint8Array } | undefined;

/** Making a cipher costs as much as playing a hand, so the next few rounds are dealt with it. */
function seededDeal(seed: string, round: number, players: number): Uint8Array {
  const size = dealSize(players);
  const first = round - (round % BATCH_ROUNDS);
  if (!batch || batch.seed !== seed || batch.first !== first || batch.players !== players) {
    const deals = new Dealer(seed).deal({ first, count: BATCH_ROUNDS }, size);
    batch = { seed, first, players, deals };
  }
  return batch.deals.slice((round - first) * size, (round - first + 1) * size);
}

export function dealOf({ stacks, cards, seed, round = 0 }: HoldemOptions): Uint8Array {
  if (!cards) {
    if (seed === undefined) return seededDeal(OWN_SEED, ownRounds++, stacks.length);
    return seededDeal(seed, whole('round', round, 0), stacks.length);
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

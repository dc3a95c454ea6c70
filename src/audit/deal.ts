// The cells that odds tables and bet logs share: cards, stages and hand numbers.

import { InputError } from '../core/errors.js';
import { listOf, quote } from '../core/text.js';
import type { NumberReader } from '../files/numbers.js';
import { GAME_STATES } from '../hedgeem/rules/game-record.js';
import { findStage, STAGES, type Stage } from '../hedgeem/rules/stages.js';
import { dealSize } from '../poker/cards/evaluator.js';
import {
  BOARD_SIZE,
  type Card,
  DECK_SIZE,
  formatCard,
  parseCards,
  repeatedCard,
} from '../poker/cards/notation.js';
import { MAX_HANDS, MIN_HANDS } from '../poker/equity/kernel.js';
import { requirePossible } from '../poker/equity/spot.js';

export interface Deal {
  hands: number;
  /** In the kernel's layout. Board cards that the file does not give are 0. */
  cards: Uint8Array;
  boardCards: number;
  /** Why no deck could have dealt it. */
  problem?: string;
}

/** Room for a whole deck, as a program prints a list. */
const LONGEST_CARDS = 500;
const USUAL_STAGES = new Map<string, Stage>([
  ...STAGES.map((stage): [string, Stage] => [stage, stage]),
  ...GAME_STATES.map(({ stage, name }): [string, Stage] => [name, stage]),
  ...GAME_STATES.map(({ stage, number }): [string, Stage] => [`${number}`, stage]),
]);

/** By the codes of its two characters: a card written the usual way, or -1. */
const USUAL_CARDS = new Int8Array(1 << 14).fill(-1);
const [SPACE, COMMA] = [32, 44];
for (let card = 0; card < DECK_SIZE; card++) {
  const name = formatCard(card);
  USUAL_CARDS[(name.charCodeAt(0) << 7) | name.charCodeAt(1)] = card;
}

export function readCards(text: string): Card[] {
  if (text.length > LONGEST_CARDS) throw new InputError(`${quote(text)} is too long to be cards.`);
  const cards: Card[] = [];
  // The usual spelling is looked up, which reads a log a sixth faster than parsing does.
  for (let at = 0; at < text.length; at += 2) {
    let rank = text.charCodeAt(at);
    if (at > 0 && (rank === SPACE || rank === COMMA) && at + 1 < text.length)
      rank = text.charCodeAt(++at);
    const suit = at + 1 < text.length ? text.charCodeAt(at + 1) : 0;
    const card = (rank | suit) < 128 ? USUAL_CARDS[(rank << 7) | suit] : -1;
    // A list may have been written out as a program prints it: ['AsKd', 'QhQc'].
    if (card < 0) return parseCards(text.replace(/['"+]/g, ''));
    cards.push(card);
  }
  return cards;
}

export function dealOf(hole: readonly Card[], board: readonly Card[]): Deal {
  const hands = Math.ceil(hole.length / 2);
  const cards = new Uint8Array(Math.max(dealSize(hands), 2 * hands + board.length));
  for (let at = 0; at < hole.length; at++) cards[at] = hole[at];
  for (let at = 0; at < board.length; at++) cards[2 * hands + at] = board[at];
  const whole = hole.length === 2 * hands && board.length === BOARD_SIZE;
  const usual =
    whole && hands >= MIN_HANDS && hands <= MAX_HANDS && repeatedCard(cards) === undefined;
  return {
    hands,
    cards,
    boardCards: board.length,
    problem: usual ? undefined : problemOf(hole, board),
  };
}

/** Whether it can be played out to the river. */
export const isWhole = ({ boardCards, problem }: Deal): boolean =>
  boardCards === BOARD_SIZE && !problem;

function problemOf(hole: readonly Card[], board: readonly Card[]): string | undefined {
  const hands = hole.flatMap((_, at) => (at % 2 === 0 ? [hole.slice(at, at + 2)] : []));
  try {
    requirePossible({ hands, board });
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.reason;
    throw error;
  }
}

/** Such as `['AsKd', 'QhQc']`. */
export function handNames({ hands, cards }: Pick<Deal, 'hands' | 'cards'>): string[] {
  const names: string[] = [];
  for (let at = 0; at < 2 * hands; at += 2)
    names.push(formatCard(cards[at]) + formatCard(cards[at + 1]));
  return names;
}

export function boardNames(
  { hands, cards }: Pick<Deal, 'hands' | 'cards'>,
  showing = BOARD_SIZE,
): string[] {
  const names: string[] = [];
  for (let at = 2 * hands; at < 2 * hands + showing; at++) names.push(formatCard(cards[at]));
  return names;
}

/** Reads a stage's name or id, or the game's own state. */
export function readStage(text: string): Stage {
  const usual = USUAL_STAGES.get(text);
  if (usual) return usual;
  const plain = text.replace(/^status/i, '').replace(/[.,]0+$/, '');
  const stage = findStage(plain) ?? USUAL_STAGES.get(plain);
  if (stage) return stage;
  throw new InputError(`${quote(text)} is not a stage. Use ${listOf(STAGES)}.`);
}

/** Reads a hand's number, from 0, or its two cards. Cards that were not dealt give -1. */
export function readHandIndex(text: string, deal: Deal, numbers: NumberReader): number {
  if (text.length < 4 || !/[cdhs♣♦♥♠]\W*$/i.test(text)) return numbers.whole(text);
  const [first, second, extra] = readCards(text);
  if (second === undefined || extra !== undefined) return -1;
  const [one, other] = [first, second].map((card) => deal.cards.indexOf(card) >> 1);
  return one === other && one < deal.hands && first !== second ? one : -1;
}

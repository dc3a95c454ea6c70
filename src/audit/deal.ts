// The cells that odds tables and bet logs share: cards, stages and hand numbers.
import { dealSize } from '../cards/evaluator.js';
import { BOARD_SIZE, type Card, formatCard, parseCards } from '../cards/notation.js';
import { InputError } from '../core/errors.js';
import { listOf, quote } from '../core/text.js';
import { requirePossible } from '../equity/spot.js';
import { findStage, STAGES, type Stage } from '../hedgeem/stages.js';
import type { NumberReader } from '../input/numbers.js';

export interface Deal {
  hands: number;
  /** In the kernel's layout. Board cards that the file does not give are 0. */
  cards: Uint8Array;
  boardCards: number;
  /** Why no deck could have dealt it. */
  problem?: string;
}

/** The game's own names and numbers for the stages in its records. */
export const GAME_STATES: readonly {
  stage: Exclude<Stage, 'ANTE-BET'>;
  name: string;
  number: number;
}[] = [
  { stage: 'PRE-FLOP', name: 'STATUS_HOLE', number: 6 },
  { stage: 'POST-FLOP', name: 'STATUS_FLOP', number: 10 },
  { stage: 'TURN', name: 'STATUS_TURN', number: 11 },
  { stage: 'RIVER', name: 'STATUS_RIVER', number: 12 },
];

const LONGEST_CARDS = 200;
const USUAL_STAGES = new Map<string, Stage>([
  ...STAGES.map((stage): [string, Stage] => [stage, stage]),
  ...GAME_STATES.map(({ stage, name }): [string, Stage] => [name, stage]),
]);

export function readCards(text: string): Card[] {
  if (text.length > LONGEST_CARDS) throw new InputError(`${quote(text)} is too long to be cards.`);
  // A list may have been written out as a program prints it: ['AsKd', 'QhQc'].
  return parseCards(text.replace(/['"+]/g, ''));
}

export function dealOf(hole: readonly Card[], board: readonly Card[]): Deal {
  const hands = Math.ceil(hole.length / 2);
  const cards = new Uint8Array(Math.max(dealSize(hands), 2 * hands + board.length));
  cards.set(hole);
  cards.set(board, 2 * hands);
  const deal = { hands, cards, boardCards: board.length };
  try {
    const pairs = Array.from({ length: hands }, (_, hand) => hole.slice(2 * hand, 2 * hand + 2));
    requirePossible({ hands: pairs, board });
    return deal;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...deal, problem: error.reason };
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
  const stage = findStage(plain) ?? GAME_STATES.find(({ number }) => `${number}` === plain)?.stage;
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

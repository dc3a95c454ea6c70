import { InputError } from '../../core/errors.js';
import { quote } from '../../core/text.js';

/** `4 × rank + suit`: 0 is 2c, 1 is 2d, 2 is 2h, 3 is 2s, 4 is 3c, and 51 is As. */
export type Card = number;

export const DECK_SIZE = 52;
export const BOARD_SIZE = 5;

const RANKS = '23456789TJQKA';
const SUITS = 'cdhs';
const SUIT_SYMBOLS = '♣♦♥♠♧♢♡♤';
// The variation selectors are what makes a suit symbol an emoji.
const SEPARATORS = /[\s,;|/[\]-]|\ufe0e|\ufe0f/g;

function suitOf(character: string): number {
  const letter = SUITS.indexOf(character.toLowerCase());
  return letter >= 0 ? letter : SUIT_SYMBOLS.indexOf(character) % 4;
}

/** Reads cards such as `AsKd`, `as kd`, `10h` or `A♠`. Repeats are left to `requireDistinct`. */
export function parseCards(text: string): Card[] {
  const letters = text.replace(SEPARATORS, '').replaceAll('10', 'T');
  const cards: Card[] = [];
  for (let index = 0; index < letters.length; index += 2) {
    const rank = RANKS.indexOf(letters[index].toUpperCase());
    const suit = suitOf(letters[index + 1] ?? '?');
    if (rank < 0 || suit < 0) {
      throw new InputError(
        `${quote(letters.slice(index, index + 2))} in ${quote(text)} is not a card. ` +
          'Write a rank (2-9, T, J, Q, K, A) and then a suit (c, d, h, s), such as As or 10h.',
      );
    }
    cards.push(4 * rank + suit);
  }
  return cards;
}

/** Cards as a program passes them: `'2h7d9c'`, or `['2h', '7d', '9c']`. */
export type CardsGiven = string | readonly string[];

export function parseCardsGiven(cards: CardsGiven, place: string): Card[] {
  const texts: unknown[] = Array.isArray(cards) ? [...cards] : [cards];
  if (texts.every((text) => typeof text === 'string')) return texts.flatMap(parseCards);
  throw new InputError("expected cards as text, such as '2h7d9c' or ['2h', '7d', '9c'].", place);
}

export function formatCard(card: Card): string {
  return RANKS[card >> 2] + SUITS[card & 3];
}

export function formatCards(cards: Iterable<Card>, separator = ''): string {
  return Array.from(cards, formatCard).join(separator);
}

export function repeatedCard(cards: ArrayLike<Card>): Card | undefined {
  const seen = [0, 0];
  for (let at = 0; at < cards.length; at++) {
    const half = cards[at] >> 5;
    const bit = 1 << (cards[at] & 31);
    if (seen[half] & bit) return cards[at];
    seen[half] |= bit;
  }
  return undefined;
}

export function requireDistinct(cards: readonly Card[]): void {
  const repeated = repeatedCard(cards);
  if (repeated !== undefined) {
    throw new InputError(`${formatCard(repeated)} appears twice. A deck has one of each card.`);
  }
}

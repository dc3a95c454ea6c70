// The ways that a shuffler's own program writes its cards: by name, or by number.
import { InputError } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import { type Card, DECK_SIZE } from '../../poker/cards/notation.js';
import { readCards } from '../deal.js';

const RANK = '10|[02-9TJQKA]';
const SUIT = '[cdhs♣♦♥♠♧♢♡♤]';
const SUIT_AND_RANK = new RegExp(String.raw`(${SUIT})\ufe0f?[-_]?(${RANK})`, 'gi');
const STARTS_WITH_SUIT = new RegExp(String.raw`^[\s"'[]*${SUIT}`, 'i');
/** Some programs keep every card to two characters by writing the ten of hearts as `0H`. */
const TEN = new RegExp(`1?0(?=${SUIT})`, 'gi');

/** The items of a list, as a program prints one. A time in a title is one word. */
const WORDS = /\d\d?:\d\d:\d\d|[^\s,;:|"'[\]]+/g;
const WHOLE_NUMBER = /^\d+(?:\.0+)?$/;

/** Reads cards such as `Th`, `10h`, `0H` and `HT`. No letter is both a rank and a suit. */
export function namedCards(text: string): Card[] {
  const isSuitFirst = STARTS_WITH_SUIT.test(text) && !/\w/.test(text.replace(SUIT_AND_RANK, ''));
  const rankFirst = isSuitFirst ? text.replace(SUIT_AND_RANK, '$2$1') : text;
  return readCards(rankFirst.includes('0') ? rankFirst.replace(TEN, 'T') : rankFirst);
}

/** None, unless most of the text is whole numbers. A word among them is refused when it is read. */
export function numbersIn(text: string): number[] {
  const words = text.match(WORDS) ?? [];
  const numbers = words.filter((word) => WHOLE_NUMBER.test(word)).map(Number);
  return numbers.length >= 0.75 * words.length ? numbers : [];
}

/**
 * The cards from the lowest number up. What changes slowly comes first, so `cdhs,A23456789TJQK` is
 * Ac, 2c, 3c and so on.
 */
export function parseCardOrder(text: string): Card[] {
  const [slow = '', fast = '', extra] = text
    .replace(/1?0/g, 'T')
    .trim()
    .split(/[\s,]+/);
  const names = [...slow].flatMap((first) => [...fast].map((second) => first + second));
  const isCard = new RegExp(`^(?:(?:${RANK})${SUIT}|${SUIT}(?:${RANK}))$`, 'i');
  const order = names.flatMap((name) => (isCard.test(name) ? namedCards(name) : []));
  if (!extra && names.length === DECK_SIZE && new Set(order).size === DECK_SIZE) return order;
  throw new InputError(
    `${quote(text)} is not the 4 suits and the 13 ranks, such as cdhs,23456789TJQKA.`,
  );
}

export interface CardReader {
  read(text: string): Card[];
  /** Set if the cards are bare numbers, of unknown rank and suit: whether they start at 0 or 1. */
  firstNumber?: number;
}

/**
 * @param texts Gives the file's cards from its start. It is read until it shows 0 or 52.
 * @param order Which card each number is.
 */
export function cardReader(texts: Iterable<string>, order?: readonly Card[]): CardReader {
  const first = firstNumberIn(texts);
  if (first === undefined) {
    if (order) throw new InputError('the cards are not given as numbers.', '--card-order');
    return { read: namedCards };
  }
  function cardOf(word: string): Card {
    const index = WHOLE_NUMBER.test(word) ? Number(word) - (first as number) : -1;
    if (index >= 0 && index < DECK_SIZE) return order?.[index] ?? index;
    throw new InputError(
      `${quote(word)} is not a card. This file numbers them from ${first} to ${(first as number) + DECK_SIZE - 1}.`,
    );
  }
  return {
    read: (text) => (text.match(WORDS) ?? []).map(cardOf),
    firstNumber: order ? undefined : first,
  };
}

function firstNumberIn(texts: Iterable<string>): number | undefined {
  let first: number | undefined;
  for (const text of texts) {
    const numbers = numbersIn(text);
    if (numbers.length < 2) break;
    if (numbers.includes(0)) return 0;
    if (numbers.includes(DECK_SIZE)) return 1;
    // If neither 0 nor 52 comes, a card is never dealt on either numbering, and the tests will say
    // so.
    first = 0;
  }
  return first;
}

// Tells what a field or row is from its looks alone, so that none is passed over in silence.
import type { Telltale } from './columns.js';

const RANK = '(?:10|[2-9TJQKA])';
const SUIT = '[cdhs♣♦♥♠♧♢♡♤]';
/** `Th`, `T-h` or `HT`. */
const CARD = `(?:${RANK}[-_]?${SUIT}|${SUIT}[-_]?${RANK})\\ufe0f?`;
const TWO_CARDS = new RegExp(`(?<![a-z\\d])${CARD}(?:[^\\w♠-♧]{0,4}${CARD})+(?![a-z\\d])`, 'i');
const CARDS_IN_WORDS = /\b(?:spades|hearts|diamonds|clubs)\b|"suit"/i;
const HEXADECIMAL_ID = /^[\da-f-]{16,}$/i;
/** Rank first only: `S2` is as likely the name of a table. */
const ONE_CARD = new RegExp(`^${RANK}${SUIT}$`, 'i');
const AMOUNT = /^[(+-]?(?:\p{Sc}|[A-Z]{3})? ?-?\d[\d.,'\s]*(?:p|\p{Sc}|[A-Z]{3})?\)?$/u;
const DOTTED_DATE = /^\d+\.\d\d?\.\d+$/;
const LONGEST_FIELD = 2000;

export function holdsCards(field: string): boolean {
  const text = field.slice(0, LONGEST_FIELD);
  return TWO_CARDS.test(text) && !HEXADECIMAL_ID.test(text);
}

export const CARDS: Telltale = {
  holds: 'cards',
  test: (field) => holdsCards(field) || ONE_CARD.test(field) || CARDS_IN_WORDS.test(field),
};

/** Whether a row could be a bet or a price: it has two figures, or cards, and no label of totals. */
export function couldBeData(fields: readonly string[]): boolean {
  const filled = fields.map((field) => field.trim()).filter(Boolean);
  if (/^(?:grand )?total|^sum\b|:$/i.test(filled[0] ?? '')) return false;
  const figures = filled.filter((field) => AMOUNT.test(field) && !DOTTED_DATE.test(field));
  return figures.length >= 2 || (filled.length >= 2 && filled.some(holdsCards));
}

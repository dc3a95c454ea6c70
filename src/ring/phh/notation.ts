import { InputError } from '../../core/errors.js';
import { Rational } from '../../core/rational.js';
import { type Card, parseCards } from '../../poker/cards/notation.js';

export const UNKNOWN_CARD: Card = -1;

/** One entry of `actions`. Seats count from 0, and `to` is in the record's own money. */
export type Step =
  | { verb: 'nothing' }
  | { verb: 'db'; cards: Card[] }
  | { verb: 'dh' | 'show'; seat: number; cards: Card[] }
  | { verb: 'cbr'; seat: number; to: number }
  | { verb: 'f' | 'cc' | 'muck' | 'other-variant'; seat: number };

export function playerName(seat: number): string {
  return `p${seat + 1}`;
}

/** A card with an unknown rank or suit, such as `A?`, is an unknown card. */
function readCards(text: string): Card[] {
  const cards = text.replaceAll(' ', '').match(/(?:10|.).?/g) ?? [];
  return cards.flatMap((card) => (/^(.\?|\?.)$/.test(card) ? UNKNOWN_CARD : parseCards(card)));
}

/** The dealer and a verb, or a player and a verb, and then the cards or the amount. */
const ACTION = /^(?:d (db)|d (dh) p(\d{1,3})|p(\d{1,3}) (f|cc|cbr|sm|pb|sd))(?: (.+))?$/i;

export function readStep(text: string): Step {
  const action = text.split('#', 1)[0].trim().replace(/\s+/g, ' ');
  if (action === '') return { verb: 'nothing' };
  const [, db, dh, dealtTo, player, played, rest = ''] = ACTION.exec(action) ?? [];
  const verb = (db ?? dh ?? played)?.toLowerCase();
  const seat = Number(dealtTo ?? player) - 1;
  if (verb === 'db') return { verb, cards: readCards(rest) };
  if (verb === 'dh') return { verb, seat, cards: readCards(rest) };
  if ((verb === 'f' || verb === 'cc') && !rest) return { verb, seat };
  if (verb === 'pb' || verb === 'sd') return { verb: 'other-variant', seat };
  if (verb === 'sm' && !rest) return { verb: 'muck', seat };
  if (verb === 'sm') return { verb: 'show', seat, cards: readCards(rest === '-' ? '????' : rest) };
  const to = Number(rest);
  if (verb === 'cbr' && Rational.parse(rest) && Number.isFinite(to)) return { verb, seat, to };
  throw new InputError(
    'not a PHH action. Those are like "d dh p1 AsKd", "d db 2c7d9h", "p1 f", "p1 cc", ' +
      '"p1 cbr 60" and "p1 sm AsKd".',
  );
}

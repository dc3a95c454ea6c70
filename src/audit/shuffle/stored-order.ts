// A game may store each hand, or its flop, sorted. That changes no result, and is no fault of its
// shuffle. A fair deal that was sorted and is put in a random order is a fair deal again.
import { BOARD_SIZE, DECK_SIZE } from '../../poker/cards/notation.js';
import { BYTES_PER_ROUND, RandomStream } from '../../poker/cards/random-stream.js';
import { MAX_HANDS, MIN_HANDS } from '../../poker/equity/kernel.js';
import type { DealShape, Positions } from './sample.js';

export type Part = 'hands' | 'flop';

const FLOP_SIZE = 3;

/**
 * The parts of these deals that may be sorted, with their positions.
 * @param boardCards If the file does not say, a deal that could be hands and a board is taken so.
 */
export function sortedParts(
  cards: Uint8Array,
  size: number,
  boardCards = BOARD_SIZE,
): [Part, Positions[]][] {
  const hands = (size - boardCards) / 2;
  if (!Number.isInteger(hands) || hands < MIN_HANDS || hands > MAX_HANDS) return [];
  const parts: [Part, Positions[]][] = [
    ['hands', Array.from({ length: hands }, (_, hand) => [2 * hand, 2 * hand + 2])],
    ['flop', boardCards < FLOP_SIZE ? [] : [[2 * hands, 2 * hands + FLOP_SIZE]]],
  ];
  return parts.filter(([, runs]) => runs.length > 0 && !comeInBothOrders(cards, size, runs));
}

/**
 * Whether two cards come in both orders, which shows that the runs are not sorted. Cards of one
 * rank do not count, as a sort by rank leaves them in either order.
 */
function comeInBothOrders(cards: Uint8Array, size: number, runs: Positions[]): boolean {
  const seen = new Uint8Array(DECK_SIZE * DECK_SIZE);
  for (let deal = 0; deal < cards.length; deal += size) {
    for (const [start, end] of runs) {
      for (let first = deal + start; first < deal + end; first++) {
        for (const later of cards.subarray(first + 1, deal + end)) {
          if (seen[later * DECK_SIZE + cards[first]] && later >> 2 !== cards[first] >> 2)
            return true;
          seen[cards[first] * DECK_SIZE + later] = 1;
        }
      }
    }
  }
  return false;
}

/**
 * Shuffles each unordered run in place, from a fixed seed so that a file has one result.
 * @param first How many deals came before these.
 */
export function putInRandomOrder(
  cards: Uint8Array,
  { size, unordered }: DealShape,
  first: number,
): void {
  const count = unordered.length > 0 ? cards.length / size : 0;
  const bytes = new RandomStream('stored', 'order').bytes({ first, count });
  for (let deal = 0; deal < count; deal++) {
    let offset = deal * BYTES_PER_ROUND;
    for (const [start, end] of unordered) {
      for (let at = start; at < end - 1; at++, offset += 4) {
        const here = deal * size + at;
        const other = here + (bytes.readUInt32LE(offset) % (end - at));
        [cards[here], cards[other]] = [cards[other], cards[here]];
      }
    }
  }
}

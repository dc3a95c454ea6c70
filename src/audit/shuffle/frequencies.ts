// Tests of how often things are dealt: Pearson's chi-square test of fit (1900).
import {
  CATEGORIES,
  categoryOf,
  dealSize,
  evaluate,
  findWinners,
} from '../../poker/cards/evaluator.js';
import { BOARD_SIZE, DECK_SIZE, formatCard } from '../../poker/cards/notation.js';
import { MAX_HANDS, MIN_HANDS } from '../../poker/equity/kernel.js';
import { chiSquareTail } from '../../stats/distributions.js';
import { fitTest } from '../../stats/significance.js';
import { countTable, type DealShape, forEachPosition, type Tester } from './sample.js';

/** By the number of cards, how many of all the hands fall in each of `CATEGORIES`. */
export const HANDS_BY_CATEGORY = {
  5: [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40],
  7: [
    23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020, 4_047_644, 3_473_184, 224_848, 41_584,
  ],
};

export const evenChances = (classes: number): number[] => new Array(classes).fill(1 / classes);

function chancesOf(ways: readonly number[]): number[] {
  const all = ways.reduce((sum, each) => sum + each);
  return ways.map((each) => each / all);
}

/** The cards of a deal exclude one another, so each position is a test of its own. */
export function cardByPosition({ size }: DealShape): Tester {
  const counts = countTable(size, DECK_SIZE);
  return {
    add({ cards, start }) {
      counts.forEach((own, position) => {
        for (let at = start + position; at < cards.length; at += size) own[cards[at]]++;
      });
    },
    tests: () => forEachPosition(size, (at) => fitTest(counts[at], evenChances(DECK_SIZE))),
  };
}

/** A whole deck has every card once, so a long deal is counted up to each of these positions. */
const TOPS = [13, 26, 39];

/**
 * Each card, rank and suit over all the dealt positions together. Modulo bias is slight in any one
 * position, but favours the same run of the unshuffled deck in all of them.
 */
export function cardCounts({ size, isNumbered }: DealShape): Tester {
  const tops = [...new Set(TOPS.map((top) => Math.min(top, size)))];
  const counts = countTable(tops.length, DECK_SIZE);
  const kinds: [string, (card: number) => number][] = [
    ['cards', (card) => card],
    [isNumbered ? 'runs of four numbers' : 'ranks', (card) => card >> 2],
    [isNumbered ? 'every fourth number' : 'suits', (card) => card & 3],
  ];
  function test(own: Uint32Array, top: number, classOf: (card: number) => number) {
    const classes = new Float64Array(classOf(DECK_SIZE - 1) + 1);
    for (const [card, count] of own.entries()) classes[classOf(card)] += count;
    const fit = fitTest(classes, evenChances(classes.length));
    // Cards are drawn without replacement, so their counts vary less than independent draws do.
    const statistic = (fit.statistic * (DECK_SIZE - 1)) / (DECK_SIZE - top);
    return { ...fit, statistic, p: fit.parameter ? chiSquareTail(statistic, fit.parameter) : 1 };
  }
  return {
    add({ cards, start }) {
      counts.forEach((own, index) => {
        for (let deal = start; deal < cards.length; deal += size) {
          for (let at = deal; at < deal + tops[index]; at++) own[cards[at]]++;
        }
      });
    },
    tests: () =>
      tops.flatMap((top, index) =>
        kinds.map(([kind, classOf]) => ({
          subject: `${kind} in the first ${top} positions`,
          ...test(counts[index], top, classOf),
        })),
      ),
  };
}

/** The card after each card. It shows neighbours that stay together, whichever they were. */
export function neighbours({ size }: DealShape): Tester {
  const counts = countTable(DECK_SIZE, DECK_SIZE);
  return {
    add({ cards, start }) {
      for (let deal = start; deal < cards.length; deal += size) {
        for (let at = deal + 1; at < deal + size; at++) counts[cards[at - 1]][cards[at]]++;
      }
    },
    tests: () =>
      counts.map((own, card) => ({
        subject: `the card after ${formatCard(card)}`,
        ...fitTest([...own].toSpliced(card, 1), evenChances(DECK_SIZE - 1)),
      })),
  };
}

/** Whether two cards in a row are unrelated, suited or a pair, as 36, 12 and 3 of 51 are. */
export function pairsAndSuits({ size }: DealShape): Tester {
  const counts = countTable(size - 1, 3);
  return {
    add({ cards, start }) {
      counts.forEach((own, position) => {
        for (let at = start + position; at < cards.length; at += size) {
          const unlike = cards[at] ^ cards[at + 1];
          own[Number((unlike & 3) === 0) + 2 * Number(unlike < 4)]++;
        }
      });
    },
    tests: () =>
      counts.map((own, position) => ({
        subject: `positions ${position + 1} and ${position + 2}`,
        ...fitTest(own, chancesOf([36, 12, 3])),
      })),
  };
}

export interface CategoryCount {
  category: string;
  observed: number;
  expected: number;
}

/** The hands of a deal share its board, so only the first is counted, or else five cards alone. */
export function handCategories({
  size,
}: DealShape): Tester & { categories(deals: number): CategoryCount[] } {
  const length = size < dealSize(1) ? 5 : 7;
  const hand = new Uint8Array(length);
  const chances = chancesOf(HANDS_BY_CATEGORY[length]);
  const counts = CATEGORIES.map(() => 0);
  return {
    add({ cards, start }) {
      for (let deal = start; deal < cards.length; deal += size) {
        for (let at = 0; at < length; at++) {
          hand[at] = cards[deal + at + (at < 2 ? 0 : size - length)];
        }
        counts[categoryOf(evaluate(hand))]++;
      }
    },
    tests: () => [{ subject: 'first hand', ...fitTest(counts, chances) }],
    categories: (deals) =>
      CATEGORIES.map((category, index) => ({
        category,
        observed: counts[index],
        expected: deals * chances[index],
      })),
  };
}

/** Which seat wins alone, when the top cards are dealt as hands and then a board. */
export function winningSeat({ size }: DealShape): Tester | undefined {
  const hands = Math.min(MAX_HANDS, (size - BOARD_SIZE) >> 1);
  if (hands < MIN_HANDS) return undefined;
  const used = dealSize(hands);
  const byWinners = new Float64Array(1 << hands);
  return {
    add({ cards, start }) {
      const tops = new Uint8Array(((cards.length - start) / size) * used);
      for (let deal = start, filled = 0; deal < cards.length; deal += size) {
        for (let at = 0; at < used; at++) tops[filled++] = cards[deal + at];
      }
      for (const winners of findWinners(tops, hands)) byWinners[winners]++;
    },
    tests() {
      const wins = Array.from({ length: hands }, (_, seat) => byWinners[1 << seat]);
      return [{ subject: `${hands} hands`, ...fitTest(wins, evenChances(hands)) }];
    },
  };
}

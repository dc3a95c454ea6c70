import { expect, test } from 'vitest';
import { evaluate as evaluateText } from '../../dist/odds.js';
import { CATEGORIES, categoryOf, evaluate } from '../../dist/poker/cards/evaluator.js';
import { formatCards } from '../../dist/poker/cards/notation.js';
import { cardsFrom, check, DECK, DECKS } from '../support/arbitraries.js';
import { everyHand } from '../support/brute-force.js';
import { firstDifference } from '../support/pricing.js';
import { expectSumOfFlops } from '../support/sum-of-flops.js';

test('all 133,784,560 seven-card hands fall into the known categories', () => {
  const counts = CATEGORIES.map(() => 0);
  const [category, strength] = [categoryOf, evaluate];
  everyHand(7, (cards) => counts[category(strength(cards))]++);
  expect(counts).toEqual([
    23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020, 4_047_644, 3_473_184, 224_848, 41_584,
  ]);
});

test("a client's evaluate gives all 2,598,960 five-card hands their known categories", () => {
  const [counts, strengths, descriptions] = [{}, new Set(), new Set()];
  everyHand(5, (cards) => {
    const { category, strength, description } = evaluateText(formatCards(cards));
    counts[category] = (counts[category] ?? 0) + 1;
    strengths.add(strength);
    descriptions.add(description);
  });
  expect(counts).toEqual({
    'high-card': 1_302_540,
    pair: 1_098_240,
    'two-pair': 123_552,
    'three-of-a-kind': 54_912,
    straight: 10_200,
    flush: 5_108,
    'full-house': 3_744,
    'four-of-a-kind': 624,
    'straight-flush': 40,
  });
  expect(strengths.size).toBe(7_462);
  // By category. The lowest high card and the lowest flush are seven-high.
  expect(descriptions.size).toBe(8 + 13 + 78 + 13 + 10 + 8 + 156 + 13 + 10);
});

test.each([
  [1_712_304, { houseMargin: 0.03, rounding: 'none', maxOdds: null }],
  [1_086_008, { houseMargin: 0, rounding: 'ladder', maxOdds: 500 }],
  [658_008, { houseMargin: 0.025, rounding: 'nearest:0.01', maxOdds: null }],
])(
  'the price list equals the exact rules at all %i pre-flop counts under %j',
  (boards, pricing) => {
    expect(firstDifference(pricing, boards, [25])).toBeUndefined();
  },
);

// Hands that share ranks or a suit have the most ties and straight flushes.
const NARROW_DECKS = [DECK.filter((card) => card % 4 === 0), DECK.slice(20, 32), DECK.slice(40)];

test.each([2, 3, 4, 5, 6])('pre-flop counts for %i hands are the sums of their flops', (hands) => {
  for (const deck of [...Object.values(DECKS), ...NARROW_DECKS]) {
    check([cardsFrom(deck, 2 * hands)], expectSumOfFlops, 50);
  }
});

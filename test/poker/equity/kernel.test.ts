import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Dealer } from '../../../dist/poker/cards/dealer.js';
import { findWinners } from '../../../dist/poker/cards/evaluator.js';
import { parseCards } from '../../../dist/poker/cards/notation.js';
import { boardsLeft, countBoards } from '../../../dist/poker/equity/kernel.js';
import { rememberIn, TABLE_BYTES } from '../../../dist/poker/equity/remembered.js';
import { equityOf, spotOfDeal } from '../../../dist/poker/equity/spot.js';
import { cardsFrom, check, DECKS } from '../../support/arbitraries.js';
import { countEveryBoard, winnersByTheRules } from '../../support/brute-force.js';
import { expectSumOfFlops } from '../../support/sum-of-flops.js';

const spot = (hands, board = '') => ({
  hands: hands.split(' ').map(parseCards),
  board: parseCards(board),
});

function expectBruteForce(deck, hands, showing, runs) {
  check(
    [cardsFrom(deck, 2 * hands + showing)],
    (cards) => {
      const dealt = spotOfDeal(cards, hands, showing);
      expect(equityOf(dealt)).toEqual(countEveryBoard(dealt, findWinners));
    },
    runs,
  );
}

describe.each([2, 3, 4, 5, 6])('with %i hands the kernel equals brute force', (hands) => {
  describe.each(Object.entries(DECKS))('dealt from %s', (_, deck) => {
    test('at the river', () => expectBruteForce(deck, hands, 5, 100));
    test('on the turn', () => expectBruteForce(deck, hands, 4, 300));
    test('on the flop', () => expectBruteForce(deck, hands, 3, 120));
    test('before the flop', () => expectBruteForce(deck, hands, 0, 1));
    test('before the flop, by way of every flop', () => {
      check([cardsFrom(deck, 2 * hands)], expectSumOfFlops, 8);
    });
  });
});

test.each([
  ['a flush on board that low hole cards do not improve', '2s3d 4sAd KhKd', 'AsQs9s'],
  ['a straight flush on board', 'AsAd 2s2d KhKd', '5s6s7s'],
  ['the low end of a straight flush against the nut flush', '3s4s AsKs 8s8d', '5s6s7s'],
  ['a steel wheel draw', 'As2s KsQs 3d3h', '3s4s9d'],
])('%s is counted as the rules of poker say', (_, hands, board) => {
  expect(equityOf(spot(hands, board))).toEqual(
    countEveryBoard(spot(hands, board), winnersByTheRules),
  );
});

// In these, nearly every flush board moves the same way, which makes the largest sums.
test.each(['AsKs 2h3h', 'AcKc AdKd', '7h4h 4s7d'])('%s does not overflow a lane', (hands) => {
  expect(equityOf(spot(hands))).toEqual(countEveryBoard(spot(hands), findWinners));
});

test.each([
  ['two hands that need the same three cards for a straight flush', '3s4s 8s9s 5d5h'],
  ['straight flushes that a full house or quads would otherwise beat', '9s2d 7h7d 6c5c TdTh'],
  ['a suited hand in every suit', 'AsKs AhKh AdKd AcKc'],
])('%s: the count before the flop is that of every board', (_, hands) => {
  expect(equityOf(spot(hands))).toEqual(countEveryBoard(spot(hands), findWinners));
});

test.each([2, 3])('a long pre-flop run of %i hands counts the same from memory', (hands) => {
  const size = 2 * hands + 5;
  // With few ranks, the same sets come up in every order and suiting.
  const deck = [0, 2, 3, 12].flatMap((rank) => [0, 1, 2, 3].map((suit) => 4 * rank + suit));
  const holes = fc.sample(cardsFrom(deck, 2 * hands), { seed: hands, numRuns: 2000 });
  const deals = Uint8Array.from(holes.flatMap((cards) => [...cards, 0, 0, 0, 0, 0]));
  let counts;
  for (let lap = 0; lap < (hands === 3 ? 18 : 2); lap++) counts = countBoards(deals, hands, 0);
  for (const round of [0, 1, 1999]) {
    const { wins, ties } = countEveryBoard(
      spotOfDeal(deals.subarray(size * round), hands, 0),
      findWinners,
    );
    expect([...counts.subarray(hands * round, hands * (round + 1))]).toEqual(
      wins.map((won, hand) => won + ties[hand]),
    );
  }
  for (const cards of holes.slice(0, 12)) expectSumOfFlops(cards);
});

test('entries that another thread has only half written are counted again', () => {
  const table = new Int32Array(TABLE_BYTES / 4);
  rememberIn(table.buffer);
  const deals = new Dealer('halves').deal({ first: 0, count: 2000 }, 9);
  const counts = countBoards(deals, 2, 0);
  const twoHands = table.subarray(0, 4186 * 65 * 2);
  const whole = Buffer.from(twoHands.slice().buffer);
  expect(twoHands.some(Boolean)).toBe(true);
  for (const half of [0, 1]) {
    for (let at = half; at < twoHands.length; at += 2) twoHands[at] = 0;
    expect(countBoards(deals, 2, 0)).toEqual(counts);
    expect(whole.equals(Buffer.from(table.buffer, 0, whole.length))).toBe(true);
  }
});

test('four hands leave 1,086,008, 820, 40 and 1 boards', () => {
  expect([0, 3, 4, 5].map((showing) => boardsLeft(4, showing))).toEqual([1_086_008, 820, 40, 1]);
});

test('a batch longer than the kernel takes at once counts each deal as it would alone', () => {
  const deals = new Dealer('batch').deal({ first: 0, count: 5000 }, 11);
  const counts = countBoards(deals, 3, 3);
  for (const round of [0, 4095, 4096, 4999]) {
    const alone = countEveryBoard(spotOfDeal(deals.subarray(11 * round), 3, 3), findWinners);
    expect([...counts.subarray(3 * round, 3 * round + 3)]).toEqual(
      alone.wins.map((wins, hand) => wins + alone.ties[hand]),
    );
  }
});

test.each([
  [spot('AsKd'), '2 to 6 hands, not 1'],
  [spot('2c2d 3c3d 4c4d 5c5d 6c6d 7c7d 8c8d'), '2 to 6 hands, not 7'],
  [spot('AsKd AsQc'), 'As appears twice'],
  [spot('AsKd QhQc', '2h7d'), 'not 2'],
  [spot('AsKdQd QhQc'), 'a hand is two cards'],
])('an impossible spot is refused', (impossible, reason) => {
  expect(() => equityOf(impossible)).toThrow(reason);
});

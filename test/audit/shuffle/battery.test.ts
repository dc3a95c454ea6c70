import { describe, expect, it } from 'vitest';
import { runBattery as runOn } from '../../../dist/audit/shuffle/battery.js';
import { HANDS_BY_CATEGORY } from '../../../dist/audit/shuffle/frequencies.js';
import { collectionChances, sharedChances } from '../../../dist/audit/shuffle/repeats.js';
import { Dealer } from '../../../dist/poker/cards/dealer.js';
import { winnersOfDeal } from '../../../dist/poker/cards/evaluator.js';
import { decksBy, PLANTED_DEALERS, SHUFFLES, soundDeals } from '../../support/planted-dealers.js';

const [DEALS, SIZE] = [50_000, 9];
const runBattery = (cards, size) => runOn([cards], { size, unordered: [] });
const sum = (values) => values.reduce((total, value) => total + value, 0);
const rejectedBy = (cards, size = SIZE) => [
  ...new Set(
    runBattery(cards, size).tests.flatMap(({ family, rejected }) => (rejected ? [family] : [])),
  ),
];

/** Sound deals, of which every `period`th is then changed in place. */
function spoiled(period, change) {
  const cards = soundDeals(DEALS, SIZE, 'spoiled');
  const deal = (index) => cards.subarray(index * SIZE, (index + 1) * SIZE);
  for (let index = period; index < DEALS; index += period) {
    change(deal(index), (back) => deal(index - back));
  }
  return cards;
}

function put(deal, position, card) {
  if (deal.includes(card)) deal[deal.indexOf(card)] = deal[position];
  deal[position] = card;
}

describe('the shuffle battery', () => {
  it.each(Object.keys(PLANTED_DEALERS))('rejects a dealer that %s', (fault) => {
    // A period shows only in a sample that is longer than it.
    expect(runBattery(PLANTED_DEALERS[fault](70_000, SIZE), SIZE).rejected).toBe(true);
  });

  it('passes a correct dealer that is not the one it was written for', () => {
    expect(rejectedBy(soundDeals(DEALS, SIZE, 'spoiled'))).toEqual([]);
  });

  it.each([
    ['card-by-position', 100, (deal) => put(deal, 8, 51)],
    ['serial-correlation', 20, (deal, earlier) => put(deal, 3, earlier(1)[3])],
    ['runs', 20, (deal, earlier) => put(deal, 3, earlier(1)[3])],
    ['position-correlation', 20, (deal) => put(deal, 7, deal[2] ^ 1)],
    ['overlaps', 10, (deal, earlier) => put(deal, 0, earlier(1)[5])],
    ['coupon-collector', 5, (deal, earlier) => deal.set(earlier(3).toReversed())],
    ['duplicates', 10_000, (deal, earlier) => deal.set(earlier(7777))],
    ['hand-categories', 20, (deal) => put(deal, 1, deal[0] ^ 1)],
    ['neighbours', 3, (deal) => deal[2] === 17 && put(deal, 3, 40)],
    ['pairs-and-suits', 20, (deal) => put(deal, 3, (deal[2] + 4 * (1 + (deal[8] % 12))) % 52)],
    ['winning-seat', 20, (deal) => winnersOfDeal(deal, 2) === 2 && deal.subarray(0, 4).reverse()],
    ['card-counts', 50, (deal) => put(deal, deal[8] % 8, 51)],
    ['moves', 100, (deal, earlier) => put(deal, 0, earlier(1)[5])],
    ['staying', 50, (deal, earlier) => put(deal, deal[8] % 8, earlier(1)[deal[8] % 8])],
    ['transitions', 20, (deal, earlier) => put(deal, 3, (earlier(1)[3] * 23 + 9) % 52)],
  ])('finds by %s the fault that this family is there for', (family, period, change) => {
    expect(rejectedBy(spoiled(period, change))).toContain(family);
  });

  it('rejects a dealer that never shuffles, with a number for every figure', () => {
    const cards = Uint8Array.from({ length: DEALS * SIZE }, (_, at) => at % SIZE);
    const { rejected, tests } = runBattery(cards, SIZE);
    expect(rejected).toBe(true);
    expect(tests.filter(({ statistic, p }) => !Number.isFinite(statistic + p))).toEqual([]);
  });

  it('gives the same figures however the deals are cut into chunks', () => {
    const cards = soundDeals(3000, 52, 'chunks');
    const chunks = [0, 1, 2, 1261, 1700].map((from, at, all) =>
      cards.subarray(52 * from, 52 * (all[at + 1] ?? 3000)),
    );
    expect(runOn(chunks, { size: 52, unordered: [] })).toEqual(runBattery(cards, 52));
  });

  it.each([
    [5, 60],
    [9, 60],
    [51, 15],
    [52, 15],
  ])('gives statistics of the stated mean and spread on fair deals of %i cards', (size, files) => {
    const tests = Array.from({ length: files }, (_, seed) => {
      const cards =
        size < 25
          ? new Dealer(String(seed)).deal({ first: 0, count: 5200 }, size)
          : soundDeals(5200, size, String(seed));
      return runBattery(cards, size).tests.filter(({ family }) => family !== 'duplicates');
    }).flat();
    // A test with no degree of freedom could not fail, at the fewest deals that may pass.
    expect(tests.filter(({ parameter }) => parameter === 0)).toEqual([]);
    for (const family of new Set(tests.map((test) => test.family))) {
      // Under the stated law, p is uniform: its mean is 1/2 and its variance 1/12.
      const all = tests.filter((test) => test.family === family).map(({ p }) => p);
      const z = (sum(all) - all.length / 2) / Math.sqrt(all.length / 12);
      expect(Math.abs(z), family).toBeLessThan(4);
    }
  });
});

describe('on whole decks, from a starting order that it is not told', () => {
  const { sound, offByOne, anyPosition } = SHUFFLES;
  const rejectedIn = (shuffle, count, reused) =>
    rejectedBy(decksBy(shuffle, count, { reused }), 52);

  it.each([false, true])('passes a sound shuffle, with the deck reused: %s', (reused) => {
    expect(rejectedIn(sound, 5200, reused)).toEqual([]);
  });

  it('finds a card that never stays in place, in the fewest decks that may pass', () => {
    expect(rejectedIn(offByOne, 5200, false)).toContain('card-by-position');
    expect(rejectedIn(offByOne, 5200, true)).toEqual(expect.arrayContaining(['moves', 'staying']));
  });

  it('finds swaps with any position in a reused deck, which is even in every position', () => {
    const families = rejectedIn(anyPosition, 30_000, true);
    expect(families).toContain('moves');
    expect(families).not.toContain('card-by-position');
  });

  it.each([11, 13, 52])('finds one-byte modulo bias in the fewest deals of %i', (size) => {
    // From a deck in suits, where no one position shows it.
    const oneByte = (deck, below) => {
      deck.set(deck.map((_, at) => 4 * (at % 13) + Math.floor(at / 13)));
      sound(deck, (range) => below(256) % range);
    };
    const tops = decksBy(oneByte, 5200).filter((_, at) => at % 52 < size);
    expect(rejectedBy(tops, size)).toContain('card-counts');
  });

  it('finds, by parity alone, a shuffle that makes a fixed number of swaps', () => {
    const swaps = (count) => (deck, below) => {
      for (let swap = 0; swap < count; swap++) {
        const one = below(52);
        const other = (one + 1 + below(51)) % 52;
        [deck[one], deck[other]] = [deck[other], deck[one]];
      }
    };
    expect(rejectedIn(swaps(400), 2000, false)).toEqual(['parity']);
    expect(rejectedIn(swaps(401), 2000, true)).toEqual(['parity']);
  });

  it('finds a generator that is seeded anew with the number of each round', () => {
    let round = 0;
    const reseeded = (deck) => {
      let state = ++round;
      sound(deck, (range) => {
        state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
        return Math.floor((state / 2 ** 32) * range);
      });
    };
    expect(rejectedIn(reseeded, 5200, false)).toContain('transitions');
  });

  it('finds two neighbours that stick together in one shuffle of five', () => {
    const sticky = (deck, below) => {
      const [first, second] = deck.subarray(below(51));
      sound(deck, below);
      if (below(5) === 0) put(deck, (deck.indexOf(first) + 1) % 52, second);
    };
    expect(rejectedIn(sticky, 5200, true)).toEqual(['staying']);
  });
});

describe('the exact chances', () => {
  it('count all C(52, 5) and C(52, 7) hands', () => {
    expect(sum(HANDS_BY_CATEGORY[5])).toBe((52 * 51 * 50 * 49 * 48) / 120);
    expect(sum(HANDS_BY_CATEGORY[7])).toBe((52 * 51 * 50 * 49 * 48 * 47 * 46) / 5040);
  });

  it.each([9, 13, 17])('have two deals of %i share size² / 52 cards on average', (size) => {
    const chances = sharedChances(size, size);
    expect(sum(chances)).toBeCloseTo(1, 12);
    expect(sum(chances.map((chance, shared) => chance * shared))).toBeCloseTo(size ** 2 / 52, 12);
  });

  it('collect the deck in four deals of 13 only when none overlaps', () => {
    const chances = collectionChances(13);
    const [c52, c39, c26] = [635_013_559_600, 8_122_425_444, 10_400_600];
    expect(chances.slice(0, 4)).toEqual([0, 0, 0, 0]);
    expect(chances[4] / ((c39 * c26) / c52 ** 3)).toBeCloseTo(1, 9);
    expect(sum(chances)).toBeCloseTo(1, 12);
  });
});

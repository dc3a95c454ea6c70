import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Rational } from '../../../dist/core/rational.js';
import { ANTE_TABLE } from '../../../dist/hedgeem/rules/ante-table.js';
import { payoutOf, quoteOf } from '../../../dist/hedgeem/rules/payout.js';
import { checkedPricing, priceOf } from '../../../dist/hedgeem/rules/pricing.js';
import { describeRounding, parseRounding } from '../../../dist/hedgeem/rules/rounding.js';
import { check } from '../../support/arbitraries.js';
import { firstDifference } from '../../support/pricing.js';

const price = (count, boards, pricing = {}) => priceOf(count, boards, checkedPricing(pricing));
const odds = (...args) => price(...args).oddsRounded.toNumber();

test('the worked example: 25% at a 3% margin prices at 3.88, and 100p pays 388p', () => {
  const { oddsActual, oddsRounded } = price(205, 820, { houseMargin: 0.03 });
  expect([oddsActual.toNumber(), oddsRounded.toNumber()]).toEqual([4, 3.88]);
  expect(payoutOf(100, quoteOf(oddsRounded))).toBe(388);
});

test('the cases that floating point gets wrong', () => {
  expect(odds(4, 40, { rounding: 'floor:0.01' })).toBe(9.7);
  expect(payoutOf(25, quoteOf(Rational.from(2.3)))).toBe(58);
});

test.each([
  ['floor:0.5', 499, 4.5],
  ['nearest:0.1', 125, 1.3],
  ['nearest:0.1', 124, 1.2],
  ['ladder', 499, 4.9],
  ['ladder', 599, 5],
  ['ladder', 1999, 19],
  ['ladder', 2999, 20],
  ['ladder', 9999, 90],
  ['ladder', 19_999, 100],
  [[{ below: 3, step: 0.25 }, { step: 2 }], 299, 2.75],
  [[{ below: 3, step: 0.25 }, { step: 2 }], 300, 2],
])('%j takes %i hundredths to %d', (rounding, hundredths, expected) => {
  expect(odds(100, hundredths, { houseMargin: 0, rounding })).toBe(expected);
});

test('the cap comes before the rounding', () => {
  expect(odds(1, 820, { maxOdds: 55, rounding: 'ladder' })).toBe(50);
});

test('a hand is closed when dead, certain, or priced at 1 or less', () => {
  expect(price(0, 40)).toBeNull();
  expect(price(40, 40, { houseMargin: -0.1 }).open).toBe(false);
  expect([96, 97].map((count) => price(count, 100).open)).toEqual([true, false]);
});

test('a ladder of the user’s own reads back from its description', () => {
  const ladder = [{ below: 5, step: 0.05 }, { below: 20, step: 0.5 }, { step: 5 }];
  expect(parseRounding(describeRounding(ladder))).toEqual(ladder);
});

test('the ANTE-BET chances are stored digits, each within the promised error', () => {
  const rows = Object.values(ANTE_TABLE);
  expect(rows.map(({ count }) => count)).toEqual([
    5_203_306, 3_515_817, 2_665_899, 2_154_970, 1_814_238,
  ]);
  expect(Math.max(...rows.map(({ standardError }) => standardError))).toBeLessThanOrEqual(0.000005);
});

describe('the price list equals the exact rules', () => {
  test('at every flop and turn count, and in windows of several counts, under random pricings and stakes', () => {
    const step = fc.constantFrom(0.000001, 0.01, 0.05, 0.1, 0.25, 1, 3);
    const pricings = fc.record({
      houseMargin: fc.oneof(
        fc.integer({ min: -10, max: 25 }).map((points) => points / 100),
        fc.integer({ min: -10_000, max: 25_000 }).map((steps) => steps / 100_000),
      ),
      rounding: fc.oneof(
        fc.constantFrom('none', 'ladder'),
        step.map((size) => `floor:${size}`),
        step.map((size) => `nearest:${size}`),
        fc.tuple(step, step).map(([low, high]) => [{ below: 9.7, step: low }, { step: high }]),
      ),
      maxOdds: fc.constantFrom(null, 1.05, 3.88, 9.7, 100),
    });
    const boards = fc.constantFrom(990, 903, 820, 741, 666, 44, 42, 40, 38, 36, 9001);
    check([pricings, boards, fc.integer({ min: 1, max: 100_000 })], (pricing, total, stake) => {
      expect(firstDifference(pricing, total, [stake, 25])).toBeUndefined();
    });
  });
});

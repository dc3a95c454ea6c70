// The fast code follows `priceOf`: each change is planted in that function alone.
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Rational } from '../../../dist/core/rational.js';
import * as pricing from '../../../dist/hedgeem/rules/pricing.js';
import { Round } from '../../../dist/hedgeem/rules/round.js';
import { firstDifference } from '../../support/pricing.js';
import { simulateHere } from '../../support/simulation.js';

const { priceOf } = pricing;

afterEach(() => vi.restoreAllMocks());

function plant(change) {
  vi.spyOn(pricing, 'priceOf').mockImplementation((count, boards, settings) => {
    const price = priceOf(count, boards, settings);
    return price && { ...price, ...change(price, count, boards) };
  });
}

const isShort = ({ oddsRounded }) => oddsRounded.compare(1.55) < 0;
const raised = (price, count, boards) =>
  isShort(price) && { oddsRounded: Rational.from(1.55), open: count < boards };

describe.each(['none', 'floor:0.1'])('under %s, the price list follows', (rounding) => {
  test.each([
    ['a least price that closes hands', (price) => ({ open: price.open && !isShort(price) })],
    ['a least price that raises them', raised],
    ['a levy on the rounded price', ({ oddsRounded }) => ({ oddsRounded: oddsRounded.over(1.01) })],
    [
      'a table whose price comes back after each gap',
      (_, count) => ({ row: count >> 1, open: count % 4 > 1, oddsRounded: Rational.from(3) }),
    ],
  ])('%s', (_, change) => {
    plant(change);
    // 5,000 boards make windows of 8 counts, as pre-flop makes longer ones.
    for (const boards of [820, 5000]) {
      const settings = { ...pricing.DEFAULT_PRICING, rounding };
      expect(firstDifference(settings, boards, [25])).toBeUndefined();
    }
  });
});

test('what a changed rule gives away shows in the house edge as odds, not pennies', () => {
  plant(raised);
  const [{ houseEdge, maxBetRtp, verdict }] = simulateHere({
    rounds: 5000,
    stake: 5000,
    minStake: 5000,
  });
  expect(houseEdge.oddsRounding).toBeLessThan(-0.01);
  expect(houseEdge.pennyRounding).toBeCloseTo(0, 4);
  expect(maxBetRtp).toBeCloseTo((1.55 * 819) / 820, 12);
  expect(verdict).toBe('FAIL');
});

test('a hand that another rule closes is not said to have a price of 1 or less', () => {
  plant(() => ({ open: false }));
  const options = { hands: ['AsKd', 'QhQc'], board: '2h7d9d3s4s' };
  const round = new Round({ ...options, activeBettingStages: ['ANTE-BET'] });
  expect(round.place(0, 100)).toEqual({ accepted: false, reason: 'hand 0 is closed' });
});

import { expect, test } from 'vitest';
import { exactTable } from '../../../dist/hedgeem/exact/tables.js';
import { checkedPricing, priceOf, pricingAt } from '../../../dist/hedgeem/rules/pricing.js';
import { stagesToSheet } from '../../../dist/hedgeem/workbook/bands.js';
import { payoutOf } from '../../support/pricing.js';
import { simulationOf } from '../../support/simulation.js';

const sheetsOf = (keys) => stagesToSheet(simulationOf(keys).cells);

test.each([
  { rounding: 'ladder', stake: 100 },
  { rounding: 'none', stake: 25, maxOdds: 50 },
  { rounding: 'floor:0.1', stake: 25, strategy: { minValue: '95%', maxOdds: 20 } },
])('%j: every count is in a band that pays and backs it as the rules do', (keys) => {
  const { stake, strategy, ...prices } = keys;
  const [{ bands }] = sheetsOf(keys);
  const { counts, occurrences } = exactTable({ hands: 4, stage: 'POST-FLOP' });
  const pricing = pricingAt(checkedPricing(prices), 'POST-FLOP', 4);
  const dealt = new Map(bands.map((band) => [band, 0]));
  for (const [row, count] of counts.entries()) {
    if (count === 0 || count === 820) continue;
    const band = bands.find(({ fromCount, toCount }) => fromCount <= count && count <= toCount);
    const { open, oddsRounded } = priceOf(count, 820, pricing);
    const pays = open ? payoutOf(stake, oddsRounded) : 0;
    expect(Math.round(stake * band.odds + 1e-6)).toBe(pays);
    expect(band.odds > 1).toBe(open);
    const suits = !strategy || (band.odds <= 20 && 100 * count * pays >= 95 * 820 * stake);
    expect(band.isBacked).toBe(suits || !open);
    dealt.set(band, dealt.get(band) + Number(occurrences[row]));
  }
  for (const [band, hands] of dealt) expect(hands / band.dealt).toBeCloseTo(1, 12);
});

test('a stage that is sampled, or takes no bet, has no sheet', () => {
  const strategy = { stages: { 'POST-FLOP': { pick: 'favourite' }, 'PRE-FLOP': { pick: 'none' } } };
  const sheets = sheetsOf({ hands: 2, stages: 'all', strategy });
  expect(sheets.map(({ stage }) => stage)).toEqual(['ANTE-BET', 'TURN']);
  expect(sheetsOf({ hands: 5 })).toEqual([]);
});

test('too many sheets or bands are refused', () => {
  const stake = Array.from({ length: 201 }, (_, at) => at + 1);
  expect(() => sheetsOf({ hands: 2, stages: 'turn', sweep: { stake } })).toThrow('200 sheets');
  expect(() => sheetsOf({ hands: 3, stages: 'hole', stake: 5000 })).toThrow('50,000 bands');
});

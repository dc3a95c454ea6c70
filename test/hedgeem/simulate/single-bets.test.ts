import fc from 'fast-check';
import { expect, test } from 'vitest';
import { betBounds } from '../../../dist/hedgeem/returns/extremes.js';
import { ANTE_TABLE } from '../../../dist/hedgeem/rules/ante-table.js';
import { playRound } from '../../../dist/hedgeem/rules/play-round.js';
import { priceOf } from '../../../dist/hedgeem/rules/pricing.js';
import { boardsAt } from '../../../dist/hedgeem/rules/stages.js';
import { odds } from '../../../dist/index.js';
import { check } from '../../support/arbitraries.js';
import { payoutOf } from '../../support/pricing.js';
import { cellOf, IN_POUNDS, simulateHere, sum } from '../../support/simulation.js';
import { anyCells, DROPPING_LADDER } from '../support.js';

test.each([
  ['none', '96.55', '97.47'],
  ['floor:0.1', '88.94', '97.00'],
  ['nearest:0.1', '92.83', '101.55'],
  ['ladder', '48.78', '97.00'],
])(
  'under %s one bet returns from %s% to %s%, and odds confirms the examples',
  (rounding, ...range) => {
    const [cell] = simulateHere({ rounding, rounds: 20_000, ...IN_POUNDS });
    expect([cell.minBetRtp, cell.maxBetRtp].map((rtp) => (100 * rtp).toFixed(2))).toEqual(range);
    for (const { hands, board, handIndex, count, ...bet } of [
      cell.worstBetDealt,
      cell.bestBetDealt,
    ]) {
      const hand = odds(hands, { board, rounding }).hands[handIndex];
      expect([hand.wins + hand.ties, hand.oddsRounded]).toEqual([
        count,
        expect.closeTo(bet.odds, 12),
      ]);
      expect(Math.abs(bet.payout - bet.stake * hand.oddsRounded)).toBeLessThan(0.5 + 1e-9);
      expect(bet.rtp).toBeCloseTo((count / 820) * (bet.payout / bet.stake), 12);
    }
    const { status } = cell.checks.find(({ name }) => name === 'highest-return');
    expect(status).toBe(rounding === 'nearest:0.1' ? 'failed' : 'passed');
  },
);

test('penny rounding lifts the best ladder bet to 105.8% at 5p', () => {
  const [cell] = simulateHere({ rounding: 'ladder', stake: 5, rounds: 5000 });
  expect(cell.maxBetRtp).toBeCloseTo(1.058, 3);
  expect(cell.reasons.at(-1)).toContain('over the highest return allowed, 100%');
});

test('the bounds equal a scan of every count at every permitted stake', () => {
  const cells = fc.record({
    hands: fc.integer({ min: 2, max: 6 }),
    margin: fc.integer({ min: -100, max: 250 }).map((tenths) => `${tenths / 10}%`),
    rounding: fc.constantFrom(
      'none',
      'ladder',
      'nearest:0.1',
      'floor:0.01',
      'floor:0.25',
      'floor:1',
    ),
    maxOdds: fc.constantFrom(null, 2.55),
    stake: fc.integer({ min: 1, max: 60 }),
    stakeStep: fc.integer({ min: 1, max: 30 }),
    maxStakePerHand: fc.integer({ min: 60, max: 500 }),
  });
  check([cells], (keys) => {
    const cell = cellOf({ stages: 'TURN', minStake: keys.stake, ...keys });
    const boards = 48 - 2 * cell.hands;
    const returns = [];
    for (let count = 1; count < boards; count++) {
      const { open, oddsRounded } = priceOf(count, boards, cell);
      for (let stake = cell.stake; open && stake <= cell.maxStakePerHand; stake += cell.stakeStep) {
        returns.push((count * payoutOf(stake, oddsRounded)) / (boards * stake));
      }
    }
    const { worstBet: worst, bestBet: best } = betBounds(cell);
    expect([worst.rtp, best.rtp]).toEqual([Math.min(...returns), Math.max(...returns)]);
  });
});

function returnsByTheRules(cell, stage, counts) {
  const boards = boardsAt(stage, cell.hands);
  const range = [Infinity, 0];
  for (const count of counts) {
    const { open, oddsRounded } = priceOf(count, boards, cell);
    for (
      let stake = cell.minStake;
      open && stake <= cell.maxStakePerHand;
      stake += cell.stakeStep
    ) {
      const rtp = (count * payoutOf(stake, oddsRounded)) / (boards * stake);
      [range[0], range[1]] = [Math.min(range[0], rtp), Math.max(range[1], rtp)];
    }
  }
  return range;
}

test.each([
  ['POST-FLOP', { rounding: DROPPING_LADDER, minStake: 1, maxStakePerHand: 40, stake: 40 }],
  ['POST-FLOP', { rounding: 'nearest:0.05', minStake: 3, stakeStep: 97, maxStakePerHand: 4999 }],
  ['TURN', { minStake: 99_000, stakeStep: 1, stake: 100_000, maxStakePerHand: 100_000 }],
  [
    'TURN',
    {
      rounding: 'floor:0.000001',
      strategy: { stake: 6, TURN: { stake: 4 } },
      maxStakePerHand: 999,
    },
  ],
  ['ANTE-BET', { rounding: 'floor:0.125', minStake: 2, stakeStep: 7 }],
  ['ANTE-BET', { stake: 5000 }],
])('at %s under %j, the bounds are those of every count and stake', (stage, keys) => {
  const cell = cellOf({ stages: stage, ...keys });
  const counts =
    stage === 'ANTE-BET'
      ? [ANTE_TABLE[4].count]
      : Array.from({ length: boardsAt(stage, 4) }, (_, count) => count + 1);
  const { worstBet: worst, bestBet: best } = betBounds(cell);
  expect([worst.rtp, best.rtp]).toEqual(returnsByTheRules(cell, stage, counts));
});

test('no bet that any strategy places, at its own stakes, lies outside the bounds', () => {
  let bets = 0;
  for (const cell of anyCells(30, 4)) {
    const { worstBet: worst, bestBet: best } = betBounds(cell);
    for (let round = 0; round < 20; round++) {
      for (const { expectedPayout, stakeAmount } of playRound('test', cell, round).bets) {
        expect(expectedPayout / stakeAmount).toBeGreaterThan(worst.rtp - 1e-12);
        expect(expectedPayout / stakeAmount).toBeLessThan(best.rtp + 1e-12);
        bets++;
      }
    }
  }
  expect(bets).toBeGreaterThan(300);
});

test('the extremes dealt are the first of the most extreme bets on offer', () => {
  const keys = {
    stages: 'PRE-FLOP+TURN',
    rounding: 'nearest:0.5',
    ...IN_POUNDS,
    maxStakePerHand: 100,
    strategy: 'favourite',
  };
  const cell = cellOf(keys);
  const offers = Array.from({ length: 300 }, (_, round) =>
    playRound('test', cell, round).stages.flatMap(({ stage, offers }) =>
      offers
        .filter((offer) => offer.odds)
        .map(({ handIndex, count, boards, odds }) => ({
          round,
          stage,
          handIndex,
          rtp: (count * odds) / boards,
        })),
    ),
  ).flat();
  expect(simulateHere({ ...keys, rounds: 300 })[0]).toMatchObject({
    worstBetDealt: offers.toSorted((a, b) => a.rtp - b.rtp)[0],
    bestBetDealt: offers.toSorted((a, b) => b.rtp - a.rtp)[0],
  });
});

test('every strategy lies between the bounds, and its house edge adds up exactly', () => {
  const sweep = {
    rounding: ['none', 'ladder', 'nearest:0.1'],
    maxOdds: [null, 20],
    stake: [7, 100],
    strategy: ['all-hands', 'favourite', 'longshot', 'best-value', 'worst-value', 'random'],
  };
  for (const cell of simulateHere({ rounds: 4000, stages: 'ante+flop+turn', sweep })) {
    expect(cell.theoreticalRtp).toBeGreaterThanOrEqual(cell.minBetRtp);
    expect(cell.theoreticalRtp).toBeLessThanOrEqual(cell.maxBetRtp);
    const billionths = [cell.theoreticalRtp, ...Object.values(cell.houseEdge)].map((part) =>
      Math.round(part * 1e9),
    );
    expect(sum(billionths)).toBe(1e9);
  }
});

test('each part of the house edge is what that step of pricing takes from the bets', () => {
  const keys = { rounding: 'floor:0.1', maxOdds: 15.55, stake: 15 };
  const cell = cellOf(keys);
  const rounds = Array.from({ length: 500 }, (_, round) => playRound('test', cell, round));
  const open = rounds.flatMap(({ stages }) => stages[0].offers.filter((offer) => offer.odds));
  const rtpAt = (price) =>
    sum(open.map((offer) => (offer.count / 820) * price(offer))) / open.length;
  const capped = rtpAt(({ count }) => Math.min(15.55, (0.97 * 820) / count));
  const rounded = rtpAt((offer) => offer.odds);
  const paid = rtpAt((offer) => Math.round((15 * Math.round(10 * offer.odds)) / 10) / 15);
  expect(simulateHere({ ...keys, rounds: 500 })[0].houseEdge).toEqual({
    margin: 0.03,
    winCap: 0,
    oddsCap: expect.closeTo(0.97 - capped, 8),
    oddsRounding: expect.closeTo(capped - rounded, 8),
    pennyRounding: expect.closeTo(rounded - paid, 8),
  });
});

test('under nearest:0.1, betting only where the value is 100% or more beats the house', () => {
  const [cell] = simulateHere({
    rounding: 'nearest:0.1',
    strategy: { minValue: '100%' },
    rounds: 50_000,
  });
  expect(cell.theoreticalLow).toBeGreaterThan(1);
});

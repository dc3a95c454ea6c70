// The check can fail: each fault is planted under an otherwise honest run, which passes without it.

import { afterEach, expect, test, vi } from 'vitest';
import { checkedPricing, priceOf } from '../../../dist/hedgeem/rules/pricing.js';
import { countsAt } from '../../../dist/hedgeem/rules/stages.js';
import { cellResults } from '../../../dist/hedgeem/simulate/from-tallies.js';
import { Dealer } from '../../../dist/poker/cards/dealer.js';
import * as evaluator from '../../../dist/poker/cards/evaluator.js';
import { toFixedPoint } from '../../../dist/stats/fixed-point.js';
import { DECK } from '../../support/arbitraries.js';
import { payoutOf } from '../../support/pricing.js';
import { simulateHere, simulationOf, talliesOf } from '../../support/simulation.js';

const GAME = { rounds: 200_000 };
const { findWinners } = evaluator;

afterEach(() => vi.restoreAllMocks());

function expectCaught([cell]) {
  expect(cell).toMatchObject({
    verdict: 'FAIL',
    reasons: [expect.stringContaining('do not agree')],
  });
  expect(cell.theoreticalRtp).toBeCloseTo(0.97, 4);
}

function tamperWithWinners(change) {
  vi.spyOn(evaluator, 'findWinners').mockImplementation((...args) =>
    findWinners(...args).map(change),
  );
}

test('the honest game passes', () => {
  expect(simulateHere(GAME)[0].verdict).toBe('PASS');
});

test('losing bets paid, on one hand in one round of fifty, fails', () => {
  tamperWithWinners((winners, round) => (round % 50 === 0 ? winners | 1 : winners));
  expectCaught(simulateHere(GAME));
});

test('losing bets paid does not pass on a few near-certain bets, and fails on enough', () => {
  tamperWithWinners(() => 0b1111);
  const game = {
    margin: '0.5%',
    target: '99.5%',
    tolerance: '0.5%',
    strategy: { maxOdds: 1.02 },
    highestReturn: 'none',
  };
  const [few] = simulateHere({ ...game, rounds: 10_000 });
  expect(few.roundsPlayed).toBeGreaterThan(30);
  expect(few.reasonCodes.map(({ code }) => code)).toEqual(['too-few-bets', 'more-rounds']);
  expect(simulateHere({ ...game, rounds: 400_000 })[0].verdict).toBe('FAIL');
});

test('ties not paid fails', () => {
  tamperWithWinners((winners) => (winners & (winners - 1) ? 0 : winners));
  expectCaught(simulateHere(GAME));
});

test('a biased deal of the cards still to come fails', () => {
  const { deal } = Dealer.prototype;
  vi.spyOn(Dealer.prototype, 'deal').mockImplementation(function (block, size) {
    const cards = deal.call(this, block, size);
    // In every fifth round the river pairs the turn, if it can.
    for (let river = size - 1; river < cards.length; river += 5 * size) {
      const dealt = cards.subarray(river - size + 1, river);
      const pair = DECK.find(
        (card) => card >> 2 === cards[river - 1] >> 2 && !dealt.includes(card),
      );
      cards[river] = pair ?? cards[river];
    }
    return cards;
  });
  expectCaught(simulateHere(GAME));
});

// The cards to come are honest in these, so observed and theoretical RTP still agree.
test.each([
  ['ladder', 'rtp'],
  ['none', 'stake'],
])('under %s, a dealer that favours paired flops fails on the %s', (rounding, figure) => {
  const game = { hands: 3, rounding, rounds: 1_000_000, tolerance: '10%' };
  expect(simulateHere(game)[0].verdict).toBe('PASS');
  const { deal } = Dealer.prototype;
  vi.spyOn(Dealer.prototype, 'deal').mockImplementation(function (block, size) {
    const cards = deal.call(this, block, size);
    const isPaired = (at) => new Set([6, 7, 8].map((card) => cards[at + card] >> 2)).size < 3;
    // Every other deal is served again in place of the next, if its flop is paired.
    for (let at = 0; at + 2 * size <= cards.length; at += 2 * size) {
      if (isPaired(at)) cards.copyWithin(at + size, at, at + size);
    }
    return cards;
  });
  const [cell] = simulateHere(game);
  expect(cell).toMatchObject({ verdict: 'FAIL', agreement: { agrees: true } });
  expect(cell.reasonCodes).toContainEqual(
    expect.objectContaining({ code: 'unlike-exact', figure }),
  );
});

/** The honest run's results, with its flop bets settled again at the prices of `stage`. */
function settledAt(stage, boards) {
  const simulation = simulationOf(GAME);
  const payouts = (total) =>
    Array.from({ length: total + 1 }, (_, count) => {
      const price = priceOf(count, total, checkedPricing({}));
      return { open: price?.open, payout: price ? payoutOf(100, price.oddsRounded) : 0 };
    });
  const [atBet, atSettlement] = [payouts(820), payouts(boards)];
  const deals = new Dealer('test').deal({ first: 0, count: GAME.rounds }, 13);
  const [flop, later] = [countsAt('POST-FLOP', deals, 4), countsAt(stage, deals, 4)];
  const sums = { w: 0, sw: 0, ww: 0, squaredResiduals: 0 };
  findWinners(deals, 4).forEach((winners, round) => {
    let [staked, expected, paid] = [0, 0, 0];
    for (let hand = 0; hand < 4; hand++) {
      const count = flop[4 * round + hand];
      if (!atBet[count].open) continue;
      staked += 100;
      expected += (count * atBet[count].payout) / 820;
      if ((winners >> hand) & 1) paid += atSettlement[later[4 * round + hand]].payout;
    }
    sums.w += paid;
    sums.sw += staked * paid;
    sums.ww += paid * paid;
    sums.squaredResiduals += (paid - expected) ** 2;
  });
  const [tally] = talliesOf(simulation);
  for (const [name, value] of Object.entries(sums)) tally.sums[name] = toFixedPoint(value);
  tally.stages[0].paid.fill(0n)[0] = BigInt(sums.w);
  return cellResults(simulation, [tally]);
}

test('winners paid at a later stage’s odds fails', () => {
  expect(settledAt('POST-FLOP', 820)[0].verdict).toBe('PASS');
  expectCaught(settledAt('TURN', 40));
});

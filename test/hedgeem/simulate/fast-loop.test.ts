import { describe, expect, test } from 'vitest';
import { playRound } from '../../../dist/hedgeem/rules/play-round.js';
import { simulationRunner } from '../../../dist/hedgeem/simulate/block-runner.js';
import { simulationJob } from '../../../dist/hedgeem/simulate/job.js';
import { cellOf, simulateHere, simulationOf, sum, talliesOf } from '../../support/simulation.js';

const STAGES = 'ANTE-BET+POST-FLOP+TURN';

function spread(values) {
  const mean = sum(values) / values.length;
  return Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / (values.length - 1));
}

describe.each([
  [4200, { rounding: 'ladder', stake: 25 }],
  [600, { hands: 2, stages: STAGES, strategy: 'favourite', margin: '-2%' }],
  [600, { hands: 3, stages: STAGES, strategy: 'longshot', maxOdds: 12.5 }],
  [600, { hands: 5, stages: STAGES, strategy: 'best-value', rounding: 'nearest:0.1' }],
  [600, { hands: 6, stages: STAGES, strategy: 'worst-value', rounding: 'floor:0.5', maxOdds: 30 }],
  [600, { stages: STAGES, strategy: 'random', stake: 7, maxStakePerHand: 14 }],
  [900, { stages: STAGES, rounding: 'ladder', maxWin: 1500 }],
  [900, { hands: 5, strategy: 'longshot', maxWin: 1234 }],
  [400, { stages: 'all', stake: 2000, rounding: 'floor:0.01' }],
  [
    400,
    {
      stages: 'all',
      strategy: {
        minOdds: 2,
        maxOdds: 9,
        ante: 'none',
        TURN: { pick: 'random', stake: 250, minValue: '97%' },
      },
    },
  ],
])('%i rounds of %j', (rounds, keys) => {
  test('come to the same pennies and figures as the Round class', () => {
    const [result] = simulateHere({ rounds, ...keys });
    const cell = cellOf(keys);
    const played = Array.from({ length: rounds }, (_, round) =>
      playRound('test', cell, round),
    ).filter(({ bets }) => bets.length > 0);
    const bets = played.flatMap((round) => round.bets);
    const won = bets.filter(({ payout }) => payout > 0);
    const total = (some, field) => sum(some.map((bet) => bet[field]));
    const staked = total(bets, 'stakeAmount');
    const paid = sum(played.map(({ totalPaid }) => totalPaid));
    const forfeited = total(bets, 'payout') - paid;
    const largestPayout = Math.max(...bets.map(({ payoutIfWon }) => payoutIfWon));
    expect(forfeited > 0).toBe('maxWin' in keys);
    expect(result).toMatchObject({
      roundsPlayed: played.length,
      bets: bets.length,
      totalStaked: staked,
      totalPaid: paid,
      totalForfeited: forfeited,
      houseEdge: { winCap: expect.closeTo(forfeited / staked, 8) },
      aheadFrequency:
        played.filter(({ totalPaid, totalStaked }) => totalPaid > totalStaked).length /
        played.length,
      hitFrequency: played.filter(({ totalPaid }) => totalPaid > 0).length / played.length,
      maxOddsPaid: expect.closeTo(Math.max(...won.map(({ oddsAtBet }) => oddsAtBet)), 9),
      theoreticalRtp: expect.closeTo((total(bets, 'expectedPayout') - forfeited) / staked, 11),
      topAward: { payout: Math.min(largestPayout, keys.maxWin ?? Infinity) },
    });
    for (const { stage, totalStaked, totalPaid } of result.stages) {
      const atStage = bets.filter((bet) => bet.stage === stage);
      expect([totalStaked, totalPaid]).toEqual([
        total(atStage, 'stakeAmount'),
        total(atStage, 'payout'),
      ]);
    }
    for (const { fromOdds, belowOdds, wins, totalPaid } of result.payouts) {
      const inBand = won.filter(
        ({ oddsAtBet }) => oddsAtBet >= fromOdds && oddsAtBet < (belowOdds ?? 1e9),
      );
      expect([wins, totalPaid]).toEqual([inBand.length, total(inBand, 'payout')]);
    }

    const nets = played.map((round) => round.totalStaked - round.totalPaid);
    const { bands, largestLoss } = result.houseNet;
    const inBand = ({ low, high }) =>
      nets.filter((net) => net >= (low ?? net) && net <= (high ?? net));
    expect(bands.map((band) => band.rounds)).toEqual(bands.map((band) => inBand(band).length));
    expect(sum(bands.map((band) => band.rounds))).toBe(played.length);
    const worst = played[nets.indexOf(Math.min(...nets))];
    expect(largestLoss).toEqual({
      round: worst.round,
      staked: worst.totalStaked,
      paid: worst.totalPaid,
    });

    const meanStake = staked / played.length;
    const stdDev =
      spread(played.map((round) => round.totalPaid - result.observedRtp * round.totalStaked)) /
      meanStake;
    expect(result.stdDev).toBeCloseTo(stdDev, 9);
    expect(result.observedHigh - result.observedRtp).toBeCloseTo(
      (1.959964 * stdDev) / Math.sqrt(played.length),
      6,
    );
    const squaredResiduals = played.map(
      (round) => (total(round.bets, 'payout') - total(round.bets, 'expectedPayout')) ** 2,
    );
    const limit = 4.5 * Math.sqrt(sum(squaredResiduals)) + (4.5 ** 2 * largestPayout) / 3;
    expect(result.agreement.limit).toBeCloseTo(limit / staked, 6);
  });
});

test.each([
  ['all-hands', (offers) => offers],
  ['favourite', (offers) => offers.toSorted((a, b) => b.count - a.count).slice(0, 1)],
  ['longshot', (offers) => offers.toSorted((a, b) => a.count - b.count).slice(0, 1)],
  ['best-value', (offers) => offers.toSorted((a, b) => b.value - a.value).slice(0, 1)],
  ['worst-value', (offers) => offers.toSorted((a, b) => a.value - b.value).slice(0, 1)],
])('%s picks as its name says, and takes the lowest hand of equals', (strategy, pick) => {
  const cell = cellOf({ strategy, stages: 'TURN', rounding: 'ladder' });
  for (let round = 0; round < 200; round++) {
    const { stages, bets } = playRound('picks', cell, round);
    const open = stages[0].offers.filter(({ odds }) => odds !== null);
    const valued = open.map((offer) => ({
      ...offer,
      value: offer.count * Math.round(100 * offer.odds),
    }));
    expect(bets.map(({ handIndex }) => handIndex)).toEqual(
      pick(valued).map(({ handIndex }) => handIndex),
    );
  }
});

test('random picks each of the open hands equally often', () => {
  const cell = cellOf({ strategy: 'random', stages: 'ANTE-BET', hands: 5 });
  const picks = Array.from(
    { length: 2000 },
    (_, round) => playRound('picks', cell, round).bets[0].handIndex,
  );
  const counts = [0, 1, 2, 3, 4].map((hand) => picks.filter((pick) => pick === hand).length);
  // The 99.9% point of chi-square on 4 degrees of freedom.
  expect(sum(counts.map((count) => (count - 400) ** 2 / 400))).toBeLessThan(18.47);
});

const SWEEP = {
  rounds: 30_000,
  stages: STAGES,
  sweep: { hands: [3, 4], rounding: ['none', 'ladder'], strategy: ['all-hands', 'random'] },
  maxWin: 3000,
};

test('tallies merge to the same bits in any order and at any block size', () => {
  const simulation = simulationOf(SWEEP);
  const job = simulationJob(simulation);
  const run = simulationRunner(simulation);
  const blocks = [
    [28_672, 1328],
    [4096, 12_288],
    [0, 4096],
    [16_384, 12_288],
  ];
  const merged = blocks.reduce(
    (total, [first, count]) => job.merge(total, run({ first, count })),
    job.emptyTally(),
  );
  expect(merged).toEqual(talliesOf(simulation));
});

test('a cell’s figures do not depend on the cells beside it', () => {
  const alone = simulateHere({
    ...SWEEP,
    sweep: {},
    hands: 4,
    rounding: 'ladder',
    strategy: 'random',
  });
  expect({ ...simulateHere(SWEEP)[7], cell: 1 }).toEqual(alone[0]);
});

test('convergence passes through the figures of shorter runs', () => {
  const [{ convergence, observedRtp }] = simulateHere({ rounds: 20_000 });
  expect(convergence.map(({ rounds }) => rounds)).toEqual([4096, 8192, 12_288, 16_384, 20_000]);
  expect(convergence[1].observedRtp).toBe(simulateHere({ rounds: 8192 })[0].observedRtp);
  expect(convergence[4].observedRtp).toBe(observedRtp);
});

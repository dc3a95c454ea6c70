import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Rational } from '../../../dist/core/rational.js';
import { exactTable } from '../../../dist/hedgeem/exact/tables.js';
import { recountCheck } from '../../../dist/hedgeem/rtp/recount.js';
import { rtpView } from '../../../dist/hedgeem/rtp/view.js';
import { priceOf } from '../../../dist/hedgeem/rules/pricing.js';
import { terminalText } from '../../../dist/render/terminal.js';
import { payoutOf } from '../../support/pricing.js';
import { cellOf, simulateHere } from '../../support/simulation.js';
import { rtpCell, rtpHere } from './support.js';

const fractionOf = (text) => new Rational(...text.split('/').map(BigInt));

// From a separate program, in C.
test.each([
  [2, 'PRE-FLOP', '94.3224459', 100_017, 16],
  [2, 'POST-FLOP', '93.3527753', 1, 900],
  [2, 'TURN', '93.9682105', 1, 40],
  [3, 'PRE-FLOP', '94.8143742', 18_420, 70],
  [3, 'POST-FLOP', '92.2414163', 1, 800],
  [3, 'TURN', '93.1809843', 1, 40],
  [3, 'POST-FLOP+TURN', '92.6538936', 1, 800],
  [4, 'PRE-FLOP', '94.1182797', 3650, 200],
])(
  '%i hands at %s return %s per cent on the ladder',
  async (hands, stages, percent, lowest, topOdds) => {
    const cell = await rtpCell({ hands, stages, rounding: 'ladder' });
    expect(fractionOf(cell.fraction).times(100).toFixed(7)).toBe(percent);
    expect(cell).toMatchObject({ exact: true, low: cell.rtp, high: cell.rtp, topOdds });
    expect(cell.topAward).toMatchObject({ odds: topOdds, payout: 100 * topOdds });
    const { counts } = exactTable({ hands, stage: cell.activeBettingStages[0] });
    expect(counts.find((count) => count > 0)).toBe(lowest);
  },
);

test('ANTE-BET keeps its price, and returns by the exact chance', async () => {
  // 0.97 / 0.5203306 is 1.8642, so 100p pays 186p.
  const expected = new Rational(361813908277n * 186n, 695345250600n * 100n);
  for (const strategy of ['all-hands', 'favourite']) {
    const cell = await rtpCell({ hands: 2, stages: 'ANTE-BET', strategy });
    expect(fractionOf(cell.fraction).compare(expected)).toBe(0);
    expect(cell.worstBet.rtp).toBeLessThanOrEqual(cell.rtp);
  }
});

/** Every row priced by the readable rules, in fractions. */
function byTheRules(cell) {
  const rule = { minOdds: 0, maxOdds: 1e9, minValue: 0, ...cell.strategy };
  let [paid, staked] = [Rational.from(0), Rational.from(0)];
  const returns = [];
  for (const stage of cell.activeBettingStages) {
    const { counts, occurrences, boards } = exactTable({ hands: cell.hands, stage });
    const total = occurrences.reduce((sum, times) => sum + BigInt(times), 0n);
    let [won, bets] = [0n, 0n];
    for (const [row, count] of counts.entries()) {
      const price = priceOf(count, boards, cell);
      if (!price?.open) continue;
      const odds = price.oddsRounded;
      for (let stake = cell.minStake; stake <= cell.maxStakePerHand; stake += cell.stakeStep) {
        returns.push((count * payoutOf(stake, odds)) / (boards * stake));
      }
      const pence = BigInt(count * payoutOf(cell.stake, odds));
      const value = new Rational(pence, BigInt(boards * cell.stake));
      if (odds.compare(rule.minOdds) < 0 || odds.compare(rule.maxOdds) > 0) continue;
      if (value.compare(rule.minValue) < 0) continue;
      won += pence * BigInt(occurrences[row]);
      bets += BigInt(occurrences[row]);
    }
    paid = paid.plus(new Rational(won, total * BigInt(boards)));
    staked = staked.plus(new Rational(bets * BigInt(cell.stake), total));
  }
  return { paid, staked, returns };
}

test('any pricing, stake and limits give the fraction and extremes of the readable rules', async () => {
  const games = fc.record({
    hands: fc.constantFrom(2, 3, 4),
    stages: fc.constantFrom('POST-FLOP', 'TURN', 'POST-FLOP+TURN'),
    houseMargin: fc.integer({ min: -100, max: 250 }).map((tenths) => `${tenths / 10}%`),
    rounding: fc.constantFrom('none', 'ladder', 'floor:0.05', 'nearest:0.1', 'nearest:1'),
    maxOdds: fc.constantFrom(null, 7.5, 100),
    stake: fc.integer({ min: 1, max: 500 }),
    strategy: fc.record(
      {
        pick: fc.constant('all-hands'),
        minOdds: fc.constantFrom(1.5, 2),
        maxOdds: fc.constantFrom(5, 20),
        minValue: fc.constantFrom(0.9, 0.96),
      },
      { requiredKeys: ['pick'] },
    ),
  });
  for (const game of fc.sample(games, { seed: 13, numRuns: 40 })) {
    const keys = { ...game, maxStakePerHand: 4 * game.stake };
    const { paid, staked, returns } = byTheRules(cellOf(keys));
    const cell = await rtpCell(keys);
    expect(cell.fraction).toBe(staked.compare(0) ? paid.over(staked).toFraction() : null);
    expect([cell.minBetRtp, cell.maxBetRtp]).toEqual([Math.min(...returns), Math.max(...returns)]);
  }
});

test('a fraction is in lowest terms', () => {
  expect(
    [new Rational(6n, 8n), new Rational(-10n, 5n), new Rational(0n, 7n)].map((each) =>
      each.toFraction(),
    ),
  ).toEqual(['3/4', '-2/1', '0/1']);
});

describe('nothing sampled is called exact', () => {
  test.each([
    [{ hands: 5 }, 'too-many-hands', [false]],
    [{ hands: 3, strategy: 'longshot' }, 'compares-hands', [false]],
    [{ hands: 3, stages: 'flop+turn', stake: 3000 }, 'reaches-limit', [true, false]],
    [{ hands: 6, stages: 'ante' }, 'too-many-hands', [false]],
  ])('%j', async (game, code, stagesExact) => {
    const keys = { ...game, rounding: 'ladder', rounds: 20_000 };
    const result = await rtpHere(keys);
    const [[cell], [simulated]] = [result.cells, simulateHere(keys)];
    expect(cell).toMatchObject({ exact: false, fraction: null, whySampled: { code } });
    expect([cell.low, cell.high]).toEqual([simulated.theoreticalLow, simulated.theoreticalHigh]);
    expect(cell.stages.map(({ exact }) => exact)).toEqual(stagesExact);
    expect(simulated).toMatchObject({ exactRtp: null, exact: null });
    const text = terminalText(rtpView(result));
    expect(text).toMatch(/Sampled, with a 95% interval, as/);
    expect(text).toMatch('largest seen');
    expect(text).not.toMatch(/exact RTP/i);
  });
});

test.each([
  [{ target: '92.2414%', tolerance: '0.00002%' }, 'PASS'],
  [{ target: '92.2414%', tolerance: '0.00001%' }, 'FAIL'],
  [{ strategy: { minOdds: 5000 } }, 'INCONCLUSIVE'],
  [{ strategy: 'longshot', rounds: 10, tolerance: '50%' }, 'INCONCLUSIVE'],
  [{ strategy: 'longshot', rounds: 20_000 }, 'FAIL'],
])('%j is judged %s', async (keys, verdict) => {
  const result = await rtpHere({ hands: 3, rounding: 'ladder', margin: '3%', ...keys });
  expect(result.verdict).toBe(verdict);
});

test('simulate is judged by the exact RTP, and gives the true top award', () => {
  const keys = { hands: 3, rounding: 'ladder', margin: '3%', target: '92.2414%', rounds: 200_000 };
  const [inside, outside] = ['0.00002%', '0.00001%'].map(
    (tolerance) => simulateHere({ ...keys, tolerance })[0],
  );
  expect([inside.verdict, outside.verdict]).toEqual(['PASS', 'FAIL']);
  const [short] = simulateHere({ ...keys, rounds: 20 });
  expect(short).toMatchObject({ verdict: 'INCONCLUSIVE', topAward: { odds: 800 } });
  // A count of 1 is 27,232,113,408 of these hands, and wins on one board in 903.
  const deals = 305_377_800 * 15_180;
  expect(short.topAward.oneInRounds).toBeCloseTo((deals * 903) / 27_232_113_408, 6);
});

test('honest runs of any length square with the tables', () => {
  const sweep = { rounding: ['none', 'ladder'], strategy: ['all-hands', { minOdds: 100 }] };
  for (let seed = 0; seed < 30; seed++) {
    const keys = { seed, hands: 2 + (seed % 2), stages: 'ante+flop+turn', sweep };
    const cells = simulateHere({ ...keys, rounds: [1, 2, 30, 1000, 20_000][seed % 5] });
    const codes = cells.flatMap(({ reasonCodes }) => reasonCodes.map(({ code }) => code));
    expect(codes).not.toContain('unlike-exact');
  }
});

test('a recount that gives other bytes fails the cells that rest on that table', async () => {
  const keys = { hands: 2, sweep: { stages: ['flop', 'turn'] } };
  const [table] = (await rtpHere(keys)).cells[1].tables;
  const judged = await rtpHere(keys, recountCheck(new Map([[table, Buffer.from('other')]])));
  expect(judged.cells.map(({ verdict }) => verdict)).toEqual(['PASS', 'FAIL']);
  expect(judged).toMatchObject({ verdict: 'FAIL', recount: [{ stage: 'TURN', equal: false }] });
});

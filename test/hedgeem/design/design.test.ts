import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Rational } from '../../../dist/core/rational.js';
import { DESIGN_DEFAULTS } from '../../../dist/hedgeem/design/brief.js';
import { designPayTable } from '../../../dist/hedgeem/design/design.js';
import { allowedPrices } from '../../../dist/hedgeem/design/prices.js';
import { designView } from '../../../dist/hedgeem/design/view.js';
import { exactTable } from '../../../dist/hedgeem/exact/tables.js';
import { checkedPricing, priceOf, pricingAt } from '../../../dist/hedgeem/rules/pricing.js';
import { readScenario } from '../../../dist/hedgeem/settings/scenario.js';
import { deal, Round, rtp } from '../../../dist/index.js';
import { terminalText } from '../../../dist/render/terminal.js';
import { openScenario } from '../../../dist/settings/source.js';
import { cli, expectRefusal } from '../../support/cli.js';
import { payoutOf } from '../../support/pricing.js';
import { runnerHere } from '../../support/runner.js';

const design = (keys, allowed = {}) =>
  designPayTable(
    readScenario(openScenario({ seed: 'test', ...keys }), {}, DESIGN_DEFAULTS),
    allowed,
    (work) => work(runnerHere),
  );

const textOf = (result) => terminalText(designView(result, false)).replace(/\s+/g, ' ');

// The fewest at stakes of 100p are from a separate program.
test.each([
  [{ hands: 3, stages: 'hole+flop+turn' }, [44, 66, 17]],
  [{ hands: 4, stages: 'flop' }, [68]],
])('%j meets the usual brief with %j prices', async (keys, fewest) => {
  const { verdict, stages } = await design({ ...keys, minStake: 100, stakeStep: 100 });
  expect(verdict).toBe('PASS');
  expect(stages.map(({ prices }) => prices)).toEqual(fewest);
  for (const { rtp, isFewest } of stages) {
    expect(Math.abs(rtp - 0.97)).toBeLessThanOrEqual(0.0001);
    expect(isFewest).toBe(true);
  }
});

test('the default stakes, in steps of 25p, need a few more, and are safe for a 25p chip', async () => {
  const { verdict, stages } = await design({ hands: 3, stages: 'hole+flop+turn' });
  for (const { toCount, odds, boards } of stages.flatMap(({ rows }) => rows)) {
    expect(toCount * payoutOf(25, Rational.from(odds))).toBeLessThanOrEqual(25 * boards);
  }
  expect(verdict).toBe('PASS');
  for (const [at, most] of [49, 75, 20].entries())
    expect(stages[at].prices).toBeLessThanOrEqual(most);
});

test.each([
  [{ target: '94%' }, 0.82, 0.97],
  [{ target: '98.5%' }, 0.865, 1],
  [{ target: 'from-margin', margin: '5%' }, 0.83, 0.98],
  [{ target: '94%', lowestReturn: 'none', highestReturn: '99%' }, null, 0.99],
  [{ highestReturn: 'none' }, 0.85, null],
])('%j keeps every bet from %s to %s', async (keys, lowestReturn, highestReturn) => {
  const [stage] = (await design(keys)).stages;
  expect(stage).toMatchObject({ lowestReturn, highestReturn });
  expect(stage.minBetRtp).toBeGreaterThanOrEqual(lowestReturn ?? 0);
  if (highestReturn) expect(stage.maxBetRtp).toBeLessThanOrEqual(highestReturn);
  else expect(stage.maxBetRtp).toBeGreaterThan(1);
});

test("a scenario's cap on prices is kept, stage by stage", async () => {
  const maxOdds = { 'POST-FLOP': 100, TURN: 20 };
  const { verdict, stages } = await design({ stages: 'flop+turn', maxOdds });
  expect(verdict).toBe('PASS');
  expect(stages.map(({ rows }) => rows[0].odds <= maxOdds[rows[0].stage])).toEqual([true, true]);
  // At 100, six boards of 820 return 73%.
  expect(stages[0].closed[0]).toMatchObject({ fromCount: 1, toCount: 6 });
});

test('under a cap on wins, no price is so long that the top stake falls under the lowest return', async () => {
  const [stage] = (await design({ maxWin: '£10000' })).stages;
  expect(stage).toMatchObject({ verdict: 'PASS', exact: true, reachesCap: false });
  for (const { fromCount, odds } of stage.rows) {
    expect((fromCount * Math.min(5000 * odds, 1_000_000)) / (820 * 5000)).toBeGreaterThanOrEqual(
      0.85,
    );
  }
});

test('prices make up for a cap that the stages reach together', async () => {
  const game = {
    hands: 3,
    stages: 'flop+turn',
    maxWin: 3000,
    maxStakePerHand: 200,
    rounds: 200_000,
  };
  const keys = {
    ...game,
    minStake: 100,
    stakeStep: 100,
    target: '93%',
    lowestReturn: '50%',
    tolerance: '0.2%',
  };
  const result = await design(keys);
  expect(result.verdict).toBe('PASS');
  expect(textOf(result)).toMatch('of all its stages together, after the cap');
  const rows = result.stages.flatMap((stage) => stage.rows);
  const payTable = rows.map(({ offered, winChance, rtp, rtpShare, ...row }) => row);
  const [played] = (await rtp({ ...keys, payTable, seed: 'other' }, { workers: 1 })).cells;
  expect(played.houseEdge.winCap).toBeGreaterThan(0.004);
  expect(Math.abs(played.rtp - 0.93)).toBeLessThan(0.002);
  await expect(
    design({ ...keys, stages: undefined, sweep: { stages: ['turn', 'flop+turn'] } }),
  ).rejects.toThrow('one set of stages');
});

test('three digits before the flop make thousands of bands, and the search still ends', async () => {
  const keys = { stages: 'hole', minStake: 100, stakeStep: 100 };
  expect((await design(keys, { digits: 3 })).verdict).toBe('PASS');
});

test("skilled play gets what backing each deal's best hand does, by the readable rules", async () => {
  const result = await design({ hands: 3, stages: 'ante+turn', tolerance: '2%' });
  const [ante, turn] = result.stages;
  expect([ante.bestValueLow, ante.bestValueRtp, ante.bestValueHigh]).toEqual(
    Array(3).fill(ante.rtp),
  );
  const payTable = turn.rows.map(({ offered, winChance, rtp, rtpShare, ...row }) => row);
  const best = Array.from({ length: 3000 }, (_, round) => {
    const cards = deal({ seed: 'other deals', round, hands: 3 });
    const played = new Round({ ...cards, payTable, activeBettingStages: ['TURN'] });
    while (played.stage !== 'TURN') played.advance();
    return Math.max(...played.offers().map(({ count, odds }) => (count * (odds ?? 0)) / 42));
  }).filter(Boolean);
  const mean = best.reduce((sum, value) => sum + value, 0) / best.length;
  expect(Math.abs(turn.bestValueRtp - mean)).toBeLessThan(0.003);
  expect(turn.bestValueLow).toBeGreaterThan(turn.rtp);
  expect(textOf(result)).toMatch(/Skilled play.* TURN \d+ [\d.]+% 9\d\.\d\d% ±0\.\d\d /);
});

test('two digits allow 1.1 to 9.9, 10 to 99 and 100 to 990', () => {
  const prices = allowedPrices({});
  expect(prices).toHaveLength(89 + 90 + 90);
  expect([0, 89, 90, 179, 180, 268].map((at) => prices[at])).toEqual([990, 100, 99, 10, 9.9, 1.1]);
});

test('priced by the readable rules, a designed table keeps its limits and closes only what it must', async () => {
  const briefs = fc.record({
    hands: fc.constantFrom(2, 3, 4),
    stages: fc.constantFrom('POST-FLOP', 'TURN'),
    stake: fc.constantFrom(1, 5, 25, 33, 100),
    lowestReturn: fc.constantFrom('60%', '85%', '93%'),
    highestReturn: fc.constantFrom('98%', '100%', '104%'),
    target: fc.constantFrom('94%', '95.5%', '97%'),
    allowed: fc.constantFrom(
      { digits: 1 },
      {},
      {},
      { prices: [1.05, 1.2, 1.5, 2, 2.25, 3, 5, 8, 20, 40] },
    ),
  });
  const verdicts = new Set();
  for (const { allowed, ...keys } of fc.sample(fc.noBias(briefs), { seed: 14, numRuns: 24 })) {
    const stakes = [1, 2, 3].map((times) => times * keys.stake);
    const permitted = { minStake: stakes[0], stakeStep: stakes[0], maxStakePerHand: stakes[2] };
    const [designed] = (await design({ ...keys, ...permitted }, allowed)).stages;
    const { hands, stage, lowestReturn, highestReturn, targetRtp } = designed;
    const { counts, occurrences, boards } = exactTable({ hands, stage });
    const fits = (count, odds) =>
      stakes.every((stake) => {
        const value = new Rational(BigInt(count * payoutOf(stake, odds)), BigInt(boards * stake));
        return value.compare(lowestReturn) >= 0 && value.compare(highestReturn) <= 0;
      });
    const payTable = designed.rows.map(({ offered, winChance, rtp, rtpShare, ...row }) => row);
    const pricing = pricingAt(checkedPricing({ payTable }), stage, hands);
    const prices = allowedPrices(allowed);
    let [longest, paid, staked] = [Infinity, 0, 0];
    for (const [row, count] of counts.entries()) {
      if (count === 0 || count === boards) continue;
      const price = priceOf(count, boards, pricing);
      const isListed = designed.closed.some(
        (gap) => gap.fromCount <= count && count <= gap.toCount,
      );
      expect(isListed).toBe(!price?.open);
      if (isListed) {
        expect(prices.find((odds) => fits(count, Rational.from(odds)))).toBe(undefined);
        continue;
      }
      const odds = price.oddsRounded.toNumber();
      expect([
        fits(count, price.oddsRounded),
        odds <= longest,
        prices.includes(odds),
      ]).not.toContain(false);
      longest = odds;
      paid += (Number(occurrences[row]) * count * payoutOf(keys.stake, price.oddsRounded)) / boards;
      staked += Number(occurrences[row]) * keys.stake;
    }
    expect(designed.rtp).toBeCloseTo(paid / staked, 12);
    expect(designed.verdict).toBe(Math.abs(paid / staked - targetRtp) <= 0.0001 ? 'PASS' : 'FAIL');
    verdicts.add(designed.verdict);
  }
  expect(verdicts.size).toBe(2);
});

test.each([
  [{ highestReturn: '97%' }, 'highestReturn', /highest return binds.* give 9\d\.\d{4}%, under/],
  [{ lowestReturn: '98%' }, 'lowestReturn', /lowest return binds.* give 9\d\.\d{4}%, over/],
  // The chance is 0.35158: 2.7 returns 94.93%, and 2.8 returns 98.44%.
  [{ stages: 'ante' }, 'tolerance', /no table lands within .* nearest gives 98\.4422%/],
  [{ stages: 'ante', lowestReturn: '99%' }, 'prices', /No allowed price returns from 99% to 100%/],
])('%j cannot be met, and says what binds', async (keys, binds, words) => {
  const result = await design({ hands: 3, stages: 'turn', ...keys });
  expect(result).toMatchObject({ verdict: 'FAIL', stages: [{ binds, isFewest: false }] });
  expect(textOf(result)).toMatch(words);
});

test('five hands are designed on a sample and confirmed on another, with a price for every count', async () => {
  const keys = { hands: 5, stages: 'turn', tolerance: '0.1%' };
  const result = await design({ ...keys, rounds: 60_000 });
  expect(result).toMatchObject({ verdict: 'PASS', stages: [{ exact: false, fraction: null }] });
  expect(textOf(result)).toMatch(
    'designed on a sample of 60,000 deals, and confirmed on as many others',
  );
  const [short] = (await design({ ...keys, rounds: 5 })).stages;
  expect(short.verdict).toBe('INCONCLUSIVE');
  // At the shortest price of 1.1, 25p pays 28p, which is over 100% from 34 of 38 boards up.
  expect(short.closed.map(({ fromCount }) => fromCount)).toEqual([34]);
});

test('the written table gives the same fraction to rtp, and a failed brief writes nothing', () => {
  const run = cli('design --hands 2,3 --stages turn --write pay.csv --json');
  const { cwd } = run;
  const { cells } = cli('rtp --hands 2,3 --stages turn --pay-table pay.csv --json', { cwd }).json();
  expect(cells.map(({ fraction }) => fraction)).toEqual(
    run.json().stages.map(({ fraction }) => fraction),
  );
  const written = run.read('pay.csv');
  const failed = cli('design --hands 3 --stages turn --highest-return 90% --write pay.csv', {
    cwd,
  });
  expect([failed.status, failed.read('pay.csv')]).toEqual([1, written]);
  expect(failed.stdout).toMatch('Nothing was written');
});

test.each([
  ['--digits 2 --prices 1.5,2', 'not both'],
  ['--prices 0.5,2', '0.5 is too short'],
  ['--target 96%,97%', 'two cells ask for different things'],
])('design %s is refused', (args, reason) => {
  expectRefusal(cli(`design --hands 2 --stages turn ${args}`), reason);
});

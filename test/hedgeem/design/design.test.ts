import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Rational } from '../../../dist/core/rational.js';
import { DESIGN_DEFAULTS, designPayTable } from '../../../dist/hedgeem/design/design.js';
import { allowedPrices } from '../../../dist/hedgeem/design/prices.js';
import { designView } from '../../../dist/hedgeem/design/view.js';
import { exactTable } from '../../../dist/hedgeem/exact/tables.js';
import { checkedPricing, priceOf, pricingAt } from '../../../dist/hedgeem/rules/pricing.js';
import { readScenario } from '../../../dist/hedgeem/settings/scenario.js';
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
  const { verdict, stages } = await design(keys);
  expect(verdict).toBe('PASS');
  expect(stages.map(({ prices }) => prices)).toEqual(fewest);
  for (const { rtp, isFewest } of stages) {
    expect(Math.abs(rtp - 0.97)).toBeLessThanOrEqual(0.0001);
    expect(isFewest).toBe(true);
  }
});

test('stakes in steps of 25p need a few more', async () => {
  const { verdict, stages } = await design({
    hands: 3,
    stages: 'hole+flop+turn',
    minStake: 25,
    stakeStep: 25,
  });
  expect(verdict).toBe('PASS');
  for (const [at, most] of [49, 75, 20].entries())
    expect(stages[at].prices).toBeLessThanOrEqual(most);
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
    const [designed] = (await design({ ...keys, maxStakePerHand: stakes[2] }, allowed)).stages;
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
  expect(short.closed.map(({ fromCount }) => fromCount)).toEqual([35]);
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

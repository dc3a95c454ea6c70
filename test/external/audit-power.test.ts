import { describe, expect, it } from 'vitest';
import { auditLog } from '../../dist/audit/bet-log/audit-log.js';
import { BetIds } from '../../dist/audit/bet-log/bet-ids.js';
import { BetJudge } from '../../dist/audit/bet-log/bet-judge.js';
import { testGroups } from '../../dist/audit/bet-log/group-tests.js';
import { RepeatedDeals } from '../../dist/audit/bet-log/repeated-deals.js';
import { pricingOf } from '../../dist/hedgeem/rules/pricing.js';
import { PICKS } from '../../dist/hedgeem/rules/strategy.js';
import { dealSize } from '../../dist/poker/cards/evaluator.js';
import {
  checkDraws,
  checkPoolWins,
  openRounds,
  playedRounds,
  poolOf,
  randomPlaces,
  seemChosen,
  tiltedAgainst,
} from '../audit/bet-log/deal-trials.js';
import { CELL, csvOfBets, grouped, LOSSES, losing, singleBets } from '../audit/bet-log/trials.js';
import { scratchFiles } from '../files/scratch.js';
import { cellOf } from '../support/simulation.js';

const save = scratchFiles();
const outcomes = (groups) => groups.map(({ name, result, wins }) => [name, result, wins?.observed]);
const anyFails = (groups) => groups.some(({ result }) => result === 'FAIL');
const MONTHS = 200;
const NINTH = Date.UTC(2026, 10, 9);
const OWN_LOSSES = {
  'all bets': () => true,
  'under 10%': ({ chance }) => chance < 0.1,
  '£50.00': ({ stake }) => stake === 5000,
  '2026-11-09': ({ time }) => time >= NINTH && time < NINTH + 86_400_000,
};
const PARTS = Object.values(OWN_LOSSES).slice(1);
const mayBeLost = (bet) => bet.won && (bet.luck < 0.12 || PARTS.some((where) => where(bet)));

/** Gives the groups of a month under any loss. Most bets are in every version, and are added once. */
function groupsUnderLoss(bets) {
  const [safe, atRisk] = [bets.filter((bet) => !mayBeLost(bet)), bets.filter(mayBeLost)];
  const groups = grouped(safe);
  const before = groups.all().map((group) => [group, structuredClone(group)]);
  return (plant) => {
    expect(plant(safe).length).toBe(safe.length);
    for (const [group, { staked, paid, wins, ...sums }] of before) {
      Object.assign(group, sums);
      Object.assign(group.staked, staked);
      Object.assign(group.paid, paid);
      Object.assign(group.wins, wins);
    }
    const all = grouped(plant(atRisk), groups).all();
    expect(all.length).toBe(before.length);
    return testGroups(all, null).groups;
  };
}

const placeOf = (line) => ({ file: 'month', line });
const GAME = { pricing: pricingOf(CELL), limits: {}, stages: CELL.activeBettingStages };
const judge = new BetJudge(GAME, 2, { placeOf }, new BetIds());

/** The audit's other two checks: each bet is re-priced and re-settled, and deals must not repeat. */
function betsAndDealsPass(bets) {
  const [faultsBefore, deals] = [judge.faults.count, new RepeatedDeals()];
  for (const { round, deal: block, stage, handIndex, stake, odds, payout } of bets) {
    const cards = block.cards.subarray(round * dealSize(4), (round + 1) * dealSize(4));
    const [line, deal] = [round + 1, { hands: 4, boardCards: 5, cards }];
    const figure = { value: odds, decimals: 2 };
    judge.judge({ line, deal, stage, handIndex, stake, odds: figure, payout }, {});
    deals.note(deal, line);
  }
  return judge.faults.count === faultsBefore && deals.check(placeOf).agrees;
}

describe('in months of 30,000 single bets, at stakes from 25p to £50', () => {
  it('honest logs pass, and losses are caught as often as the audit says', async () => {
    const counts = {};
    const count = (name, happened) => {
      counts[name] = (counts[name] ?? 0) + Number(happened);
    };
    const unchanged = (bets) => bets;
    const versions = [unchanged, ...Object.values(LOSSES)];
    for (let index = 0; index < MONTHS; index++) {
      const bets = singleBets(`month ${index}`, 30_000);
      const groupsUnder = groupsUnderLoss(bets);
      const honest = groupsUnder(unchanged);
      count('false alarms', anyFails(honest) || !betsAndDealsPass(bets));
      for (const [name, plant] of Object.entries(LOSSES)) count(name, anyFails(groupsUnder(plant)));
      for (const [name, where] of Object.entries(OWN_LOSSES)) {
        const named = (groups) => groups.find((group) => group.name === name);
        const plant = (some) => losing(some, named(honest).detectableLoss, where);
        count(name, named(groupsUnder(plant)).result === 'FAIL');
      }
      if (index % 25 > 0) continue;
      // Reading text takes most of an audit's time. A sample shows that skipping it changes nothing.
      const plant = versions[(index / 25) % versions.length];
      const { verdict, groups } = await auditLog(save(csvOfBets(plant(bets))), CELL);
      expect(outcomes(groups)).toEqual(outcomes(groupsUnder(plant)));
      expect(verdict === 'FAIL').toBe(anyFails(groups));
    }
    console.table(counts);

    expect(counts['false alarms']).toBeLessThanOrEqual(2);
    for (const name of Object.keys(LOSSES)) expect(counts[name], name).toBeGreaterThanOrEqual(190);
    // A true 19 in 20 falls outside these bounds under 1 time in 500.
    for (const name of Object.keys(OWN_LOSSES))
      expect(counts[name], name).toBeGreaterThanOrEqual(180);
    // A day has so large a loss that planting it narrows the allowance too: its figure errs safe.
    for (const name of ['all bets', 'under 10%', '£50.00'])
      expect(counts[name], name).toBeLessThan(MONTHS);
  }, 600_000);

  it('the checks that skip the file can fail too', () => {
    const bets = singleBets('spoilt', 100);
    expect(betsAndDealsPass([...bets, bets[0]])).toBe(false);
    expect(betsAndDealsPass(bets.with(0, { ...bets[0], payout: 1 }))).toBe(false);
  });
});

describe('of 200 honest logs, the checks of their deals stop at most 2', () => {
  const SEEDS = Array.from({ length: 200 }, (_, index) => `honest ${index}`);

  it.each(PICKS)(
    'for %s, in every round or in the half with the longest favourites',
    (strategy) => {
      const stopped = [0, 0];
      for (const [index, seed] of SEEDS.entries()) {
        const rounding = ['ladder', 'none', 'nearest:0.1', 'floor:0.1'][index % 4];
        const cell = cellOf({ strategy, rounding, stages: index % 5 ? 'flop' : 'flop+turn' });
        const rounds = playedRounds(cell, seed, 1000);
        stopped[0] += seemChosen(rounds, cell);
        stopped[1] += seemChosen(openRounds(rounds), cell);
      }
      expect(Math.max(...stopped)).toBeLessThanOrEqual(2);
    },
    120_000,
  );

  it.each(PICKS)(
    'for the wins of %s, in pools that are small or tilted',
    (strategy) => {
      const cell = cellOf({ strategy, rounding: 'ladder', stages: 'flop+turn' });
      const stopped = SEEDS.filter((seed, index) => {
        const fair = playedRounds(cell, seed, [35, 100, 600][index % 3]);
        const rounds = index % 2 ? fair : tiltedAgainst(fair, Math.max);
        return !checkPoolWins(cell, rounds, randomPlaces(seed, 3000, rounds.length)).agrees;
      });
      expect(stopped.length).toBeLessThanOrEqual(2);
    },
    120_000,
  );

  it.each([
    [35, 1000],
    [8000, 3000],
    [8000, 20_000],
  ])('for even draws from a pool of %i deals, over %i rounds', (size, rounds) => {
    const pool = poolOf(size);
    const draws = SEEDS.map((seed) => checkDraws(pool, randomPlaces(seed, rounds, size)));
    const stopped = draws.filter(
      ({ isEven, detectableShare }) => !isEven || detectableShare > 0.25,
    );
    expect(stopped.length).toBeLessThanOrEqual(2);
  });
});

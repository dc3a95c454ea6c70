import { describe, expect, it } from 'vitest';
import { auditLog } from '../../../dist/audit/bet-log/audit-log.js';
import { PICKS } from '../../../dist/hedgeem/rules/strategy.js';
import { scratchFiles } from '../../files/scratch.js';
import { cellOf, sum } from '../../support/simulation.js';
import { csvOf, logText, recordsOf } from '../samples.js';
import {
  checkDraws,
  checkPoolWins,
  losersOf,
  openRounds,
  playedRounds,
  poolOf,
  randomPlaces,
  seemChosen,
  tiltedAgainst,
} from './deal-trials.js';

const save = scratchFiles();
const CELL = cellOf({ rounding: 'ladder', maxOdds: 20 });
const ROWS = recordsOf(await logText(CELL, 4000));
const ROUNDS = [];
for (const row of ROWS) {
  if (ROUNDS.at(-1)?.[0].round_id !== row.round_id) ROUNDS.push([]);
  ROUNDS.at(-1).push(row);
}
const audit = (rows, options) => auditLog(save(csvOf(rows)), CELL, options);
const checkOf = ({ checks }, name) => checks.find((check) => check.name === name);

describe('deals chosen against the player', () => {
  const topPrices = ROWS.filter(({ odds }) => odds === '20');

  it('leave a log INCONCLUSIVE if its bets were due less than the worst strategy gets', async () => {
    const result = await audit(topPrices);
    expect(checkOf(result, 'deals')).toMatchObject({
      status: 'unchecked',
      details: [expect.stringMatching(/due to return .* shuffle.* --players-chose/)],
    });
    const worst = await auditLog(
      save(await logText({ ...CELL, strategy: 'worst-value' }, 4000)),
      CELL,
    );
    expect(result.chosenDeals.value.due).toBeCloseTo(result.expectedRtp, 9);
    expect(Math.abs(result.chosenDeals.value.worstValue - worst.expectedRtp)).toBeLessThan(0.03);
    expect(checkOf(worst, 'deals').status).toBe('passed');
  });

  it('are not hidden by one huge stake', async () => {
    const whale = {
      ...ROWS.findLast(({ odds, payout }) => odds < 2 && payout === '0'),
      stake: 1e8,
    };
    expect((await audit([...topPrices, whale])).chosenDeals.value.agrees).toBe(false);
  });

  it.each([
    ['never', (hands) => !hands.includes('As')],
    ['always', (hands) => hands.includes('As')],
  ])('are seen in a card that %s comes, unless the players chose', async (_, suits) => {
    const rows = ROWS.filter(({ hands }) => suits(hands));
    const result = await audit(rows, { mustCatch: 0.5 });
    expect(result).toMatchObject({
      verdict: 'INCONCLUSIVE',
      chosenDeals: { oddCards: [{ card: 'As' }] },
    });
    const waived = await audit(rows, { mustCatch: 0.5, playersChose: true });
    expect([waived.verdict, checkOf(waived, 'deals').status]).toEqual(['PASS', 'skipped']);
  });

  it.each(PICKS)('are not seen in honest play of %s, of all rounds or half', (strategy) => {
    const cell = cellOf({ rounding: 'ladder', strategy });
    for (const count of [10, 100, 2000]) {
      const rounds = playedRounds(cell, `honest ${count}`, count);
      expect([seemChosen(rounds, cell), seemChosen(openRounds(rounds), cell)]).toEqual([
        false,
        false,
      ]);
    }
  });
});

describe('a log from a pool', () => {
  const SIZE = 200;
  const lines = ROUNDS.slice(0, SIZE).map(([{ hands, board }]) => `${hands} ${board}\n`);
  const pool = save(lines.join(''), 'pool.txt');
  const drawn = (places) =>
    places.flatMap((place, id) => ROUNDS[place].map((row) => ({ ...row, round_id: id })));
  const EVEN = randomPlaces('even', 600, SIZE);
  const statusOf = async (places, options) =>
    checkOf(await audit(drawn(places), { pool, ...options }), 'pool').status;

  it('passes with its repeats, which fail it without the pool', async () => {
    const result = await audit(drawn(EVEN), { pool });
    expect(result.checks.map(({ status }) => status).join()).toBe('passed,skipped,skipped,passed');
    const times = Array.from(
      { length: SIZE },
      (_, at) => EVEN.filter((place) => place === at).length,
    );
    expect(result.pool.chiSquare).toBeCloseTo(sum(times.map((n) => (n - 3) ** 2 / 3)), 8);
    expect((await audit(drawn(EVEN))).verdict).toBe('FAIL');
  });

  it.each([
    ['dropped', (rows) => rows.filter(({ payout }) => payout === '0')],
    [
      'voided',
      (rows) =>
        rows.map((row) => ({ ...row, payout: 0, status: row.payout > 0 ? 'void' : 'settled' })),
    ],
  ])('fails if its winning bets were %s, though its draws are even', async (_, rigged) => {
    for (const playersChose of [false, true]) {
      const result = await audit(rigged(drawn(EVEN)), { pool, playersChose });
      expect([result.faultCount, result.pool.isEven, result.verdict]).toEqual([0, true, 'FAIL']);
      expect(checkOf(result, 'returns').details[0]).toMatch(/all bets: 0 wins where/);
    }
  });

  it('is INCONCLUSIVE with no wins, even if the pool is too small to fail it', async () => {
    const small = save(lines.slice(0, 20).join(''), 'small.txt');
    const rows = drawn(randomPlaces('small', 1000, 20));
    const losers = await audit(
      rows.filter(({ payout }) => payout === '0'),
      { pool: small },
    );
    expect(checkOf(losers, 'returns').status).toBe('unchecked');
    expect((await audit(rows, { pool: small })).verdict).toBe('PASS');
  });

  it('passes on its wins if the pool is large, and fails without a quarter of them', async () => {
    const large = save(
      ROUNDS.map(([{ hands, board }]) => `${hands} ${board}\n`).join(''),
      'all.txt',
    );
    const rows = drawn(randomPlaces('large', 5000, ROUNDS.length));
    const statusOfWins = async (some) =>
      checkOf(await audit(some, { pool: large }), 'returns').status;
    expect(await statusOfWins(rows)).toBe('passed');
    const kept = rows.filter(({ payout, round_id: id }) => payout === '0' || id % 4 > 0);
    expect(await statusOfWins(kept)).toBe('failed');
  });

  it.each(PICKS)('does not fail honest play of %s, though no favourite wins', (strategy) => {
    const cell = cellOf({ rounding: 'ladder', strategy });
    for (const size of [100, 2000]) {
      const rounds = tiltedAgainst(playedRounds(cell, 'tilted', size), Math.max);
      const places = randomPlaces('tilted', 20_000, rounds.length);
      expect(checkPoolWins(cell, rounds, places).agrees).toBe(true);
    }
  });

  it.each(PICKS)('fails the losers alone of %s', (strategy) => {
    const cell = cellOf({ rounding: 'ladder', strategy });
    const rounds = playedRounds(cell, 'losers', 1500);
    const places = randomPlaces('losers', 5000, rounds.length);
    expect(checkPoolWins(cell, rounds, places, losersOf).agrees).toBe(false);
  });

  it('has a fault for a deal outside it, or one whose turn and river changed places', async () => {
    const faultsOf = async (rows) => (await audit(rows, { pool })).faults.map(({ fault }) => fault);
    const reordered = (order) => {
      const cards = ROUNDS[0][0].board.split(' ');
      return [{ ...ROUNDS[0][0], board: order.map((at) => cards[at]).join(' ') }];
    };
    expect(await faultsOf(ROUNDS[SIZE].slice(0, 1))).toEqual(['not-in-pool']);
    expect(await faultsOf(reordered([0, 1, 2, 4, 3]))).toEqual(['not-in-pool']);
    expect(await faultsOf(reordered([2, 0, 1, 3, 4]))).toEqual([]);
  });

  it('is INCONCLUSIVE if its draws are uneven, too few, or in turn from a part of it', async () => {
    const uneven = randomPlaces('uneven', 600, 0.7 * SIZE);
    expect(await statusOf(uneven)).toBe('unchecked');
    expect(await statusOf(uneven, { playersChose: true })).toBe('skipped');
    expect(await statusOf(EVEN.slice(0, 100))).toBe('unchecked');
    const inTurn = (count, of) => Array.from({ length: count }, (_, at) => at % of);
    expect(await statusOf(inTurn(200, 130))).toBe('unchecked');
    expect(await statusOf(inTurn(400, SIZE))).toBe('passed');
  });

  it('is due no draws of a deal on which no hand is open', async () => {
    // The royal flush cannot lose, whatever the turn and the river.
    const ranks = [...'23456789'];
    const closed = ranks.flatMap((turn) =>
      ranks.map((river) => `AsKs 2c3c 4c5c 6c7c Qs Js Ts ${turn}d ${river}h\n`),
    );
    const result = await audit(drawn(EVEN), {
      pool: save([...lines, ...closed].join(''), 'closed.txt'),
    });
    expect(result).toMatchObject({
      verdict: 'PASS',
      pool: { deals: SIZE + 64, dealsWithBets: SIZE },
    });
  });

  it('is due twice the draws of a deal that the pool holds twice', async () => {
    const doubled = save([...lines, ...lines.slice(0, 100)].join(''), 'doubled.txt');
    const places = randomPlaces('doubled', 1500, 300).map((place) => place % SIZE);
    expect([await statusOf(places, { pool: doubled }), await statusOf(places)]).toEqual([
      'passed',
      'unchecked',
    ]);
  });

  it('passes even draws, and catches the share that it says it would', () => {
    const large = poolOf(2000);
    const trials = Array.from({ length: 40 }, (_, at) => `draws ${at}`);
    const even = trials.map((seed) => checkDraws(large, randomPlaces(seed, 1500, 2000)));
    expect(even.filter(({ isEven, isInTurn }) => !isEven || isInTurn)).toEqual([]);
    const left = 2000 * (1 - even[0].detectableShare);
    const caught = trials.filter(
      (seed) => !checkDraws(large, randomPlaces(seed, 1500, left)).isEven,
    );
    expect(caught.length).toBeGreaterThan(34);
  });
});

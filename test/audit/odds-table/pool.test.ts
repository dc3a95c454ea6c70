import { describe, expect, it } from 'vitest';
import { checkTable } from '../../../dist/audit/odds-table/check.js';
import { poolDeals } from '../../../dist/audit/shuffle/read-pool.js';
import { Source } from '../../../dist/files/source.js';
import { scratchFiles } from '../../files/scratch.js';
import { fairGames, POOL_GAME, poolText } from '../../support/pools.js';
import { csvOf, LADDER, recordsOf, scattered, tableText } from '../samples.js';

const save = scratchFiles();
const check = (text, terms) => checkTable(save(text), terms, { pool: true });
const checkOf = ({ checks }, name) => checks.find((each) => each.name === name);
const statuses = ({ checks }) => Object.fromEntries(checks.map((each) => [each.name, each.status]));

describe('a pool of a few deals', () => {
  /** The aces are closed. The kings need one of two kings among 44 cards. */
  const turn = (game, river, price = 20) =>
    [0, price].map((odds, hand_index) => ({
      game,
      hands: 'AsAh KsKh',
      board: `2c 7d 9c 4d ${river}`,
      stage: 'TURN',
      hand_index,
      odds,
    }));
  const oneWinIn = (games, price) =>
    Array.from({ length: games }, (_, game) => turn(game, game ? '3h' : 'Kd', price)).flat();
  const judged = async (rows, terms) => statuses(await check(csvOf(rows), { ...LADDER, ...terms }));

  it.each([
    [0.8, 0, 'passed'],
    [0.79, 0.01, 'passed'],
    [0.81, 0.01, 'passed'],
    [0.79, 0.009, 'failed'],
    [0.81, 0.009, 'failed'],
  ])('that returns 80%% is held to %d ± %d', async (targetRtp, tolerance, status) => {
    expect((await judged(oneWinIn(25), { targetRtp, tolerance }))['pool-return']).toBe(status);
  });

  it.each([
    [20, {}, 'passed'],
    [19, {}, 'failed'],
    [19, { highestReturn: 1.06 }, 'passed'],
    [19, { highestReturn: null }, 'skipped'],
    [21, { highestReturn: 0.95 }, 'failed'],
    // The cap takes 100p to 26%, and leaves 25p at 105%.
    [19, { maxWin: 500 }, 'failed'],
    [19, { maxWin: 475 }, 'passed'],
  ])('with a seat that wins 20 once in %i, under %j, has %s', async (games, terms, status) => {
    expect((await judged(oneWinIn(games), terms))['pool-seats']).toBe(status);
  });

  it('knows how far a fair pool strays, even if no bet won', async () => {
    const { asPool } = await check(csvOf(oneWinIn(51).slice(2)), LADDER);
    expect(asPool).toMatchObject({ rtp: 0, isChance: true });
    expect(asPool.standardError).toBeCloseTo(20 * Math.sqrt(((2 / 44) * (42 / 44)) / 50), 12);
  });

  it('fails a seat that only penny rounding takes over the limit', async () => {
    // 25p at 21.34 is 533.5p, and pays 534p: 97.09% over 22 deals, where 100p returns 97%.
    const terms = { rounding: 'floor:0.01', highestReturn: 0.9705 };
    expect((await judged(oneWinIn(22, 21.34), terms))['pool-seats']).toBe('failed');
    const pounds = { ...terms, minStake: 100 };
    expect((await judged(oneWinIn(22, 21.34), pounds))['pool-seats']).toBe('passed');
  });

  it.each([
    ['a river card', turn('short', '')],
    ['one board for all its hands', [turn('two', '3h')[0], turn('two', 'Kd')[1]]],
  ])('is not judged if a game lacks %s', async (_, rows) => {
    const { verdict, asPool } = await check(csvOf([...oneWinIn(9), ...rows]), LADDER);
    expect([verdict, asPool.gamesLeftOut]).toEqual(['INCONCLUSIVE', 1]);
  });
});

describe("a pool's return", async () => {
  const json = await tableText('json', { deals: 40, hands: 3 });
  const csv = await tableText('csv', { deals: 40, hands: 3 });
  const GAME = { ...LADDER, activeBettingStages: ['POST-FLOP', 'TURN'] };

  /** From the winners and prices that the records mark. Every price is whole tenths. */
  function played({ stake = 100, maxWin = Infinity, maxStakePerHand = Infinity }, ante) {
    let [staked, paid] = [0, 0];
    for (const { handStageInfoList: rows } of JSON.parse(json)) {
      const antes = ante ? rows.slice(0, 3).map((row) => ({ ...row, oddsRounded: ante })) : [];
      const onHand = [0, 0, 0];
      const bets = [...antes, ...rows.slice(3, 9)]
        .filter(({ oddsRounded }) => oddsRounded > 1)
        .filter(({ handIndex }) => ++onHand[handIndex] * stake <= maxStakePerHand);
      const won = bets
        .filter(({ statusIsWinner }) => statusIsWinner)
        .map(({ oddsRounded }) => Math.round((stake * Math.round(10 * oddsRounded)) / 10));
      staked += stake * bets.length;
      paid += Math.min(
        maxWin,
        won.reduce((sum, payout) => sum + payout, 0),
      );
    }
    return paid / staked;
  }

  it.each([{}, { stake: 25 }, { maxWin: 400 }, { maxStakePerHand: 100 }])(
    'is what its enabled stages pay, under %j',
    async (terms) => {
      const { asPool } = await check(json, { ...GAME, ...terms });
      expect(asPool).toMatchObject({ deals: 40, stages: GAME.activeBettingStages });
      expect(asPool.rtp).toBeCloseTo(played(terms), 12);
    },
  );

  it('takes in ANTE-BET, for which a table has no rows', async () => {
    // Each of three hands wins or ties 35% of deals, so the ladder offers 2.7.
    const activeBettingStages = ['ANTE-BET', ...GAME.activeBettingStages];
    const { asPool } = await check(json, { ...GAME, activeBettingStages });
    expect(asPool.rtp).toBeCloseTo(played({}, 2.7), 12);
  });

  it('is the same however its rows are laid out', async () => {
    const showing = { 'PRE-FLOP': 0, 'POST-FLOP': 3, TURN: 4, RIVER: 5 };
    const rows = recordsOf(csv);
    const faceUp = rows.map((row) => ({
      ...row,
      board: row.board.slice(0, 3 * showing[row.stage]),
    }));
    const oneId = rows.map((row) => ({ ...row, game: 'x' }));
    for (const own of [scattered(rows), faceUp, oneId, [...rows, ...rows]]) {
      const { asPool } = await check(csvOf(own), GAME);
      expect(asPool.deals).toBe(own.length / 12);
      expect(asPool.rtp).toBeCloseTo(played({}), 12);
    }
  });

  it('cannot be steered by listing each game at only one stage, or a stage twice', async () => {
    const rows = recordsOf(csv);
    const spots = rows.filter(({ game, stage }) => stage === (game % 2 ? 'TURN' : 'POST-FLOP'));
    expect(statuses(await check(csvOf(spots), LADDER)).rows).toBe('failed');
    const twice = await check(csvOf([...rows, ...rows.slice(3, 6)]), GAME);
    expect(statuses(twice)['pool-return']).toBe('unchecked');
  });

  it('is of the deals that an audit reads from the same file', async () => {
    const read = async (text) => [...(await poolDeals(new Source(save(text))))];
    expect(await read(json)).toEqual(await read(csv));
    expect(await read(csv)).toHaveLength(40);
    await expect(read('hands,board\nAsAh KsKh,2c 7d 9c 4d')).rejects.toThrow('all five board');
    await expect(read('As Ah Ks Kh 2c 7d 9c 4d As')).rejects.toThrow('As appears twice');
    await expect(read('0 1 2 3 4 5 6 7 8')).rejects.toThrow('must name its cards');
  });
});

describe('a pool of 6,000 deals', () => {
  const games = fairGames(7500);
  const judged = (own, terms) => check(poolText(own.slice(0, 6000)), { ...POOL_GAME, ...terms });
  const without = (isUnwanted, period) =>
    games.filter((game, at) => at % period > 0 || !isUnwanted(game));

  it('passes if it is fair, within a wide tolerance', async () => {
    expect((await judged(games)).verdict).toBe('PASS');
  });

  it('fails a narrow one, and says that chance explains it, and what would cure it', async () => {
    const result = await judged(games, { tolerance: 0.0001 });
    const { status, details } = checkOf(result, 'pool-return');
    expect(status).toBe('failed');
    expect(details[1]).toMatch(/^Chance explains this.* needs about [\d,]{11,} deals/);
    expect(details[2]).toContain('deal each round afresh');
  });

  it('does not blame chance for prices that miss the target', async () => {
    const { details } = checkOf(
      await judged(games, { targetRtp: 0.97, tolerance: 0 }),
      'pool-return',
    );
    expect(details[1]).toContain('Even on fair boards');
  });

  it('fails on its wins if favourites win too often, though it returns its target', async () => {
    const rigged = without(({ upset }) => upset, 2);
    const result = await judged(rigged, { tolerance: 0.5 });
    expect(statuses(result)).toMatchObject({ 'pool-return': 'passed', 'pool-wins': 'failed' });
    const missed = checkOf(await judged(rigged), 'pool-return');
    expect(missed.details[1]).toContain('chance does not explain');
  });

  it('fails on its cards if aces are scarce, or a deal is there twice', async () => {
    for (const own of [without(({ hands }) => hands.includes('A'), 3), games.with(9, games[7])]) {
      expect(statuses(await judged(own))['pool-cards']).toBe('failed');
    }
  });
});

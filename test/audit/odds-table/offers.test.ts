import { describe, expect, it } from 'vitest';
import { checkTable } from '../../../dist/audit/odds-table/check.js';
import { scratchFiles } from '../../files/scratch.js';
import { csvOf, LADDER, recordsOf, tableText } from '../samples.js';

const save = scratchFiles();
const check = (rows, options, pricing = { ...LADDER, payTable: null }) =>
  checkTable(save(csvOf(rows)), pricing, options);

/** The aces are closed. The kings need one of two kings among 44 cards, and the ladder offers 20. */
const spot = (game, stage, board, prices) =>
  prices.map((odds_rounded, hand_index) => ({
    game,
    hands: 'AsAh KsKh',
    board,
    stage,
    hand_index,
    odds_rounded,
  }));
const turn = (game, river, prices = [0, 20]) => spot(game, 'TURN', `2c 7d 9c 4d ${river}`, prices);

describe('the return as dealt', () => {
  it('is what the prices pay on the winners that the table marks', async () => {
    const json = await tableText('json', { deals: 30, hands: 3 });
    const bets = JSON.parse(json)
      .flatMap((game) => game.handStageInfoList)
      .filter(({ oddsRounded }) => oddsRounded > 1);
    const { asDealt } = await checkTable(save(json), LADDER);
    expect(asDealt).toHaveLength(12);
    for (const { stage, handIndex, rtp } of asDealt) {
      const state = { 'PRE-FLOP': 6, 'POST-FLOP': 10, TURN: 11 }[stage];
      const own = bets.filter(
        (bet) => bet.enumGameState === state && bet.handIndex === (handIndex ?? bet.handIndex),
      );
      const paid = own.reduce((sum, bet) => sum + bet.oddsRounded * bet.statusIsWinner, 0);
      expect(rtp).toBeCloseTo(paid / own.length, 12);
    }
  });

  it("takes the river from a game's last row, even if games share an id and a turn", async () => {
    const rows = ['Kd', '3h', '3s', '5h'].flatMap((river) => [
      ...turn('x', ''),
      ...spot('x', 'RIVER', `2c 7d 9c 4d ${river}`, [0, 0]),
    ]);
    expect((await check(rows)).asDealt).toEqual([
      { stage: 'TURN', handIndex: null, bets: 4, rtp: 5 },
      { stage: 'TURN', handIndex: 1, bets: 4, rtp: 5 },
    ]);
  });
});

describe('a price tolerance', () => {
  const NONE = { ...LADDER, houseMargin: 0.1, rounding: 'none' };
  const wrong = async (rows, priceTolerance, pricing) =>
    (await check(rows, { priceTolerance }, pricing)).mismatches.map(({ field }) => field);

  it('lets a price be out by that share, and no more', async () => {
    // 0.9 × 44 / 2 = 19.8. A chance 2% low gives 20.204, and a price 2% low is 19.404.
    for (const price of [19.41, 20.2])
      expect(await wrong(turn(1, '', [0, price]), 0.02, NONE)).toEqual([]);
    for (const price of [0, 19.4, 20.21]) {
      expect(await wrong(turn(1, '', [0, price]), 0.02, NONE)).toEqual(['oddsRounded']);
    }
  });

  it('lets a small error cross a step of the rounding, or open a hand', async () => {
    // 19.8 rounds down to 15, and 1% less chance gives 20.
    const coarse = { ...NONE, rounding: 'floor:5' };
    expect(await wrong(turn(1, '', [0, 20]), 0.02, coarse)).toEqual([]);
    expect(await wrong(turn(1, '', [0, 20]), 0.005, coarse)).toEqual(['oddsRounded']);
    // The aces' 0.95 × 44 / 42 = 0.995 is closed, but not at 2% less chance.
    const thin = { ...NONE, houseMargin: 0.05 };
    expect(await wrong(turn(1, '', [1.01, 20.9]), 0.02, thin)).toEqual([]);
    expect(await wrong(turn(1, '', [1.02, 20.9]), 0.02, thin)).toEqual(['oddsRounded']);
  });

  it("takes the pay table's row for the nearest count", async () => {
    const payTable = [40, 20, 13].map((odds, at) => ({
      hands: 2,
      stage: 'TURN',
      boards: 44,
      fromCount: at + 1,
      toCount: at + 1,
      odds,
    }));
    const listed = { houseMargin: null, rounding: 'pay-table', maxOdds: null, payTable };
    expect(await wrong(turn(1, '', [0, 13]), 0.3, listed)).toEqual([]);
    expect(await wrong(turn(1, '', [0, 13]), 0.2, listed)).toEqual(['oddsRounded']);
  });

  it('lets chances and fair prices be out', async () => {
    const rows = (chance) =>
      turn(1, '').map((row, hand) => ({
        ...row,
        percent_win: [0.9545, chance][hand],
        odds_actual: [0, (1 / chance).toFixed(2)][hand],
      }));
    for (const chance of [0.0446, 0.0463]) expect(await wrong(rows(chance), 0.02)).toEqual([]);
    for (const chance of [0.0444, 0.0465]) {
      expect(await wrong(rows(chance), 0.02)).toEqual(['oddsActual', 'percentWin']);
    }
  });

  it('never excuses a bet over 100%, or a price on a dead hand', async () => {
    expect(await check(turn(1, '', [0, 22.5]), { priceTolerance: 0.2 })).toMatchObject({
      verdict: 'FAIL',
      mismatchCount: 0,
      playerAdvantageCount: 1,
    });
    expect(await wrong(spot(1, 'TURN', 'Ac Ad 9c 4d', [0, 50]), 0.5)).toEqual(['oddsRounded']);
    await expect(check(turn(1, ''), { priceTolerance: 2 })).rejects.toThrow('from 0% to 50%');
  });
});

describe('a table of right prices fails', async () => {
  const rows = recordsOf(await tableText('csv', { hands: 2 }));
  const places = ({ mismatches }) =>
    mismatches.map(({ game, stage, field }) => `${game} ${stage} ${field}`);
  const river = (board) => spot(1, 'RIVER', board, [0, 0]);

  it("when a game's board changes between stages, but for the order of its flop", async () => {
    const changed = ['1 TURN cards', '1 TURN cards'];
    expect(places(await check([...turn(1, ''), ...river('2c 7d 8c 4d 3h')]))).toEqual(changed);
    expect(places(await check([...turn(1, 'Kd'), ...river('2c 7d 9c 4d 3h')]))).toEqual(changed);
    expect(places(await check([...turn(1, ''), ...river('9c 2c 7d 4d 3h')]))).toEqual([]);
  });

  it('when most games lack a stage, unless it is a list of single spots', async () => {
    const cut = rows.filter(({ game, stage }) => game === '1' || stage !== 'TURN');
    expect(places(await check(cut))).toEqual(['2 TURN row', '3 TURN row']);
    const spots = rows.filter(({ game, stage }) => stage === (game === '1' ? 'TURN' : 'POST-FLOP'));
    expect((await check(spots)).verdict).toBe('PASS');
  });

  it('when the wins or ties of an ANTE-BET row are wrong', async () => {
    // Two hands each win or tie 52.033% of deals, so they tie 4.066% and each wins 47.967%.
    const ante = (figures) =>
      check(spot(1, 'ANTE-BET', '', [1.8, 1.8]).map((row) => ({ ...row, ...figures })));
    const right = {
      percent_win: 0.4797,
      percent_draw: 0.0407,
      boards: 1e5,
      wins: 47_967,
      ties: 4066,
    };
    expect(await ante(right)).toMatchObject({ verdict: 'PASS', unusedColumns: ['boards'] });
    const changes = { percent_win: 0.483, percent_draw: 0.038, wins: 48_300, ties: 3800 };
    for (const [column, value] of Object.entries(changes)) {
      expect((await ante({ ...right, [column]: value })).mismatchCount, column).toBe(2);
    }
  });
});

import { describe, expect, it } from 'vitest';
import { checkTable } from '../../../dist/audit/odds-table/check.js';
import { limitedReadingOptions } from '../../../dist/audit/reading-options.js';
import { scratchFiles } from '../../files/scratch.js';
import { typedRows, workbook } from '../../files/workbook.js';
import { csvOf, LADDER, recordsOf, scattered, tableText } from '../samples.js';

const save = scratchFiles();
const check = (content, pricing = LADDER) => checkTable(save(content), pricing);
const checkRows = (rows, pricing) => check(csvOf(rows), pricing);
const checkGames = (games) => check(JSON.stringify(games, null, 1));
const places = ({ mismatches }) =>
  mismatches.map(({ game, stage, handIndex, field }) => [game, stage, handIndex, field]);

const csv = await tableText('csv');
const json = await tableText('json');
const rows = recordsOf(csv);
const CLEAN = { verdict: 'PASS', games: 3, prices: 36, mismatches: [], playerAdvantage: [] };
const STAGE_OF = { 6: 'PRE-FLOP', 10: 'POST-FLOP', 11: 'TURN', 12: 'RIVER' };

/** The kings need one of two kings among 44 cards. */
const turn = (aces, kings) =>
  [aces, kings].map((odds_rounded, hand_index) => ({
    hands: 'AsAh KsKh',
    board: '2c 7d 9c 4d',
    hand_index,
    odds_rounded,
  }));

function editedGames(edit) {
  const games = JSON.parse(json);
  for (const row of games.flatMap((game) => game.handStageInfoList)) edit(row);
  return games;
}

describe('a generated table', () => {
  it.each([
    [2, { houseMargin: 0, rounding: 'none', maxOdds: null }],
    [3, { houseMargin: 0.05, rounding: 'none', maxOdds: 10 }],
    [5, { houseMargin: 0.025, rounding: 'floor:0.001', maxOdds: null }],
    [6, LADDER],
  ])('of %d hands passes its own check in each format', async (hands, pricing) => {
    for (const format of ['csv', 'json', 'jsonl']) {
      const result = await check(await tableText(format, { hands, pricing, deals: 20 }), pricing);
      expect(result).toMatchObject({ ...CLEAN, games: 20, prices: 60 * hands });
    }
  });

  it('fails at just that row when any one figure of the CSV changes', async () => {
    const steps = { boards: 1, wins: 1, ties: 1, odds_actual: 0.000002, odds_rounded: 0.1 };
    for (const [index, row] of rows.slice(0, 16).entries()) {
      for (const [column, step] of Object.entries(steps)) {
        const wrong =
          column.startsWith('odds') && row[column] <= 1
            ? 2
            : Number((+row[column] + step).toFixed(6));
        const { mismatches, verdict } = await checkRows(
          rows.with(index, { ...row, [column]: wrong }),
        );
        expect(verdict).toBe('FAIL');
        expect(mismatches).toMatchObject([
          {
            line: index + 2,
            game: '1',
            stage: row.stage,
            handIndex: +row.hand_index,
            found: wrong,
          },
        ]);
      }
    }
  });

  it('fails at just that row when any one figure or winner of the JSON changes', async () => {
    const chance = (value) => Number((value + 0.0001).toFixed(7));
    const price = (value) => (value <= 1 ? 2 : Number((value + 0.01).toFixed(6)));
    const edits = {
      percentWin: chance,
      percentDraw: chance,
      percentWinOrDraw: chance,
      oddsActual: price,
      oddsRounded: price,
      statusIsWinner: (won) => !won,
    };
    for (let index = 0; index < 16; index++) {
      for (const [field, edit] of Object.entries(edits)) {
        const [game] = JSON.parse(json);
        const row = game.handStageInfoList[index];
        row[field] = edit(row[field]);
        expect(places(await checkGames([game]))).toEqual([
          ['1', STAGE_OF[row.enumGameState], row.handIndex, field],
        ]);
      }
    }
  });

  it('fails at just that row when one of its cards changes, to a free card or a dealt one', async () => {
    for (const [index, row] of rows.slice(0, 16).entries()) {
      const free = [
        '2c',
        '3c',
        '4c',
        '5c',
        '6c',
        '7c',
        '8c',
        '9c',
        'Tc',
        'Jc',
        'Qc',
        'Kc',
        'Ac',
        '2d',
      ].find((card) => !(row.hands + row.board).includes(card));
      for (const card of [free, row.hands.slice(5, 7)]) {
        const result = await checkRows(
          rows.with(index, { ...row, hands: card + row.hands.slice(2) }),
        );
        expect(places(result)).toEqual([['1', row.stage, +row.hand_index, 'cards']]);
      }
    }
  });

  it("fails in that game when a record's card changes", async () => {
    const games = JSON.parse(json);
    [games[1].bc1, games[1].bc5] = [games[1].bc5, games[1].bc1];
    const found = places(await checkGames(games)).map(([game, stage]) => `${game} ${stage}`);
    expect(new Set(found)).toEqual(new Set(['2 POST-FLOP', '2 TURN']));
  });
});

describe('a table', () => {
  it('needs only cards and prices, and gives the true RTP of those on offer', async () => {
    const result = await checkRows(turn(1, 20));
    expect(result).toMatchObject({ verdict: 'PASS', games: 1, prices: 2 });
    expect(result.stages).toMatchObject([{ stage: 'TURN', openBets: 1, rtp: (20 * 2) / 44 }]);
    expect((await check(csvOf(turn('', 20), ['hands', 'board', 'odds_rounded']))).verdict).toBe(
      'PASS',
    );
    const byCards = turn(0, 20).map((row, index) => ({
      ...row,
      hand_index: ['AhAs', 'KsKh'][index],
    }));
    expect((await checkRows(byCards.reverse())).verdict).toBe('PASS');
  });

  it('reports the value found and the value expected', async () => {
    expect((await checkRows(turn(1.02, 0))).mismatches).toMatchObject([
      { handIndex: 0, field: 'oddsRounded', found: 1.02, expected: null },
      { handIndex: 1, field: 'oddsRounded', found: 0, expected: 20 },
    ]);
  });

  it('fails on a bet that returns over 100% even at the right price, but not on a fair one', async () => {
    const gift = await checkRows(turn(1, 23), {
      houseMargin: -0.05,
      rounding: 'floor:1',
      maxOdds: null,
    });
    expect(gift).toMatchObject({ verdict: 'FAIL', mismatches: [] });
    expect(gift.playerAdvantage).toMatchObject([{ stage: 'TURN', handIndex: 1, rtp: 46 / 44 }]);
    const fair = await checkRows(turn(1, 22), {
      houseMargin: 0,
      rounding: 'floor:1',
      maxOdds: null,
    });
    expect(fair.verdict).toBe('PASS');
  });

  it('has a chance compared at the most decimals that its field shows', async () => {
    const withChances = (...chances) =>
      turn(1, 20).map((row, index) => ({ ...row, percent_win: chances[index] }));
    expect((await checkRows(withChances(0.95, 0.05))).verdict).toBe('PASS');
    expect((await checkRows(withChances(0.9545, 0.05))).mismatches).toMatchObject([
      { found: 0.05, expected: 0.0455 },
    ]);
    expect((await checkRows(withChances('95.5%', '4.6%'))).mismatches).toMatchObject([
      { found: 4.6, expected: 4.5 },
    ]);
    expect((await checkRows(withChances(95.5, ''))).mismatches).toMatchObject([
      { found: null, expected: 4.5 },
    ]);
  });

  it.each([1, 2, 3])(
    'rounded to %d decimals does not pass for an unrounded one',
    async (places) => {
      const pricing = { houseMargin: 0.1, rounding: 'none', maxOdds: null };
      const exact = recordsOf(await tableText('csv', { pricing }));
      const rounded = exact.map((row) => ({
        ...row,
        odds_rounded: (+row.odds_rounded).toFixed(places),
      }));
      expect((await checkRows(rounded, pricing)).verdict).toBe('FAIL');
    },
  );

  it('does not claim to have compared winners that its board cannot show', async () => {
    const result = await checkRows(turn(1, 20).map((row) => ({ ...row, winner: true, wins: '' })));
    expect(result).toMatchObject({
      fields: ['oddsRounded'],
      unusedColumns: ['wins', 'status_is_winner'],
    });
  });

  it('may have ANTE-BET rows', async () => {
    // Two hands each win or tie 52.03% of deals, so 0.97 / 0.5203 rounds down to 1.8.
    const ante = turn(1.8, 1.9).map((row) => ({
      ...row,
      stage: 'ante',
      percent_win_or_draw: 0.5203,
    }));
    expect(places(await checkRows(ante))).toEqual([['1', 'ANTE-BET', 1, 'oddsRounded']]);
  });

  it('fails when a row is missing, repeated, or for a hand that was not dealt', async () => {
    expect(places(await checkRows(rows.toSpliced(21, 1)))).toEqual([['2', 'POST-FLOP', 1, 'row']]);
    expect(places(await checkRows([...rows, rows[21]]))).toEqual([['2', 'POST-FLOP', 1, 'row']]);
    expect(places(await checkRows([...rows, { ...rows[21], hand_index: 4 }]))).toEqual([
      ['2', 'POST-FLOP', 4, 'row'],
    ]);
    const games = JSON.parse(json);
    games[2].handStageInfoList.splice(2, 1);
    expect(places(await checkGames(games))).toEqual([['3', 'PRE-FLOP', 2, 'row']]);
  });

  it('fails when it is cut off between two stages', async () => {
    expect(places(await checkRows(rows.slice(0, -8)))).toEqual([
      ['3', 'TURN', null, 'row'],
      ['3', 'RIVER', null, 'row'],
    ]);
  });

  it('fails when a game lacks a stage, though others with its id have that stage', async () => {
    const cut = rows.slice(0, -8).map((row) => ({ ...row, game: 'x' }));
    expect(places(await checkRows(cut)).map(([, stage]) => stage)).toEqual(['TURN', 'RIVER']);
  });

  it('is refused when it has nothing but river rows', async () => {
    await expect(
      check(csvOf(rows, ['hands', 'board', 'hand_index', 'odds_rounded'])),
    ).rejects.toThrow('Add a stage column');
  });

  it.each([
    [{ houseMargin: 0.05, rounding: 'ladder', maxOdds: null }],
    [{ houseMargin: 0.025, rounding: 'nearest:0.05', maxOdds: null }],
    [{ houseMargin: 0.0412, rounding: 'none', maxOdds: null }],
    [{ houseMargin: 0, rounding: 'floor:0.01', maxOdds: 25 }],
  ])('priced with %j has that named when it is checked with another', async (pricing) => {
    const { fit } = await check(await tableText('csv', { pricing, deals: 30 }));
    expect(fit).toEqual({ ...pricing, payTable: null });
  });

  it('has a pricing by stage named when only that fits', async () => {
    const houseMargin = { 'POST-FLOP': 0.05, TURN: 0.01 };
    const pricing = { houseMargin, rounding: 'floor:0.01', maxOdds: null, payTable: null };
    expect((await check(await tableText('csv', { pricing, deals: 30 }))).fit).toEqual(pricing);
  });

  it('has no pricing named when none fits', async () => {
    const doubled = rows.map((row) => ({ ...row, odds_rounded: 2 * row.odds_rounded }));
    expect(await checkRows(doubled)).toMatchObject({ verdict: 'FAIL', fit: null });
  });

  it('counts every mismatch when it lists only some', async () => {
    const wrong = save(csvOf(rows.map((row) => ({ ...row, boards: 7 }))));
    const result = await checkTable(wrong, LADDER, { mostFindings: 5 });
    expect([result.mismatchCount, result.mismatches.length]).toEqual([48, 5]);
  });
});

describe('the same table passes', () => {
  const snakeCase = (text) =>
    text.replace(/[A-Z](?=\w*":)/g, (letter) => `_${letter.toLowerCase()}`);
  const chances = ['percentWin', 'percentDraw', 'percentWinOrDraw'];
  const asApi = editedGames((row) => {
    row.bettingStage = [6, 10, 11, 12].indexOf(row.enumGameState);
    for (const field of chances) row[field] = Number((100 * row[field]).toFixed(2));
    Object.assign(row, { gameState: undefined, enumGameState: undefined });
    row.statusIsWinner &&= row.bettingStage === 3;
  });
  const asShipped = editedGames((row) => {
    for (const field of chances) row[field] = row.enumGameState === 12 ? 0 : row[field];
    if (row.oddsRounded === 0) row.oddsActual = 0;
  });

  it.each([
    ['in snake_case', snakeCase(json)],
    [
      "as the API's reply, in percentages, with winners only at the river",
      JSON.stringify({ games: asApi, numberOfHands: 4 }),
    ],
    ['with zeros at the river and for closed hands', JSON.stringify(asShipped)],
    ['as records that share one id', json.replace(/"gameId":"\d"/g, '"gameId":"x"')],
    ['as rows that share one id', csv.replace(/^\d,/gm, 'x,')],
    ['without ids', csv.replace(/^\w+,/gm, '')],
    ['with its rows scattered', csvOf(scattered(rows))],
    ['with semicolons and decimal commas', csv.replaceAll(',', ';').replaceAll('.', ',')],
    ['with 10 for T, in capitals', csv.replace(/T(?=[cdhs])/g, '10').toUpperCase()],
    ['in UTF-16 with tabs', Buffer.from(`\ufeff${csv.replaceAll(',', '\t')}`, 'utf16le')],
    ['as a workbook', workbook({ Odds: typedRows(csv) })],
  ])('%s', async (_, content) => {
    expect(await check(content)).toMatchObject(CLEAN);
  });
});

it('tells games apart by their cards when thousands of rows share one id', async () => {
  const all = recordsOf(await tableText('csv', { deals: 630 }));
  const byHand = all
    .map((row) => ({ ...row, game: 'hedgeem' }))
    .sort((a, b) => a.hand_index - b.hand_index);
  expect(await checkRows(byHand.slice(0, -1))).toMatchObject({
    games: 630,
    mismatches: [{ game: 'hedgeem', stage: 'RIVER', handIndex: 3, found: 'missing' }],
  });
});

describe('a table is held to the whole game', () => {
  const GAME = { ...LADDER, hands: 4, activeBettingStages: ['POST-FLOP', 'TURN'] };
  const statuses = async (own, changes) => {
    const { checks } = await checkRows(own, { ...GAME, ...changes });
    return Object.fromEntries(checks.map(({ name, status }) => [name, status]));
  };
  const closedAt = (stage) =>
    rows.map((row) => (row.stage === stage ? { ...row, odds_rounded: '', odds_actual: '' } : row));

  it('and fails if even one deal has another number of hands', async () => {
    const mixed = [...rows, ...recordsOf(await tableText('csv', { hands: 3, deals: 1 }))];
    expect(await statuses(mixed)).toMatchObject({ hands: 'failed', prices: 'passed' });
    expect((await checkRows(mixed)).verdict).toBe('PASS');
  });

  it('and fails without a stage that takes bets', async () => {
    const noTurn = rows.filter(({ stage }) => stage !== 'TURN');
    expect(await statuses(noTurn)).toMatchObject({ stages: 'failed', prices: 'passed' });
    expect((await statuses(rows, { activeBettingStages: ['ANTE-BET'] })).stages).toBe('failed');
  });

  it('and says that it had no ANTE-BET price to check', async () => {
    const game = { ...GAME, activeBettingStages: ['ANTE-BET', 'TURN'] };
    const { verdict, checks } = await checkRows(rows, game);
    expect(verdict).toBe('PASS');
    expect(checks.at(-1).details[0]).toContain('no ANTE-BET rows');
  });

  it('which may close its hands only at a stage that takes no bets', async () => {
    expect((await checkRows(closedAt('PRE-FLOP'), GAME)).verdict).toBe('PASS');
    expect((await statuses(closedAt('TURN'))).prices).toBe('failed');
  });

  it('and to its highest return, unless that is lifted', async () => {
    const gift = { houseMargin: -0.05, rounding: 'floor:1', maxOdds: null };
    const verdictUnder = async (highestReturn) =>
      (await checkRows(turn(1, 23), { ...gift, highestReturn })).verdict;
    // 23 × 2 / 44 is 104.5%.
    expect(await verdictUnder(1.04)).toBe('FAIL');
    expect(await verdictUnder(1.05)).toBe('PASS');
    expect(await verdictUnder(null)).toBe('PASS');
  });

  it('and cannot pass on closed hands alone', async () => {
    const decided = turn(0, 0).map((row) => ({ ...row, board: 'Ac Ad 9c 4d' }));
    expect((await checkRows(decided)).verdict).toBe('INCONCLUSIVE');
  });
});

describe('input past a limit is refused by name', () => {
  it('an id that every finding would keep', async () => {
    const long = rows.map((row) => ({ ...row, game: 'x'.repeat(201) }));
    await expect(checkRows(long)).rejects.toThrow(/:2: game: .*limit of 200 characters/);
  });

  it('a game that would be held whole', async () => {
    const endless = `hands,odds\n${'AsAh KsKh,2\n'.repeat(100_001)}`;
    await expect(check(endless)).rejects.toThrow(/:100002: .*limit of 100,000/);
  });

  it('a longer list than fits in memory', () => {
    expect(limitedReadingOptions({ list: Infinity }).mostFindings).toBe(100_000);
    expect(() => limitedReadingOptions({ list: 100_001 })).toThrow('--list');
  });
});

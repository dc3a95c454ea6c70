import { describe, expect, it } from 'vitest';
import { diffTables } from '../../../dist/audit/odds-table/diff.js';
import { scratchFiles } from '../../files/scratch.js';
import { workbook } from '../../files/workbook.js';
import { csvOf, recordsOf, tableText } from '../samples.js';

const save = scratchFiles();
const diff = (before, after) => diffTables(save(before, 'old'), save(after, 'new'));
const csv = await tableText('csv');
const json = await tableText('json');
const rows = recordsOf(csv);

/** The kings win 2 boards of 44, and the aces the rest. */
const turn = (kings, game = 'a') => [
  { game, hands: 'AsAh KsKh', board: '2c 7d 9c 4d', hand_index: 0, odds_rounded: 1 },
  { game, hands: 'AsAh KsKh', board: '2c 7d 9c 4d', hand_index: 1, odds_rounded: kings },
];

describe('two tables', () => {
  it('are the same whatever their format, ids and order', async () => {
    const renamed = rows.map((row) => ({ ...row, game: `G${row.game}` })).reverse();
    expect(await diff(json, csvOf(renamed))).toMatchObject({ identical: true, rows: { same: 48 } });
  });

  it('take the name of a worksheet only if one of them is a workbook', async () => {
    const sheet = (kings) => [Object.keys(turn(kings)[0]), ...turn(kings).map(Object.values)];
    const book = save(workbook({ May: sheet(21), June: sheet(20) }), 'book');
    const text = save(csvOf(turn(20)), 'text');
    expect((await diffTables(text, book, { sheet: 'June' })).identical).toBe(true);
    await expect(diffTables(text, text, { sheet: 'June' })).rejects.toThrow(
      'none of the files is a workbook',
    );
  });

  it('are the same whatever the order of the hands and of the flop', async () => {
    const moved = 'hands,board,hand_index,odds\nKhKs AsAh,9c7d2c4d,0,20\nKhKs AsAh,9c7d2c4d,1,0\n';
    expect((await diff(csvOf(turn(20)), moved)).identical).toBe(true);
  });

  it('are the same when games with the same cards and other prices change places', async () => {
    const [a, b] = [turn(20, 'a'), turn(21, 'b')];
    expect((await diff(csvOf([...a, ...b]), csvOf([...b, ...a]))).identical).toBe(true);
  });

  it('show a changed price, and what it does to RTP', async () => {
    const rtp = { oldRtp: 40 / 44, newRtp: 42 / 44 };
    for (const game of ['a', 'renamed']) {
      expect(await diff(csvOf(turn(20)), csvOf(turn(21, game)))).toMatchObject({
        identical: false,
        rows: { same: 1, changed: 1, removed: 0, added: 0 },
        changes: [
          { game, stage: 'TURN', handIndex: 1, field: 'oddsRounded', old: 20, new: 21, ...rtp },
        ],
        stages: [{ stage: 'TURN', ...rtp }],
      });
    }
  });

  it('differ in a chance, even when one holds it as counts, and in a winner', async () => {
    const games = JSON.parse(json);
    const row = games[0].handStageInfoList[5];
    row.percentDraw = Number((row.percentDraw + 0.000001).toFixed(7));
    games[1].handStageInfoList[15].statusIsWinner ^= true;
    const fields = async (before) =>
      (await diff(before, JSON.stringify(games))).changes.map(({ field }) => field);
    expect(await fields(json)).toEqual(['percentDraw', 'statusIsWinner']);
    expect(await fields(csv)).toEqual(['percentDraw']);
  });

  it('name the columns that only one of them fills', async () => {
    const wiped = csvOf(rows.map((row) => ({ ...row, odds_actual: '' })));
    const { oldReading, newReading } = await diff(csv, wiped);
    for (const { unusedColumns } of [oldReading, newReading])
      expect(unusedColumns).toEqual(['odds_actual']);
    expect((await diff(csv, json)).oldReading.unusedColumns).toEqual([]);
  });

  it('differ when one has a card twice, even if it is still face down', async () => {
    const [sound, broken] = ['3h', 'As'].map((river) =>
      csvOf(turn(20).map((row) => ({ ...row, stage: 'TURN', board: `${row.board} ${river}` }))),
    );
    expect((await diff(sound, broken)).identical).toBe(false);
  });

  it('list the differences on the first lines, whatever order they are found in', async () => {
    const [before, after] = [rows.toReversed(), rows.map((row) => ({ ...row, boards: 7 }))];
    const options = { mostFindings: 3 };
    const { changes, changeCount } = await diffTables(
      save(csvOf(before), 'old'),
      save(csvOf(after), 'new'),
      options,
    );
    expect([changes.map(({ line }) => line), changeCount]).toEqual([[2, 3, 4], 48]);
  });

  it('differ in the rows that only one has', async () => {
    expect(await diff(csvOf(rows.slice(0, -1)), csvOf(rows.slice(2)))).toMatchObject({
      identical: false,
      rows: { same: 45, changed: 0, removed: 2, added: 1 },
      removed: [{ line: 2 }, { line: 3 }],
      added: [{ game: '3', stage: 'RIVER', handIndex: 3 }],
    });
  });
});

it('finds a river card that was changed in a table with no river rows', async () => {
  const table = (river) =>
    `hands,board,stage,odds\n${['', 20].map((odds) => `AsAh KsKh,2c 7d 9c 4d ${river},TURN,${odds}\n`).join('')}`;
  const changed = (from, to) => diffTables(save(table(from), 'old'), save(table(to), 'new'));
  expect((await changed('Kd', '3h')).changes[0]).toMatchObject({
    field: 'cards',
    new: '2c7d9c4d3h',
  });
  expect((await changed('Kd', '')).verdict).toBe('PASS');
});

import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CELL_SETTINGS } from '../../../dist/hedgeem/settings/cell-settings.js';
import { readScenario, scenarioDocument } from '../../../dist/hedgeem/settings/scenario.js';
import { odds, rtp } from '../../../dist/index.js';
import { simulationSchema } from '../../../dist/settings/schema.js';
import { openScenario } from '../../../dist/settings/source.js';
import { typedRows, workbook } from '../../files/workbook.js';
import { scratch } from '../../support/cli.js';
import { cellOf, simulationOf } from '../../support/simulation.js';
import { rtpCell } from '../rtp/support.js';
import { HEADER, ON_THE_TURN, turnRows, writtenTable } from './support.js';

const saved = (content, name = 'pay.csv') => join(scratch({ [name]: content }), name);
const read = (content) => cellOf({ ...ON_THE_TURN, payTable: saved(content) }).payTable;

describe('a written table, opened and saved again', async () => {
  const game = { hands: 2, stages: 'all' };
  const priced = { ...game, rounding: 'ladder:0.125<5/1<20/10<100/1000' };
  const csv = await writtenTable(priced);
  const [header, ...rows] = typedRows(csv);
  const asText = (locale, separator) =>
    [header, ...rows]
      .map((row) => row.map((field) => `"${field.toLocaleString(locale)}"`).join(separator))
      .join('\r\n');
  // A spreadsheet stores the nearest double to 17 digits.
  const stored = (field) =>
    typeof field === 'number' ? { attributes: '', xml: `<v>${field.toPrecision(17)}</v>` } : field;

  test.each([
    ['as it is', csv],
    ['with thousands, quotes and a byte order mark', `\ufeff${asText('en-GB', ',')}`],
    ['with semicolons and decimal commas', asText('de-DE', ';')],
    ['as Unicode text', Buffer.from(`\ufeff${asText('fr-FR', '\t')}`, 'utf16le')],
    ['under a title, in another order', ['Prices', '', header, ...rows.toReversed()].join('\n')],
    ['as a workbook', workbook({ Prices: [header, ...rows].map((row) => row.map(stored)) })],
  ])('%s, gives the same exact fraction', async (_, content) => {
    const again = await rtpCell({ ...game, payTable: saved(content) });
    expect(again.fraction).toBe((await rtpCell(priced)).fraction);
    expect(again.payTable).toHaveLength(rows.length);
  });
});

test.each([
  ['3,TURN,42,5,9,4', /pay.csv:3: counts 5 to 9 overlap 1 to 5, at .*pay.csv:2/],
  ['3,TURN,42,1,5,8', /pay.csv:3: counts 1 to 5 overlap/],
  ['3,TURN,40,6,9,4', /pay.csv:3: boards: 3 hands at TURN have 42 boards, not 40/],
  ['3,TURN,42,6,9,4.0000001', /pay.csv:3: odds: .* at most 6 decimals/],
  ['3,TURN,42,6,9,1', /:3: odds: .* remove the row/],
  ['3,TURN,42,6,9,400%', /:3: odds: .* not a price/],
  ['3,TURN,42,6,9,1e7', /:3: odds: .* past the limit/],
  ['3,TURN,42,6,9,5000', /:3: odds: .* would return 107143%/],
  ['3,TURN,42,9,6,4', /:3: to_count: the range runs backwards/],
  ['3,TURN,42,0,0,4', /:3: from_count: counts run from 1 to 41/],
  ['3,TURN,42,40,42,1.01', /:3: to_count: .* cannot lose/],
  ['3,TURN,42,6.5,9,4', /:3: from_count: .* not a whole number/],
  ['7,TURN,42,6,9,4', /:3: hands: /],
  ['3,RIVER,1,1,1,4', /:3: stage: there is no betting at the RIVER/],
  ['3,ANTE-BET,10000000,3333333,3333333,2.7', /:3: to_count: .* have the count 3515817/],
])('the row %s is refused by its line', (row, message) => {
  expect(() => read(`${HEADER}\n3,TURN,42,1,5,8\n${row}\n`)).toThrow(message);
});

test('a number that reads two ways is refused, with a fix that a pay table can take', () => {
  const text = `${HEADER.replaceAll(',', ';')}\n3;TURN;42;1;1;1,125\n`;
  expect(() => read(text)).toThrow(/:2: odds: "1,125" could be 1125 or 1.125. Save the table/);
});

test('a table past the limit of rows is refused', () => {
  const rows = Array.from({ length: 100_001 }, (_, at) => `3,hole,1370754,${at + 1},${at + 1},2`);
  expect(() => read([HEADER, ...rows].join('\n'))).toThrow('limit of 100,000 rows');
});

describe('beside other settings', () => {
  const payTable = turnRows([1, 1, 40], [2, 2, 20]);
  const keys = { ...ON_THE_TURN, payTable };

  test.each([
    [{ houseMargin: '3%' }, /houseMargin: a pay table takes the place of/],
    [{ rounding: 'none' }, /rounding: a pay table takes the place of/],
    [{ maxOdds: 50 }, /maxOdds: a pay table takes the place of/],
    [{ targetRtp: 'from-margin' }, /targetRtp: a pay table has no margin/],
    [{ stages: 'flop+turn' }, /no rows for 3 hands at POST-FLOP, only for 3 hands at TURN/],
    [{ sweep: { hands: [3, 4] } }, /no rows for 4 hands at TURN/],
    [{ payTable: null, rounding: 'pay-table' }, /rounding: .* there is no pay table/],
    [{ payTable: [{ hands: 3 }] }, /payTable\[0\]: the row has no stage/],
  ])('%j is refused', (more, message) => {
    expect(() => cellOf({ ...keys, ...more })).toThrow(message);
  });

  test('a target that no margin could reach is no error', () => {
    expect(cellOf({ ...keys, targetRtp: '60%' })).toMatchObject({
      houseMargin: null,
      rounding: 'pay-table',
      maxOdds: null,
    });
  });

  test("the flag overrides a scenario's margin, and a margin's flag is refused beside it", () => {
    const scenario = openScenario({ ...ON_THE_TURN, houseMargin: '2%', rounding: 'ladder' });
    const file = saved(`${HEADER}\n3,TURN,42,1,1,40\n`);
    const { cells } = readScenario(scenario, { '--pay-table': `none,${file}` });
    expect(cells.map(({ houseMargin }) => houseMargin)).toEqual([0.02, null]);
    expect(() => readScenario(scenario, { '--pay-table': file, '--margin': '2%' })).toThrow(
      /^--margin: a pay table takes the place/,
    );
  });

  test("a key's path is relative to its scenario", () => {
    const folder = scratch({
      'game.yaml': 'hands: 3\nstages: TURN\npayTable: pay.csv',
      'pay.csv': `${HEADER}\n3,TURN,42,2,2,20\n3,TURN,42,1,1,40\n`,
    });
    const { cells } = readScenario(openScenario(join(folder, 'game.yaml')));
    expect(cells[0].payTable).toEqual(payTable);
  });

  test('a stored scenario and a job carry the rows, and a job cannot name a file', () => {
    const margins = { houseMargin: { TURN: '1.25%' }, maxOdds: { TURN: null }, lowestReturn: 0.8 };
    const simulation = simulationOf({ ...ON_THE_TURN, cells: [{ payTable }, margins] });
    const copy = (value) => JSON.parse(JSON.stringify(value));
    const document = copy(scenarioDocument({ name: 'game', ...simulation }));
    expect(simulationOf(document).cells).toEqual(simulation.cells);
    const fits = (job) => simulationSchema(CELL_SETTINGS).safeParse(job).success;
    const named = { ...simulation.cells[0], payTable: saved(`${HEADER}\n3,TURN,42,1,1,40\n`) };
    expect([copy(simulation), { ...simulation, cells: [named] }].map(fits)).toEqual([true, false]);
  });
});

test('a run has no more pay rows than its result.json could hold and still be read back', () => {
  const stated = (odds) =>
    Array.from({ length: 100 }, (_, at) => `3,POST-FLOP,903,${at + 1},${at + 1},${odds}`);
  const [one, other] = [2, 3].map((odds) => saved([HEADER, ...stated(odds)].join('\n')));
  const cellsOf = (payTable, count) => {
    const stake = Array.from({ length: count / payTable.length }, (_, at) => at + 1);
    return readScenario(openScenario({ hands: 3, sweep: { payTable, stake } })).cells;
  };
  expect(cellsOf([one], 2000)).toHaveLength(2000);
  expect(cellsOf([one, other], 1000)).toHaveLength(1000);
  expect(() => cellsOf([one, other], 1002)).toThrow(
    '100,200 rows in all, past the limit of 100,000 for cells whose tables differ',
  );
});

describe('oddsFormat', () => {
  const spot = { hands: ['AsKd', 'QhQc', '8c8d'], board: '2h7d9c3s' };

  test("says what the plain numbers of a pay table's file are", async () => {
    const payTable = saved(`${HEADER}\n3,TURN,42,1,41,150\n`);
    const priceIn = (oddsFormat) =>
      odds(spot.hands, { board: spot.board, payTable, oddsFormat }).hands[0].oddsRounded;
    expect(priceIn('american')).toBe(2.5);
    const { cells } = await rtp({ ...ON_THE_TURN, payTable }, { oddsFormat: 'american' });
    expect(cells[0].payTable[0].odds).toBe(2.5);
  });

  test('is refused where there is no such file', async () => {
    const refusal = /applies only to a pay table/;
    expect(() => odds(spot.hands, { oddsFormat: 'american' })).toThrow(refusal);
    await expect(rtp({}, { oddsFormat: 'american' })).rejects.toThrow(refusal);
  });
});

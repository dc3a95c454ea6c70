import { expect, test } from 'vitest';
import { withRows } from '../../dist/files/row-file.js';
import { scratchFiles } from './scratch.js';

const save = scratchFiles();
const LAYOUT = {
  columns: { name: [], odds: [] },
  required: ['name', 'odds'],
  nestedList: ['a', 'b'],
};
const read = (text) =>
  withRows(save(text, 'data'), LAYOUT, {}, (rows) =>
    [...rows.read()].map(({ line, fields }) => [line, ...fields]),
  );

test.each([
  'var data = [{"name": "x", "odds": 2.50}];',
  "let data=[{name:'x',odds:2.50,},]",
  'export default [{ name: "x", odds: 2.50 }] as const;',
  '"use strict"; module.exports = { games: [{ name: "x", /* was 3 */ odds: 2.50 }] }',
  'window.data = [{ name: "x", b: [{ odds: 2.50 }] }]; var SIZE = 1; // the end',
])('%s is read as its data', async (script) =>
  expect(await read(script)).toEqual([[1, 'x', '2.50']]),
);

test('every list of a script is read, and its records keep their lines and their text', async () => {
  const script = `/**
 * Made by a tool: [{ name: 'no', odds: 1 }]
 */
import type { Game } from '../types';

export const first: Game[] = [
  { name: 'it\\'s "x", // y: [1,]', odds: 2 }, // { name: 'no', odds: 1 },
];
export const second: Array<Game> = [
  { name: "z", odds: -1e2 }
];
export const SIZE = first.length;
`;
  expect(await read(script)).toEqual([
    [7, 'it\'s "x", // y: [1,]', '2'],
    [10, 'z', '-1e2'],
  ]);
});

test.each([
  'data[0].odds = 3;',
  'data.push({ name: "y", odds: 3 });',
  'process.exit(0);',
  'var more = load();',
  'var more = [{ name: "y", odds: 3 * 2 }];',
  'var more = [{ name: "y", odds: MARGIN }];',
  'var more = [...data];',
  'var more = [{ name: "y", odds: 3 }].map(change);',
  'var more = [{ name: `y`, odds: 3 }];',
])('%s is not run or passed over, but named', (code) =>
  expect(read(`var data = [{ name: "x", odds: 2 }];\n${code}`)).rejects.toThrow(
    /data:2: it is a script, which is never run, .* Save its records as JSON/,
  ),
);

test('a script that is cut short is refused', () =>
  expect(read('var data = [{ name: "x", odds: 2 },')).rejects.toThrow('cut short'));

test('a string of 15 MB is refused, and overflows nothing', () =>
  expect(read(`var data = [{ name: "${'x'.repeat(15e6)}" }]`)).rejects.toThrow('limit of 1 MB'));

test('a CSV file whose first words are like code is no script', async () => {
  expect(await read('export default prices\nname,odds\nx,2')).toEqual([[3, 'x', '2']]);
});

test("the bets in a game's reply do not hide its prices", async () => {
  const reply = { name: 'x', bets: [{ amount: 5 }], b: [{ odds: 2 }] };
  expect(await read(JSON.stringify(reply))).toEqual([[1, 'x', '2', '{"amount":5}']]);
});

test('XML is told apart from CSV', () =>
  expect(read('<?xml version="1.0"?>\n<Workbook/>')).rejects.toThrow('XML or a web page'));

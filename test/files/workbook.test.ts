import { describe, expect, test } from 'vitest';
import { MoneyReader } from '../../dist/files/money.js';
import { NumberReader } from '../../dist/files/numbers.js';
import { priceColumn } from '../../dist/files/odds-notation.js';
import { withRows } from '../../dist/files/row-file.js';
import { scratchFiles } from './scratch.js';
import { workbook } from './workbook.js';

const save = scratchFiles();
const LAYOUT = { columns: { name: [], stake: [] }, required: ['name', 'stake'] };
const HEADER = ['name', 'stake'];
const BETS = [HEADER, ['a', 1]];
const [BOOK, RELATIONS] = ['xl/workbook.xml', 'xl/_rels/workbook.xml.rels'];

const read = (content) =>
  withRows(save(content, 'book'), LAYOUT, {}, (rows) =>
    [...rows.read()].map(({ fields }) => fields),
  );

/** The first sheet becomes one of another kind. */
const firstAs = (kind) => ({
  change: (parts) => ({ [RELATIONS]: parts[RELATIONS].replace('/worksheet"', `/${kind}"`) }),
});

const sharing = (strings) => ({
  change: (parts) => ({
    [RELATIONS]: parts[RELATIONS].replace(
      '</',
      '<Relationship Id="t" Type="x/sharedStrings" Target="text.xml"/></',
    ),
    'xl/text.xml': `<sst>${strings.map((text) => `<si><t>${text}</t></si>`).join('')}</sst>`,
  }),
});
const shared = (index) => ({ attributes: 't="s"', xml: `<v>${index}</v>` });

test.each(['chartsheet', 'dialogsheet', 'xlMacrosheet'])('a %s is passed over', async (kind) => {
  expect(await read(workbook({ Other: BETS, Bets: BETS }, firstAs(kind)))).toEqual([['a', '1']]);
  await expect(read(workbook({ Other: BETS }, firstAs(kind)))).rejects.toThrow('no sheet has any');
});

test('a macro module, which is listed as a sheet with no part, is passed over', async () => {
  const module = '<sheets><sheet name="Module1" state="veryHidden" r:id=""/>';
  const change = (parts) => ({ [BOOK]: parts[BOOK].replace('<sheets>', module) });
  expect(await read(workbook({ Bets: BETS }, { change }))).toEqual([['a', '1']]);
});

test('shared text is found by its number, in any script', async () => {
  const book = (index) =>
    workbook({ Bets: [HEADER, [shared(index), shared(0)]] }, sharing(['£1', '', 'Zoë 🂡']));
  expect(await read(book(2))).toEqual([['Zoë 🂡', '£1']]);
  await expect(read(book(3))).rejects.toThrow('damaged');
});

test('a row is refused once its cells pass 1 MB', async () => {
  const book = workbook({ Bets: [HEADER, [shared(0), shared(0)]] }, sharing(['x'.repeat(600_000)]));
  await expect(read(book)).rejects.toThrow('row 2 of the sheet "Bets" is longer than the limit');
});

test('a sheet of many slices unpacks whole, and one changed byte is damage', async () => {
  const rows = Array.from({ length: 4000 }, (_, row) => [`é${Math.sin(row)}`, `${row}p`]);
  const book = workbook({ Bets: [HEADER, ...rows] }, { deflate: true });
  expect(await read(book)).toEqual(rows);
  book[book.length >> 1] ^= 1;
  await expect(read(book)).rejects.toThrow('damaged');
});

const SHEET = 'xl/worksheets/sheet1.xml';
const replacing = (part, old, text) => ({
  change: (parts) => ({ [part]: parts[part].replace(old, text) }),
});
const account = (content, options = {}) =>
  withRows(save(content, 'book'), LAYOUT, options, (rows) => rows.account([...rows.read()].length));

describe.each(['hidden', 'veryHidden'])('a sheet that is %s', (state) => {
  const book = (sheets) => workbook(sheets, replacing(BOOK, 'name="Old"', `$& state="${state}"`));

  test('is read only when it is named, and the account says so', async () => {
    const content = book({ Old: BETS, Shown: [['who', 'wager']] });
    await expect(account(content)).rejects.toThrow(/on the hidden sheet "Old".*--sheet "Old"/);
    expect((await account(content, { sheet: 'old' })).hidden).toEqual(['the hidden sheet "Old"']);
  });

  test('is not passed over in silence', async () => {
    const twins = book({ Old: BETS, Bets: BETS });
    await expect(account(twins)).rejects.toThrow('"Old" (hidden) and "Bets" each hold');
    await expect(account(book({ Old: [[1, 2]], Bets: BETS }))).rejects.toThrow(
      'hidden sheet "Old"',
    );
    expect((await account(twins, { sheet: 'Bets' })).leftOut).toEqual([
      { reason: 'on the hidden sheet "Old"', rows: 2 },
    ]);
  });
});

test.each([
  ['<row r="2"', '$& hidden="1"', ['1 hidden row']],
  ['<row r="2"', '$& ht="0"', ['1 hidden row']],
  ['<row r="2"', '$& hidden="false"', undefined],
  [
    '<sheetData>',
    '<cols><col min="2" max="9" hidden="true"/></cols>$&',
    ['the hidden column "stake"'],
  ],
])('what %s %s hides is read, and named', async (old, text, hidden) => {
  const found = await account(workbook({ Bets: BETS }, replacing(SHEET, old, text)));
  expect(found).toEqual({ read: 1, audited: 1, leftOut: [], hidden });
});

test('escaped characters are undone once, in cells and in shared text', async () => {
  const texts = ['_x0031_0_x00a3_', '_x005F_x0031_', 'a_x000D_\nb', '_xD83C__xDCA1_', 'a_x31_'];
  const rows = texts.map((text, at) => [text, shared(at)]);
  const plain = ['10£', '_x0031_', 'a\nb', '🂡', 'a_x31_'];
  const book = workbook({ Bets: [['na_x006D_e', 'stake'], ...rows] }, sharing(texts));
  expect(await read(book)).toEqual(plain.map((text) => [text, text]));
});

test.each([
  ['with a mark', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['with no mark', (text) => Buffer.from(text, 'utf16le')],
  ['big-endian', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
])('parts in UTF-16, %s, are read', async (_, encode) => {
  const long = '山'.repeat(9000);
  const change = (parts) =>
    Object.fromEntries(
      Object.entries({ ...parts, ...sharing([long, '£1']).change(parts) }).map(([name, xml]) => [
        name,
        encode(xml),
      ]),
    );
  const book = workbook({ Bets: [HEADER, [shared(0), shared(1)]] }, { change });
  expect(await read(book)).toEqual([[long, '£1']]);
});

test.each([
  ['content.xml', '.ods'],
  ['xl/workbook.bin', '.xlsb'],
])('a zip file with %s is told to be saved as xlsx', (part, kind) =>
  expect(read(workbook({}, { change: () => ({ [part]: '' }) }))).rejects.toThrow(
    `${kind}. Save it as .xlsx`,
  ),
);

const formatted = (format, readerOf) => {
  const book = workbook(
    { Bets: [HEADER, ['a', { attributes: 's="2"', xml: '<v>150</v>' }]] },
    { format },
  );
  return withRows(save(book, 'book'), LAYOUT, {}, (rows) => [...rows.parse(readerOf(rows))][0]);
};
const POINT = new NumberReader(() => 'point');

test.each([
  ['[$$-409]#,##0.00', '', 'USD'],
  ['[$$-1009]#,##0.00', '', 'CAD'],
  ['#,##0.00 [$$-0C0C]', '', 'CAD'],
  ['[$$-en-AU]#,##0.00', '', 'AUD'],
  ['#,##0.00 [$kr-41D]', '', 'SEK'],
  ['[$kr-414] #,##0.00', '', 'NOK'],
  ['#,##0.00 [$kr.-406]', '', 'DKK'],
  ['[$¥-804]#,##0.00', '', 'CNY'],
  ['[$$-2009]#,##0.00', '', 'locale 2009'],
  ['#,##0.00 [$€-407]', '', 'EUR'],
  ['[$$-409]#,##0.00', 'CAD', 'CAD'],
])(
  'an amount shown as %s, in a row of the currency "%s", is in %s',
  async (format, own, currency) => {
    const amount = await formatted(
      format,
      () => (field) => new MoneyReader(POINT).read(field, 'stake', own),
    );
    expect(amount).toEqual({ pence: 15_000, currency });
  },
);

test.each([
  ['0.00', 150],
  ['0.00"x"', 150],
  ['+0;-0', 2.5],
  ['0" to 1"', 151],
  ['0"/1"', 151],
  ['?/?', 151],
])('150 shown as %s is the price %d', async (format, value) => {
  expect((await formatted(format, (rows) => priceColumn(rows, 'stake', POINT))).value).toBe(value);
});

test('a plain price beside one that is shown as a fraction is in doubt', async () => {
  const rows = [HEADER, ['a', 4], ['b', { attributes: 's="2"', xml: '<v>2.5</v>' }]];
  const read = (file) => [...file.parse(priceColumn(file, 'stake', POINT))];
  const path = save(workbook({ Prices: rows }, { format: '# ?/?' }), 'book');
  await expect(withRows(path, LAYOUT, {}, read)).rejects.toThrow('two notations');
});

test('93000 is no date, even in the format of a time', async () => {
  const row = ['a', { attributes: 's="2"', xml: '<v>93000</v>' }];
  expect(await read(workbook({ Bets: [HEADER, row] }, { format: 'hh:mm:ss' }))).toEqual([
    ['a', '93000'],
  ]);
});

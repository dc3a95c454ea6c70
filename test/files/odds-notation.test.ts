import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NumberReader } from '../../dist/files/numbers.js';
import { isPriceNote, PRICE_HEADERS, priceColumn } from '../../dist/files/odds-notation.js';
import { withRows } from '../../dist/files/row-file.js';
import { readPayTable } from '../../dist/hedgeem/settings/read-pay-table.js';
import { scratchFiles } from './scratch.js';

const save = scratchFiles();
const LAYOUT = {
  columns: { id: [], odds: PRICE_HEADERS },
  required: ['odds'],
  notes: { odds: isPriceNote },
};

const prices = (header, texts, format) =>
  pricesIn([`id,"${header}"`, ...texts.map((text) => `1,"${text}"`)].join('\n'), format);

function pricesIn(content, format) {
  return withRows(save(content), LAYOUT, {}, (rows) => [
    ...rows.parse(priceColumn(rows, 'odds', NumberReader.of(rows, ['odds']), format)),
  ]);
}
const values = async (...given) => (await prices(...given)).map(({ value }) => value);

test.each([
  ...['40', '40.00', '39/1', '39 / 1', '78/2', '39 to 1', '39-to-1', '39:1', '39-1', '40 for 1'],
  ...['40x', '40 X', 'x40', '40×', '×40', '+3900', '+3,900', '＋3900'],
])('%s is 40', async (text) => expect(await values('odds', [text])).toEqual([40]));

test.each([
  ['Evens', 2],
  ['EVS', 2],
  ['+100', 2],
  ['-100', 2],
  ['−500', 1.2],
  ['3/10', 1.3],
  ['0.14 to 1', 1.14],
  ['1,5x', 1.5],
  ['1,000/1', 1001],
])('%s is %s', async (text, value) => expect(await values('odds', [text])).toEqual([value]));

test.each([
  ['Odds (to 1)', '39'],
  ['Odds [to one]', '39'],
  ['Odds\n(to 1)', '39'],
  ['Odds (x:1)', '39'],
  ['Odds (excl. stake)', '39'],
  ['oddsTo1', '39'],
  ['Odds (fractional)', '39'],
  ['Fractional odds', '39/1'],
  ['Odds (for 1)', '40'],
  ['Odds (x)', '40'],
  ['decimal_odds', '40'],
  ['American odds', '3900'],
  ['Odds (US)', '+3900'],
])('under %s, %s is 40, whatever the flag says of other files', async (header, text) => {
  for (const format of [undefined, 'decimal', 'fractional', 'american']) {
    expect(await values(header, [text], format)).toEqual([40]);
  }
});

test('the flag settles plain numbers, and leaves alone a file that cannot be American', async () => {
  expect(await values('odds', ['3900', '-500'], 'american')).toEqual([40, 1.2]);
  expect(await values('odds', ['4', '5/2'], 'fractional')).toEqual([5, 3.5]);
  expect(await values('odds', ['4', '5/2'], 'decimal')).toEqual([4, 3.5]);
  expect(await values('odds', ['200', '2.5'], 'american')).toEqual([200, 2.5]);
});

test('1:4 is a fraction among fractions, and otherwise as the flag says', async () => {
  expect(await values('odds', ['1:4', '5:2'])).toEqual([1.25, 3.5]);
  expect(await values('odds', ['1:4'], 'fractional')).toEqual([1.25]);
  expect(await values('odds', ['1:4'], 'decimal')).toEqual([4]);
});

test.each([
  ['All odds are to 1\nid,odds\n1,39', true],
  ['Pay table (fractional odds)\nid,odds\n1,39', true],
  ['Prices exclude the stake\nid,odds\n1,39', true],
  ['odds_format,odds\nAMERICAN,39', true],
  ['odds_format,odds\nDECIMAL,39', false],
  ['UK prices from 1 May to 1 June\nid,odds\n1,39', false],
])('whether %j leaves its plain prices in doubt is %s', async (text, isInDoubt) => {
  const read = (format) => pricesIn(text, format).then(([{ value }]) => value);
  if (isInDoubt) await expect(read()).rejects.toThrow(/the file says .* --odds-format/);
  else expect(await read()).toBe(39);
  expect(await read('fractional')).toBe(40);
});

test('the marks of a closed hand are no odds in any notation', async () => {
  expect(await values('odds', ['0', '-1', '+150', '3/2'])).toEqual([0, -1, 2.5, 2.5]);
  expect(await values('Odds (to 1)', ['0', '-1', '1'])).toEqual([0, -1, 2]);
});

test.each([
  ['odds', ['3900', '-333'], /:3: odds: .* two notations.* --odds-format/],
  ['odds', ['5/2', '4'], /two notations/],
  ['odds', ['1:4', '1:2.5'], /a fraction, or the decimal price 4\. .* --odds-format/],
  ['odds', ['+39'], /may or may not include the stake.* --odds-format/],
  ['odds', ['04-Jan'], /into a date/],
  ['odds', ['39:01:00'], /into a date/],
  ['odds', ['2026-01-04T00:00:00'], /into a date/],
  ['odds', ['5/0'], /no stake/],
  ['odds', ['2/1 on'], /not a number/],
  ['American odds', ['2.5'], /not in American odds/],
  ['Odds (to 1)', ['40x'], /in decimal odds, but its column is in fractional/],
  ['Odds (for 1)', ['39:1'], /in fractional odds, but its column is in decimal/],
  ['Decimal odds (to 1)', ['39'], /names both/],
])('under %s, %j is refused', (header, texts, message) =>
  expect(values(header, texts)).rejects.toThrow(message),
);

const americanOf = (cents) =>
  cents >= 200 ? `+${cents - 100}` : `-${Math.round(10_000 / (cents - 100))}`;

test('rounded American odds cover the price that they were made from, and few others', async () => {
  const cents = Array.from({ length: 400 }, (_, n) => 101 + n);
  (await prices('odds', cents.map(americanOf))).forEach(({ written: { low, high } }, at) => {
    const covered = cents.filter((each) => low <= each / 100 && each / 100 <= high);
    expect(covered).toEqual([cents[at]]);
  });
});

function payTable(header, texts, format) {
  const rows = texts.map((text, at) => `3,TURN,42,${at + 1},${at + 1},${text}`);
  const text = save([`hands,stage,boards,from_count,to_count,${header}`, ...rows].join('\n'));
  return readPayTable({ kind: 'text', text, place: text }, '.', format);
}

test('the same prices in each notation make the same pay table', () => {
  // Below evens, whole American odds give only these exactly.
  const cents = fc.oneof(
    fc.integer({ min: 200, max: 9000 }),
    fc.constantFrom(101, 102, 104, 105, 108, 110, 116, 120, 125, 140, 150, 180),
  );
  const notations = [
    ['odds', (each) => `${each - 100}/100`],
    ['odds', (each) => `${(each - 100) / 100} to 1`],
    ['odds', (each) => `${2 * (each - 100)}:200`],
    ['odds', (each) => `${each / 100}x`],
    ['odds', americanOf],
    ['odds', (each) => Number(americanOf(each)), 'american'],
    ['odds', (each) => (each - 100) / 100, 'fractional'],
    ['Odds (to 1)', (each) => (each - 100) / 100],
    ['Multiplier', (each) => each / 100],
  ];
  fc.assert(
    fc.property(fc.array(cents, { minLength: 1, maxLength: 20 }), (all) => {
      for (const [header, write, format] of notations) {
        const table = payTable(header, all.map(write), format);
        expect(table.map(({ odds }) => odds)).toEqual(all.map((each) => each / 100));
      }
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('a pay table of American odds that lost their plus signs is in doubt', () => {
  expect(() => payTable('odds', [3900, 1900])).toThrow(/plus signs.*--odds-format american/);
  expect(payTable('odds', [3900, 1900], 'decimal')[1].odds).toBe(1900);
  expect(payTable('odds', [100])[0].odds).toBe(100);
});

test('a fraction with no last decimal pays in a pay table what the fraction itself would', () => {
  const fractions = [
    [5, 6],
    [1, 3],
    [10, 11],
    [1, 14],
  ];
  payTable(
    'odds',
    fractions.map((each) => each.join('/')),
  ).forEach(({ odds }, at) => {
    const [top, bottom] = fractions[at];
    const stakes = Array.from({ length: 25_000 }, (_, n) => n + 1);
    const paid = (stake) => Math.round((stake * Math.round(odds * 1e6)) / 1e6);
    expect(
      stakes.find((stake) => paid(stake) !== Math.round((stake * (top + bottom)) / bottom)),
    ).toBe(undefined);
  });
});

import { describe, expect, test } from 'vitest';
import { MoneyReader } from '../../dist/files/money.js';
import { isMoneyNote } from '../../dist/files/money-units.js';
import { NumberReader } from '../../dist/files/numbers.js';
import { isPriceNote } from '../../dist/files/odds-notation.js';
import { withRows } from '../../dist/files/row-file.js';
import { isTimeNote, TimeReader } from '../../dist/files/times.js';
import { scratchFiles } from './scratch.js';

const save = scratchFiles();
const LAYOUT = {
  columns: { id: [], stake: ['p&l'], odds: [], date: [], time: [], time_zone: [] },
  required: ['id'],
  notes: { stake: isMoneyNote, odds: isPriceNote, date: isTimeNote, time: isTimeNote },
};
const first = (content, read, options = {}) =>
  withRows(save(content), LAYOUT, options, (rows) => [...rows.parse(read)][0]);
const open = (header, options) => first(`id,"${header}"\n1,2\n`, () => 'read', options);

describe("a note in a header's brackets", () => {
  test.each([
    ...['Stake (£)', 'Stake [in euro cents]', 'Stake (US$)', 'Stake (minor units)', 'Stake (p)'],
    ...['Odds (to 1)', 'Odds (decimal, incl. stake)', 'Odds (x:1)', 'Time (ms since 1970)'],
    'Remark (any note on a column that is not read)',
  ])('in %s is understood', async (header) => expect(await open(header)).toBe('read'));

  test.each([
    ['Stake (net)', 'net'],
    ['Stake (£, after tax)', '£, after tax'],
    ['Stake (£) [bonus]', 'bonus'],
    ['Stake (credits)', 'credits'],
    ['Stake (10p)', '10p'],
    ['Stake (%)', '%'],
    ['Stake (to 1)', 'to 1'],
    ['Odds (Hong Kong)', 'Hong Kong'],
    ['Odds (x100)', 'x100'],
    ['Odds (to 10)', 'to 10'],
    ['Odds (£)', '£'],
    ['Time (seconds since 2000)', 'seconds since 2000'],
    ['Time zone (of the player)', 'of the player'],
  ])('in %s is named, until --column gives the whole header', async (header, note) => {
    await expect(open(header)).rejects.toThrow(`the note "${note}" in the header`);
    const json = JSON.stringify([{ id: 1, [header]: 2 }]);
    await expect(first(json, () => {})).rejects.toThrow(`the note "${note}"`);
    const name = header.replace(/ [([].*/, '');
    await expect(open(header, { columns: [`${name}=${name}`] })).rejects.toThrow('the note');
    expect(await open(header, { columns: [`${name}=${header}`] })).toBe('read');
  });

  test('may be on a line of its own, under a title whose quote never closes', async () => {
    const text = '"Prices\nid;"Stake\n(€)";"Odds\n\n(to 1)"\n7;2;3\n';
    const read = (field, { line }) => [line, field.header('stake'), field('odds')];
    expect(await first(text, read)).toEqual([6, 'Stake\n(€)', '3']);
  });

  test('gives the currency of P&L', async () => {
    const money = new MoneyReader(new NumberReader(() => 'point'));
    expect(await first('id,P&L (€)\n1,2\n', (field) => money.read(field, 'stake'))).toEqual({
      pence: 200,
      currency: 'EUR',
    });
  });
});

describe('a time beside a date', () => {
  const timeOf = async (headers, fields, style) => {
    const reader = new TimeReader(style);
    const time = await first(`id,${headers}\n1,${fields}\n`, (field) => reader.ofRow(field));
    return new Date(time).toISOString().slice(0, 19);
  };

  test.each(['93000', '093000', '45000', '930', '0', '34200.5', '93000000', '093000000'])(
    'written %s is no count of days, and names its flag',
    (time) =>
      expect(timeOf('date,time', `2026-11-01,${time}`)).rejects.toThrow(/no colons.*--date-format/),
  );

  test.each([
    ['date,time', '2026-11-01,93000', { dateFormat: 'yyyy-MM-dd HHmmss' }, '09:30:00'],
    ['date,time', '20261101,500', { dateFormat: 'yyyyMMdd Hmmss' }, '00:05:00'],
    ['date,time', '2026-11-01,9.30', { dateFormat: 'yyyy-MM-dd H.mm' }, '09:30:00'],
    ['date,time', '2026-11-01,09h30', { dateFormat: "yyyy-MM-dd HH'h'mm" }, '09:30:00'],
    ['date,Time (HHMMSS)', '2026-11-01,45000', {}, '04:50:00'],
    ['date,Time (hhmm)', '2026-11-01,930', {}, '09:30:00'],
    ['Date (mm.dd.yyyy),time', '11.01.2026,9:30', {}, '09:30:00'],
    ['Date (dd/mm/yyyy),time', '01/11/2026,9:30', {}, '09:30:00'],
    ['date,time', '46327,46327.375', {}, '09:00:00'],
    ['date,time', '2026-11-01,1793525400', {}, '09:30:00'],
  ])('under %s, %s is read', async (headers, fields, style, clock) =>
    expect(await timeOf(headers, fields, style)).toBe(`2026-11-01T${clock}`),
  );

  test.each(['93000', '30000'])('%s alone is no day of this century', (time) =>
    expect(timeOf('time', time)).rejects.toThrow('not a date'),
  );
});

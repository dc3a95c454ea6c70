import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { isMoneyNote } from '../../dist/files/money-units.js';
import { withRows } from '../../dist/files/row-file.js';
import { fieldOf } from '../../dist/files/rows.js';
import { scratchFiles } from './scratch.js';
import { workbook } from './workbook.js';

const save = scratchFiles();
const LAYOUT = {
  columns: { hand_name: ['name'], stake: [] },
  required: ['hand_name', 'stake'],
  notes: { stake: isMoneyNote },
  nestedList: 'list',
};

/** Each row as `line:name=stake`. */
const read = (content, options = {}, name = 'rows') =>
  withRows(save(content, name), LAYOUT, options, (rows) =>
    [...rows.read()].map(
      (row) =>
        `${row.line}:${fieldOf(row, rows.format.index.hand_name)}=${fieldOf(row, rows.format.index.stake)}`,
    ),
  );

describe('rows', () => {
  it.each([
    ['a plain file', 'hand_name,stake\na,1\nb,2', ['2:a=1', '3:b=2']],
    ['other order, case and spacing', 'x; STAKE (p) ;Hand Name\n;1; a\n', ['2:a=1']],
    ['a title and blank rows', 'Stakes, by name\n\nname\tstake\n\t\n \na\t1\n', ['6:a=1']],
    ["Excel's separator line", 'sep=|\nname|stake\na|1\n', ['3:a=1']],
    [
      'quotes over lines',
      '"name", "stake"\n"a,\n\n""x""", "1" \nb,2\n',
      ['2:a,\n\n"x"=1', '5:b=2'],
    ],
    ['a quote inside a field', 'name,stake\n5" disk,1\nb,2\n', ['2:5" disk=1', '3:b=2']],
    ['files joined end to end', 'name,stake\na,1\n\ufeffname,stake\nb,2\n', ['2:a=1', '4:b=2']],
    ['a separator after every row', 'name,stake\na,1,\n', ['2:a=1']],
    [
      'a JSON list',
      '[\n{"name":"a","stake":1.50},\n{"stake":"2","handName":"b"}]',
      ['2:a=1.50', '3:b=2'],
    ],
    [
      'JSON Lines',
      '{"name":"a","stake":1}\n\n{"name":["b","c"],"stake":null}\n',
      ['1:a=1', '3:b c='],
    ],
    [
      'a reply',
      '{"n":[1],"games":[{"name":"a","list":[\n{"stake":1},\n{"stake":2}]}],"z":0}',
      ['2:a=1', '3:a=2'],
    ],
  ])('are read with their lines from %s', async (_, content, rows) => {
    expect(await read(content)).toEqual(rows);
  });

  it('take the keys of their own reply, before or after its list', async () => {
    const replies =
      '{"rows":[{"stake":1}],"name":"a"}\n{"rows":[]}\n{"name":"b","rows":[{"stake":2}]}';
    expect(await read(replies)).toEqual(['1:a=1', '3:b=2']);
  });

  it('do not take from their reply what the layout keeps back', async () => {
    const reply = save('{"stake":9,"rows":[{"name":"a","stake":1},{"name":"b"}]}', 'rows');
    const stakes = (layout) =>
      withRows(reply, layout, {}, (rows) => [...rows.parse((field) => field('stake'))]);
    expect(await stakes(LAYOUT)).toEqual(['1', '9']);
    expect(await stakes({ ...LAYOUT, notShared: ['stake'] })).toEqual(['1', '']);
  });

  it('keep their lines across the chunks of a long file', async () => {
    const rows = await read(`name,stake\r\n${'"é\r\né",1\r\n'.repeat(30_000)}z,2`);
    expect([rows.length, rows.at(-2), rows.at(-1)]).toEqual([30_001, '60000:é\né=1', '60002:z=2']);
  });

  it("take a column from the user's header, even when another has its name", async () => {
    const content = 'name,stake,Bet (net),Bet (gross)\na,1,2,3\n';
    expect(await read(content, { columns: ['stake=bet (gross)'] })).toEqual(['2:a=3']);
    await expect(read(content, { columns: ['stake=Wager'] })).rejects.toThrow(
      'no column is headed "Wager"',
    );
    await expect(read(content, { columns: ['steak=x'] })).rejects.toThrow('Did you mean stake?');
  });

  it('come from the one worksheet that has the columns, or the one that is named', async () => {
    const sheet = (stake) => [['Bets'], [], ['name', 'stake'], ['a', stake]];
    expect(await read(workbook({ Notes: [['hello']], May: sheet(1.1) }))).toEqual(['4:a=1.1']);
    const two = workbook({ May: sheet(1), June: sheet(2) });
    await expect(read(two)).rejects.toThrow('--sheet');
    expect(await read(two, { sheet: 'june' })).toEqual(['4:a=2']);
  });

  it.each(['name,stake\na,1\n', '[{"name":"a","stake":1}]'])(
    'refuse the name of a worksheet for %j',
    async (content) => {
      await expect(read(content, { sheet: 'June' })).rejects.toThrow(
        /--sheet: it would not be used, as .*rows is not a workbook/,
      );
    },
  );

  it.each([
    ['nothing', ' \n', /rows: it is empty/],
    ['only a header', 'name,stake\n,\n', /rows: it has a header, but no rows/],
    ['an empty list', '{"games":[]}', /rows: it has no rows/],
    ['a missing column', 'name,wager\na,1\n', /rows:1: there is no stake column.*--column stake=/],
    ['one column twice', 'name,stake,Stake\na,1,2\n', /rows:1: "stake" and "Stake"/],
    ['a row cut short', 'name,stake\na,1\nb', /rows:3: .*cut short/],
    ['an unquoted separator', 'name,stake\na,1,5\n', /rows:2: the row has 3 fields/],
    ['an open quote', 'name,stake\n"a,1\nb,2\n', /rows:2: .*never closed/],
    ['a stray quote', 'name,stake\n"a"b,1\nc,2\n', /rows:2: .*out of place/],
    ['totals', 'name,stake\na,1\nTotal,1\n', /rows:3: .*totals/],
    ['a NUL', 'name,stake\na,1\n\0\0', /line 3 holds a NUL/],
    ['a long row', `name,stake\n${'a'.repeat(2 ** 21)},1\n`, /rows:2: .*limit of 1 MB/],
    [
      'a long quoted row',
      `name,stake\n"${'aaaaaaaaa\n'.repeat(110_000)}`,
      /rows:2: .*limit of 1 MB/,
    ],
    ['JSON cut short', '[{"name":"a","stake":1},\n{"name":"b', /rows:2: .*cut short/],
    ['JSON cut between records', '[{"name":"a","stake":1}', /rows:1: .*cut short/],
    ['broken JSON', '[{"name":"a",\n"stake":1,}]', /rows:2: it is not valid JSON/],
    ['a record that is no object', '[{"name":"a","stake":1},\n7]', /rows:2: a record must be/],
    ['a list before a record', '{"bets":[["a",1],{"name":"a","stake":1}]}', /a record must be/],
    ['a key twice', '{"name":"a","stake":1,"stake":2}', /one key twice/],
    ['an empty nested list', '[{"name":"a","list":[]}]', /rows:1: list must be a list/],
    ['a long record', `[{"name":"${'a'.repeat(2 ** 21)}"}]`, /limit of 1 MB/],
    ['deep JSON', '['.repeat(100_000), /limit of 64 levels/],
    ['gzip of gzip', gzipSync(gzipSync('name,stake\n')), /gzipped twice/],
    ['a damaged workbook', workbook({ May: [['name']] }).subarray(0, 300), /damaged/],
  ])('are refused, with the place and the cause, for %s', async (_, content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });
});

// Files are built from known rows, so the counts expected here owe nothing to the readers.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { auditLog } from '../../dist/audit/bet-log/audit-log.js';
import { checkTable } from '../../dist/audit/odds-table/check.js';
import { InputError } from '../../dist/core/errors.js';
import { scratchFiles } from '../files/scratch.js';
import { typedRows, workbook } from '../files/workbook.js';
import { cellOf } from '../support/simulation.js';
import { csvOf, LADDER, logText, recordsOf, tableText } from './samples.js';

const save = scratchFiles();
const CELL = cellOf({ rounding: 'ladder', stages: 'flop+turn' });
const KINDS = {
  log: {
    rows: recordsOf(await logText(CELL, 4)),
    spoil: (row) => ({ ...row, payout: String(+row.payout + 1) }),
    judge: (path) => auditLog(path, CELL, { mustCatch: null }),
  },
  table: {
    rows: recordsOf(await tableText('csv', { deals: 2, hands: 2 })),
    spoil: (row) => ({ ...row, odds_rounded: String(+row.odds_rounded + 2) }),
    judge: (path) => checkTable(path, LADDER),
  },
};

const gridOf = (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)];
const typed = (grid) => grid.map((row) => (row.length > 0 ? typedRows(row.join())[0] : []));
const lines = (grid, separator) => grid.map((row) => `${row.join(separator)}\r\n`).join('');
const jsonLines = (records) => records.map((record) => JSON.stringify(record)).join('\n');

/** Each writes a grid, which may have a title, blank rows and its header again. */
const GRIDS = {
  CSV: (grid) => lines(grid, ','),
  'CSV with semicolons': (grid) => lines(grid, ';'),
  'UTF-16 with tabs': (grid) => Buffer.from(`\ufeff${lines(grid, '\t')}`, 'utf16le'),
  xlsx: (grid) => workbook({ Rows: typed(grid) }),
};
const RECORDS = {
  'a JSON list': (records) => JSON.stringify(records, null, 1),
  'a JSON reply': (records) => JSON.stringify({ page: 1, data: records, more: false }),
  'JSON Lines': jsonLines,
  'pages of JSON': (records) => jsonLines(records.map((record) => ({ items: [record] }))),
};

const place = fc.noBias(fc.nat());
const clutter = fc.record({
  titles: fc.subarray([['Monthly export'], ['Made by', 'finance'], ['Period:', '2026-11']]),
  blanks: fc.array(place, { maxLength: 3 }),
  headers: fc.array(place, { maxLength: 2 }),
  emptyLists: fc.array(place, { maxLength: 3 }),
});

function cluttered(rows, { titles, blanks, headers }) {
  const [header, ...body] = gridOf(rows);
  for (const at of headers) body.splice(at % body.length, 0, header);
  for (const at of blanks) body.splice(at % body.length, 0, []);
  return [...titles, header, ...body];
}

/** The file, and how many of its rows are not to be judged. */
function fileOf(format, rows, extras) {
  if (format in GRIDS) {
    return [GRIDS[format](cluttered(rows, extras)), extras.titles.length + extras.headers.length];
  }
  const withList = extras.emptyLists.map((at) => at % rows.length);
  const records = rows.map((row, at) => (withList.includes(at) ? { ...row, results: [] } : row));
  return [RECORDS[format](records), 0];
}

describe.each(Object.entries(KINDS))('a %s', (_, { rows, spoil, judge }) => {
  const outcomeOf = (content) =>
    judge(save(content)).then(
      ({ verdict }) => verdict,
      (error) => (error instanceof InputError ? 'refused' : Promise.reject(error)),
    );

  it.each(Object.keys({ ...GRIDS, ...RECORDS }))(
    'as %s has every row judged or counted, and fails on any one bad row',
    async (format) => {
      const property = fc.asyncProperty(clutter, place, async (extras, bad) => {
        const [content, leftOut] = fileOf(format, rows, extras);
        const { verdict, rows: account } = await judge(save(content));
        expect(verdict).toBe('PASS');
        expect(account).toMatchObject({ read: rows.length + leftOut, audited: rows.length });
        expect(account.leftOut.reduce((sum, each) => sum + each.rows, 0)).toBe(leftOut);
        const spoilt = rows.with(bad % rows.length, spoil(rows[bad % rows.length]));
        expect(await outcomeOf(fileOf(format, spoilt, extras)[0])).toBe('FAIL');
      });
      await fc.assert(property, { seed: 11, numRuns: 8 });
    },
  );

  const reversed = (row) => Object.fromEntries(Object.entries(row).reverse());
  const sheets = (other) => workbook({ One: typed(gridOf(rows)), Two: typed(other) });
  it.each(
    Object.entries({
      'above the header': (bad) => `${Object.values(bad)}\n${csvOf(rows)}`,
      'under a narrower header': (bad) => csvOf([bad], Object.keys(bad).slice(1)) + csvOf(rows),
      'under a later header in another order': (bad) => csvOf(rows) + csvOf([reversed(bad)]),
      'in a part with another separator': (bad) => lines(gridOf([bad]), ';') + csvOf(rows),
      'after blank lines': (bad) => `${csvOf(rows)}\n\n\n${Object.values(bad)}`,
      'behind a #': (bad) => `#${Object.values(bad)}\n${csvOf(rows)}`,
      'on a sheet with no header': (bad) => sheets([Object.values(bad)]),
      'on a sheet with the same header': (bad) => sheets(gridOf([bad])),
      'on a sheet with other headers': (bad) => sheets([['a', 'b'], Object.values(bad)]),
      'in a second list': (bad) => JSON.stringify({ data: rows, late: [bad] }),
      'in a list of the same name': (bad) =>
        `{"data":${JSON.stringify([bad])},"data":${JSON.stringify(rows)}}`,
      'in a second document': (bad) => JSON.stringify(rows) + JSON.stringify([bad]),
      'inside a record': (bad) => jsonLines([...rows.slice(1), { ...rows[0], more: [bad] }]),
      'around a list': (bad) => JSON.stringify({ ...bad, data: rows }),
      'as a list of values': (bad) => JSON.stringify({ data: [Object.values(bad), ...rows] }),
    }),
  )('does not pass with a bad row %s', async (_, write) => {
    const property = fc.asyncProperty(fc.constantFrom(...rows), async (row) => {
      expect(['FAIL', 'refused']).toContain(await outcomeOf(write(spoil(row))));
    });
    await fc.assert(property, { seed: 12, numRuns: 3 });
  });
});

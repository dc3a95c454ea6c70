import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { auditLog } from '../../dist/audit/bet-log/audit-log.js';
import { auditView } from '../../dist/audit/bet-log/view.js';
import { checkTable } from '../../dist/audit/odds-table/check.js';
import { tableCheckView } from '../../dist/audit/odds-table/check-view.js';
import { diffTables } from '../../dist/audit/odds-table/diff.js';
import { tableDiffView } from '../../dist/audit/odds-table/diff-view.js';
import { InputError } from '../../dist/core/errors.js';
import { terminalText } from '../../dist/render/terminal.js';
import { scratchFiles } from '../files/scratch.js';
import { typedRows, workbook } from '../files/workbook.js';
import { cellOf } from '../support/simulation.js';
import { csvOf, LADDER, logText, recordsOf, tableText } from './samples.js';

const save = scratchFiles();
const CELL = cellOf({ rounding: 'ladder', stages: 'flop+turn' });
const table = await tableText('csv', { deals: 2, hands: 2 });
const log = await logText(CELL, 3);

const JUNK = [
  ...[
    '',
    ',',
    ';',
    '\n',
    '\r',
    '"',
    '[',
    ']',
    '{',
    '}',
    ':',
    ' ',
    '\0',
    '\ufeff',
    '\x1b[2J',
    '£',
    '%',
    '-',
  ],
  ...[
    '0',
    '-1',
    '7',
    '1e308',
    '1e-320',
    '9'.repeat(15),
    '9'.repeat(400),
    '1,234',
    '0.1234567890123456789',
  ],
  ...[
    'null',
    'true',
    '__proto__',
    'As',
    'AsAs',
    'ante',
    'RIVER',
    '01/02/03',
    '9999-12-31 23:00-12',
    '99999',
  ],
];
const junk = fc.constantFrom(...JUNK);
const edits = (...parts) =>
  fc.array(fc.tuple(fc.noBias(fc.nat()), ...parts), { minLength: 1, maxLength: 4 });

/** Bytes cut out, put in, or cut off. */
const spliced = (content) =>
  edits(
    fc.constantFrom(0, 0, 1, 2, 30, 1e6),
    fc.oneof(junk.map(Buffer.from), fc.uint8Array({ maxLength: 3 })),
  ).map((list) =>
    list.reduce((bytes, [where, cut, put]) => {
      const at = where % (bytes.length + 1);
      return Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + cut)]);
    }, Buffer.from(content)),
  );

/** Whole values replaced, which gets past the readers and into the checks. */
const rewritten = (text) =>
  edits(junk).map((list) => {
    const parts = text.split(/([,:\n])/);
    for (const [where, put] of list) parts[2 * (where % Math.ceil(parts.length / 2))] = put;
    return parts.join('');
  });

async function check(path) {
  const result = await checkTable(path, LADDER);
  return terminalText(tableCheckView(result, 3));
}

async function audit(path) {
  const result = await auditLog(path, CELL, { stdDev: 2, expectedRtp: 0.97 });
  return terminalText(auditView(result, 3));
}

const diff = async (path) =>
  terminalText(tableDiffView(await diffTables(save(table, 'whole.csv'), path), 3));

async function expectResultOrRefusal(files, run, numRuns) {
  const property = fc.asyncProperty(files, async (content) => {
    const path = save(content);
    const text = await run(path).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      expect(error.place).toContain(path);
      return error.reason;
    });
    expect(text).not.toMatch(/NaN|undefined/);
    expect(text).not.toContain('\x1b');
  });
  await fc.assert(property, {
    seed: 6,
    numRuns: numRuns * Number(process.env.HEDGEEM_RTP_FUZZ ?? 1),
  });
}

describe('a mangled file gets a result, or a refusal that names it', async () => {
  const bets = recordsOf(log);
  it.each([
    ['a CSV table', table, check],
    ['a JSON table', await tableText('json', { deals: 2, hands: 2 }), check],
    ['a table to compare', table, diff],
    ['a log', log, audit],
    ['a log without cards', csvOf(bets, ['time', 'stage', 'stake', 'odds', 'payout']), audit],
    ['a log in JSON Lines', bets.map((bet) => JSON.stringify(bet)).join('\n'), audit],
  ])('when it is %s', async (_, text, run) => {
    await expectResultOrRefusal(fc.oneof(spliced(text), rewritten(text)), run, 150);
  });

  it('when it is a workbook', async () => {
    await expectResultOrRefusal(spliced(workbook({ Bets: typedRows(log) })), audit, 5);
  });
});

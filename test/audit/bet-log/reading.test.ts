import { describe, expect, it } from 'vitest';
import { auditLog } from '../../../dist/audit/bet-log/audit-log.js';
import { auditView } from '../../../dist/audit/bet-log/view.js';
import { terminalText } from '../../../dist/render/terminal.js';
import { scratchFiles } from '../../files/scratch.js';
import { typedRows, workbook } from '../../files/workbook.js';
import { sum } from '../../support/simulation.js';
import { csvOf } from '../samples.js';
import { CELL, losing, rowsOf, singleBets } from './trials.js';

const save = scratchFiles();
const audit = (content, options) =>
  auditLog(save(content), CELL, { stdDev: 1, expectedRtp: 0.97, ...options });
const words = (result) => terminalText(auditView(result, 5)).replace(/\s+/g, ' ');
const BETS = singleBets('reading', 1200);
const ROWS = rowsOf(BETS.slice(0, 6));
const LOSER_PAID = { ...rowsOf([BETS.findLast(({ won }) => !won)])[0], payout: 1 };

describe("a log's rows and columns", () => {
  it('are accounted for in the report', async () => {
    const csv = csvOf(ROWS.map((row) => ({ ...row, note: 'SETTLED' })));
    const result = await audit(`November\n${csv}`, { from: BETS[2].time });
    expect(result).toMatchObject({
      rows: { read: 7, audited: 4, leftOut: [{ rows: 1 }, { rows: 2 }] },
      unusedColumns: ['note'],
    });
    expect(words(result)).toMatch(/7 read, 4 checked.*2 outside --from and --to.*not used: .*note/);
  });

  it.each([
    ['above a second header', csvOf([LOSER_PAID]) + csvOf(ROWS.map((row) => ({ ...row, x: 1 })))],
    [
      'in a record with an empty list',
      [...ROWS, { ...LOSER_PAID, data: [] }].map((row) => JSON.stringify(row)).join('\n'),
    ],
    [
      'on a sheet with no header',
      workbook({ One: typedRows(csvOf(ROWS)), Two: typedRows(csvOf([LOSER_PAID])).slice(1) }),
    ],
    [
      'whose cards are under unknown headers',
      csvOf([...ROWS, LOSER_PAID], ['hands', 'board', 'stake', 'payout']).replace(
        'hands,board',
        'Dealt,Felt',
      ),
    ],
    ['whose ids a spreadsheet cut', `round_id,stake,payout\n${'9.12141E+17,100,0\n'.repeat(99)}`],
  ])('let no bad bet pass %s', async (_, content) => {
    const outcome = await audit(content).then(
      ({ verdict }) => verdict,
      ({ name }) => name,
    );
    expect(['FAIL', 'InputError']).toContain(outcome);
  });

  it('take the unit and the zone that a header names', async () => {
    const result = await audit('Time (EST),Stake (£),Payout (£)\n2026-11-01 22:00,10,0\n');
    expect(result).toMatchObject({ totalStaked: 1000, firstTime: '2026-11-02T03:00:00Z' });
  });
});

describe('currencies', () => {
  const inTurn = (bets) =>
    csvOf(rowsOf(bets).map((row) => ({ ...row, currency: ['GBP', 'JPY'][row.round_id % 2] })));

  it('are totalled apart, each with its own sign, while their wins are tested together', async () => {
    const result = await audit(inTurn(BETS));
    const staked = (half) => sum(BETS.map(({ round, stake }) => (round % 2 === half) * stake));
    expect(result).toMatchObject({
      faultCount: 0,
      totalStaked: null,
      totalPaid: null,
      observedRtp: null,
      expectedRtp: null,
      currencies: [
        { currency: 'GBP', totalStaked: staked(0) },
        { currency: 'JPY', totalStaked: staked(1) },
      ],
    });
    for (const group of result.groups)
      expect(group.totalStaked === null, group.name).toBe(group.currency === null);
    expect(result.groups[0].wins.observed).toBe(sum(BETS.map(({ won }) => won)));
    expect(words(result)).toContain(`¥${staked(1).toLocaleString('en-GB')}`);
    expect((await audit(inTurn(losing(BETS, 0.6)))).groups[0].result).toBe('FAIL');
  });

  it('cannot hide the loss in one behind the large numbers of another', async () => {
    const pounds = 'GBP,100,194\nGBP,100,0\nGBP,100,0\nGBP,100,0\n'.repeat(100);
    const yen = 'JPY,200000,388000\nJPY,200000,0\n'.repeat(20);
    const { verdict, groups } = await audit(`currency,stake,payout\n${pounds}${yen}`);
    expect(verdict).toBe('FAIL');
    expect(groups.filter(({ by }) => by === 'currency')).toMatchObject([
      { name: 'GBP', observedRtp: 0.485, result: 'FAIL' },
      { name: 'JPY', observedRtp: 0.97, result: 'PASS' },
    ]);
  });

  it('are never printed as pounds or pence', async () => {
    const result = await audit('stake,odds,payout\n€10.00,2,€19.00\n');
    expect(words(result)).toContain('paid €19.00, expected €20.00');
    expect(words(result)).not.toMatch(/£|\dp\b/);
  });

  it('are refused beside stake limits, which are in one of them', async () => {
    await expect(audit(inTurn(BETS), { stated: ['maxStakePerHand'] })).rejects.toThrow(
      'several currencies',
    );
  });
});

import { describe, expect, it } from 'vitest';
import { checkTable } from '../../../dist/audit/odds-table/check.js';
import { OPENING_ROWS } from '../../../dist/audit/odds-table/odds-table.js';
import { scratchFiles } from '../../files/scratch.js';
import { csvOf, LADDER, recordsOf, tableText } from '../samples.js';

const save = scratchFiles();
const check = (rows) => checkTable(save(csvOf(rows, Object.keys(rows.at(-1)))), LADDER);

const GAMES = 1100;
const rows = recordsOf(await tableText('csv', { deals: GAMES, hands: 2 }));
const chanceOf = ({ wins, boards }) => wins / boards;
const lastFlop = rows.findLastIndex(({ stage }) => stage === 'POST-FLOP');

describe('a table that does not go on as it opens', () => {
  it('is twice as long as its opening', () => {
    expect(rows.length).toBeGreaterThan(2 * OPENING_ROWS);
  });

  it.each([
    ['its first game', 0],
    ['a late game', rows.length - 100],
  ])('passes when a row of %s comes last', async (_, index) => {
    const moved = [...rows.toSpliced(index, 1), rows[index]];
    expect(await check(moved)).toMatchObject({ verdict: 'PASS', games: GAMES, prices: 6 * GAMES });
  });

  it('has early chances compared at the decimals that a late one shows', async () => {
    const short = rows.map((row) => ({ ...row, percent_win: chanceOf(row).toFixed(2) }));
    expect((await check(short)).verdict).toBe('PASS');
    const percent_win = chanceOf(rows[lastFlop]).toFixed(6);
    const { mismatches } = await check(short.with(lastFlop, { ...rows[lastFlop], percent_win }));
    expect(mismatches[0]).toMatchObject({
      line: 2,
      field: 'percentWin',
      expected: Number(chanceOf(rows[0]).toFixed(6)),
    });
  });

  it('is in percentages when most of its rows are, and fails on the opening', async () => {
    const mixed = rows.map((row, index) => ({
      ...row,
      percent_win: ((index < OPENING_ROWS ? 1 : 100) * chanceOf(row)).toFixed(4),
    }));
    const { verdict, mismatches } = await check(mixed);
    expect(verdict).toBe('FAIL');
    expect(mismatches[0]).toMatchObject({ line: 2, field: 'percentWin' });
  });

  it('fails on the blanks in a column that only a late row fills', async () => {
    const blank = rows.map((row, index) => (index === lastFlop ? row : { ...row, wins: '' }));
    const { mismatches } = await check(blank);
    expect(mismatches[0]).toMatchObject({ line: 2, field: 'wins', found: null });
  });

  it('fails on a wrong winner in the only game that marks any', async () => {
    const marked = rows.map((row, index) => ({
      ...row,
      winner: index < rows.length - 2 ? '' : +row.wins + +row.ties === 0,
    }));
    const { mismatches } = await check(marked);
    expect(mismatches.at(-1)).toMatchObject({ line: rows.length + 1, field: 'statusIsWinner' });
  });
});

import { describe, expect, it } from 'vitest';
import { auditLog } from '../../../dist/audit/bet-log/audit-log.js';
import { RepeatedDeals } from '../../../dist/audit/bet-log/repeated-deals.js';
import { auditView } from '../../../dist/audit/bet-log/view.js';
import { dealsOf } from '../../../dist/hedgeem/rules/deals.js';
import { terminalText } from '../../../dist/render/terminal.js';
import { scratchFiles } from '../../files/scratch.js';
import { csvOf, scattered } from '../samples.js';
import { CELL, rowsOf, singleBets } from './trials.js';

const save = scratchFiles();
const audit = (rows, columns) => auditLog(save(csvOf(rows, columns)), CELL);
const ROWS = rowsOf(singleBets('deals', 200));
const again = (change) => [...ROWS, { ...ROWS[3], round_id: 'again', ...change }];

describe('a deal that comes up again', () => {
  it('fails the log, and is named with its lines', async () => {
    const result = await audit(again());
    expect(result).toMatchObject({ verdict: 'FAIL', faults: [] });
    expect(result.repeatedDeals).toMatchObject({
      repeats: 1,
      deals: [{ hands: ROWS[3].hands.split(' '), times: 2, lines: [5, 202] }],
    });
    expect(terminalText(auditView(result, 5))).toContain(`${ROWS[3].hands} on ${ROWS[3].board}`);
  });

  it('is found with its seats and its flop in another order', async () => {
    const [a, b, c, ...rest] = ROWS[3].board.split(' ');
    const moved = {
      hands: ROWS[3].hands.split(' ').reverse().join(' '),
      hand_index: 3 - ROWS[3].hand_index,
      board: [c, a, b, ...rest].join(' '),
    };
    expect(await audit(again(moved))).toMatchObject({ faults: [], repeatedDeals: { repeats: 1 } });
  });

  it('is not seen in a round whose rows are far apart', async () => {
    const result = await audit(scattered(ROWS.flatMap((row) => [row, row])));
    expect(result).toMatchObject({ rounds: 200, repeatedDeals: { repeats: 0, agrees: true } });
  });

  it('is told from its first round by the time, where there are no ids', async () => {
    const columns = Object.keys(ROWS[0]).filter((name) => name !== 'round_id');
    const repeatsAfter = async (minutes) => {
      const time = new Date(Date.parse(ROWS[3].time) + 60_000 * minutes).toISOString();
      return (await audit(again({ time }), columns)).repeatedDeals.repeats;
    };
    expect([await repeatsAfter(5), await repeatsAfter(90)]).toEqual([0, 1]);
    expect(await repeatsAfter(24 * 60)).toBe(0);
  });

  it("is found under its first round's own id, days later", async () => {
    const result = await audit(again({ round_id: ROWS[3].round_id, time: ROWS[99].time }));
    expect(result).toMatchObject({ verdict: 'FAIL', rounds: 201, repeatedDeals: { repeats: 1 } });
  });

  it('is said to be out of sight, where there are neither ids nor times', async () => {
    const columns = Object.keys(ROWS[0]).filter((name) => !['round_id', 'time'].includes(name));
    const result = await audit(again(), columns);
    expect(result.repeatedDeals).toBeNull();
    expect(result.checks.at(-1)).toMatchObject({
      status: 'unchecked',
      details: [expect.stringContaining('repeats cannot be seen')],
    });
  });
});

describe('among 200,000 deals of two hands', () => {
  const ROUNDS = 200_000;
  const { cards } = dealsOf('fair', 2)({ first: 0, count: ROUNDS });
  const checkWith = (...repeated) => {
    const deals = new RepeatedDeals();
    [...Array(ROUNDS).keys(), ...repeated].forEach((round, line) => {
      deals.note({ hands: 2, cards: cards.subarray(9 * round, 9 * round + 9) }, line + 1);
    });
    return deals.check((line) => ({ file: 'log', line }));
  };

  it('chance allows one repeat', () => {
    // There are 1,326 × 1,225 / 2 pairs of hands, and 1,712,304 boards for each.
    const expected = ROUNDS ** 2 / 2 / ((1326 * 1225 * 1_712_304) / 2);
    expect(checkWith(7)).toMatchObject({
      repeats: 1,
      expected: expect.closeTo(expected, 6),
      agrees: true,
    });
  });

  it('but not three, nor one deal three times', () => {
    expect([checkWith(7, 8, 9).agrees, checkWith(7, 7).agrees]).toEqual([false, false]);
  });
});

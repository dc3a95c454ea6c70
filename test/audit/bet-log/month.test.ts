// An operator's export: several files, rows that are no settled bets, and the export's own totals.
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { writeMonth } from '../../../bench/month.js';
import { auditLog } from '../../../dist/audit/bet-log/audit-log.js';
import { BetIds } from '../../../dist/audit/bet-log/bet-ids.js';
import { auditView } from '../../../dist/audit/bet-log/view.js';
import { terminalText } from '../../../dist/render/terminal.js';
import { scratchFiles } from '../../files/scratch.js';
import { typedRows, workbook } from '../../files/workbook.js';
import { csvOf } from '../samples.js';
import { CELL, losing, rowsOf, singleBets } from './trials.js';

const save = scratchFiles();
const filesOf = (contents) => [contents].flat().map((each, at) => save(each, `day${at + 1}`));
const audit = (contents, options, cell = CELL) =>
  auditLog(filesOf(contents), cell, { stdDev: 1, expectedRtp: 0.97, ...options });
const words = (result) => terminalText(auditView(result, 5)).replace(/\s+/g, ' ');
const faultsOf = ({ faults }) =>
  faults.map(({ file, line, fault }) => `${file.slice(-4)}:${line} ${fault}`);
const jsonLines = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const BETS = singleBets('month', 2000);
const ROWS = rowsOf(BETS.slice(0, 400)).map((row, at) => ({ ...row, bet_id: `B${at}` }));

it('a month of gzipped days, with voids and rounds that cross midnight, is its clean log', async () => {
  const month = writeMonth(save('').replace('file.txt', ''), 3000);
  expect(month.crossings).toBeGreaterThan(10);
  const days = await auditLog(month.days, CELL, { where: ['status=SETTLED'], mustCatch: 0.5 });
  const clean = await auditLog(month.clean, CELL, { mustCatch: 0.5 });
  const figures = ({ groups }) => groups.map(({ name, bets, rounds }) => [name, bets, rounds]);
  for (const result of [days, clean]) {
    const { currencies, rounds } = month;
    expect(result).toMatchObject({ verdict: 'PASS', totalStaked: null, currencies, rounds });
  }
  expect(figures(days)).toEqual(figures(clean));
  expect(days.rows).toEqual({
    read: clean.bets + month.voids + days.totalsChecked,
    audited: clean.bets,
    leftOut: expect.arrayContaining([
      { reason: 'with status "VOID" (--where)', rows: month.voids },
    ]),
  });
  expect(days.totalsChecked).toBe(90);
});

describe('several files', () => {
  it('give the result of one, wherever they are cut and in whatever formats', async () => {
    // Each round has a second bet, far enough off to take a second reading.
    const rows = [...ROWS, ...ROWS.map((row) => ({ ...row, bet_id: `${row.bet_id}b` }))];
    const whole = await audit(csvOf(rows));
    expect(whole).toMatchObject({ rounds: 400, bets: 800, faultCount: 0 });
    const cut = fc.integer({ min: 1, max: 399 });
    const property = fc.asyncProperty(cut, cut, async (one, other) => {
      const { rounds, groups, totalPaid } = await audit([
        gzipSync(jsonLines(rows.slice(0, one))),
        csvOf(rows.slice(one, 400 + other), Object.keys(rows[0]).reverse(), ';'),
        gzipSync(workbook({ Bets: typedRows(csvOf(rows.slice(400 + other))) })),
      ]);
      expect([rounds, groups, totalPaid]).toEqual([400, whole.groups, whole.totalPaid]);
    });
    await fc.assert(property, { seed: 16, numRuns: 2 });
  });

  it.each([0, 390])(
    'hold a hand to its limit over a round, with %i rounds between',
    async (gap) => {
      const again = { ...ROWS[0], bet_id: 'again' };
      const days = [csvOf(ROWS.slice(0, gap + 1)), csvOf([again])];
      const cell = { ...CELL, maxStakePerHand: 5000 };
      const large = (csv) => csv.replace(/^(.*,)\d+(,[\d.]+,\d+,(B0|again))$/m, '$13000$2');
      const result = await audit(days.map(large), { stated: ['maxStakePerHand'] }, cell);
      expect(faultsOf(result)).toContain('day2:2 bad-stake');
      expect(result.faultCounts['bad-stake']).toBe(1);
    },
  );

  it('name the file of each fault, and of the line that it contradicts', async () => {
    const moved = { ...ROWS[1], round_id: ROWS[0].round_id };
    const copy = { ...ROWS[0], round_id: 'new' };
    const others = [moved, copy].map((row, at) => ({ ...row, bet_id: at }));
    const result = await audit([csvOf([ROWS[2], ROWS[0]]), csvOf([...others, ROWS[2]])]);
    expect(faultsOf(result)).toEqual(['day2:2 impossible-cards', 'day2:4 repeated-bet']);
    expect(result.faults[0].detail).toMatch(/on line 3 of .*day1$/);
    expect(result.faults[1].detail).toMatch(/"B2" is also on line 2 of .*day1$/);
    const files = result.files.map(({ file }) => file);
    expect(result.repeatedDeals.deals).toMatchObject([{ lines: [3, 3], files }]);
  });

  it('may include a quiet day, which is named', async () => {
    const result = await audit(['[]', 'stake,payout\n', 'stake,payout\n100,97\n']);
    expect(result.bets).toBe(1);
    expect(words(result)).toMatch(/No bet was audited in .*day1 or .*day2/);
  });

  it.each([
    ['01/11/2026', '13/11/2026'],
    ['01-11-26', '13-11-26'],
  ])('settle a date such as %s by another day', async (...dates) => {
    const days = dates.map((date) => `time,stake,payout\n${date} 09:00,100,97\n`);
    expect((await audit(days)).firstTime).toBe('2026-11-01T09:00:00Z');
    await expect(audit(days[0])).rejects.toThrow('--date-order');
  });

  it('are totalled in the currency of each', async () => {
    const { currencies } = await audit(['Stake (€),payout (€)\n1,0', 'stake,payout\n£2,£0']);
    expect(currencies).toMatchObject([{ totalStaked: 100 }, { currency: 'GBP', totalStaked: 200 }]);
  });

  it.each([
    [[csvOf(ROWS), 'stake,payout\n100,0\n'], /day2: it has no hands column, and .*day1 has/],
    [['stake,payout\n100,0\n', csvOf(ROWS)], /day2: it has a hands column/],
    [['stake,payout\n€1,€0\n', 'stake,payout\n100,0\n'], /some name no currency/],
    [['stake,payout\n1,0\n', ''], /day2: it is empty/],
    [['stake,payout\n1,0\n', 'stake,payout\n1,x\n'], /day2:2: payout/],
  ])('are refused where they are not one log (%#)', async (days, message) => {
    await expect(audit(days)).rejects.toThrow(message);
  });

  it('never count one file twice', async () => {
    const twice = (content) => auditLog(Array(2).fill(save(content)), CELL);
    await expect(twice('stake,payout\n1,0\n')).rejects.toThrow('named twice');
    expect((await twice(csvOf(ROWS))).faultCounts).toEqual({ 'repeated-bet': 400 });
  });
});

describe('bet ids', () => {
  it('are each found again, and no other is, as their table grows', () => {
    const ids = new BetIds();
    const lines = Array.from({ length: 100_000 }, (_, at) => at + 1);
    expect(lines.filter((line) => ids.remember(`bet-${line}`, line))).toEqual([]);
    expect(lines.filter((line) => ids.remember(`bet-${line}`, 1) !== line)).toEqual([]);
  });

  it('may be blank, which is said, and may repeat in rows that are left out', async () => {
    const log = 'Bet ID,status,stake,payout\n1,OPEN,1,\n1,DONE,1,0\n,DONE,1,0\n,DONE,1,0\n';
    const result = await audit(log, { where: ['status=DONE'] });
    expect(result).toMatchObject({ bets: 3, faultCount: 0, betsWithoutId: 2 });
    expect(words(result)).toContain('2 bets have no id');
  });
});

describe('--where', () => {
  const LOG = 'Status,Bet Type,Source,stake,payout\nWON,,a,1,2\nlost,FREE,b,2,0\nVOID,,a,4,n/a\n';
  const where = (...conditions) => audit(LOG, { where: conditions, columns: ['channel=Source'] });

  it.each([
    [['status=WON,LOST'], 3],
    [['STATUS != void'], 3],
    [['status!=VOID,WON'], 2],
    [['status!=VOID', 'bet_type!=FREE'], 1],
    [['bet_type=', 'status=won'], 1],
    [['channel=b'], 2],
  ])('%j keeps the rows that match, and counts the rest', async (conditions, totalStaked) => {
    const { rows, ...result } = await where(...conditions);
    expect(result.totalStaked).toBe(totalStaked);
    expect(rows.leftOut.reduce((sum, each) => sum + each.rows, rows.audited)).toBe(3);
  });

  it.each([
    ['staus=WON', /no column "staus" for --where. Did you mean "Status"/],
    ['status=WON,LSOT', /no row has status "LSOT". Did you mean "lost"/],
    ['status!=VOID,WONN', /Did you mean "WON"/],
    ['status=SETTLED', /no row matches. The status column holds "WON", "lost" and "VOID"/],
    ['status', /write COLUMN=VALUE/],
    ['stake>=2', /write COLUMN=VALUE/],
  ])('refuses %s', async (condition, message) => {
    await expect(where(condition)).rejects.toThrow(message);
  });

  it('finds a key that only a late record has', async () => {
    const rows = [...Array(1200).fill({ stake: 1, payout: 0 }), { stake: 0, free: true }];
    expect((await audit(jsonLines(rows), { where: ['free!=true'] })).bets).toBe(1200);
  });

  it('is named beside a PASS, with what it left out and any value that it never met', async () => {
    const rows = ROWS.map((row, at) => (at ? { ...row, x: 'A' } : { ...row, x: 'B', payout: 1 }));
    const result = await audit(csvOf(rows), { where: ['x=A,CASHED'], mustCatch: null });
    expect(words(result)).toMatch(/1 with x "B".*No row has "CASHED".*PASS.*left 1 of 400 rows/);
    expect(words(result)).not.toContain('every bet');
    expect(result.unusedColumns).toEqual([]);
  });
});

describe('--by', () => {
  const log = (bets) => csvOf(rowsOf(bets).map((row) => ({ ...row, player: row.round_id % 40 })));

  it('finds a player whose wins are missing, and weakens no other test', async () => {
    const robbed = log(losing(singleBets('by', 8000), 1, ({ round }) => round % 40 === 7));
    const [plain, grouped] = [await audit(robbed), await audit(robbed, { by: ['player', 'day'] })];
    expect([plain.verdict, grouped.verdict]).toEqual(['PASS', 'FAIL']);
    expect(grouped.groups.slice(0, -40)).toEqual(plain.groups);
    expect(grouped.groups.filter(({ agrees }) => !agrees)).toMatchObject([
      { by: 'player', name: '7' },
    ]);
    expect(words(grouped)).toMatch(/39 groups are listed only by --json.*For player 7:/);
  });

  it('shows names that are alike at length as different', async () => {
    const names = ['a', 'b'].flatMap((mark) => [
      `${'x'.repeat(30)}${mark}`,
      `${'y'.repeat(20)}${mark}${'y'.repeat(20)}`,
    ]);
    const result = await audit(
      `player,stake,payout\n${names.map((name) => `${name},1,0\n`).join('')}`,
      { by: ['player'] },
    );
    expect(words(result)).toMatch(/x+…x+a 1 .*x+…x+b 1 .*y+…y+ .*\(1\).*y+…y+ .*\(2\)/);
  });

  it('passes an honest log, and refuses a column that it lacks', async () => {
    expect((await audit(log(BETS), { by: ['player'], mustCatch: 0.5 })).verdict).toBe('PASS');
    await expect(audit(log(BETS), { by: ['playr'] })).rejects.toThrow('Did you mean "player"');
  });
});

describe('a payout', () => {
  it.each(['', 'NA', 'null', 'N/A', 'NaN', '\\N', '-'])(
    'of %j is a loss only if the user says so',
    async (text) => {
      const log = `stake,payout\n100,${text}\n100,150\n`;
      await expect(audit(log)).rejects.toThrow(/day1:2: payout.*--empty-payout zero/);
      expect(await audit(log, { emptyPayout: 'zero' })).toMatchObject({
        totalPaid: 150,
        emptyPayouts: 1,
      });
    },
  );

  it('that is empty for a winner is a fault', async () => {
    const winner = { ...ROWS.find(({ payout }) => payout), payout: null };
    const result = await audit(jsonLines([winner]), { emptyPayout: 'zero' });
    expect(faultsOf(result)).toEqual(['day1:1 winner-unpaid']);
  });

  it("is never its reply's total", async () => {
    const reply = JSON.stringify({ payout: 150, bets: [{ stake: 9, payout: 150 }, { stake: 9 }] });
    await expect(audit(reply)).rejects.toThrow('--empty-payout zero');
    expect((await audit(reply, { emptyPayout: 'zero' })).totalPaid).toBe(150);
  });

  it.each([
    'stake,profit\n1000,940\n1000,-1000\n',
    'Stake (£),Profit/Loss (£)\n10.00,+9.40\n10.00,(10.00)\n',
    'stake;P&L\n10,00 €;9,40 €\n10,00 €;−10,00 €\n',
    'stake;profit\n€ 10,-;€ 9,40\n€ 10,-;€ -10,-\n',
    'stake,payout,profit\n1000,1940,-940\n1000,0,1000\n',
    '{"stake":1000,"pnl":940}\n{"stake":1000,"pnl":-1000}',
  ])('is the stake and the profit in %j', async (log) => {
    expect(await audit(log)).toMatchObject({ totalStaked: 2000, totalPaid: 1940 });
  });

  it.each([
    ['stake,profit\n100,-300\n', /:2: profit: .*not the house's/],
    ['stake,payout,profit\n100,300,100\n', /:2: profit: .*not the payout less the stake/],
  ])('must agree with the profit in %j', async (log, message) => {
    await expect(audit(log)).rejects.toThrow(message);
  });

  it.each([
    [25, 2.3, Math.round(25 * 2.3), true],
    [100, 2.3, Math.floor(100 * 2.3), true],
    [25, 2.3, 56, false],
    [100, 2.5, 249, false],
  ])(
    'of %ip at %d, paid %ip, is put down to floating point: %s',
    async (stake, odds, paid, named) => {
      const [{ fault, detail }] = (await audit(`stake,odds,payout\n${stake},${odds},${paid}\n`))
        .faults;
      expect([fault, detail.includes('floating point')]).toEqual(['wrong-payout', named]);
    },
  );
});

describe('a row of totals', () => {
  const HEAD = 'round_id,status,currency,stake,payout\n';
  const DAY = '1,OK,GBP,100,0\n2,OK,GBP,200,500\n';
  const NEXT = '3,OK,GBP,400,0\n';
  const LOGS = {
    'at the foot': [`${HEAD}${DAY}Total,,,#300,500\n`],
    'at the head': [`${HEAD}Totals:,,,#300,500\n${DAY}`],
    'in a later column': [`${HEAD}${DAY},Total for November,,#300,\n`],
    'for a part, and for all': [
      `${HEAD}${DAY}Subtotal,,,300,500\n${NEXT}Subtotal,,,#400,0\nGrand total,,,700,500`,
    ],
    'for each file': [`${HEAD}${DAY}TOTAL,,,300,500`, `${HEAD}${NEXT}TOTAL,,,#400,0`],
    'for all the files': [HEAD + DAY, `${HEAD}${NEXT}Total,,,#700,500`],
    'for each currency': [`${HEAD}${DAY}3,OK,EUR,7,0\nTotal,,GBP,300,500\nTotal EUR,,,#7,0`],
    'with the void rows': [`${HEAD}${DAY}3,VOID,GBP,7,\nTotal,,,#307,500`],
    'without the void rows': [`${HEAD}${DAY}3,VOID,GBP,7,\nTotal,,,#300,500`],
    'of profit': ['status,stake,profit\nOK,100,-100\nOK,200,50\nVOID,7,\nTotal,307,-#50'],
    'with the noise of floating point': [
      'status,stake (£),payout (£)\nOK,1.10,0\nTotal,#1.100000000002,£-',
    ],
    'without the sign of its rows': ['status,stake,payout,note\nOK,£2.00,£0,\nTotal,#2,'],
    'in JSON': ['[{"status":"OK","stake":1,"payout":0},{"status":"total","stake":#1}]'],
  };
  const auditWith = (days, digit) =>
    audit(
      days.map((day) => day.replace('#', digit)),
      { where: ['status=OK'] },
    );

  it.each(Object.entries(LOGS))('%s is left out, counted and checked', async (_, days) => {
    const right = await auditWith(days, '');
    expect(right).toMatchObject({ faultCount: 0, bets: days.join().split('OK').length - 1 });
    expect(right.rows.leftOut).toContainEqual({ reason: 'of totals', rows: right.totalsChecked });
    expect(await auditWith(days, '1')).toMatchObject({
      verdict: 'FAIL',
      faultCounts: { 'wrong-total': 1 },
    });
  });

  it('says what the rows add up to', async () => {
    expect((await audit(`${HEAD}${DAY}Total,,,400,500`)).faults[0].detail).toBe(
      'it gives stake £4.00 and payout £5.00, but the rows add up to stake £3.00 and payout £5.00',
    );
  });

  it('needs no label if its sums are right', async () => {
    expect(await audit(`${HEAD}${DAY},,,300,500`)).toMatchObject({ bets: 2, totalsChecked: 1 });
    await expect(audit(`${HEAD}${DAY},,GBP,300,400`)).rejects.toThrow(':4: round_id: it is empty');
  });

  it('is not a bet whose player or brand is called Total', async () => {
    const named = 'round_id,channel,player,stake,payout\n1,Total Casino,Total,1,0\n';
    const withCards = csvOf([{ player: 'Total', ...ROWS[0] }]);
    for (const log of [named, withCards]) expect((await audit(log)).rows.leftOut).toEqual([]);
  });
});

describe('a title', () => {
  const under = (title, options) =>
    audit(`${title}\ntime,stake,payout\n2026-11-02 09:00,10,0\n`, options);

  it.each([
    ['All amounts in EUR', 'EUR', 1000],
    ['November (in euro cents)', 'EUR', 10],
    ['Amounts are shown in £', 'GBP', 1000],
    ['Currency:,GBP', 'GBP', 10],
    ['Bets (SEK)', 'SEK', 10],
    ['Bets in May for BOB (all players), logged in Ron', null, 10],
    ['Total staked: £12', null, 10],
  ])('%j names the currency %s', async (title, currency, totalStaked) => {
    expect((await under(title)).currencies).toMatchObject([{ currency, totalStaked }]);
  });

  it.each([
    ['Time zone:,Europe/Malta', '08'],
    ['All times are EST', '14'],
    ['November (UTC+2)', '07'],
    ['Profit/Loss for 01-11-2026, UK', '09'],
    ['Generated 1 December 10:00 CET', '09'],
  ])('%j puts 09:00 at %s:00 UTC', async (title, hour) => {
    expect((await under(title)).firstTime).toBe(`2026-11-02T${hour}:00:00Z`);
  });

  it.each(['Times are local', 'Timezone: Sydney', 'All times in Eastern Time'])(
    '%j asks for the zone',
    async (title) => {
      await expect(under(title)).rejects.toThrow('--time-zone');
      expect((await under(title, { timeZone: '+01:00' })).firstTime).toContain('T08');
    },
  );

  it('that names two currencies is refused, unless the rows name their own', async () => {
    const title = 'Stakes in EUR, payouts in USD';
    await expect(under(title)).rejects.toThrow('two currencies');
    expect((await audit(`${title}\ncurrency,stake,payout\nEUR,1,0\n`)).bets).toBe(1);
  });
});

it('a year of two digits is in this century', async () => {
  for (const year of [26, 65, 75])
    expect((await audit(`date,stake,payout\n13/11/${year},1,0\n`)).firstTime).toContain(
      `20${year}-`,
    );
});

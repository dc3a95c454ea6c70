import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { auditLog } from '../../../dist/audit/bet-log/audit-log.js';
import { scratchFiles } from '../../files/scratch.js';
import { cellOf, sum } from '../../support/simulation.js';
import { csvOf, logText, recordsOf } from '../samples.js';

const save = scratchFiles();
const CELL = cellOf({ rounding: 'ladder', stages: 'flop+turn' });
const STATED = { stated: ['houseMargin', 'rounding'] };
const audit = (content, options) =>
  auditLog(
    [content].flat().map((each, at) => save(each, `file${at}`)),
    CELL,
    options,
  );
const BETS = recordsOf(await logText(CELL, 40));
const CARDS = ['hands', 'board', 'stage', 'hand_index', 'odds'];

/** What must not depend on how the bets were written. */
function figuresOf({ verdict, faults, bets, rounds, totalStaked, totalPaid, expectedRtp, groups }) {
  const figures = { verdict, faults, bets, rounds, totalStaked, totalPaid, expectedRtp, groups };
  return JSON.parse(JSON.stringify(figures), (_, value) =>
    typeof value === 'number' ? Number(value.toPrecision(9)) : value,
  );
}

/** Each bet as a debit and a credit. Some have a twin, which is rolled back. */
function entriesOf(bets, { naming, writesLosses, voids }) {
  return bets.flatMap(({ stake, payout, ...bet }, at) => {
    const { time, round_id } = bet;
    const later = { time, round_id: naming === 'reference' ? '' : round_id };
    const credit = { ...later, type: 'credit', id: `w${at}`, amount: +payout };
    if (naming === 'hand') Object.assign(credit, { stage: bet.stage, hand_index: bet.hand_index });
    else if (naming !== 'round') credit.ref = `b${at}`;
    const twin = [
      { ...bet, type: 'debit', id: `v${at}`, amount: 75 },
      { ...later, type: 'rollback', id: `r${at}`, ref: `v${at}`, amount: 75 },
    ];
    return [
      { ...bet, type: 'debit', id: `b${at}`, amount: +stake },
      ...(voids.includes(at) ? twin : []),
      ...(writesLosses || payout > 0 ? [credit] : []),
    ];
  });
}

const LAYOUTS = {
  plain: (entry) => entry,
  signed: (entry) => ({ ...entry, amount: entry.type === 'debit' ? -entry.amount : entry.amount }),
  'two columns': ({ amount, ...entry }) => ({
    ...entry,
    debit: entry.type === 'debit' ? amount : '',
    credit: entry.type === 'debit' ? '' : amount,
  }),
};

function ledgerText(entries, columns) {
  const money = 'amount' in entries[0] ? ['amount'] : ['debit', 'credit'];
  const names = ['time', 'round_id', 'channel', 'id', 'ref', 'type', ...money, ...columns];
  return csvOf(
    entries.map((entry) => Object.fromEntries(names.map((name) => [name, entry[name] ?? '']))),
  );
}

it('the same bets give the same result as rows and as a ledger, however it is kept', async () => {
  const style = fc.record({
    naming: fc.constantFrom('reference', 'both', 'hand', 'round'),
    writesLosses: fc.boolean(),
    voids: fc.array(fc.nat(BETS.length - 1)),
    layout: fc.constantFrom(...Object.keys(LAYOUTS)),
    winsComeLast: fc.boolean(),
    columns: fc.constantFrom(CARDS, ['stage', 'hand_index', 'odds']),
  });
  const property = fc.asyncProperty(style, async ({ columns, layout, winsComeLast, ...kept }) => {
    fc.pre(columns === CARDS || kept.naming !== 'round');
    const entries = entriesOf(BETS, kept).map(LAYOUTS[layout]);
    if (winsComeLast)
      entries.sort((a, b) => (a.type === 'debit' ? 0 : 1) - (b.type === 'debit' ? 0 : 1));
    const days = [entries.slice(0, 150), entries.slice(150)].map((day) => ledgerText(day, columns));
    const ledger = await audit(days, STATED);
    const names = ['time', 'round_id', 'channel', 'stake', 'payout', ...columns];
    expect(figuresOf(ledger)).toEqual(figuresOf(await audit(csvOf(BETS, names), STATED)));
    expect(sum(Object.values(ledger.ledger))).toBe(entries.length);
  });
  await fc.assert(property, { seed: 24, numRuns: 16 });
});

it('the same prices give the same result in each notation', async () => {
  const hundredths = (odds) => Math.round(100 * odds) - 100;
  const american = (odds) =>
    odds >= 2 ? `+${hundredths(odds)}` : `-${Math.round(10_000 / hundredths(odds))}`;
  const NOTATIONS = [
    ['odds', (odds) => `${hundredths(odds)}/100`],
    ['odds', (odds) => `${hundredths(odds) / 100} to 1`],
    ['odds', (odds) => `${odds}x`],
    ['odds', american],
    ['odds', (odds) => american(odds).replace('+', ''), 'american'],
    ['odds', (odds) => hundredths(odds) / 100, 'fractional'],
    ['Odds (to 1)', (odds) => hundredths(odds) / 100],
  ];
  const stakes = fc.array(fc.constantFrom(100, 1000, 5000), { minLength: 5 });
  const property = fc.asyncProperty(stakes, async (own) => {
    for (const hasCards of [true, false]) await compare(own, hasCards);
  });
  async function compare(own, hasCards) {
    const bets = BETS.map((bet, at) => {
      const stake = own[at % own.length];
      return { ...bet, stake, payout: (bet.payout * stake) / 100 };
    });
    const names = ['round_id', 'stake', 'payout', ...(hasCards ? CARDS : ['stage', 'odds'])];
    const decimal = figuresOf(await audit(csvOf(bets, names), STATED));
    for (const [header, write, oddsFormat] of NOTATIONS) {
      const text = (rows) =>
        csvOf(
          rows.map((bet) => ({ ...bet, odds: write(+bet.odds) })),
          names,
        ).replace('odds', header);
      const options = { ...STATED, oddsFormat };
      expect(figuresOf(await audit(text(bets), options))).toEqual(decimal);
      const wrong = await audit(text(bets.with(0, { ...bets[0], odds: 5.5 })), options);
      expect(wrong.faults).toMatchObject([{ line: 2, fault: 'wrong-odds' }]);
    }
  }
  await fc.assert(property, { seed: 24, numRuns: 2 });
});

describe('a ledger', () => {
  const YARDSTICK = { stdDev: 1, expectedRtp: 0.97 };
  const HEAD = 'id,round_id,type,amount,ref\n';
  const BET = 'b,1,debit,100,\n';
  const of = (rows, options) => audit(`${HEAD}z,9,debit,1,\n${rows}`, { ...YARDSTICK, ...options });

  it.each([
    ['w,1,credit,300,x\n', '4 win-without-bet'],
    ['w,2,credit,300,\n', '4 win-without-bet'],
    ['w,2,credit,300,b\n', '4 win-without-bet'],
    ['r,2,rollback,100,x\n', '4 win-without-bet'],
    ['w,1,credit,300,b\nx,1,credit,300,b\n', '5 repeated-bet'],
    ['w,1,credit,300,b\nx,1,credit,300,\n', '5 repeated-bet'],
    ['w,1,credit,300,\nx,1,credit,300,\n', '5 repeated-bet'],
    ['c,1,debit,100,\nw,1,credit,300,\nw,1,credit,300,\n', '6 repeated-bet'],
    ['b,2,debit,100,\n', '4 repeated-bet'],
    ['r,1,rollback,100,b\ns,1,rollback,100,b\n', '5 repeated-bet'],
    ['w,1,credit,300,b\nr,1,rollback,100,b\n', '4 void-paid'],
    ['r,1,rollback,300,b\n', '4 void-paid'],
    ['c,1,debit,-100,\n', '4 bad-stake'],
  ])('with %j after a bet has the fault %s', async (rows, fault) => {
    const { faults } = await of(BET + rows);
    expect(faults.map(({ line, fault }) => `${line} ${fault}`)).toEqual([fault]);
  });

  it.each([
    ['w,1,credit,300,b\nr,1,rollback,300,w\nx,1,credit,200,b\n', 101, 200],
    ['w,1,credit,300,b\nr,1,rollback,300,\n', 101, 0],
    ['r,1,rollback,,\n', 1, 0],
    ['c,1,debit,50,\nr,1,REFUND,50,\n', 101, 0],
    ['r,2,rollback,0,never\n', 101, 0],
    ['b,1,WIN,300,\n', 101, 300],
  ])('with %j after a bet has none', async (rows, totalStaked, totalPaid) => {
    expect(await of(BET + rows)).toMatchObject({ faults: [], totalStaked, totalPaid });
  });

  it('refuses a row of another type, until it is left out', async () => {
    const rows = `${BET}d,,deposit,5000,\n`;
    await expect(of(rows)).rejects.toThrow(/:4: type: "deposit" .*--where "type!=deposit"/);
    expect((await of(rows, { where: ['type!=deposit'] })).bets).toBe(2);
  });

  it('keeps a win with its bet, across the end of --to', async () => {
    const rows = ['1,debit,1,01', '1,credit,5,02', '2,debit,2,02', '3,credit,9,02'];
    const text = `round_id,type,amount,time\n${rows.join('\n').replace(/\d\d$/gm, '2026-11-$&')}`;
    const result = await audit(text, { ...YARDSTICK, to: Date.UTC(2026, 10, 1, 12) });
    expect(result).toMatchObject({
      faults: [],
      totalStaked: 1,
      totalPaid: 5,
      betsOutsideWindow: 1,
    });
  });

  it("with cards has a fault if a round's one win is a penny short", async () => {
    const entries = entriesOf(BETS, { naming: 'round', voids: [] });
    const at = entries.findIndex(({ type }) => type === 'credit');
    const short = entries.with(at, { ...entries[at], amount: entries[at].amount - 1 });
    expect((await audit(ledgerText(short, CARDS))).faultCounts).toEqual({ 'wrong-payout': 1 });
  });

  it.each(['type,amount\nbet,1\nwin,2\n', 'id,type,amount\n1,bet,1\n2,win,2\n'])(
    'is refused if nothing ties its wins to its bets, as in %j',
    (text) => expect(audit(text, YARDSTICK)).rejects.toThrow('nothing to match a win'),
  );

  it('does not guess which of several bets a rollback undoes', async () => {
    const text = 'round_id,type,amount,hand\n1,bet,100,0\n1,bet,100,1\n1,rollback,100,\n';
    await expect(audit(text, YARDSTICK)).rejects.toThrow(/file0:4: this rollback fits several/);
  });
});

describe('a log of rows', () => {
  const WIN = BETS.find(({ payout }) => payout > 0);
  const faultsOf = async (rows, options) =>
    (await audit(csvOf(rows), options)).faults.map(({ line, fault }) => `${line} ${fault}`);

  it('may have one transaction for several hands, but not for one twice', async () => {
    const rows = BETS.map((bet) => ({ ...bet, tx_id: `t${bet.round_id}` }));
    expect(await faultsOf(rows)).toEqual([]);
    expect(await faultsOf([rows[0], { ...rows[0], round_id: 'other' }])).toEqual([
      '3 repeated-bet',
    ]);
  });

  it.each([
    'VOID',
    'Cancelled',
    'canceled',
    'refunded',
    'ROLLED_BACK',
    'Cancelled by admin.',
    'BET_VOID',
  ])('leaves out a bet that is %s, which may pay nothing or its stake', async (status) => {
    const rows = ['', 0, 100, WIN.payout].map((payout) => ({
      ...WIN,
      status,
      payout,
      hands: '',
    }));
    const result = await audit(csvOf([{ ...WIN, status: 'WON' }, ...rows]));
    expect(result).toMatchObject({
      bets: 1,
      voidBets: 4,
      faults: [{ line: 6, fault: 'void-paid' }],
    });
    expect(await faultsOf([{ ...WIN, status: 'WON' }, ...rows], { where: ['status=WON'] })).toEqual(
      [],
    );
  });

  it('fails with a bet that is both void and paid, or with only a void bet that paid', async () => {
    const bet = { ...WIN, bet_id: 1, status: 'not void' };
    expect(await faultsOf([bet, { ...bet, status: 'VOID', payout: 100 }])).toEqual([
      '3 repeated-bet',
    ]);
    expect(await faultsOf([{ ...bet, status: 'VOID' }])).toEqual(['2 void-paid']);
  });

  it('has a fault for a negative stake, and its other rows are still judged', async () => {
    const rows = [
      { ...WIN, stake: -100, payout: -WIN.payout },
      { ...WIN, payout: 0 },
    ];
    expect(await faultsOf(rows)).toEqual(['2 bad-stake', '3 winner-unpaid']);
  });

  it("names a ledger's columns as unused", async () => {
    const result = await audit(csvOf([{ ...WIN, ID: 1, Type: 'REAL', amount: 'x' }]));
    expect(result.unusedColumns).toEqual(['Type', 'amount', 'ID']);
  });
});

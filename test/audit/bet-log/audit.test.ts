import { describe, expect, it } from 'vitest';
import { auditLog } from '../../../dist/audit/bet-log/audit-log.js';
import { scratchFiles } from '../../files/scratch.js';
import { typedRows, workbook } from '../../files/workbook.js';
import { cellOf } from '../../support/simulation.js';
import { csvOf, logText, recordsOf, scattered } from '../samples.js';

const save = scratchFiles();
const CELL = cellOf({ rounding: 'ladder', stages: 'flop+turn' });
/** Without what tells one file from another that holds the same bets. */
async function audit(content, options, cell = CELL) {
  const { provenance: _, files: __, ...result } = await auditLog(save(content), cell, options);
  return result;
}
const auditRows = (rows, ...rest) => audit(csvOf(rows), ...rest);
const faultsOf = async (...args) =>
  (await auditRows(...args)).faults.map(({ line, fault }) => `${line} ${fault}`);

/** At the turn the kings have 2 boards of 42 and a price of 20, and the 3-2 is dead. A king comes. */
const BET = {
  round_id: 'R1',
  hands: 'AsAh KsKh 3h2s',
  board: 'Qc 7d 9c 8d Kc',
  stage: 'TURN',
  hand_index: 1,
  stake: 25,
  odds: 20,
  payout: 500,
};
const LOST = { ...BET, board: 'Qc 7d 9c 8d 4s', payout: 0 };

describe('a bet', () => {
  it.each([
    ['impossible-cards', { board: 'Qc 7d 9c 8d Ks', stage: 'RIVER' }],
    ['impossible-cards', { board: 'Qc 7d 9c 8d' }],
    ['impossible-cards', { hands: 'AsAh KsKh 3h' }],
    ['impossible-cards', { hand_index: 3 }],
    ['closed-stage', { stage: 'RIVER', hand_index: 2 }],
    ['closed-hand', { hand_index: 2 }],
    ['closed-hand', { hand_index: 0, odds: 1, payout: 0 }],
    ['wrong-odds', { odds: 20.1, payout: 0 }],
    ['loser-paid', { ...LOST, payout: 1 }],
    ['winner-unpaid', { payout: 0 }],
    ['wrong-payout', { payout: 499 }],
  ])('has the one fault %s when it has %j', async (fault, change) => {
    expect(await auditRows([BET, { ...BET, ...change, round_id: 'R2' }])).toMatchObject({
      verdict: 'FAIL',
      bets: 2,
      faults: [{ line: 3, fault }],
    });
  });

  it('may be at any stage that the user has not ruled out', async () => {
    const stated = ['activeBettingStages'];
    const flopOnly = cellOf({ rounding: 'ladder' });
    expect(await faultsOf([BET], { stated })).toEqual([]);
    expect(await faultsOf([BET], {}, flopOnly)).toEqual([]);
    expect(await faultsOf([BET], { stated }, flopOnly)).toEqual(['2 closed-stage']);
  });

  it('must have the cards of its round, however far off the other bets are', async () => {
    expect(await faultsOf([BET, LOST])).toEqual(['3 impossible-cards']);
    expect(await faultsOf([BET, { ...LOST, round_id: 'R2' }, LOST])).toEqual([
      '4 impossible-cards',
    ]);
  });

  it('at an unrounded price is compared at the decimals of the log', async () => {
    // 0.97 × 21 is 20.37, and 25p at that pays 509.25p.
    const at = (...prices) =>
      faultsOf(
        prices.map((odds) => ({ ...BET, odds, payout: 509 })),
        {},
        cellOf(),
      );
    expect(await at('20.37', '20.370000')).toEqual([]);
    expect(await at('20.370001')).toEqual(['2 wrong-odds']);
    expect(await at('20')).toEqual(['2 wrong-odds']);
  });

  it('without cards must still pay nothing or its stake at its odds', async () => {
    const rows = [58, 0, 57].map((payout) => ({ stake: 25, odds: 2.3, payout }));
    expect(await faultsOf(rows, { stdDev: 2, expectedRtp: 0.97 })).toEqual(['4 wrong-payout']);
  });
});

describe('the agreement test', () => {
  it("takes its error from each round's total, and its z from the number of groups", async () => {
    const { groups, z, rounds } = await auditRows([BET, { ...LOST, round_id: 'R2' }, BET]);
    const expected = (500 * 2) / 42;
    const error = Math.hypot(2 * (500 - expected), expected);
    // Two tests in five groups share a chance of 0.005, so each tail has 1 in 4,000.
    expect([rounds, groups.length, z]).toEqual([2, 5, expect.closeTo(3.4808, 4)]);
    expect(groups[0].expectedRtp).toBeCloseTo(expected / 25, 12);
    expect(groups[0].tolerance).toBeCloseTo((z * error + (z * z * 500) / 3) / 75, 10);
  });

  it('finds a channel on which every bet is settled rightly, but the river is rigged', async () => {
    const honest = recordsOf(
      await logText(cellOf({ rounding: 'ladder', stages: 'turn', strategy: 'favourite' }), 4000),
    );
    // 60 straight losses at prices under 3 are 55 stakes short, where chance explains about 40.
    const rigged = honest.filter(({ odds, payout }) => odds < 3 && payout === '0').slice(0, 60);
    const result = await auditRows([
      ...honest,
      ...rigged.map((row) => ({ ...row, round_id: `K${row.round_id}`, channel: 'kiosk' })),
    ]);
    expect(result).toMatchObject({ verdict: 'FAIL', faults: [] });
    expect(result.groups.filter(({ by }) => by === 'channel')).toMatchObject([
      { name: 'kiosk', agrees: false },
      { name: 'simulation', agrees: true },
    ]);
  });
});

describe('a log', async () => {
  const DAY = 86_400_000;
  const rows = recordsOf(await logText(CELL, 120)).map((row) => ({
    ...row,
    time: new Date(Date.UTC(2026, 10, 11) + (row.round_id * DAY) / 40).toISOString(),
    channel: ['mobile', 'café'][row.round_id % 2],
  }));
  const csv = csvOf(rows);
  const clean = await audit(csv);
  const edited = (edit, ...rest) =>
    csvOf(
      rows.map((row) => ({ ...row, ...edit(row) })),
      ...rest,
    );
  const inPounds = (write) => (row) => ({
    stake: write((row.stake / 100).toFixed(2)),
    payout: write((row.payout / 100).toFixed(2)),
  });
  const dated = (order) =>
    edited(({ time }) => ({ time: time.replace(/(\d+)-(\d+)-(\d+)T(.{8}).*/, order) }));

  it('is grouped by stage, chance, stake level, channel and day', () => {
    expect(clean).toMatchObject({
      faultCount: 0,
      bets: rows.length,
      totalStaked: 100 * rows.length,
    });
    expect(clean.groups.map(({ name }) => name).join()).toBe(
      'all bets,POST-FLOP,TURN,under 2%,under 5%,under 10%,10-25%,25-50%,50-75%,75% or more,£1.00,café,mobile,2026-11-11,2026-11-12,2026-11-13',
    );
  });

  it.each([
    [
      'semicolons and decimal commas',
      edited(({ odds }) => ({ odds: odds.replace('.', ',') }), undefined, ';'),
    ],
    [
      'Windows-1252 and CRLF, with £ signs',
      Buffer.from(edited(inPounds((text) => `£${text}`)).replaceAll('\n', '\r\n'), 'latin1'),
    ],
    ['pounds', edited(inPounds(String)), { money: 'pounds' }],
    [
      'other headers',
      csv.replace('stake', 'Wager').replace('payout', 'Won'),
      { columns: ['stake=Wager', 'payout=won'] },
    ],
    ['the day first, which only a later date shows', dated('$3/$2/$1 $4')],
    ['the month first', dated('$2/$3/$1 $4')],
    [
      'a column each for date and time',
      edited(({ time }) => ({ date: time.slice(0, 10), time: time.slice(11, 19) })),
    ],
    ['JSON Lines', rows.map((row) => JSON.stringify(row)).join('\n')],
    ['a workbook', workbook({ Bets: typedRows(csv) })],
  ])('gives the same result with %s', async (_, content, options) => {
    // A £ sign names the currency, which plain amounts leave unsaid.
    const result = JSON.stringify(await audit(content, options)).replaceAll('"GBP"', 'null');
    expect(JSON.parse(result)).toEqual(clean);
  });

  it('gives the same result with capitals and a title, which it counts', async () => {
    const leftOut = [{ reason: 'above the header', rows: 1 }];
    expect(await audit(`Bets in November\n\n${csv.toUpperCase()}`)).toEqual({
      ...clean,
      rows: { read: rows.length + 1, audited: rows.length, leftOut },
    });
  });

  it('gives the same result with no round ids', async () => {
    const columns = Object.keys(rows[0]).filter((name) => name !== 'round_id');
    expect(await audit(csvOf(rows, columns))).toEqual({ ...clean, hasRoundIds: false });
  });

  it("gives the same result when its rounds' rows are scattered", async () => {
    const { rounds, groups } = await auditRows(scattered(rows));
    const near = (group) =>
      JSON.parse(JSON.stringify(group), (_, value) =>
        typeof value === 'number' ? expect.closeTo(value, 10) : value,
      );
    expect({ rounds, groups }).toEqual({ rounds: clean.rounds, groups: clean.groups.map(near) });
  });

  it('is cut to a window, which must hold some bets', async () => {
    const from = Date.UTC(2026, 10, 12);
    const inside = rows.filter(({ time }) => time.startsWith('2026-11-12')).length;
    expect(await audit(csv, { from, to: from + DAY - 1 })).toMatchObject({
      bets: inside,
      betsOutsideWindow: rows.length - inside,
    });
    await expect(audit(csv, { from: from + 9 * DAY })).rejects.toThrow('between --from and --to');
    await expect(auditRows([BET], { from })).rejects.toThrow('need a time column');
  });

  it('has its expected RTP judged against the target only when that is asked for', async () => {
    const verdict = async (targetRtp, tolerance) =>
      (await audit(csv, { judgeTarget: true, mustCatch: null }, { ...CELL, targetRtp, tolerance }))
        .verdict;
    expect(clean.target).toMatchObject({ targetRtp: 0.97, verdict: null });
    expect(await verdict(0.97, 0.001)).toBe('FAIL');
    expect(await verdict(0.915, 0.03)).toBe('PASS');
    expect(await verdict(clean.expectedRtp, 0.0001)).toBe('INCONCLUSIVE');
  });

  it.each([
    ['decimal amounts', edited(inPounds(String)), /:2: stake: "1.00" .*--money pounds/],
    [
      'dates that never show their order',
      edited(() => ({ time: '01/02/2026' })),
      /:2: time: .*--date-order/,
    ],
    ['a number that nothing explains', 'stake;payout\n1.000;0\n', /:2: stake: .*--decimal-mark/],
    [
      'a word for a payout',
      csvOf([BET, { ...BET, payout: 'void' }]),
      /:3: payout: "void" is not a number/,
    ],
    ['a stake of nothing', csvOf([{ ...BET, stake: 0 }]), /:2: stake: "0"/],
    ['no cards on a row', csvOf([BET, { ...BET, hands: '' }]), /:3: hands: it is empty/],
    ['cards but no stages', csv.replace('stage', 'phase'), /no stage column/],
    [
      'cards only after 1,000 records',
      `${'{"stake":1,"payout":0}\n'.repeat(1000)}${JSON.stringify(BET)}`,
      /:1001: round_id: the first records lack it/,
    ],
  ])('is refused for %s', async (_, content, message) => {
    await expect(audit(content)).rejects.toThrow(message);
  });
});

describe('the tolerance check', () => {
  const UKGC = { stdDev: 5.6, expectedRtp: 0.9168 };
  const paying = (pence) => `stake,payout\n${`100,${pence}\n`.repeat(50_000)}`;

  it("gives the regulator's 4.90862 points after 50,000 games, and fails just outside them", async () => {
    const inside = await audit(paying(87), UKGC);
    expect(Math.abs(100 * inside.tolerance - 4.90862)).toBeLessThan(0.001);
    expect(inside).toMatchObject({ verdict: 'PASS', repriced: false });
    expect((await audit(paying(86), UKGC)).verdict).toBe('FAIL');
  });

  it("counts unequal stakes as fewer rounds, from each round's total", async () => {
    const { toleranceCheck } = await audit('round,stake,payout\na,100,0\nb,100,0\na,200,0\n', UKGC);
    expect(toleranceCheck.effectiveRounds).toBe(400 ** 2 / (300 ** 2 + 100 ** 2));
  });

  it('takes σ from the most volatile strategy', async () => {
    // Every ante bet has p = 0.2666 and pays 364p, so one bet a round has σ = 3.64 √(p(1 − p)).
    const { toleranceCheck, expectedRtp } = await audit(
      'stake,payout\n100,0\n',
      {},
      cellOf({ stages: 'ante' }),
    );
    expect(toleranceCheck.stdDev).toBeCloseTo(3.64 * Math.sqrt(0.2666 * 0.7334), 2);
    expect(expectedRtp).toBe(0.97);
  });
});

import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { auditLog } from '../../../dist/audit/bet-log/audit-log.js';
import { BatchPacker, unpack } from '../../../dist/audit/bet-log/bet-batch.js';
import { BETS_AT_ONCE, countAhead } from '../../../dist/audit/bet-log/count-ahead.js';
import { dealOf } from '../../../dist/audit/deal.js';
import { countsOfDealAt, STAGES } from '../../../dist/hedgeem/rules/stages.js';
import { scratchFiles } from '../../files/scratch.js';
import { cellOf } from '../../support/simulation.js';
import { csvOf, logText, recordsOf, scattered } from '../samples.js';

const save = scratchFiles();
const DECK = [...Array(52).keys()];
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const text = fc.constantFrom('', 'a', 'b', '£');

/** Some have too few cards or hands, or too many, and some a card twice. */
const deals = fc
  .tuple(
    fc.shuffledSubarray(DECK, { minLength: 20, maxLength: 20 }),
    fc.constantFrom(8, 8, 8, 4, 12, 2, 7, 14),
    fc.constantFrom([15, 16, 17, 18, 19], [15, 16, 17, 18, 19], [15, 16, 17], [0, 16, 17, 18, 19]),
  )
  .map(([cards, hole, board]) =>
    dealOf(
      cards.slice(0, hole),
      board.map((at) => cards[at]),
    ),
  );

const betsOn = (dealt) =>
  fc
    .record({
      line: fc.integer({ min: 1, max: 2 ** 40 }),
      id: maybe(text),
      round: maybe(text),
      time: maybe(fc.integer({ min: 0, max: 4e12 })),
      channel: maybe(text),
      currency: maybe(text),
      deal: fc.constantFrom(...dealt),
      stage: maybe(fc.constantFrom(...STAGES)),
      handIndex: fc.integer({ min: -1, max: 1 }),
      handName: text,
      stake: fc.integer({ min: -1e9, max: 1e9 }),
      odds: maybe(
        fc.record({
          value: fc.double({ noNaN: true }),
          decimals: fc.nat(9),
          percent: fc.boolean(),
          written: maybe(fc.constant({ text: '5/2', low: 3.5, high: 3.5 })),
        }),
      ),
      payout: fc.oneof(fc.constant(0), fc.integer({ min: -1e15, max: 1e15 })),
      hadEmptyPayout: fc.boolean(),
      sharesPayout: fc.constant(false),
      by: maybe(fc.array(text)),
    })
    .map((bet) => ({ ...bet, hadEmptyPayout: bet.hadEmptyPayout && bet.payout === 0 }));
const someDeals = fc.array(deals, { minLength: 1, maxLength: 4 });

it('bets and notes come out of a batch as they went in', () => {
  const note = fc.record({
    line: fc.nat(),
    found: maybe(fc.constant({ fault: 'void-paid' })),
    id: maybe(text),
  });
  const rows = fc
    .oneof(someDeals, fc.constant([undefined]))
    .chain((dealt) => fc.array(fc.oneof(betsOn(dealt), note), { maxLength: 30 }));
  const property = fc.property(rows, (given) => {
    const [packer, found] = [new BatchPacker(), []];
    for (const row of given) 'stake' in row ? packer.addBet(row) : packer.addNote(row);
    unpack(structuredClone(packer.batch), (bet) => found.push(bet), {
      note: (line, fault, id) => found.push({ line, found: fault, id }),
    });
    expect(found).toEqual(given);
  });
  fc.assert(property, { seed: 26 });
});

it('bets that are counted together get the counts that each gets alone', () => {
  let counted = 0;
  const batches = someDeals.chain((dealt) => fc.array(betsOn(dealt), { maxLength: BETS_AT_ONCE }));
  const property = fc.property(batches, (bets) => {
    countAhead(bets).forEach((count, at) => {
      const { deal, stage, handIndex } = bets[at];
      if (handIndex < 0) return;
      expect(deal).toMatchObject({ problem: undefined, boardCards: 5 });
      expect(count).toBe(countsOfDealAt(stage, deal.cards, deal.hands)[handIndex]);
      counted++;
    });
  });
  fc.assert(property, { seed: 26, numRuns: 300 });
  expect(counted).toBeGreaterThan(30);
});

describe('a log that is read on a second thread', async () => {
  const CELL = cellOf({ rounding: 'ladder', stages: 'flop+turn', maxWin: 2000 });
  const ROWS = recordsOf(await logText(CELL, 400)).map((row, at) => ({
    ...row,
    bet_id: `b${at}`,
    status: 'ok',
  }));
  const SPOILS = [
    { payout: 7 },
    { bet_id: 'b5' },
    { bet_id: 'b900', status: 'void' },
    { status: 'void', payout: 7 },
    { hand_index: 'AsAs' },
    { board: 'As As As As As' },
    { round_id: 3 },
    { odds: '2.5x' },
    { stage: 'PRE-FLOP', channel: 'shop' },
  ];
  const bothWays = (paths, options) =>
    Promise.all(
      [2, 1].map((workers) =>
        auditLog(paths, CELL, { stated: ['maxWin'], ...options, workers, leastBytes: 0 }).catch(
          ({ name, message }) => ({ name, message }),
        ),
      ),
    );

  it('has the result that it has on one, however it is spoilt and stored', async () => {
    const spoils = fc.array(fc.nat(ROWS.length - 1), { minLength: 30, maxLength: 30 });
    const options = fc.constantFrom({}, { by: ['hand_index'] }, { where: ['stage=TURN'] });
    const property = fc.asyncProperty(
      spoils,
      options,
      fc.boolean(),
      async (places, choice, isScattered) => {
        const rows = structuredClone(ROWS);
        for (const [at, place] of places.entries())
          Object.assign(rows[place], SPOILS[at % SPOILS.length]);
        const all = isScattered ? scattered(rows) : rows;
        const paths = [
          save(csvOf(all.slice(0, 301)), 'first.csv'),
          save(gzipSync(csvOf(all.slice(301))), 'rest.gz'),
        ];
        const [two, one] = await bothWays(paths, choice);
        expect(one.faultCount).toBeGreaterThan(3);
        expect(JSON.stringify(two)).toBe(JSON.stringify(one));
      },
    );
    await fc.assert(property, { seed: 26, numRuns: 5 });
  }, 30_000);

  it('is refused in the same words, at the same line', async () => {
    const [two, one] = await bothWays(save(csvOf(ROWS.with(1200, { ...ROWS[0], stake: 'x' }))));
    expect(two).toEqual({ name: 'InputError', message: expect.stringContaining(':1202: stake') });
    expect(two).toEqual(one);
  });
});

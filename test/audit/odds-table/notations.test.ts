import { describe, expect, it } from 'vitest';
import { checkTable } from '../../../dist/audit/odds-table/check.js';
import { diffTables } from '../../../dist/audit/odds-table/diff.js';
import { checkShuffle } from '../../../dist/audit/shuffle/check.js';
import { scratchFiles } from '../../files/scratch.js';
import { csvOf, LADDER, recordsOf, tableText } from '../samples.js';

const save = scratchFiles();
const tenths = (price) => Math.round(10 * price) - 10;
const american = (price) =>
  price >= 2 ? `+${Math.round(100 * (price - 1))}` : `-${Math.round(100 / (price - 1))}`;

describe('the same prices give the same result', async () => {
  const rows = recordsOf(await tableText('csv', { deals: 12 }));
  let saved = 0;
  const written = (header, write, own = rows) =>
    save(
      csvOf(
        own.map(({ odds_rounded: price, odds_actual, ...row }) => ({
          ...row,
          [header]: price && write(Number(price)),
        })),
      ),
      `${saved++}.csv`,
    );
  const figures = ({ verdict, stages, asDealt }) => ({ verdict, stages, asDealt });
  const plain = written('odds', String);
  const expected = figures(await checkTable(plain, LADDER));
  const at = rows.findIndex(({ odds_rounded }) => odds_rounded > 1 && odds_rounded < 2);
  const wrong = rows.with(at, {
    ...rows[at],
    odds_rounded: (tenths(rows[at].odds_rounded) + 11) / 10,
  });

  it.each([
    ['as fractions', 'odds', (price) => `${tenths(price)}/10`],
    ['as so many to 1', 'price', (price) => `${tenths(price) / 10} to 1`],
    ['as multipliers', 'odds', (price) => `${price}x`],
    ['as American odds', 'odds', american],
    ['under a header that says to 1', 'Odds (to 1)', (price) => tenths(price) / 10],
    ['under one that says American', 'American odds', (price) => Number(american(price))],
    ['under --odds-format', 'odds', (price) => tenths(price) / 10, { oddsFormat: 'fractional' }],
  ])('%s', async (_, header, write, options) => {
    const file = written(header, write);
    expect(figures(await checkTable(file, LADDER, options))).toEqual(expected);
    const { mismatches } = await checkTable(written(header, write, wrong), LADDER, options);
    expect(mismatches).toMatchObject([{ line: at + 2, field: 'oddsRounded' }]);
    if (options) return;
    expect((await diffTables(plain, file)).verdict).toBe('PASS');
    expect((await diffTables(file, written('odds', String, wrong))).changeCount).toBe(1);
  });

  it('as American odds for unrounded and fair prices, but not one point out', async () => {
    const pricing = { ...LADDER, rounding: 'none' };
    const exact = recordsOf(await tableText('csv', { pricing, deals: 5 }));
    const lines = exact.map(({ odds_rounded: price, odds_actual: fair, ...row }) => ({
      ...row,
      odds: price && american(price),
      fair_odds: price && american(fair),
    }));
    expect((await checkTable(save(csvOf(lines)), pricing)).mismatches).toEqual([]);
    const off = lines.with(0, { ...lines[0], odds: lines[0].odds.replace(/\d+/, (n) => +n + 1) });
    expect((await checkTable(save(csvOf(off)), pricing)).mismatches).toMatchObject([
      { found: expect.stringContaining(off[0].odds) },
    ]);
  });

  it('and a note in a header that is not understood is named', async () => {
    await expect(checkTable(written('Odds (net)', String), LADDER)).rejects.toThrow('"net"');
  });
});

describe("the replies of the studio's API", () => {
  /** The kings need one of two kings among 44 cards. */
  const state = (odds) => ({
    gameId: 'g-1',
    gameState: 'STATUS_TURN',
    bettingStage: 2,
    numberOfHands: 2,
    hands: ['AsAh', 'KsKh'],
    ...{ flopCard1: '2c', flopCard2: '7d', flopCard3: '9c', turnCard: '4d', riverCard: null },
    seats: [{ seatId: 1, seatBalance: 500 }],
    bets: [{ bettingStage: 1, handIndex: 0, betAmount: 25, recordedOdds: 1.1 }],
    handOdds: [
      { handIndex: 0, bettingStage: 2, winPercentage: 95.5, drawPercentage: 0, odds: 1 },
      { handIndex: 1, bettingStage: 2, winPercentage: 4.5, drawPercentage: 0, odds },
    ],
  });

  it.each([
    ['JSON', (reply) => JSON.stringify(reply, null, 2)],
    ['a script', (reply) => `export const replies = [${JSON.stringify(reply)}];`],
  ])('are checked, as %s', async (_, write) => {
    expect(await checkTable(save(write(state(20))), LADDER)).toMatchObject({
      verdict: 'PASS',
      fields: ['oddsRounded', 'percentWin', 'percentDraw', 'numberOfHands'],
    });
    expect((await checkTable(save(write(state(22))), LADDER)).mismatches).toMatchObject([
      { stage: 'TURN', handIndex: 1, found: 22, expected: 20 },
    ]);
  });

  it('are whole decks to shuffle, if they give the rest of the deck', async () => {
    const deck = [...'23456789TJQKA'].flatMap((rank) => [...'cdhs'].map((suit) => rank + suit));
    const reply = {
      hands: ['2c2d', '2h2s'],
      handOdds: state(2).handOdds,
      remainingDeck: deck.slice(4),
    };
    expect(await checkShuffle(save(JSON.stringify(reply)))).toMatchObject({
      deals: 1,
      cardsPerDeal: 52,
    });
  });
});

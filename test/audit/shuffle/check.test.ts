import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { parseCardOrder } from '../../../dist/audit/shuffle/card-notation.js';
import { checkShuffle } from '../../../dist/audit/shuffle/check.js';
import { scratchFiles } from '../../files/scratch.js';
import { typedRows, workbook } from '../../files/workbook.js';
import { cli } from '../../support/cli.js';
import { dealLines, namedDeals, pooledDeals, soundDeals } from '../../support/planted-dealers.js';
import { csvOf, recordsOf, scattered, tableText } from '../samples.js';

const save = scratchFiles();
const check = (content) => checkShuffle(save(content));
const fair = (count, size) => namedDeals(soundDeals(count, size, 'file'), size);
const checkDeals = (deals) => check(dealLines(deals));
const figures = ({ deals, cardsPerDeal, tests }) => ({ deals, cardsPerDeal, tests });

describe('the verdict', () => {
  it.each([5, 6, 7, 13, 52])('is PASS on enough fair deals of %i cards', async (size) => {
    const result = await checkDeals(fair(5200, size));
    expect(result).toMatchObject({ verdict: 'PASS', deals: 5200, orderIgnored: [] });
  });

  it.each([1, 2, 140, 5199])('is INCONCLUSIVE on %i fair deals', async (count) => {
    const result = await checkDeals(fair(count, 13));
    expect(result).toMatchObject({ verdict: 'INCONCLUSIVE', dealsNeeded: 5200 });
    expect(result.tests.filter(({ p }) => !(p >= 0 && p <= 1))).toEqual([]);
  });

  it('is FAIL on a few decks, if one comes twice', async () => {
    const decks = fair(30, 52);
    expect((await checkDeals([...decks, decks[7]])).verdict).toBe('FAIL');
  });

  it('is FAIL, with their count, if deals have a card twice', async () => {
    const spoiled = fair(50, 13).map((deal, at) => (at % 20 === 1 ? deal.with(4, deal[1]) : deal));
    const result = await checkDeals(spoiled);
    expect(result).toMatchObject({ verdict: 'FAIL', dealsWithCardTwice: 3, deals: 47 });
    expect(result.cardsTwice[1]).toEqual({ line: 22, card: spoiled[21][1] });
    expect(result.rows).toMatchObject({ read: 50, audited: 50 });
    expect(await check('7 1 2 3 52 7')).toMatchObject({
      verdict: 'FAIL',
      cardsTwice: [{ line: 1, card: '7' }],
    });
  });

  it("is INCONCLUSIVE on deals that are shorter than the game's round", async () => {
    const file = save(dealLines(fair(5200, 9)));
    expect((await checkShuffle(file, { hands: 2 })).verdict).toBe('PASS');
    expect((await checkShuffle(file, { hands: 3 })).verdict).toBe('INCONCLUSIVE');
  });

  it('gives the size of a pool', async () => {
    const result = await checkDeals(namedDeals(pooledDeals(6000, 13, 5000), 13));
    expect(result.verdict).toBe('FAIL');
    expect(result.estimatedPool / 5000).toBeCloseTo(1, 1);
  });

  it.each([5, 13])('would fail the largest pool that it claims to, at %i cards', async (size) => {
    const deals = fair(300, size);
    const { detectablePool } = await checkDeals(deals);
    // Such a pool gives a Poisson count of repeats, which 19 times in 20 is at least this.
    const mean = (300 * 299) / 2 / detectablePool;
    let [repeats, chance, fewer] = [0, Math.exp(-mean), Math.exp(-mean)];
    for (; fewer <= 0.05; fewer += chance) chance *= mean / ++repeats;
    const repeating = (count) => [...deals.slice(count), ...deals.slice(count, 2 * count)];
    expect((await checkDeals(repeating(repeats))).verdict).toBe('FAIL');
    expect((await checkDeals(repeating(repeats - 1))).verdict).toBe('INCONCLUSIVE');
  });
});

describe('hands and flops that are stored sorted', () => {
  const rank = (card) => '23456789TJQKA'.indexOf(card[0]);
  const ORDERS = { 'by rank, falling': (a, b) => rank(b) - rank(a), 'as text': undefined };
  const HANDS = [0, 2, 4, 6].map((start) => [start, start + 2]);
  const sorted = (deals, runs, order) =>
    deals.map((deal) =>
      runs.reduce(
        (cards, [from, to]) =>
          cards.toSpliced(from, to - from, ...cards.slice(from, to).sort(order)),
        deal,
      ),
    );
  const deals = fair(8000, 13);

  it.each([
    [['hands'], 'by rank, falling', HANDS],
    [['flop'], 'as text', [[8, 11]]],
    [['hands', 'flop'], 'as text', [...HANDS, [8, 11]]],
  ])('pass, with %j %s', async (orderIgnored, order, runs) => {
    const result = await checkDeals(sorted(deals, runs, ORDERS[order]));
    expect(result).toMatchObject({ verdict: 'PASS', orderIgnored });
  });

  it('repeat as often as their fewer beginnings should', async () => {
    const { tests } = await checkDeals(sorted(deals, HANDS));
    const { subject, parameter } = tests.find(({ family }) => family === 'duplicates');
    expect(subject).toBe('first 4 cards');
    expect(parameter).toBeCloseTo((8000 * 7999) / 2 / (1326 * 1225), 9);
  });

  it('do not hide one repeated deal, or hands that are sorted between seats', async () => {
    const stored = sorted(deals.slice(0, 1000), [...HANDS, [8, 11]]);
    expect((await checkDeals([...stored, stored[3]])).verdict).toBe('FAIL');
    expect((await checkDeals(sorted(stored, [[0, 8]]))).verdict).toBe('FAIL');
  });
});

describe('the same decks give the same figures', async () => {
  const decks = fair(12, 52);
  const plain = dealLines(decks);
  const expected = figures(await check(plain));
  const each = (write) => decks.map(write).join('\n');
  const header = `deck,${decks[0].map((_, at) => `card${at + 1}`)}\n`;
  const withIds = `id,cards\n${each((deck, at) => `D${at},${deck.join(' ')}`)}`;

  it.each([
    [
      'with no spaces, in capitals, and with 10',
      plain.replaceAll(' ', '').toUpperCase().replaceAll('T', '10'),
    ],
    [
      'under a title, with blank lines and CRLF',
      `Decks of 1 May\n\n${plain}\n`.replaceAll('\n', '\r\n'),
    ],
    [
      'in numbered rows, under a header twice',
      header + each((deck, at) => `${at === 5 ? header : ''}${at},${deck}`),
    ],
    ['in a column beside ids', withIds],
    ['in a workbook', workbook({ Decks: typedRows(withIds) })],
    ['as JSON lists', `[\n${each((deck) => `${JSON.stringify(deck)},`).slice(0, -1)}\n]`],
    ['as JSON records', each((deck, id) => JSON.stringify({ id, deck }))],
    ['in UTF-16', Buffer.from(`\ufeff${plain}`, 'utf16le')],
    ['gzipped', gzipSync(plain)],
    ['with 0 for a ten', plain.toUpperCase().replaceAll('T', '0').replaceAll(' ', ',')],
    ['with the suit first', plain.replace(/(\w)(\w)/g, '$2$1').toUpperCase()],
    [
      'with the suit first, 10 and no spaces',
      plain.replace(/(\w)(\w) ?/g, '$2$1').replaceAll('T', '10'),
    ],
    ['under headers that look like clubs', `${decks[0].map((_, at) => `c${at + 1}`)}\n${plain}`],
    ['as a script', `var data = ${JSON.stringify(decks.map((deck) => ({ deck })))};`],
  ])('%s', async (_, content) => {
    expect(figures(await check(content))).toEqual(expected);
  });

  it.each([
    [plain.slice(0, -31), /:12: this deal has 42 cards, but line 1 has 52/],
    [`${plain}Total: 12\n`, /:13: .* is not a card/],
    [`1x ${plain}`, /:1: .* is not a card/],
    [`id,cards\n1,misdeal\n2,${plain}`, /:2: .* is not a card/],
    ['As Kd Qh Jc\n', /:1: this deal has 4 cards, and needs 5 to 52/],
    ['0 1 2 3 4 5\n9 52 2 3 4 5\n', /:2: .52. is not a card. This file numbers them from 0 to 51/],
    ['101 102 213 304 413\n1 2 3 4 5\n', /:1: .101. is not a card/],
    ['NaN 7 2 3 4 5\n0 1 2 3 4 5\n', /:1: .NaN. is not a card/],
    ['0 1 2 3 4\n0 1 As 3 4\n', /:2: .As. is not a card/],
    ['\n', /it has no deals/],
    ['As '.repeat(500_000), /:1: .* too long to be cards/],
    ['id,hands,flop\nx,AsKd QhQc 2c2d,7h 8h 9h\n', /"flop" holds cards, and would not be read/],
  ])('and a bad file is refused: %#', async (content, message) => {
    await expect(check(content)).rejects.toThrow(message);
  });
});

describe('decks of numbers', async () => {
  const decks = fair(12, 13);
  const expected = figures(await checkDeals(decks));
  const ORDER = 'shdc,A23456789TJQK';
  const numberOf = ([rank, suit]) => 13 * 'shdc'.indexOf(suit) + 'A23456789TJQK'.indexOf(rank);
  const written = (from, write) =>
    decks
      .map((deck, at) =>
        write(
          deck.map((card) => from + numberOf(card)),
          at,
        ),
      )
      .join('\n');
  const inOrder = (content, order = ORDER) =>
    checkShuffle(save(content), { cardOrder: parseCardOrder(order) });

  it.each([
    ['from 0', written(0, String)],
    ['from 1, under a title', `Decks of 2026\n${written(1, (deck) => deck.join(' '))}`],
    ['as JSON lists', `[\n${written(0, (deck) => `[${deck}],`).slice(0, -1)}\n]`],
    ['as JSON records', written(1, (cards, id) => JSON.stringify({ id, cards }))],
    [
      'under numbered headers, with an index and decimals',
      `,${[...decks[0].keys()]}\n${written(1, (deck, at) => `${at},${deck.join('.0,')}.0`)}`,
    ],
    ['after the number of the line', written(1, (deck, at) => `${at},${deck}`)],
    ['after ids that rise', written(0, (deck, at) => `${3 * at}: ${deck}`)],
    ['after ids that no card has', written(0, (deck, at) => `${900 - at} ${deck}`)],
  ])('give the figures of the cards that they stand for, %s', async (_, content) => {
    expect(figures(await inOrder(content))).toEqual(expected);
  });

  it('skip, and name, the tests that need ranks and suits, if no order is given', async () => {
    const { checks, tests } = await check(written(1, String));
    expect(checks[2]).toMatchObject({ name: 'ranks-and-suits', status: 'skipped' });
    expect(checks[2].details[0]).toContain('hand categories, pairs and suits, winning seat');
    expect(tests.filter(({ name }) => /suits|ranks|seat|categories/.test(name))).toEqual([]);
  });

  it('refuse an order that is not of 52 cards, or that would not be used', async () => {
    expect(parseCardOrder('23456789TJQKA,cdhs')).toEqual([...Array(52).keys()]);
    for (const order of ['cdhs', 'cdhh,23456789TJQKA', 'cdhs,23456789TJQKAA', 'cdhs,cdhs']) {
      expect(() => parseCardOrder(order)).toThrow('4 suits and the 13 ranks');
    }
    await expect(inOrder(dealLines(decks))).rejects.toThrow('not given as numbers');
  });
});

describe('each game of a table is one deal', async () => {
  const spec = { deals: 10, hands: 3 };
  const rows = recordsOf(await tableText('csv', spec));
  const games = rows.filter((_, index) => index % 12 === 0);
  const lines = games.map(({ hands, board }) => `${hands} ${board}\n`).join('');
  const expected = figures(await check(lines));
  const showing = { 'PRE-FLOP': 0, 'POST-FLOP': 3, TURN: 4, RIVER: 5 };
  const faceUp = rows.map((row) => ({ ...row, board: row.board.slice(0, 3 * showing[row.stage]) }));

  it.each([
    ['in CSV', csvOf(rows)],
    ['in JSON', await tableText('json', spec)],
    ['with its rows scattered', csvOf(scattered(rows))],
    ['with only the cards that are face up', csvOf(faceUp)],
    ['with only cards and prices', csvOf(faceUp, ['hands', 'board', 'odds_rounded'])],
    ['with one row a game, the board first', csvOf(games, ['board', 'hands'])],
  ])('%s', async (_, content) => {
    expect(figures(await check(content))).toEqual(expected);
  });

  it('and one that is served again under its id counts again', async () => {
    const again = [...rows, ...rows.slice(-12)];
    expect(await check(csvOf(again))).toMatchObject({ deals: 11, verdict: 'FAIL' });
  });

  it('unless games have different rows, as in a bet log', async () => {
    await expect(check(csvOf(rows.toSpliced(12, 1)))).rejects.toThrow('not all have the same rows');
  });
});

it('shuffle reads a pipe, says how many deals it needs, and exits 3', () => {
  const input = dealLines(fair(20, 52));
  const run = cli('shuffle - --json --junit out.xml --markdown out.md', { input });
  const { tests, provenance } = run.json();
  expect(run.status).toBe(3);
  expect(tests[0]).toMatchObject({ name: 'card-by-position: position 1', rejected: false });
  expect(provenance.files[0].sha256).toBe(createHash('sha256').update(input).digest('hex'));
  expect(run.read('out.xml')).toContain('errors="2"');
  expect(run.read('out.md')).toContain('A pass needs 5,200');
});

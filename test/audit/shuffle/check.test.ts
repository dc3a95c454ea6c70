import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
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
  ])('%s', async (_, content) => {
    expect(figures(await check(content))).toEqual(expected);
  });

  it.each([
    [plain.replace(/^(.*\n)(..) ../, '$1$2 $2'), /:2: .. appears twice/],
    [plain.slice(0, -31), /:12: this deal has 42 cards, but line 1 has 52/],
    [`${plain}Total: 12\n`, /:13: .* is not a card/],
    [`1x ${plain}`, /:1: .* is not a card/],
    [`id,cards\n1,misdeal\n2,${plain}`, /:2: .* is not a card/],
    ['As Kd Qh Jc\n', /:1: this deal has 4 cards, and needs 5 or more/],
    ['0 1 2 3 4 5\n', /:1: .* is not a card/],
    ['\n', /it has no deals/],
    ['As '.repeat(500_000), /:1: .* too long to be cards/],
    ['id,hands,flop\nx,AsKd QhQc 2c2d,7h 8h 9h\n', /"flop" holds cards, and would not be read/],
  ])('and a bad file is refused: %#', async (content, message) => {
    await expect(check(content)).rejects.toThrow(message);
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
  expect(run.read('out.xml')).toContain('errors="1"');
  expect(run.read('out.md')).toContain('A pass needs 5,200');
});

// The manual's client, built from the tarball in an empty project, and run in Chromium.
import { execSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gameRecord } from '../../dist/odds.js';
import { findWinners } from '../../dist/poker/cards/evaluator.js';
import { formatCards } from '../../dist/poker/cards/notation.js';
import { spotOfDeal } from '../../dist/poker/equity/spot.js';
import { cardsFrom, DECKS, SEED } from '../support/arbitraries.js';
import { inChromium, viteBuild } from '../support/browser.js';
import { countEveryBoard, winnersByTheRules } from '../support/brute-force.js';
import { ROOT, scratch } from '../support/cli.js';
import { typeErrors } from '../support/compile.js';
import { USERS_ENV as env, followPage } from '../support/manual.js';

const WORKER = `import { odds } from 'hedgeem-rtp/odds';
onmessage = ({ data }) => postMessage(data.map(({ hands, board }) => odds(hands, { board })));`;
const FOR_THE_TEST = `import * as entry from 'hedgeem-rtp/odds';
window.entry = entry;
window.worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });`;
const DEAL = { hands: ['AsKd', 'QhQc'], board: '2h7d9c3sKh', rounding: 'ladder' };

const SPOTS = [2, 3, 4, 5, 6].flatMap((hands) =>
  [DECKS['a full deck'], DECKS['two suits']].flatMap((deck) => {
    const [deal] = fc.sample(cardsFrom(deck, 2 * hands + 5), { seed: SEED + hands, numRuns: 1 });
    return [0, 3, 4, 5].map((showing) => spotOfDeal(deal, hands, showing));
  }),
);

/** A million boards are too many for the plain rules, so pre-flop each goes to the evaluator. */
const bruteForce = (spot) =>
  countEveryBoard(spot, spot.board.length > 0 ? winnersByTheRules : findWinners);

/** Runs in the page. */
async function priceAll([spots, deal]) {
  const { odds, gameRecord, Round, InputError } = window.entry;
  const inWorker = await new Promise((resolve, reject) => {
    window.worker.onmessage = ({ data }) => resolve(data);
    window.worker.onerror = reject;
    window.worker.postMessage(spots);
  });
  let refusal;
  try {
    new Round({ ...deal, maxWim: 1 });
  } catch (error) {
    refusal = error instanceof InputError && error.message;
  }
  const inPage = spots.map(({ hands, board }) => odds(hands, { board }));
  return { inPage, inWorker, refusal, record: gameRecord(deal), ...new Round(deal).settle() };
}

test('a client builds with no warning, fetches nothing, and counts as brute force does', async () => {
  const cwd = scratch({
    'package.json': '{ "private": true, "type": "module" }',
    'worker.js': WORKER,
    'typed.ts': readFileSync(join(ROOT, 'test/library/programs/client.ts')),
  });
  const install = 'npm install --no-audit --no-fund --prefer-offline ./hedgeem-rtp-*.tgz';
  execSync(`npm pack --silent "${ROOT}" && ${install}`, { cwd, env, stdio: 'pipe' });
  followPage(join(cwd, 'node_modules/hedgeem-rtp/docs/browser.md'), { cwd, env });
  expect(typeErrors(['--lib', 'es2023', 'typed.ts'], cwd)).toBe('');

  appendFileSync(join(cwd, 'client.js'), FOR_THE_TEST);
  const { status, stdout, stderr } = viteBuild(cwd);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).not.toMatch(/warn|\(!\)|externalized/i);
  const assets = readdirSync(join(cwd, 'dist/assets')).sort();
  expect(assets.join(' ')).toMatch(/^index-\S+\.js worker-\S+\.js$/);
  expect(gzipSync(readFileSync(join(cwd, 'dist/assets', assets[0]))).length).toBeLessThanOrEqual(
    100_000,
  );

  const named = SPOTS.map(({ hands, board }) => ({
    hands: hands.map((hand) => formatCards(hand)),
    board: formatCards(board),
  }));
  const found = await inChromium(cwd, async (browser, address) => {
    const page = await browser.newPage();
    const fetched = new Set();
    page.on('request', (request) => fetched.add(request.url().replace(address, '')));
    await page.goto(address);
    const shown = await page.locator('#prices li').allTextContents();
    const priced = await page.evaluate(priceAll, [named, DEAL]);
    fetched.delete('favicon.ico');
    return { shown, fetched: [...fetched], ...priced };
  });

  const expected = SPOTS.map(bruteForce).map(({ boards, wins, ties }) => ({
    boards,
    hands: wins.map((won, hand) => ({ wins: won, ties: ties[hand] })),
  }));
  expect(found).toMatchObject({
    inPage: expected,
    inWorker: expected,
    fetched: ['', ...assets.map((name) => `assets/${name}`)],
    shown: [/^AsKd \(Ace high\): 4\.\d+$/, /^QhQc \(Pair of Queens\): 1\.\d+$/, /^8c8d/].map(
      (text) => expect.stringMatching(text),
    ),
    refusal: 'options: "maxWim" is not a key here. Did you mean maxWin?',
    record: gameRecord(DEAL),
    winners: [0],
  });
});

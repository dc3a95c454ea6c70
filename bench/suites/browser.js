// `hedgeem-rtp/odds` in a page, as Vite bundles it: its size, its first prices and its memory.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { inChromium, viteBuild } from '../../test/support/browser.js';
import { median, QUICK, report, withScratch } from '../measure.js';

const PAGE = `<script type="module">window.load = () => import('./entry.js')</script>`;
const HANDS = ['AsKd', 'QhQc', '8c9c', '5h4h'];

/** Runs in the page. The first time includes fetching the bundle from localhost, and loading it. */
async function timePrices([hands, board]) {
  const start = performance.now();
  const { odds } = await window.load();
  const loaded = performance.now();
  odds(hands, { board });
  const priced = performance.now();
  // Other ranks each time, so that no answer is a remembered one.
  for (const rank of '2367TJ') odds([`${rank}sKh`, ...hands.slice(1)], { board });
  return {
    first: priced - start,
    loading: loaded - start,
    later: (performance.now() - priced) / 6,
  };
}

/** Of the page's main thread. A busy machine stretches it less than it does the clock. */
async function cpuMilliseconds(session) {
  const { metrics } = await session.send('Performance.getMetrics');
  return 1000 * metrics.find(({ name }) => name === 'ThreadTime').value;
}

async function pageMegabytes(browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const sizes = execFileSync('ps', ['-o', 'pid=,rss=', '-p', ids.join()], { encoding: 'utf8' });
  return new Map(
    sizes
      .trim()
      .split('\n')
      .map((line) => line.trim().split(/\s+/))
      .map(([id, size]) => [id, size / 1024]),
  );
}

/** In a new browser, so that nothing is cached. */
function firstPrices(folder, board) {
  return inChromium(folder, async (browser, address) => {
    const page = await browser.newPage();
    await page.goto(address);
    // The first script that is sent to a page also sets up the driver there.
    await page.evaluate(() => {});
    // Chromium is still starting its other processes.
    await page.waitForTimeout(QUICK ? 0 : 1000);
    const before = await pageMegabytes(browser);
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable');
    const cpuBefore = await cpuMilliseconds(session);
    const times = await page.evaluate(timePrices, [HANDS, board]);
    const cpu = (await cpuMilliseconds(session)) - cpuBefore;
    const after = await pageMegabytes(browser);
    const growths = [...before].map(([id, size]) => (after.get(id) ?? size) - size);
    return { ...times, cpu, megabytes: Math.max(...growths) };
  });
}

export const run = () =>
  withScratch(async (folder) => {
    mkdirSync(join(folder, 'node_modules'));
    symlinkSync(
      fileURLToPath(new URL('../..', import.meta.url)),
      join(folder, 'node_modules/hedgeem-rtp'),
    );
    writeFileSync(join(folder, 'index.html'), PAGE);
    writeFileSync(join(folder, 'entry.js'), "export * from 'hedgeem-rtp/odds';");
    const { status, stderr } = viteBuild(folder);
    if (status !== 0) throw new Error(`vite build: ${stderr}`);
    const assets = join(folder, 'dist/assets');
    const bundle = readFileSync(
      join(
        assets,
        readdirSync(assets).find((name) => name.startsWith('entry')),
      ),
    );
    report('the whole entry, gzipped', gzipSync(bundle).length / 1000, {
      unit: ' KB',
      atMost: 100,
    });

    for (const [stage, board, atMost] of [
      ['flop', '2h7d9d', 20],
      ['pre-flop', '', 200],
    ]) {
      const laps = [];
      while (laps.length < (QUICK ? 1 : 5)) laps.push(await firstPrices(folder, board));
      const middle = (key) => median(laps.map((lap) => lap[key]));
      const detail = `${middle('loading').toFixed(1)} ms of it loading, ${middle('cpu').toFixed(1)} ms of CPU; then ${middle('later').toFixed(2)} ms a deal`;
      report(`first ${stage} prices of four hands, in Chromium`, middle('first'), {
        unit: ' ms',
        atMost,
        detail,
      });
      report(`growth of the page's resident memory, ${stage}`, middle('megabytes'), {
        unit: ' MB',
      });
    }
  });

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { htmlReport } from '../../dist/hedgeem/simulate/par-sheet/page.js';
import {
  MARKUP,
  resultFor,
  TWELVE_CELLS,
  TWO_HUNDRED_CELLS,
} from '../hedgeem/simulate/par-sheet/pages.js';
import { scratch } from '../support/cli.js';

const FLAGS =
  '--headless --no-sandbox --disable-gpu --disable-quic --no-first-run --window-size=1100,900 ' +
  '--disable-background-networking --disable-component-update --disable-sync';

function chromium(page, action) {
  const folder = scratch({ 'report.html': page });
  const args = [...FLAGS.split(' '), `--user-data-dir=${join(folder, 'profile')}`, action];
  const url = pathToFileURL(join(folder, 'report.html')).href;
  const options = { encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 26, timeout: 200_000 };
  return execFileSync('chromium', [...args, url], options);
}

/** Runs in the browser. */
function measure() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const cutOff = all('svg text').filter((text) => {
    const [box, frame] = [text, text.closest('svg')].map((node) => node.getBoundingClientRect());
    return box.left < frame.left - 1 || box.right > frame.right + 1 || box.top < frame.top - 1;
  });
  const found = {
    heading: document.querySelector('h1').textContent,
    charts: all('svg').filter((svg) => svg.getBoundingClientRect().height > 50).length,
    rows: all('#rtp > .table tbody tr').length,
    cutOff: cutOff.map((text) => text.textContent),
    scrollsSideways: document.documentElement.scrollWidth > window.innerWidth,
    fetched: performance.getEntriesByType('resource').length + all('img').length,
  };
  document.body.textContent = `found:${encodeURIComponent(JSON.stringify(found))}:`;
}

it.each([
  [1, {}, 2],
  [12, TWELVE_CELLS, 38],
  [200, TWO_HUNDRED_CELLS, 44],
])('lays out %i cells in Chromium with nothing cut off or fetched', (rows, sweep, charts) => {
  // The page forbids scripts, so the copy that is measured goes without that line.
  const page = htmlReport(resultFor({ name: MARKUP, sweep }))
    .replace(/<meta http-equiv[^>]*>/, '')
    .replace('</body>', `<script>(${measure})()</script>`);
  const found = decodeURIComponent(/found:([^:]*):/.exec(chromium(page, '--dump-dom'))[1]);
  expect(JSON.parse(found)).toEqual({
    heading: `PAR sheet: ${MARKUP}`,
    charts,
    rows: rows > 1 ? rows : 0,
    cutOff: [],
    scrollsSideways: false,
    fetched: 0,
  });
});

it("prints with each cell's charts on the page that has its heading", () => {
  const pdf = join(scratch(), 'report.pdf');
  chromium(htmlReport(resultFor({ sweep: TWELVE_CELLS })), `--print-to-pdf=${pdf}`);
  const pages = execFileSync('pdftotext', [pdf, '-'], { encoding: 'utf8' }).split('\f');
  const perPage = (pattern) => pages.map((page) => page.match(pattern)?.length ?? 0);
  const headings = perPage(/Cell \d+: 4 hands/g);
  expect(headings.reduce((sum, count) => sum + count)).toBe(12);
  expect(perPage(/Wins by price/g)).toEqual(headings);
  expect(perPage(/What a round costs the house/g)).toEqual(headings);
});

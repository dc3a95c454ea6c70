import { readFileSync } from 'node:fs';
import { parseHTML } from 'linkedom';
import { describe, expect, it } from 'vitest';
import { sha256 } from '../../../../dist/core/sha256.js';
import { TABLE_FOLDER } from '../../../../dist/hedgeem/exact/tables.js';
import { htmlReport } from '../../../../dist/hedgeem/simulate/par-sheet/page.js';
import { simulationView } from '../../../../dist/hedgeem/simulate/view.js';
import { terminalText } from '../../../../dist/render/terminal.js';
import { MARKUP, resultFor, TWO_HUNDRED_CELLS } from './pages.js';

function pageOf(result) {
  const { document } = parseHTML(htmlReport(result));
  const all = (selector) => [...document.querySelectorAll(selector)];
  const rows = (id) => all(`#${id} tbody tr`).map((row) => [...row.children].map(textOf));
  return { all, rows, text: (selector) => all(selector).map(textOf).join(' ') };
}
const textOf = (element) => element.textContent;

describe('the PAR sheet', () => {
  it("gives one cell's figures in its reader's order, each once", () => {
    const result = resultFor({ rounding: 'ladder', rounds: 210_000 });
    const [cell] = result.cells;
    const page = pageOf(result);
    expect(page.all('body > section').map(({ id }) => id)).toEqual([
      'game',
      'rtp',
      'pay-table',
      'risk',
      'checks',
      'method',
    ]);
    expect(page.text('.banner')).toBe('FAIL  Checks that failed: target.');
    expect(page.text('#rtp')).toMatch(/91\.3364%.*odds rounding 5\.664.*48\.78%.*98\.75%/s);
    expect(page.text('#pay-table')).toMatch(/wins 25\.3634% .* 3\.4116 stakes/);
    expect(page.text('#checks')).toContain(cell.reasons[0]);
    expect(page.text('header, #game, #rtp')).not.toContain(cell.exact.fraction.split('/')[0]);
    for (const once of [
      '£105,000.00',
      '£700.00, for',
      '25.3634%',
      '98.75%',
      cell.exact.fraction.split('/')[0],
    ]) {
      expect(page.text('body').split(once), once).toHaveLength(2);
    }
    expect(page.rows('risk')[0].join()).toMatch(/^1,000,8[34]\.\d% to \d+\.\d%,about [4-7]%$/);
    expect(page.rows('risk')[4]).toEqual(['10,000,000', 'run too short', '-']);
    expect(page.all('svg')).toHaveLength(2);
  });

  it('names a skipped check beside the verdict, even if only some cells skipped it', () => {
    const result = resultFor({ rounds: 200_000, sweep: { strategy: ['all-hands', 'favourite'] } });
    expect(pageOf(result).text('.banner')).toMatch('Skipped: sample.');
  });

  it('warns at the top when a bet can return over 100%', () => {
    const page = pageOf(resultFor({ rounding: 'nearest:0.1' }));
    expect(page.text('.banner')).toMatch('A bet can return over 100%');
    expect(page.text('#rtp')).toMatch('returns 103.40%');
  });

  it('claims of the game only what a sample can show', () => {
    const result = resultFor({
      hands: 5,
      rounding: 'nearest:0.1',
      rounds: 1,
      strategy: 'longshot',
      minStake: 100,
      stakeStep: 100,
    });
    const [cell] = result.cells;
    expect([cell.maxBetRtp > 1, cell.bestBetDealt.rtp > 1]).toEqual([true, false]);
    const page = pageOf(result);
    expect(page.text('.banner')).toMatch('A bet that was not dealt may return over 100%');
    expect(page.text('.banner')).not.toMatch('can return');
    expect(page.text('#rtp')).toMatch(/101\.\d\d%, if any cards give that count/);
    for (const text of [page.text('#risk'), terminalText(simulationView(result))]) {
      expect(text).toMatch(/Top award\W*largest seen/);
    }
  });

  it('claims what the tables show, though no such bet was dealt, and names them', () => {
    const result = resultFor({ hands: 3, rounding: 'nearest:0.1', rounds: 1 });
    const [cell] = result.cells;
    const page = pageOf(result);
    expect(page.text('.banner')).toMatch('A bet can return over 100%');
    expect(page.text('#rtp')).toMatch('Exact RTP');
    expect(page.text('#checks')).toMatch(cell.exact.fraction.split('/')[0]);
    expect(page.text('body')).not.toMatch(/largest seen|if any cards/);
    expect(page.text('#method')).toMatch(sha256(readFileSync(`${TABLE_FOLDER}/3-POST-FLOP.bin`)));
  });

  it('lists all of 200 cells, charts the 12 furthest out, and says so', () => {
    const result = resultFor({ rounds: 2000, sweep: TWO_HUNDRED_CELLS });
    const page = pageOf(result);
    for (const id of ['rtp > .table', 'house-edge', 'risk > .table', 'ranges', 'run']) {
      expect(page.rows(id)).toHaveLength(200);
    }
    expect(page.text('#rtp svg')).toContain(
      '200: 6 hands, ANTE-BET+POST-FLOP+TURN, ladder, margin 5%',
    );
    const lowest = result.cells
      .toSorted((a, b) => a.theoreticalRtp - b.theoreticalRtp)
      .slice(0, 12);
    const ids = page.all('#cells > article').map(({ id }) => id);
    expect(ids.sort()).toEqual(lowest.map(({ cell }) => `cell-${cell}`).sort());
    expect(page.text('#cells')).toMatch('Of 200 cells, 12 have charts and pay tables of their own');
  });

  it('shows a cell that never bets, with the reason', () => {
    const page = pageOf(resultFor({ stake: 6000 }));
    expect(page.text('#checks')).toMatch('never placed a bet');
    expect(page.text('body')).not.toMatch(/NaN|null|undefined/);
  });

  it('gives the rate of a top award that is won more than once a round', () => {
    // Nearly every price is capped, so most stages have a winner at the top price.
    const result = resultFor({ hands: 2, stages: 'all', maxOdds: 1.2, rounds: 500 });
    expect(terminalText(simulationView(result))).toMatch(/about\s+[23]\.\d\s+times\s+a\s+round/);
  });

  it('says, as the terminal does, which stage the limit left untested', () => {
    // The ante fills each hand's limit, so the flop's prices, which return 91%, are never paid.
    const game = { stages: 'ante+flop', rounding: 'ladder', margin: '3%', target: '96%' };
    const result = resultFor({ ...game, sweep: { maxStakePerHand: [100, 200] } });
    expect(result.cells.map(({ verdict }) => verdict)).toEqual(['INCONCLUSIVE', 'FAIL']);
    for (const text of [pageOf(result).text('#checks'), terminalText(simulationView(result))]) {
      expect(text.replaceAll(/\s+/g, ' ')).toMatch(
        /Cell 1: INCONCLUSIVE. .* no room for .* POST-FLOP/,
      );
    }
  });

  it("keeps a scenario's names as text, and refers to nothing outside itself", () => {
    const sweep = { strategy: ['random', { name: MARKUP }] };
    const page = pageOf(resultFor({ name: MARKUP, seed: `${MARKUP}\u001b`, sweep }));
    expect(page.text('h1')).toBe(`PAR sheet: ${MARKUP}`);
    expect(page.text('header')).toContain(`seed ${MARKUP}\\u001b`);
    expect(page.rows('rtp')[1][1]).toBe(MARKUP);
    expect(page.all('img, script, link, [src]')).toEqual([]);
    for (const link of page.all('[href]')) {
      expect(page.all(link.getAttribute('href'))).toHaveLength(1);
    }
  });
});

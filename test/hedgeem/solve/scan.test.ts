import { describe, expect, it } from 'vitest';
import { cellResults } from '../../../dist/hedgeem/simulate/from-tallies.js';
import { dealsToSearch } from '../../../dist/hedgeem/solve/sample.js';
import { nearestMargin } from '../../../dist/hedgeem/solve/scan.js';
import { searchMargins } from '../../../dist/hedgeem/solve/search.js';
import { solveMargins } from '../../../dist/hedgeem/solve/solve.js';
import { runnerHere } from '../../support/runner.js';
import { cellOf, talliesOf } from '../../support/simulation.js';
import { anyCells } from '../support.js';

const seed = 'search';
const search = (cells, rounds) => searchMargins({ seed, rounds, cells }, runnerHere);
const marginOf = ({ nearest }) => nearest?.houseMargin ?? null;
const target = { targetRtp: 0.97, tolerance: 0.001 };

describe('the scan, on curves whose answer is known', () => {
  it.each([
    ['a line', (margin) => 0.98765 - margin, 0.01765],
    ['a line that rises', (margin) => 0.9 + margin / 2, 0.14],
    ['a jump past the target, then a crossing', (m) => (m < 0 ? 0.973 : 0.96 + m / 7), 0.07],
    ['bets at only a few margins', (m) => (m > 0.031 && m < 0.038 ? 1.004 - m : null), 0.034],
    ['an answer at the end of the range', (margin) => 0.87 - margin, -0.1],
  ])('solves %s', (_, rtpAt, houseMargin) => {
    expect(nearestMargin(target, rtpAt)).toMatchObject({ houseMargin, withinTolerance: true });
  });

  it('names the nearest margin when none is within tolerance', () => {
    expect(nearestMargin(target, (margin) => 0.5 - margin)).toEqual({
      houseMargin: -0.1,
      rtp: 0.6,
      withinTolerance: false,
    });
  });

  it('is steered by a rough estimate, but not misled', () => {
    const found = nearestMargin(
      target,
      (margin) => 0.99 - margin,
      (margin) => 0.995 - margin,
    );
    expect(found).toMatchObject({ houseMargin: 0.02, rtp: 0.97 });
  });
});

describe('the search for a margin', () => {
  it('reports the RTP that the simulator gives at that margin: exact, or on the same deals', async () => {
    const rounds = 4500;
    const cells = anyCells(24, 1).filter((cell) => !cell.activeBettingStages.includes('PRE-FLOP'));
    const found = await search(cells, rounds);
    const solved = cells.map((cell, at) => ({ ...cell, houseMargin: marginOf(found[at]) ?? 0 }));
    const simulation = { seed, rounds, cells: solved, stream: 'solve' };
    cellResults(simulation, talliesOf(simulation)).forEach(({ exactRtp, theoreticalRtp }, at) => {
      expect(found[at].nearest?.rtp ?? 0).toBeCloseTo(exactRtp ?? theoreticalRtp ?? 0, 12);
    });
  });

  it('takes the largest margin of those that give the same price', async () => {
    // Four hands have a chance near 0.26659, so 3.6 is the price up to 1 − 3.6 × 0.26659.
    const [found] = await search([cellOf({ stages: 'ante', rounding: 'floor:0.1' })], 10);
    expect(found.nearest).toMatchObject({ houseMargin: 0.04027, withinTolerance: false });
    expect(found.nearest.rtp).toBeCloseTo(3.6 * 0.26659, 4);
  });

  it('finds nothing for a strategy that never bets', async () => {
    const cells = [cellOf({ strategy: { minValue: '150%' } }), cellOf({ stake: 6000 })];
    expect((await search(cells, 100)).map(marginOf)).toEqual([null, null]);
  });

  it('keeps a bounded number of deals, and more for a tighter tolerance', () => {
    const deals = (tolerance) => dealsToSearch(cellOf({ tolerance }), 10 ** 12);
    expect(['1%', '0.1%', '0.05%', '0.0001%'].map(deals)).toEqual(
      [18, 18, 20, 21].map((n) => 2 ** n),
    );
  });

  it('gives no PASS for a margin that fits only the few deals searched', async () => {
    const cells = [cellOf({ rounding: 'floor:0.1' })];
    const solved = await solveMargins({ name: 'few', seed, rounds: 300, cells }, runnerHere);
    expect(solved.cells[0].withinTolerance).toBe(true);
    expect(solved.verdict).not.toBe('PASS');
  });
});

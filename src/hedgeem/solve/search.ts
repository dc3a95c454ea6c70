// Looks for each cell's margin, on the exact tables or on deals of the search's own.
import { setImmediate } from 'node:timers/promises';
import { LEAF_ROUNDS, type Runner } from '../../core/job.js';
import { theoryOf, whySampled } from '../exact/theory.js';
import { byHands, type Cell, type Simulation } from '../rules/cell.js';
import { MIN_MARGIN } from '../rules/pricing.js';
import { countedSample, dealsToSearch, rtpOfSample } from './sample.js';
import { type Nearest, nearestMargin } from './scan.js';

export interface Search {
  cell: Cell;
  deals: number;
  nearest: Nearest | null;
}

/** The leaves of deals that give a rough RTP. */
const ROUGH_LEAVES = 2;

/** A cap on wins that the cell's own prices do not reach may be reached at a lower margin. */
const mustSample = (cell: Cell): boolean =>
  [cell, { ...cell, houseMargin: MIN_MARGIN }].some(whySampled);

/** For each cell, a margin whose RTP is nearest the target: exactly, or on the search's deals. */
export async function searchMargins(
  { seed, rounds, cells }: Simulation,
  runner: Runner,
): Promise<Search[]> {
  const searches = cells.map(
    (cell): Search => ({
      cell,
      deals: mustSample(cell) ? dealsToSearch(cell, rounds) : 0,
      nearest: null,
    }),
  );
  for (const search of searches.filter(({ deals }) => deals === 0)) {
    await setImmediate();
    const { cell } = search;
    search.nearest = nearestMargin(
      cell,
      (houseMargin) => theoryOf({ ...cell, houseMargin }).exact?.rtp.toNumber() ?? null,
    );
  }
  // One number of hands at a time, so that only its deals are in memory.
  for (const [, group] of byHands(searches.filter(({ deals }) => deals > 0))) {
    const most = Math.max(...group.map(({ deals }) => deals));
    const sample = await countedSample(
      { seed, rounds: most, cells: group.map(({ cell }) => cell) },
      runner,
    );
    for (const search of group) {
      // Lets a signal through, in a long sweep.
      await setImmediate();
      const { cell, deals } = search;
      const precise = rtpOfSample(cell, sample.slice(0, Math.ceil(deals / LEAF_ROUNDS)));
      const rough = rtpOfSample(cell, sample.slice(0, ROUGH_LEAVES));
      search.nearest = nearestMargin(cell, precise, rough);
    }
  }
  return searches;
}

/** The cell at the margin found. */
export function answerOf({ cell, nearest }: Search): Cell {
  return { ...cell, houseMargin: nearest?.houseMargin ?? cell.houseMargin };
}

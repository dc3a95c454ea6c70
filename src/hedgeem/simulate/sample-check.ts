// The tables were counted without the dealer and the kernel's main loops, so a run whose sample
// cannot be squared with them has found a fault in one or the other.
import { meanLimit } from '../../stats/bernstein.js';
import { fromFixedPoint } from '../../stats/fixed-point.js';
import type { ExactFigures } from '../exact/theory.js';
import { betBounds } from '../returns/extremes.js';
import { bettingRules, type Cell } from '../rules/cell.js';
import type { CellTally } from './tally.js';

/** A sampled figure less the exact one, and the largest such gap that chance explains. */
interface Gap {
  difference: number;
  limit: number;
}

export interface SampleCheck {
  /** Of theoretical RTP. */
  rtp: Gap;
  /** Of a round's mean stake, in pence. Unlike the RTP of unrounded prices, it depends on the cards. */
  stake: Gap;
}

/** Keeps the rounding of the run's sums from failing a figure that has no spread. */
const SLACK = 1e-9;

export function sampleCheckOf(
  cell: Cell,
  exact: ExactFigures,
  { sums }: CellTally,
  size: number,
): SampleCheck {
  const [s, t, ss, st, tt] = [sums.s, sums.t, sums.ss, sums.st, sums.tt].map(fromFixedPoint);
  const mostStaked = cell.hands * bettingRules(cell).reduce((sum, { rule }) => sum + rule.stake, 0);
  const { worstBet, bestBet } = betBounds({ ...cell, maxWin: null });
  const rtp = exact.reckoned / exact.staked;
  // A round's T − RTP × S has a mean of 0, if the sample is of the game that was counted.
  const residuals = {
    size,
    sum: t - rtp * s,
    sumOfSquares: tt - 2 * rtp * st + rtp * rtp * ss,
    range: mostStaked * ((bestBet?.rtp ?? 0) - (worstBet?.rtp ?? 0)),
  };
  return {
    rtp: { difference: residuals.sum / s, limit: (meanLimit(residuals) * size) / s + SLACK },
    stake: {
      difference: s / size - exact.staked,
      limit: meanLimit({ size, sum: s, sumOfSquares: ss, range: mostStaked }),
    },
  };
}

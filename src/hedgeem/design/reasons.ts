// Why a brief cannot be met.

import { exactPercent, percentOrDash, targetBand } from '../../core/format.js';
import type { RtpFigure } from '../rtp/result.js';
import type { Cell } from '../rules/cell.js';

export type Binding = 'highestReturn' | 'lowestReturn' | 'tolerance' | 'prices';

type Limits = Pick<Cell, 'lowestReturn' | 'highestReturn'>;

/** Such as `from 85% to 100%`. It is empty if both limits are lifted. */
export function describeLimits({ lowestReturn, highestReturn }: Limits): string {
  if (highestReturn === null) {
    return lowestReturn === null ? '' : `at least ${exactPercent(lowestReturn)}`;
  }
  const from = lowestReturn === null ? 'up' : `from ${exactPercent(lowestReturn)}`;
  return `${from} to ${exactPercent(highestReturn)}`;
}

/** @param isProved Whether every nearer table was ruled out. */
export function whyNotMet(
  binds: Binding,
  nearest: Limits & Pick<Cell, 'targetRtp' | 'tolerance'> & Pick<RtpFigure, 'rtp' | 'exact'>,
  isProved: boolean,
): string {
  const { lowestReturn, highestReturn } = nearest;
  const rtp = `${nearest.exact ? '' : 'about '}${percentOrDash(nearest.rtp, nearest.exact ? 4 : 2)}`;
  const target = targetBand(nearest);
  switch (binds) {
    case 'highestReturn': {
      const longest = `the longest allowed prices give ${rtp}, under the target of ${target}.`;
      return highestReturn === null
        ? `Even ${longest} Allow longer prices, or lower the target.`
        : `The highest return binds: with no bet over ${exactPercent(highestReturn)}, ${longest} ` +
            'Raise --highest-return, allow finer prices or coarser stakes, or lower the target.';
    }
    case 'lowestReturn': {
      const shortest = `the shortest allowed prices give ${rtp}, over the target of ${target}.`;
      return lowestReturn === null
        ? `Even ${shortest} Allow shorter prices, or raise the target.`
        : `The lowest return binds: with no bet under ${exactPercent(lowestReturn)}, ${shortest} ` +
            'Lower --lowest-return, or raise the target.';
    }
    case 'tolerance':
      return (
        `The tolerance binds: ${isProved ? 'no table lands' : 'no table was found that lands'} ` +
        `within ${target}, and the nearest gives ${rtp}. Widen --tolerance, or allow finer prices.`
      );
    case 'prices':
      return (
        `No allowed price returns ${describeLimits(nearest) || 'anything'} on any hand, at every permitted ` +
        'stake. Widen the limits, or allow other prices.'
      );
  }
}

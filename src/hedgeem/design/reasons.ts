// Why a brief cannot be met.

import { exactPercent, percentOrDash, targetBand } from '../../core/format.js';
import type { RtpFigure } from '../rtp/result.js';
import type { StageBrief } from './bands.js';

export type Binding = 'highestReturn' | 'lowestReturn' | 'tolerance' | 'prices';

/** @param isProved Whether every nearer table was ruled out. */
export function whyNotMet(
  binds: Binding,
  nearest: Pick<StageBrief, 'targetRtp' | 'tolerance' | 'lowestReturn' | 'highestReturn'> &
    Pick<RtpFigure, 'rtp' | 'exact'>,
  isProved: boolean,
): string {
  const [lowest, highest] = [nearest.lowestReturn, nearest.highestReturn].map(exactPercent);
  const rtp = `${nearest.exact ? '' : 'about '}${percentOrDash(nearest.rtp, nearest.exact ? 4 : 2)}`;
  const target = targetBand(nearest);
  switch (binds) {
    case 'highestReturn':
      return (
        `The highest return binds: with no bet over ${highest}, the longest allowed prices give ` +
        `${rtp}, under the target of ${target}. Raise --highest-return, allow finer prices or ` +
        'coarser stakes, or lower the target.'
      );
    case 'lowestReturn':
      return (
        `The lowest return binds: with no bet under ${lowest}, the shortest allowed prices give ` +
        `${rtp}, over the target of ${target}. Lower --lowest-return, or raise the target.`
      );
    case 'tolerance':
      return (
        `The tolerance binds: ${isProved ? 'no table lands' : 'no table was found that lands'} ` +
        `within ${target}, and the nearest gives ${rtp}. Widen --tolerance, or allow finer prices.`
      );
    case 'prices':
      return (
        `No allowed price returns from ${lowest} to ${highest} on any hand, at every permitted ` +
        'stake. Widen the limits, or allow other prices.'
      );
  }
}

import { pounds } from '../../core/format.js';
import type { MaxRoundWin } from './largest-round.js';

export const MAX_ROUND_WIN_LABEL = 'Most a round pays';

/** Such as `£105,000.00, at the limit on each hand (9s8s 2c3d 4c5d 6c7d on AsKsQsJsTs)`. */
export function describeMaxRoundWin({ ceiling, found, hands, board }: MaxRoundWin): string {
  if (ceiling === 0) return 'nothing, as no bet is open';
  const most = `${pounds(ceiling)}, at the limit on each hand`;
  const cards = `(${hands.join(' ')} on ${board})`;
  if (found === ceiling) return `${most} ${cards}`;
  return `at most ${most}${found > 0 ? `; the most found is ${pounds(found)} ${cards}` : ''}`;
}

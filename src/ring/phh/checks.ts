// What `replay` claims of hand histories.
import { counted, grouped } from '../../core/format.js';
import {
  claim,
  type Evidenced,
  failed,
  type Judged,
  judge,
  passed,
  skipped,
  unchecked,
} from '../../stats/checks.js';
import type { HandReplay } from './replay-hand.js';

export const REPLAY_CLAIM = claim({
  says: 'every hand was played by the rules, and whatever it records was settled rightly',
  needs: {
    actions: 'every hand could be read, and every action in it is legal',
    settlement: 'recorded stacks and winnings are right, less any rake that is allowed',
  },
});

export interface ReplayTotals {
  counts: Record<HandReplay['status'], number>;
  /** How many files and hands could not be replayed. */
  unreadable: number;
  /** Hands whose winnings fall short of the pots, with no stated rake to judge that by. */
  raked: number;
  /** Hands in which a stack is unknown. */
  unknown: number;
}

function actionsCheck({ counts, unreadable }: ReplayTotals): Evidenced {
  if (counts.illegal > 0)
    return failed(`An action is illegal in ${counted(counts.illegal, 'hand')}.`);
  if (unreadable > 0) return unchecked('Some input could not be replayed.');
  return Object.values(counts).some(Boolean) ? passed() : unchecked('There is no hand.');
}

function settlementCheck({ counts, raked, unknown }: ReplayTotals): Evidenced {
  if (counts.mismatch > 0) {
    return failed(`The stacks or winnings are wrong in ${counted(counts.mismatch, 'hand')}.`);
  }
  const gaps = [
    unknown > 0 &&
      `In ${counted(unknown, 'hand')} a stack is inf, or unknown, and could not be compared.`,
    raked > 0 &&
      `In ${counted(raked, 'hand')} the winnings fall short of the pots, as rake would leave ` +
        'them. To check that amount, give --rake and --rake-cap.',
  ].filter((gap) => gap !== false);
  if (gaps.length > 0) return skipped(...gaps);
  return counts.match > 0
    ? passed(`Final stacks are right in ${grouped(counts.match)}.`)
    : skipped('No hand records its final stacks.');
}

export function judgeReplay(totals: ReplayTotals): Judged {
  return judge(REPLAY_CLAIM, {
    actions: actionsCheck(totals),
    settlement: settlementCheck(totals),
  });
}

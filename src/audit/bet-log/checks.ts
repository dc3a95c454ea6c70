// What a PASS of `audit` claims, and what an audit's figures say of each check.
import { counted, exactPercent, grouped } from '../../core/format.js';
import {
  type CheckName,
  claim,
  type Evidenced,
  failed,
  type Judged,
  judge,
  passed,
  STATUS_OF,
  skipped,
  unchecked,
} from '../../stats/checks.js';
import { moreText } from '../findings-view.js';
import { type AuditFigures, FAULTS } from './log-audit.js';
import {
  dealText,
  failureText,
  lossText,
  placeText,
  powerText,
  repeatsText,
  targetText,
} from './wording.js';

export const AUDIT_CLAIM = claim({
  says: 'bets were settled rightly, and won as often as was due',
  needs: {
    settlement: 'no bet has a fault',
    returns: 'wins and RTP are as due, in a log long enough to show --must-catch',
    deals: 'no deal comes up more often than chance allows',
  },
  onRequest: { target: 'the RTP that was due meets --target' },
});

export type AuditCheck = CheckName<typeof AUDIT_CLAIM>;

/** A check's first detail sums it up. The others name at most this many findings. */
const MOST_DETAILS = 100;
const NO_CARDS = 'The log has no cards';
const SETTLEMENT_ALONE = '--must-catch none judges settlement alone.';

function firstOf<Item>(items: readonly Item[], count: number, text: (item: Item) => string) {
  const texts = items.slice(0, MOST_DETAILS).map(text);
  return texts.concat(moreText(count, texts.length) ?? []);
}

function settlement(audit: AuditFigures): Evidenced {
  const { faults, faultCount, faultCounts, repriced, mustCatch } = audit;
  if (faultCount > 0) {
    const kinds = FAULTS.filter((fault) => faultCounts[fault]).map(
      (fault) => `${grouped(faultCounts[fault] ?? 0)} ${fault}`,
    );
    return failed(
      `${counted(faultCount, 'fault')} (${kinds.join(', ')}).`,
      ...firstOf(
        faults,
        faultCount,
        (each) => `Line ${placeText(each, audit)}: ${each.fault}: ${each.detail}`,
      ),
    );
  }
  if (repriced) return passed('Every audited bet was re-settled from its cards without a fault.');
  if (mustCatch !== null) return skipped(`${NO_CARDS}, so nobody can tell who won.`);
  return unchecked(`${NO_CARDS} to settle its bets by, and ${SETTLEMENT_ALONE}`);
}

function tooShortText(audit: AuditFigures, mustCatch: number): string {
  const { betsNeeded, bets, repriced, groups } = audit;
  const loss = `the loss of ${exactPercent(mustCatch)} of its wins`;
  if (groups.length === 0) return 'No bet has a price, so no return was due.';
  if (betsNeeded === null)
    return `However long it were, this log could not show ${loss}: its rounded prices say too little of each chance. It needs its cards.`;
  const waiver = repriced ? ' To judge settlement alone, add --must-catch none.' : '';
  return `The log is too short to show ${loss}: that needs about ${grouped(betsNeeded)} such bets, and it has ${grouped(bets)}.${waiver}`;
}

function returns(audit: AuditFigures): Evidenced {
  const { groups, mustCatch, detectableLoss } = audit;
  const failing = groups.filter(({ agrees }) => !agrees);
  const apart = `Returns are further from what was due than chance explains in ${counted(failing.length, 'group')}.`;
  if (mustCatch === null) return skipped(SETTLEMENT_ALONE, ...(failing.length > 0 ? [apart] : []));
  if (failing.length > 0)
    return failed(apart, ...firstOf(failing, failing.length, (each) => failureText(each, audit)));
  if (detectableLoss === null || detectableLoss > mustCatch)
    return unchecked(tooShortText(audit, mustCatch));
  const tested = groups.filter(({ result }) => result === 'PASS').length;
  const untested = groups.length - tested;
  const tooFew =
    untested > 0 ? `; ${counted(untested, 'group has', 'groups have')} too few bets to test` : '';
  return passed(
    `Returns agree with what was due in ${counted(tested, 'group')}${tooFew}. A loss of under ${lossText(detectableLoss)} of the wins may pass.`,
    `${powerText(detectableLoss, audit)}.`,
  );
}

function deals(audit: AuditFigures): Evidenced {
  const { repriced, repeatedDeals, mustCatch } = audit;
  if (!repriced) return skipped(`${NO_CARDS}.`);
  if (mustCatch === null) return skipped(SETTLEMENT_ALONE);
  if (!repeatedDeals) return skipped('With no round_id or time, repeats cannot be seen.');
  if (repeatedDeals.agrees) return passed();
  const named = repeatedDeals.deals.slice(0, MOST_DETAILS).map((deal) => {
    const first = placeText({ file: deal.files[0], line: deal.lines[0] }, audit);
    return `${dealText(deal)}: ${deal.times} times, from line ${first}`;
  });
  return failed(`${repeatsText(repeatedDeals)}.`, ...named);
}

function target({ target }: AuditFigures): Evidenced | undefined {
  if (!target?.verdict) return undefined;
  return { status: STATUS_OF[target.verdict], reasons: [`The ${targetText(target)}.`] };
}

export function judgeAudit(audit: AuditFigures): Judged<AuditCheck> {
  return judge(AUDIT_CLAIM, {
    settlement: settlement(audit),
    returns: returns(audit),
    deals: deals(audit),
    target: target(audit),
  });
}

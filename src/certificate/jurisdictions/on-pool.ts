// A rule is judged on fair deals. A game that deals from a pool must meet it there as well.
import { percent } from '../../core/format.js';
import type { Verdict } from '../../stats/checks.js';
import type { DealtPool } from '../evidence/together.js';
import type { Rule } from './profile.js';
import { type Judged, worstOfVerdicts } from './ruling.js';
import { describeTopPrice } from './top-award.js';

/** What a pool's return as dealt says of a rule that fair deals do not fail. */
function onPool(basis: Rule['basis'], minimum: number, { rtp }: DealtPool): [Verdict, string] {
  if (basis === 'top-award-or-shown') {
    return [
      'PASS',
      'The pool’s own odds were not measured, so the line for players says that it may never pay that price.',
    ];
  }
  if (basis === 'top-award' || rtp === null)
    return ['INCONCLUSIVE', 'This was not measured on the pool.'];
  const found = `The pool returns ${percent(rtp, 2)} as dealt, on every open hand`;
  // The best play returns at least `rtp`, and the worst wager at most `rtp`.
  const isBest = basis === 'best-value' || basis === 'best-wager';
  const isSettled = rtp >= minimum ? basis !== 'each-wager' : !isBest;
  if (!isSettled) return ['INCONCLUSIVE', `${found}, which does not settle this rule.`];
  return [rtp >= minimum ? 'PASS' : 'FAIL', `${found}.`];
}

export function withPool(
  { toShow, ...fair }: Judged,
  { basis, minimum }: Rule,
  pool: DealtPool,
): Judged {
  const [verdict, finding] = onPool(basis, minimum ?? 0, pool);
  const said = toShow ? describeTopPrice(toShow) : fair.reason;
  const reason = `On fair deals, ${said[0].toLowerCase()}${said.slice(1)} ${finding}`;
  return { ...fair, verdict: worstOfVerdicts([fair.verdict, verdict]), reason };
}

// What a certificate concludes from its measurements.
import type { Judged } from '../stats/checks.js';
import { type CertificateCheck, judgeRows } from './claim.js';
import type { Software } from './evidence/software.js';
import { type DealtPool, poolOf } from './evidence/together.js';
import type { Grounds, Submission } from './grounds.js';
import { judgeRules, oddsToShow } from './jurisdictions/judge.js';
import type { Measurements } from './measurements.js';
import { type BetRange, betRangeOf, playerStatement, poolStatement } from './player-statement.js';
import { checkRows } from './view/check-rows.js';

export interface Findings extends Grounds, Judged<CertificateCheck> {
  /** What `certify` itself ran a test on. */
  testedSoftware: Software[];
  /** Null for a game that deals afresh. */
  pool: DealtPool | null;
  playerStatement: string | null;
  /** Of any way of betting, in any cell. Null for a pool, whose deals decide that. */
  betRange: BetRange | null;
}

export function findingsOf(measured: Measurements, submission: Submission): Findings {
  const { games, cells } = measured;
  const pool = poolOf(submission);
  const rulings = judgeRules(submission.jurisdictions, measured, pool);
  const grounds = { ...measured, ...submission, rulings };
  return {
    ...judgeRows(checkRows(grounds)),
    testedSoftware: submission.tests.map(({ software }) => software),
    pool,
    playerStatement: pool
      ? poolStatement(pool, cells[0])
      : playerStatement(games, cells, oddsToShow(rulings)),
    betRange: pool ? null : betRangeOf(cells),
    ...grounds,
  };
}

// What a certificate concludes from its measurements.
import type { Judged } from '../stats/checks.js';
import { type CertificateCheck, judgeRows } from './claim.js';
import type { Grounds, Submission } from './grounds.js';
import { judgeRules } from './jurisdictions/judge.js';
import type { Measurements } from './measurements.js';
import { type BetRange, betRangeOf, playerStatement } from './player-statement.js';
import { checkRows } from './view/check-rows.js';

export interface Findings extends Grounds, Judged<CertificateCheck> {
  playerStatement: string | null;
  /** Of any single bet in any cell. */
  betRange: BetRange | null;
}

export function findingsOf(measured: Measurements, submission: Submission): Findings {
  const rulings = judgeRules(submission.jurisdictions, measured);
  const grounds = { ...measured, ...submission, rulings };
  return {
    ...judgeRows(checkRows(grounds)),
    playerStatement: playerStatement(measured.games, measured.cells),
    betRange: betRangeOf(measured.cells),
    ...grounds,
  };
}

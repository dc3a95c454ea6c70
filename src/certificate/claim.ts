// What a certificate claims. Page one has a row for each thing that was checked, and the checks in
// its JSON, its verdict and the exit code all follow from those rows.
import { PLAY_CLAIM } from '../hedgeem/checks.js';
import {
  type CheckName,
  claim,
  type Evidenced,
  type Judged,
  judge,
  worstOf,
} from '../stats/checks.js';

export const CERTIFICATE_CLAIM = claim({
  says: 'the game returns its target, no bet beats the house, and every rule and test that it lists was passed',
  needs: {
    ...PLAY_CLAIM.needs,
    sample: "the run's deals agree with the exact tables, and pass the shuffle tests",
  },
  onRequest: {
    ...PLAY_CLAIM.onRequest,
    jurisdiction: 'with --jurisdiction, each rule of each profile is met',
    engine: 'with --engine or --engine-exec, it passes conform',
    decks: 'with --decks, they pass shuffle',
    'odds-table': 'with --odds-table, it passes table check',
    pool: 'with --pool, it passes table check --pool',
    'bet-log': 'with --bet-log, it has cards, and passes audit',
    evidence: 'no reported result counts against the game, and no two files or results conflict',
  },
});

export type CertificateCheck = CheckName<typeof CERTIFICATE_CLAIM>;

/** Its `reasons` are for whoever runs `certify`: they name the cells, and the flags that would help. */
export interface CheckRow extends Evidenced {
  check: CertificateCheck;
  /** What was tested. */
  subject: string;
  /** What was found, for the certificate's reader. */
  finding: string;
}

/** In characters. A PDF row holds up to two findings, and must fit on one page. */
export const LONGEST_FINDING = 1500;

export function judgeRows(rows: readonly CheckRow[]): Judged<CertificateCheck> {
  const evidenceOn = (name: CertificateCheck): Evidenced => {
    const own = rows.filter(({ check }) => check === name);
    const { status } = worstOf(own);
    const worstFirst = own.toSorted(
      (a, b) => Number(b.status === status) - Number(a.status === status),
    );
    const said = worstFirst.flatMap(({ subject, reasons }) =>
      reasons.map((reason) => (own.length > 1 ? `${subject}. ${reason}` : reason)),
    );
    return { status, reasons: said };
  };
  const names = new Set(rows.map(({ check }) => check));
  return judge(
    CERTIFICATE_CLAIM,
    Object.fromEntries([...names].map((name) => [name, evidenceOn(name)])),
  );
}

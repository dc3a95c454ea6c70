import { type CheckName, claim, type Evidenced } from '../../stats/checks.js';

export const VERIFY_CLAIM = claim({
  says: 'this certificate is genuine, and certifies a PASS',
  needs: {
    files: 'none is missing, and each matches its hash',
    signature: 'any signature holds, and is by the key in --public-key if that is given',
    figures: 'a rerun gives the recorded figures, and they give the recorded verdicts',
    reports: 'the CSV files hold those figures',
    pdf: 'the PDF is the one that they give, or your key signed it',
    verdict: 'it certifies a PASS, and this release would too',
  },
  onRequest: {
    evidence: 'each enclosed result is as the certificate says, and your key signed it',
  },
});

export type VerifyCheck = CheckName<typeof VERIFY_CLAIM>;
export type VerifyEvidence = Partial<Record<VerifyCheck, Evidenced>>;

import { listOf } from '../../core/text.js';
import { type Blocks, facts, LINE_BREAK, list, toned } from '../../render/blocks.js';
import { verdictBlocks } from '../../render/verdicts.js';
import type { VerifyCheck } from './claim.js';
import type { Verification } from './verify.js';

const TITLES: Record<VerifyCheck, string> = {
  files: 'Files',
  signature: 'Signature',
  figures: 'Figures',
  reports: 'Reports',
  pdf: 'PDF',
  verdict: 'Verdict',
  evidence: 'Evidence',
};

const STATUSES = {
  passed: toned('PASS', 'ok'),
  failed: toned('FAIL', 'FAILED'),
  unchecked: toned('warning', 'UNCHECKED'),
};

function summary({ verified, checks, certifiedVerdict, currentVerdict }: Verification): string {
  if (!verified) return 'NOT VERIFIED. Do not rely on this certificate.';
  const open = checks
    .filter(({ name, status }) => status === 'unchecked' && name !== 'verdict')
    .map(({ name }) => `the ${name === 'pdf' ? 'PDF' : name}`);
  const standing =
    open.length > 0
      ? `nothing was found altered, but ${listOf(open, 'and')} could not be checked. It`
      : 'the certificate is genuine, and';
  const today = currentVerdict === certifiedVerdict ? '' : ` This release finds ${currentVerdict}.`;
  return `${standing} certifies ${certifiedVerdict === 'INCONCLUSIVE' ? 'an' : 'a'} ${certifiedVerdict}${certifiedVerdict === 'INCONCLUSIVE' ? ' result' : ''}.${today}`;
}

export function verificationView(verification: Verification): Blocks {
  const { checks, notes } = verification;
  return [
    facts(
      checks.map(
        ({ name, status, details }) =>
          status !== 'skipped' && [
            TITLES[name],
            [STATUSES[status], details.map((detail) => [LINE_BREAK, detail])],
          ],
      ),
    ),
    list(notes.map((text) => `Note: ${text}`)),
    verdictBlocks(checks, summary(verification)),
  ];
}

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { enclosed, forge, issueHere, PASSING, rewrite } from '../../support/certificates.js';
import { ROOT } from '../../support/cli.js';
import { reported } from './certify.js';

const once = (make) => {
  let made;
  return () => (made ??= make());
};

const passing = once(() => issueHere(PASSING));
const failing = once(() =>
  issueHere({ ...PASSING, targetRtp: '97%' }, { evidence: [enclosed(reported('PASS', 'passed'))] }),
);

const prepared = (issued, edit) => async (folder) => {
  const { files } = await issued();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  edit?.(folder);
};

const OTHER_KEY = join(ROOT, 'test', 'fixtures', 'certificates', 'format-1.public.pem');

function editEverything(folder) {
  rewrite(folder, 'certificate.pdf', (pdf) => `${pdf}\n`);
  rewrite(folder, 'summary.csv', (csv) => csv.replace('PASS', 'FAIL'));
  forge(folder, ({ cells }) => Object.assign(cells[0], { exactRtp: 0.7 }));
}

export const inputs = [
  { args: '. --workers 1', prepare: prepared(passing) },
  {
    args: '. --quick',
    prepare: prepared(failing),
    statuses: { figures: 'unchecked', evidence: 'unchecked', verdict: 'failed' },
  },
  {
    args: ['.', '--quick', '--public-key', OTHER_KEY],
    prepare: prepared(passing, editEverything),
    statuses: { signature: 'failed', figures: 'failed', reports: 'failed', pdf: 'failed' },
  },
  {
    args: '. --quick',
    prepare: prepared(failing, (folder) =>
      forge(folder, ({ evidence }) => Object.assign(evidence[0], { cells: [] })),
    ),
    statuses: { evidence: 'failed' },
  },
  {
    args: '.',
    files: { SHA256SUMS: '' },
    statuses: {
      files: 'failed',
      signature: 'unchecked',
      reports: 'unchecked',
      pdf: 'unchecked',
      verdict: 'unchecked',
    },
  },
];

export const neverLackEvidence = ['files'];

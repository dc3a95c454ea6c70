// Whether the enclosed results say what the certificate says of them. They cannot be rerun.
import { InputError } from '../../core/errors.js';
import { counted } from '../../core/format.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { type Evidenced, failed, passed, unchecked } from '../../stats/checks.js';
import type { Certificate } from '../certificate.js';
import { type Evidence, judgeEvidence } from '../evidence/evidence.js';
import { readTestResult } from '../evidence/results.js';
import { JSON_FILE } from '../files.js';
import type { Submission } from '../grounds.js';
import { Differences, type Standing } from './differences.js';
import type { CertificateFolder } from './folder.js';

/** @returns The check, and the results as this release judges them. */
export function checkEvidence(
  folder: CertificateFolder,
  certificate: Certificate,
  cells: readonly Cell[],
  standing: Standing,
): { check: Evidenced } & Pick<Submission, 'tests' | 'evidence'> {
  const differences = new Differences();
  const judgedAgain = (recorded: Evidence, place: [string, number]): Evidence => {
    const { file, verdict } = recorded;
    if (!Object.hasOwn(certificate.files, file)) {
      throw new InputError(`${JSON_FILE} has no hash for it.`, file);
    }
    const result = readTestResult(folder.read(file).toString(), file);
    const found = judgeEvidence({ file, result }, cells);
    differences.compare(recorded, found, place);
    if (result.verdict !== 'PASS' && verdict !== 'FAIL' && verdict !== result.verdict) {
      differences.add(
        file,
        `The certificate says ${verdict}, but ${file} is ${result.verdict}.`,
        true,
      );
    }
    // A result of release 1.1.0 lists no checks, so it keeps the verdict that was recorded for it.
    return result.checks || standing.isThisBuild ? found : { ...found, verdict };
  };
  try {
    const [tests, evidence] = (['tests', 'evidence'] as const).map((list) =>
      certificate[list].map((recorded, index) => judgedAgain(recorded, [list, index])),
    );
    const same = `${counted(tests.length + evidence.length, 'enclosed result is', 'enclosed results are')} as the certificate says`;
    const success = standing.isSignedByYourKey
      ? passed(`${same}. No test of the real software was rerun, but your key signed them.`)
      : unchecked(
          `${same}. No test of the real software was rerun, so only the issuer's --public-key can vouch for them.`,
        );
    return { check: differences.conclude(standing, success), tests, evidence };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { check: failed(error.message), tests: [], evidence: [] };
  }
}

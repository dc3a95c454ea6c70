// Runs a plan and makes every file of its certificate.

import type { KeyObject } from 'node:crypto';
import { sha256 } from '../core/sha256.js';
import { LATEST_FORMAT } from '../core/stored-format.js';
import type { Content } from '../files/write.js';
import type { Plan } from '../hedgeem/settings/scenario.js';
import { resultOf } from '../hedgeem/simulate/result.js';
import { thisBuild } from './build.js';
import { type Certificate, canonicalJson, type Draft, type Statement } from './certificate.js';
import { formatChecksums, hashesOf } from './checksums.js';
import { type Enclosure, judgeEvidence } from './evidence/evidence.js';
import { JSON_FILE, PDF_FILE, SIGNATURE_FILE, SUMS_FILE } from './files.js';
import { findingsOf } from './findings.js';
import { measure, type Play } from './measurements.js';
import { readCertificate } from './recorded.js';
import { reportFiles } from './reports.js';
import { signatureOf, signerOf } from './signing.js';
import { drawCertificate } from './view/document.js';

export interface Request extends Omit<Statement, 'signer' | 'issuedAt'> {
  /** By default, when the run ends. */
  date?: Date;
  privateKey?: KeyObject;
  /** The results of the tests that were run for it, and those from elsewhere. */
  tests: readonly Enclosure[];
  evidence: readonly Enclosure[];
}

export interface Issued {
  certificate: Certificate;
  files: Record<string, Content>;
}

/** Makes the files, each of which holds the hashes of those before it. */
export async function seal(
  draft: Draft,
  privateKey?: KeyObject,
  enclosures: readonly Enclosure[] = [],
): Promise<Issued> {
  // Whoever verifies has only the JSON, so the files are made from what reads back from it.
  const recorded = readCertificate(canonicalJson({ ...draft, files: {} }));
  const derived = {
    [PDF_FILE]: await drawCertificate(recorded),
    ...reportFiles(recorded),
    ...Object.fromEntries(enclosures.map(({ file, text }) => [file, text])),
  };
  const certificate = { ...draft, files: hashesOf(derived) };
  const json = canonicalJson(certificate);
  const files = {
    ...derived,
    [JSON_FILE]: json,
    ...(privateKey && { [SIGNATURE_FILE]: signatureOf(json, privateKey) }),
  };
  return { certificate, files: { ...files, [SUMS_FILE]: formatChecksums(hashesOf(files)) } };
}

export async function issueCertificate(
  plan: Plan,
  { date, privateKey, tests, evidence, ...stated }: Request,
  play: Play,
): Promise<Issued> {
  const judged = (enclosure: Enclosure) => judgeEvidence(enclosure, plan.cells);
  const findings = findingsOf(await measure(plan, play), {
    jurisdictions: stated.jurisdictions,
    artifacts: stated.artifacts,
    tests: tests.map(judged),
    evidence: evidence.map(judged),
  });
  const result = resultOf(plan, findings.cells);
  const draft: Draft = {
    ...result,
    formatVersion: LATEST_FORMAT.certificate,
    issuedAt: (date ?? new Date()).toISOString().replace(/\.\d+Z$/, 'Z'),
    ...stated,
    signer: privateKey ? signerOf(privateKey) : null,
    ...thisBuild(),
    scenarioHash: sha256(canonicalJson(result.scenario)),
    ...findings,
  };
  return seal(draft, privateKey, [...tests, ...evidence]);
}

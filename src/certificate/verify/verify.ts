import type { KeyObject } from 'node:crypto';
import { InputError } from '../../core/errors.js';
import type { LendRunner } from '../../core/job.js';
import { sha256 } from '../../core/sha256.js';
import { LATEST_FORMAT, requireKnownFormat } from '../../core/stored-format.js';
import { listOf, quote } from '../../core/text.js';
import { option, switchOption } from '../../settings/options.js';
import type { Verdict } from '../../stats/checks.js';
import { hasThisCode, otherBuildNotes } from '../build.js';
import { type Certificate, JSON_FILE, SUMS_FILE } from '../certificate.js';
import type { Findings } from '../findings.js';
import { formatOf, readCertificate } from '../recorded.js';
import { readPublicKey } from '../signing.js';
import { type Check, checksOf, failed, type Outcomes } from './check.js';
import { checkEvidence } from './evidence.js';
import { CertificateFolder } from './folder.js';
import { FORMAT_1_NOTE } from './format-1.js';
import {
  checkFiles,
  checkSignature,
  listedNames,
  readSums,
  type SignatureStatus,
} from './integrity.js';
import {
  alteredProfiles,
  checkFigures,
  checkPdf,
  checkReports,
  planOfRecord,
} from './reproduction.js';

export const VERIFY_OPTIONS = {
  publicKey: option(
    '--public-key <file>',
    'fail unless it is signed by this Ed25519 key, in PEM form',
    readPublicKey,
  ),
  quick: switchOption('--quick', 'skip the rerun'),
};

export interface VerifyOptions {
  publicKey?: KeyObject;
  /** Without it there is no rerun, as under `--quick`. */
  lendRunner?: LendRunner;
}

export interface Verification {
  /** Whether no check failed. It says nothing of the game: see `certifiedVerdict`. */
  verified: boolean;
  /** Null if certificate.json cannot be read. */
  signature: SignatureStatus | null;
  /** What the certificate says of the game; null unless it is verified. */
  certifiedVerdict: Verdict | null;
  /** What this release would certify, which an earlier format may not; null without a rerun. */
  currentVerdict: Verdict | null;
  checks: Check[];
  notes: string[];
}

const ARTIFACTS_NOTE =
  'Its artifacts are not enclosed. Compare their hashes with those of the software that you hold.';

/** The certificate, or why there is none to check. */
function open(folder: CertificateFolder): Certificate | string[] {
  const bytes = folder.read(JSON_FILE);
  if (typeof bytes === 'string') return [bytes];
  const listed = readSums(folder).hashes.get(JSON_FILE);
  const damaged = listed !== undefined && listed !== sha256(bytes);
  const damage = damaged ? [`${JSON_FILE} does not match its hash in ${SUMS_FILE}.`] : [];
  // A damaged file's version is not to be believed.
  if (!damaged)
    requireKnownFormat(
      formatOf(bytes.toString()),
      LATEST_FORMAT.certificate,
      `${folder.path}: ${JSON_FILE}`,
    );
  try {
    requireKnownFormat(formatOf(bytes.toString()), LATEST_FORMAT.certificate, JSON_FILE);
    return readCertificate(bytes.toString());
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [...damage, error.message];
  }
}

function notesOn(folder: CertificateFolder, certificate: Certificate, today?: Findings): string[] {
  const known = [...listedNames(certificate), SUMS_FILE];
  const line = today?.playerStatement;
  const others = folder.names.filter((name) => !known.includes(name)).map(quote);
  return [
    ...otherBuildNotes(certificate),
    ...(hasThisCode(certificate) ? [] : alteredProfiles(certificate)),
    ...(certificate.formatVersion === 1 ? [FORMAT_1_NOTE] : []),
    ...(line && line !== certificate.playerStatement
      ? [`This release tells players: ${line}`]
      : []),
    ...(certificate.artifacts.length > 0 ? [ARTIFACTS_NOTE] : []),
    ...(others.length > 0 ? [`No part of the certificate: ${listOf(others, 'and')}.`] : []),
  ];
}

export async function verifyCertificate(
  path: string,
  { publicKey, lendRunner }: VerifyOptions = {},
): Promise<Verification> {
  const folder = new CertificateFolder(path);
  const certificate = open(folder);
  if (Array.isArray(certificate)) {
    const checks = checksOf({ files: failed(certificate) });
    const unknown = { signature: null, certifiedVerdict: null, currentVerdict: null };
    return { verified: false, ...unknown, checks, notes: [] };
  }
  const { signature, outcome } = checkSignature(folder, certificate, publicKey);
  const outcomes: Outcomes = {
    files: checkFiles(folder, certificate),
    signature: outcome,
  };
  let today: Findings | undefined;
  if (outcomes.files?.status === 'passed') {
    const plan = planOfRecord(certificate);
    if (certificate.evidence.length > 0 && typeof plan !== 'string') {
      outcomes.evidence = checkEvidence(folder, certificate, plan.cells);
    }
    const figures = await checkFigures(certificate, plan, lendRunner);
    today = figures.today;
    outcomes.figures = figures.outcome;
    outcomes.reports = await checkReports(folder, certificate, figures.rerun);
    outcomes.pdf = await checkPdf(folder, certificate, signature === 'signed-by-your-key');
  }
  const checks = checksOf(outcomes);
  const verified = checks.every(({ status }) => status !== 'failed');
  const certifiedVerdict = verified ? certificate.verdict : null;
  const currentVerdict = (verified && today?.verdict) || null;
  const notes = notesOn(folder, certificate, today);
  return { verified, signature, certifiedVerdict, currentVerdict, checks, notes };
}

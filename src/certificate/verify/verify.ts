import type { KeyObject } from 'node:crypto';
import { InputError } from '../../core/errors.js';
import type { LendRunner } from '../../core/job.js';
import { sha256 } from '../../core/sha256.js';
import { LATEST_FORMAT, requireKnownFormat } from '../../core/stored-format.js';
import { listOf, quote } from '../../core/text.js';
import { option, switchOption } from '../../settings/options.js';
import {
  type Evidenced,
  failed,
  type Judged,
  judge,
  passed,
  unchecked,
  type Verdict,
} from '../../stats/checks.js';
import { hasThisCode, otherBuildNotes } from '../build.js';
import type { Certificate } from '../certificate.js';
import { JSON_FILE, SUMS_FILE } from '../files.js';
import type { Findings } from '../findings.js';
import { formatOf, readCertificate } from '../recorded.js';
import { readPublicKey } from '../signing.js';
import { VERIFY_CLAIM, type VerifyCheck, type VerifyEvidence } from './claim.js';
import type { Standing } from './differences.js';
import { checkPdf, checkReports } from './documents.js';
import { checkEvidence } from './evidence.js';
import { alteredProfiles, checkFigures, planOfRecord } from './figures.js';
import { CertificateFolder } from './folder.js';
import {
  checkFiles,
  checkSignature,
  listedNames,
  readSums,
  type SignatureStatus,
} from './integrity.js';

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

export interface Verification extends Judged<VerifyCheck> {
  formatVersion: 1;
  /** Whether nothing was found altered. Only `verdict` says whether to rely on it. */
  verified: boolean;
  /** Null if certificate.json cannot be read. */
  signature: SignatureStatus | null;
  /** What the certificate says of the game; null unless it is verified. */
  certifiedVerdict: Verdict | null;
  /** What this release would certify, which an earlier one may not; null unless it is verified. */
  currentVerdict: Verdict | null;
  notes: string[];
}

const MOST_DETAILS = 10;
const NOT_REACHED = unchecked('An earlier check failed, so this was not tried.');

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
    ...(line && line !== certificate.playerStatement
      ? [`This release tells players: ${line}`]
      : []),
    ...(certificate.artifacts.length > 0 ? [ARTIFACTS_NOTE] : []),
    ...(others.length > 0 ? [`No part of the certificate: ${listOf(others, 'and')}.`] : []),
  ];
}

/** A PASS under looser rules than this release's is genuine, but is not one to rely on. */
function checkVerdict({ verdict, checks }: Certificate, today: Findings): Evidenced {
  const against = (judged: Findings['checks'] = []): string[] =>
    judged
      .filter(({ status }) => status === 'failed' || status === 'unchecked')
      .map(({ name, status, details }) =>
        [`Its check ${name} is ${status}.`, ...details.slice(0, 1)].join(' '),
      );
  if (verdict === 'FAIL') return failed('It certifies a FAIL.', ...against(checks));
  if (verdict !== 'PASS')
    return unchecked(`It certifies no PASS: it is ${verdict}.`, ...against(checks));
  if (today.verdict === 'PASS') return passed('It certifies a PASS.');
  const differing = `It certifies a PASS, but by this release's rules the same figures give ${today.verdict}.`;
  return unchecked(differing, ...against(today.checks));
}

/** Whether what the files say is true. */
async function checkContents(
  folder: CertificateFolder,
  certificate: Certificate,
  standing: Standing,
  lendRunner?: LendRunner,
): Promise<{ found: VerifyEvidence; today?: Findings }> {
  const plan = planOfRecord(certificate);
  if (typeof plan === 'string') return { found: { figures: failed(plan) } };
  const { check, tests, evidence } = checkEvidence(folder, certificate, plan.cells, standing);
  const enclosed = tests.length + evidence.length > 0 && { evidence: check };
  if (check.status === 'failed') return { found: { evidence: check } };
  const { jurisdictions, artifacts } = certificate;
  const submission = { jurisdictions, artifacts, tests, evidence };
  const { evidence: figures, today } = await checkFigures(
    certificate,
    plan,
    submission,
    standing,
    lendRunner,
  );
  const reports = today && (await checkReports(folder, certificate, today, standing));
  const pdf = await checkPdf(folder, certificate, standing);
  return { found: { figures, ...(reports && { reports }), pdf, ...enclosed }, today };
}

function inBrief({ status, reasons }: Evidenced): Evidenced {
  const distinct = [...new Set(reasons)];
  const more = distinct.length - MOST_DETAILS;
  if (more <= 0) return { status, reasons: distinct };
  return { status, reasons: [...distinct.slice(0, MOST_DETAILS), `And ${more} more.`] };
}

function judged(found: VerifyEvidence): Judged<VerifyCheck> {
  const unreached = Object.keys(VERIFY_CLAIM.needs).map((name) => [name, NOT_REACHED]);
  const reached = Object.entries(found).map(([name, each]) => [name, inBrief(each)]);
  return judge(VERIFY_CLAIM, Object.fromEntries([...unreached, ...reached]));
}

export async function verifyCertificate(
  path: string,
  { publicKey, lendRunner }: VerifyOptions = {},
): Promise<Verification> {
  const folder = new CertificateFolder(path);
  const certificate = open(folder);
  if (Array.isArray(certificate)) {
    const unknown = { signature: null, certifiedVerdict: null, currentVerdict: null, notes: [] };
    return {
      formatVersion: 1,
      ...judged({ files: failed(...certificate) }),
      verified: false,
      ...unknown,
    };
  }
  const { signature, evidence: signed } = checkSignature(folder, certificate, publicKey);
  const files = checkFiles(folder, certificate);
  const standing = {
    isThisBuild: hasThisCode(certificate),
    isSignedByYourKey: signature === 'signed-by-your-key',
  };
  const contents =
    files.status === 'passed'
      ? await checkContents(folder, certificate, standing, lendRunner)
      : undefined;
  const found = { files, signature: signed, ...contents?.found };
  const isIntact = Object.values(found).every(({ status }) => status !== 'failed');
  const today = isIntact ? contents?.today : undefined;
  return {
    formatVersion: 1,
    ...judged({ ...found, ...(today && { verdict: checkVerdict(certificate, today) }) }),
    verified: today !== undefined,
    signature,
    certifiedVerdict: today ? certificate.verdict : null,
    currentVerdict: today?.verdict ?? null,
    notes: notesOn(folder, certificate, today),
  };
}

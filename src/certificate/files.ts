// The files that make up a certificate's folder. Every command loads this, so it loads little.
import { dirname, join } from 'node:path';
import { isSameFile, peekJson, realPathOf } from '../files/guard.js';

export const JSON_FILE = 'certificate.json';
export const PDF_FILE = 'certificate.pdf';
export const SIGNATURE_FILE = 'certificate.sig';
export const SUMS_FILE = 'SHA256SUMS';
/** These hold or sign the hashes of the rest. */
export const SEALING_FILES = [JSON_FILE, SIGNATURE_FILE, SUMS_FILE];
/** Every certificate, of any format, holds the hashes of these. */
export const HASHED_FILES = [PDF_FILE, 'summary.csv', 'stages.csv', 'payouts.csv'];

/** The names of the files that make up the certificate in `folder`, if it holds one. */
export function certificateFilesIn(folder: string): string[] {
  const hashes = peekJson(join(folder, JSON_FILE))?.files;
  return hashes ? [...SEALING_FILES, ...Object.keys(hashes)] : [];
}

export function isPartOfCertificate(path: string): boolean {
  const folder = dirname(realPathOf(path));
  return certificateFilesIn(folder).some((name) => isSameFile(path, join(folder, name)));
}

// Whether the files are the ones that were hashed and signed.

import type { KeyObject } from 'node:crypto';
import { sha256 } from '../../core/sha256.js';
import { type Evidenced, failed, passed, skipped } from '../../stats/checks.js';
import type { Certificate } from '../certificate.js';
import { parseChecksums } from '../checksums.js';
import { HASHED_FILES, JSON_FILE, SIGNATURE_FILE, SUMS_FILE } from '../files.js';
import { fingerprintOf, isSignedBy, signerOf } from '../signing.js';
import type { CertificateFolder } from './folder.js';

export type SignatureStatus = 'unsigned' | 'invalid' | 'signed-by-other-key' | 'signed-by-your-key';

/** Every file that SHA256SUMS must list. */
export function listedNames({ files, signer }: Certificate): string[] {
  const signature = signer ? [SIGNATURE_FILE] : [];
  return [...new Set([...Object.keys(files), JSON_FILE, ...signature])];
}

/** What SHA256SUMS lists, and what is wrong with the list itself. */
export function readSums(folder: CertificateFolder): {
  hashes: Map<string, string>;
  faults: string[];
} {
  const bytes = folder.read(SUMS_FILE);
  if (typeof bytes === 'string') return { hashes: new Map(), faults: [bytes] };
  const { hashes, badLines } = parseChecksums(bytes.toString('latin1'));
  const faults = bytes.includes('\r\n')
    ? [`${SUMS_FILE} has changed: its line ends were converted. Send it as binary, or in a zip.`]
    : badLines.map((line) => `${SUMS_FILE} has changed: line ${line} is not a hash and a name.`);
  return { hashes, faults };
}

export function checkFiles(folder: CertificateFolder, certificate: Certificate): Evidenced {
  const sums = readSums(folder);
  const names = listedNames(certificate);
  const recorded = new Map(Object.entries(certificate.files));
  const faultsOf = (name: string): string[] => {
    const bytes = folder.read(name);
    if (typeof bytes === 'string') return [bytes];
    const hash = sha256(bytes);
    if ((recorded.get(name) ?? hash) !== hash) {
      return [`${name} has changed: its hash is not the one in ${JSON_FILE}.`];
    }
    if (!sums.hashes.has(name)) {
      return sums.faults.length > 0 ? [] : [`${SUMS_FILE} does not list ${name}.`];
    }
    return sums.hashes.get(name) === hash
      ? []
      : [`${name} does not match its hash in ${SUMS_FILE}.`];
  };
  const faults = [
    ...sums.faults,
    ...names.flatMap(faultsOf),
    ...HASHED_FILES.filter((name) => !recorded.has(name)).map(
      (name) => `${JSON_FILE} has no hash for ${name}.`,
    ),
    ...[...sums.hashes.keys()]
      .filter((name) => !names.includes(name))
      .map((name) => `${SUMS_FILE} lists ${name}, which is no part of the certificate.`),
  ];
  return faults.length > 0 ? failed(...faults) : passed(`All ${names.length} match their hashes.`);
}

export function checkSignature(
  folder: CertificateFolder,
  { signer }: Certificate,
  publicKey?: KeyObject,
): { signature: SignatureStatus; evidence: Evidenced } {
  if (!signer) {
    const evidence = publicKey
      ? failed('It is unsigned, so it is not signed by your key.')
      : skipped('It is unsigned, so nothing shows who issued it.');
    return { signature: 'unsigned', evidence };
  }
  const bytes = folder.read(SIGNATURE_FILE);
  if (typeof bytes === 'string' || !isSignedBy(signer, folder.read(JSON_FILE) as Buffer, bytes)) {
    const cause =
      typeof bytes === 'string'
        ? `The signature was removed: ${bytes}`
        : `The signature in ${SIGNATURE_FILE} does not fit ${JSON_FILE}: one of them has changed.`;
    return { signature: 'invalid', evidence: failed(cause) };
  }
  const [theirs, yours] = [signer, publicKey && signerOf(publicKey)].map(
    (key) => key && fingerprintOf(key),
  );
  if (theirs === yours) {
    return { signature: 'signed-by-your-key', evidence: passed('It is signed by your key.') };
  }
  const foreign = `It is signed by a key that you did not supply, with the fingerprint ${theirs}.`;
  const evidence = yours
    ? failed(foreign, `Your key has the fingerprint ${yours}.`)
    : skipped(foreign, "Anyone can make a key: pass the issuer's with --public-key.");
  return { signature: 'signed-by-other-key', evidence };
}

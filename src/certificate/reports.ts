// The files, other than the PDF, that follow from a certificate's figures.
import { simulationCsvFiles } from '../hedgeem/simulate/csv.js';
import { canonicalJson, type Draft } from './certificate.js';
import { HASHED_FILES, SEALING_FILES } from './files.js';
import { type Profile, profileDocument } from './jurisdictions/profile.js';

/** What `--jurisdiction` calls a profile, inside the certificate's folder. */
export function profileArgument({ packaged, name }: Profile, index: number): string {
  return packaged ? name : `jurisdiction-${index + 1}.json`;
}

/** A copy of each profile that the reader's tool does not have. */
function profileFiles(profiles: readonly Profile[]): Record<string, string> {
  const copies = profiles.flatMap((profile, index) =>
    profile.packaged
      ? []
      : [[profileArgument(profile, index), canonicalJson(profileDocument(profile))]],
  );
  return Object.fromEntries(copies);
}

export function reportFiles(certificate: Draft): Record<string, string> {
  return {
    ...simulationCsvFiles({ ...certificate, checks: [] }),
    ...profileFiles(certificate.jurisdictions),
  };
}

/** Every file that a certificate with these profiles may have. */
export function certificateFileNames(profiles: readonly Profile[]): string[] {
  return [...SEALING_FILES, ...HASHED_FILES, ...Object.keys(profileFiles(profiles))];
}

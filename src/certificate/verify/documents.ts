// Whether the reports and the PDF are those that the figures give.
import { LATEST_FORMAT } from '../../core/stored-format.js';
import { type Evidenced, failed, passed, unchecked } from '../../stats/checks.js';
import { thisBuild } from '../build.js';
import { type Certificate, canonicalJson } from '../certificate.js';
import { JSON_FILE, PDF_FILE } from '../files.js';
import type { Findings } from '../findings.js';
import { reportFiles } from '../reports.js';
import { Differences, type Standing } from './differences.js';
import type { CertificateFolder } from './folder.js';

/** Only the outline of the JSON was checked when it was read, so making a file from it may throw. */
async function attempt<T>(make: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await make();
  } catch {
    return undefined;
  }
}

export async function checkReports(
  folder: CertificateFolder,
  certificate: Certificate,
  { cells }: Findings,
  standing: Standing,
): Promise<Evidenced> {
  // The reports were made from canonical JSON, which sorts keys such as a margin's stages.
  const made = await attempt(() =>
    reportFiles({ ...certificate, cells: JSON.parse(canonicalJson(cells)) }),
  );
  if (!made) return failed(`The figures in ${JSON_FILE} are too malformed to make a report.`);
  const differences = new Differences();
  const checkedApart = [
    PDF_FILE,
    ...[...certificate.tests, ...certificate.evidence].map(({ file }) => file),
  ];
  const names = Object.keys(certificate.files).filter((name) => !checkedApart.includes(name));
  for (const name of new Set([...names, ...Object.keys(made)])) {
    if (!names.includes(name)) {
      differences.add(name, `${JSON_FILE} has no hash for ${name}.`);
    } else if (!Object.hasOwn(made, name)) {
      differences.add(name, `${name} is not a file that this release writes.`);
    } else if (name.endsWith('.csv')) {
      differences.compareCsv(name, folder.read(name).toString(), made[name]);
    } else if (folder.read(name).toString() !== made[name]) {
      differences.add(name, `${name} is not the profile that ${JSON_FILE} records.`, true);
    }
  }
  return differences.conclude(standing, passed('The CSV reports match the figures.'));
}

export async function checkPdf(
  folder: CertificateFolder,
  certificate: Certificate,
  { isThisBuild, isSignedByYourKey }: Standing,
): Promise<Evidenced> {
  const { version, pdfLibraries } = thisBuild();
  if (certificate.version === version && certificate.formatVersion === LATEST_FORMAT.certificate) {
    const { drawCertificate } = await import('../view/document.js');
    const drawn = await attempt(() => drawCertificate(certificate));
    if (drawn?.equals(folder.read(PDF_FILE) as Buffer)) {
      return passed(`Drawn again from ${JSON_FILE}, it is the same to the byte.`);
    }
    if (isThisBuild && certificate.pdfLibraries === pdfLibraries) {
      return failed(`${PDF_FILE} is not the PDF that ${JSON_FILE} gives: one of them was edited.`);
    }
  }
  const cause = `The certificate names another build, and this one cannot draw ${PDF_FILE} again`;
  if (isSignedByYourKey) return passed(`${cause}, but your key signed its hash.`);
  return unchecked(
    `${cause}. It may have been edited: verify with the build that wrote it, or with the ` +
      "issuer's --public-key.",
  );
}

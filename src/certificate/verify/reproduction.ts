// Whether what the files say is true: the figures, the reports and the PDF are all made again.

import { InputError } from '../../core/errors.js';
import { grouped } from '../../core/format.js';
import type { LendRunner } from '../../core/job.js';
import { sha256 } from '../../core/sha256.js';
import { LATEST_FORMAT } from '../../core/stored-format.js';
import { quote } from '../../core/text.js';
import { offerOf } from '../../hedgeem/exact/offer.js';
import { theoryOf } from '../../hedgeem/exact/theory.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { type Plan, readScenario } from '../../hedgeem/settings/scenario.js';
import type { CellResult } from '../../hedgeem/simulate/cell-result.js';
import { openScenario } from '../../settings/source.js';
import { hasThisCode, thisBuild } from '../build.js';
import { type Certificate, canonicalJson, JSON_FILE, PDF_FILE } from '../certificate.js';
import { type Findings, findingsOf } from '../findings.js';
import { describeRule } from '../jurisdictions/judge.js';
import { type Profile, packagedProfile } from '../jurisdictions/profile.js';
import { measure, measureCells, playOn } from '../measurements.js';
import { FIELDS } from '../recorded.js';
import { reportFiles } from '../reports.js';
import { failed, type Outcome, passed, unchecked } from './check.js';
import { Differences } from './differences.js';
import type { CertificateFolder } from './folder.js';
import { format1Findings, format1Percentages, measureBothWays } from './format-1.js';

/** Another build may word things otherwise, or know more or fewer figures. This one may not. */
export function conclude(
  certificate: Certificate,
  differences: Differences,
  success: string,
): Outcome {
  const { wrong, unconfirmed, absent } = differences;
  const faults = hasThisCode(certificate) ? [...wrong, ...unconfirmed, ...absent] : wrong;
  return faults.length > 0 ? failed(faults) : { ...passed(success), unconfirmed };
}

/** The recorded scenario as a plan, or why it is none. */
export function planOfRecord({
  scenario,
  scenarioHash,
  cells: recorded,
}: Certificate): Plan | string {
  try {
    const { name, rounds, cells } = readScenario({ ...openScenario(scenario), isRecord: true });
    if (sha256(canonicalJson(scenario)) === scenarioHash) {
      const netFromRound = recorded[0].houseNet?.firstRound;
      return { name, seed: scenario.seed, rounds, cells, netFromRound };
    }
    return 'The scenario has changed: its hash is not the recorded scenarioHash.';
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return `The recorded scenario cannot be run: ${error.message}`;
  }
}

/** Each profile that claims to ship with this tool, but is not as this tool ships it. */
export function alteredProfiles({ jurisdictions }: Certificate): string[] {
  const rulesOf = (profile?: Profile): string =>
    profile?.rules.map(describeRule).join('; ') ?? 'none';
  return jurisdictions.flatMap((profile) => {
    const shipped = packagedProfile(profile.name);
    if (!profile.packaged || canonicalJson(profile) === canonicalJson(shipped ?? {})) return [];
    const rules = `it has ${rulesOf(profile)}, and this tool ${rulesOf(shipped)}`;
    return `Its rules for ${quote(profile.name)} are not those that this tool ships: ${rules}.`;
  });
}

/** Another build may word the line for players otherwise, but may not give it other figures. */
function unfoundedFigures(certificate: Certificate, rerun: Findings): string[] {
  const [recorded, found] = [certificate, rerun].map(
    ({ playerStatement }): string[] => playerStatement?.match(/\d+(\.\d+)?%/g) ?? [],
  );
  const isFounded = (figure: string, at: number): boolean =>
    certificate.formatVersion === 1
      ? format1Percentages(rerun).includes(figure)
      : figure === found[at];
  return recorded
    .filter((figure, at) => !isFounded(figure, at))
    .map((figure) => `playerStatement is recorded with ${figure}, which the rerun does not give.`);
}

/** What the exact tables give needs no rerun, and no build may lack it or name another table. */
async function exactFaults(certificate: Certificate, plan: Plan): Promise<string[]> {
  const fromTables = (cell: Cell) =>
    ({
      exactRtp: theoryOf(cell).exact?.rtp.toNumber() ?? null,
      ...offerOf(cell),
    }) as CellResult;
  const unplayed = await measureCells(plan, async ({ cells }) => cells.map(fromTables));
  const [recorded, found] = [certificate, unplayed].map(({ games, cells }) => {
    const exactOf = ({ exactRtp, tables }: CellResult) => ({ exactRtp, tables });
    return { games: games.map(exactOf), cells: cells.map(exactOf) };
  });
  const differences = new Differences();
  differences.compare(recorded, found);
  return [...differences.wrong, ...differences.absent];
}

/** `rerun` follows the rules of the certificate's format, and `today` those of this release. */
export async function checkFigures(
  certificate: Certificate,
  plan: Plan | string,
  lendRunner: LendRunner | undefined,
): Promise<{ outcome: Outcome; rerun?: Findings; today?: Findings }> {
  if (typeof plan === 'string') return { outcome: failed([plan]) };
  const { formatVersion, jurisdictions, evidence } = certificate;
  const altered = alteredProfiles(certificate);
  if (formatVersion !== LATEST_FORMAT.certificate) {
    altered.push(`It names this build, which does not write format ${formatVersion}.`);
  }
  if (hasThisCode(certificate) && altered.length > 0) return { outcome: failed(altered) };
  const inexact = formatVersion === 1 ? [] : await exactFaults(certificate, plan);
  if (inexact.length > 0) return { outcome: failed(inexact) };
  if (!lendRunner) {
    const exact = formatVersion !== 1 && certificate.cells.some(({ tables }) => tables?.length);
    const tables = exact
      ? ['The exact RTP, the extreme bets and the tables’ hashes are right.']
      : [];
    const skipped = `--quick skipped the rerun, so no ${exact ? 'other ' : ''}figure was reproduced.`;
    return { outcome: unchecked([...tables, skipped]) };
  }
  const { measured, sampled } = await lendRunner(async (runner) =>
    formatVersion === 1
      ? measureBothWays(plan, runner)
      : { measured: await measure(plan, playOn(runner)), sampled: undefined },
  );
  const rerun = sampled
    ? format1Findings(sampled, jurisdictions)
    : findingsOf(measured, jurisdictions, evidence);
  const asShipped = (profile: Profile) =>
    (profile.packaged && packagedProfile(profile.name)) || profile;
  const today = findingsOf(measured, jurisdictions.map(asShipped), evidence);
  const differences = new Differences();
  const found = new Map(Object.entries(JSON.parse(JSON.stringify(rerun))));
  for (const [key, recorded] of Object.entries(certificate)) {
    if (key !== 'evidence' && (found.has(key) || !FIELDS.includes(key)))
      differences.compare(recorded, found.get(key), [key]);
  }
  differences.wrong.push(...unfoundedFigures(certificate, rerun));
  const success =
    `A rerun of ${grouped(plan.rounds)} rounds gives the same ` +
    `${grouped(differences.compared)} recorded values.`;
  return { outcome: conclude(certificate, differences, success), rerun, today };
}

/** Without a rerun, only the shape of the figures has been checked, and making a file may throw. */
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
  rerun: Findings | undefined,
): Promise<Outcome> {
  if (!rerun && !hasThisCode(certificate)) {
    return unchecked(['Those of another build can be compared only with a rerun.']);
  }
  const made = await attempt(() => reportFiles({ ...certificate, ...rerun }));
  if (!made) return failed([`The figures in ${JSON_FILE} are too malformed to make a report.`]);
  const differences = new Differences();
  const checkedApart = [PDF_FILE, ...certificate.evidence.map(({ file }) => file)];
  const names = Object.keys(certificate.files).filter((name) => !checkedApart.includes(name));
  for (const name of new Set([...names, ...Object.keys(made)])) {
    if (!names.includes(name)) {
      differences.absent.push(`${JSON_FILE} has no hash for ${name}.`);
    } else if (!Object.hasOwn(made, name)) {
      differences.unconfirmed.push(`${name} is not a file that this release writes.`);
    } else if (name.endsWith('.csv')) {
      differences.compareCsv(name, folder.read(name).toString(), made[name]);
    } else if (folder.read(name).toString() !== made[name]) {
      differences.wrong.push(`${name} is not the profile that ${JSON_FILE} records.`);
    }
  }
  const source = rerun ? 'the rerun' : JSON_FILE;
  return conclude(certificate, differences, `The CSV reports match ${source}.`);
}

/** @param vouched Whether the reader's own key signed the PDF's hash. */
export async function checkPdf(
  folder: CertificateFolder,
  certificate: Certificate,
  vouched: boolean,
): Promise<Outcome> {
  const { version, pdfLibraries } = thisBuild();
  if (certificate.version === version && certificate.formatVersion === LATEST_FORMAT.certificate) {
    const { drawCertificate } = await import('../view/document.js');
    const drawn = await attempt(() => drawCertificate(certificate));
    if (drawn?.equals(folder.read(PDF_FILE) as Buffer)) {
      return passed(`Drawn again from ${JSON_FILE}, it is the same to the byte.`);
    }
    if (hasThisCode(certificate) && certificate.pdfLibraries === pdfLibraries) {
      return failed([
        `${PDF_FILE} is not the PDF that ${JSON_FILE} gives: one of them was edited.`,
      ]);
    }
  }
  const cause = `The certificate names another build, and this one cannot draw ${PDF_FILE} again`;
  if (vouched) return passed(`${cause}, but your key signed its hash.`);
  return unchecked([
    `${cause}. It is unchecked, and may have been edited: rely on ${JSON_FILE}, or verify with ` +
      "the build that wrote it, or with the issuer's --public-key.",
  ]);
}

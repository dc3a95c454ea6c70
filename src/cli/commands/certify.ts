import { readdirSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { SIGNATURE_FILE } from '../../certificate/certificate.js';
import { judgeEvidence } from '../../certificate/evidence/evidence.js';
import { readArtifacts, readEnclosures } from '../../certificate/evidence/inputs.js';
import type { Request } from '../../certificate/issue.js';
import { packagedProfileNames, readProfiles } from '../../certificate/jurisdictions/profile.js';
import { playInParts, playOn } from '../../certificate/measurements.js';
import { certificateFileNames } from '../../certificate/reports.js';
import {
  readIssueDate,
  readParticular,
  requireCertifiable,
  requireNoCertificate,
} from '../../certificate/requirements.js';
import { PASSPHRASE_VARIABLE, readPrivateKey } from '../../certificate/signing.js';
import { certificateCases, certificateSummary } from '../../certificate/view/front-page.js';
import { certificateFilesIn } from '../../files/guard.js';
import type { Simulation } from '../../hedgeem/rules/cell.js';
import { planOf } from '../../hedgeem/settings/scenario.js';
import { claimReports } from '../outputs.js';
import { addExamples, warn, warnOfCells } from '../print.js';
import {
  addClusterFlag,
  addResumeFlags,
  addWorkersFlag,
  type RunFlags,
  withSavedRun,
} from '../running.js';
import { addScenarioFlags, SCENARIO_FLAGS, scenarioOf } from '../scenario-flags.js';
import { addVerdictFlags, conclude, type VerdictFlags } from '../verdict.js';

interface CertifyFlags extends RunFlags, VerdictFlags {
  out: string;
  force?: boolean;
  issuer?: string;
  operator?: string;
  reference?: string;
  gameVersion?: string;
  artifact?: string[];
  evidence?: string[];
  jurisdiction?: string[];
  privateKey?: string;
}

function requestOf(flags: CertifyFlags): Request {
  const { env } = process;
  return {
    issuer: readParticular(flags.issuer, '--issuer'),
    operator: readParticular(flags.operator, '--operator'),
    reference: readParticular(flags.reference, '--reference'),
    gameVersion: readParticular(flags.gameVersion, '--game-version'),
    artifacts: readArtifacts(flags.artifact ?? []),
    enclosures: readEnclosures(flags.evidence ?? []),
    jurisdictions: readProfiles(flags.jurisdiction ?? []),
    date: readIssueDate(env.SOURCE_DATE_EPOCH),
    privateKey:
      flags.privateKey === undefined
        ? undefined
        : readPrivateKey(flags.privateKey, env[PASSPHRASE_VARIABLE]),
  };
}

async function certify(
  source: string | undefined,
  flags: CertifyFlags,
  command: Command,
): Promise<void> {
  const { out, force, privateKey } = flags;
  const request = requestOf(flags);
  const scenario = scenarioOf(command, source);
  requireCertifiable(scenario, request.jurisdictions);
  if (privateKey && dirname(resolve(privateKey)) === resolve(out)) {
    warn('Your private key is in the --out folder. Move it before you send the folder to anyone.');
  }

  if (!force) requireNoCertificate(out);
  // Said before the run, which may be long.
  for (const enclosure of request.enclosures) {
    const { command, reasons } = judgeEvidence(enclosure, scenario.cells);
    if (reasons.length > 0) warn(`The result of ${command} prevents a PASS. ${reasons.join(' ')}`);
  }
  const enclosed = request.enclosures.map(({ file }) => file);
  const names = [...certificateFileNames(request.jurisdictions), ...enclosed];
  const reports = claimReports(out, names, force);
  const certificate = await withSavedRun(flags, reports, async (run) => {
    const { issueCertificate } = await import('../../certificate/issue.js');
    const plan = await planOf(scenario, run.runner, run.recordedSeed);
    const saved = (run.recordedSpec as Partial<Simulation> | undefined)?.cells?.length ?? Infinity;
    const play = playInParts(playOn(run.saved), saved, playOn(run.runner));
    const { certificate, files } = await issueCertificate(plan, request, play);
    const earlier = [SIGNATURE_FILE, ...certificateFilesIn(out)];
    await run.writeFiles(files);
    for (const name of readdirSync(out)) {
      if (earlier.includes(name) && !(name in files)) rmSync(join(out, name));
    }
    return certificate;
  });

  await conclude(flags, {
    title: `certify ${scenario.name}`,
    result: certificate,
    verdict: certificate.verdict,
    view: () => certificateSummary(certificate, out),
    cases: () => certificateCases(certificate),
  });
  warnOfCells(certificate.cells);
}

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function define(command: Command): void {
  command
    .description(
      'Run a scenario and write an RTP certificate that anyone can check with verify. The target ' +
        'must be stated, and so must the prices: a pay table, or a margin and a rounding. ' +
        'SOURCE_DATE_EPOCH fixes the date.',
    )
    .argument('[scenario]', 'a YAML or JSON file, or a packaged name such as rtp-97')
    .requiredOption('--out <folder>', 'where the certificate goes')
    .option('--force', 'replace a certificate that is already there')
    .option('--issuer <text>', 'who issues it')
    .option('--operator <text>', 'whose game it is')
    .option('--reference <text>', 'your own reference for it')
    .option('--game-version <text>', "the version of the game's software")
    .option(
      '--artifact <file>',
      "record a file of the game's by name and SHA-256; may repeat",
      repeated,
    )
    .option(
      '--evidence <file>',
      'enclose the JSON result of conform, shuffle, table check or audit; may repeat',
      repeated,
    )
    .option(
      '--jurisdiction <list>',
      `also judge the rules of ${packagedProfileNames().join(', ')}, or of a profile file`,
      repeated,
    )
    .option(
      '--private-key <file>',
      'sign it with this Ed25519 key, as from: openssl genpkey -algorithm ed25519',
    );
  for (const add of [addVerdictFlags, addWorkersFlag, addResumeFlags, addClusterFlag]) add(command);
  addScenarioFlags(command, SCENARIO_FLAGS, {
    '--name': 'names the scenario (default: the file name)',
    '--margin': 'house margin, from -10% to 25% (needed without a pay table)',
    '--rounding': 'none, ladder, floor:STEP or nearest:STEP (needed without a pay table)',
    '--target': 'target RTP, or from-margin (must be stated)',
  });
  addExamples(
    command,
    'certify --margin 3% --rounding none --target 97% --out cert',
    'certify game.yaml --out cert --jurisdiction gli-19,nevada \\\n      --issuer "Maths Dept" --private-key private.pem',
    'certify game.yaml --out cert --game-version 5.2.0 --artifact engine.js \\\n      --evidence conform.json --evidence shuffle.json --evidence pool.json',
  );
  command.action(certify);
}

import { readdirSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { CERTIFICATE_CLAIM } from '../../certificate/claim.js';
import { judgeEvidence } from '../../certificate/evidence/evidence.js';
import { readArtifacts, readEnclosures } from '../../certificate/evidence/inputs.js';
import {
  filesOfTests,
  LOG_OPTIONS,
  refuseUnusedFlags,
  runTests,
  SOFTWARE_OPTIONS,
} from '../../certificate/evidence/run-tests.js';
import { certificateFilesIn, SIGNATURE_FILE } from '../../certificate/files.js';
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
import { certificateSummary } from '../../certificate/view/front-page.js';
import { noteInput } from '../../files/guard.js';
import type { Simulation } from '../../hedgeem/rules/cell.js';
import { ALL_SETTINGS } from '../../hedgeem/settings/all-settings.js';
import { planOf, readScenario } from '../../hedgeem/settings/scenario.js';
import { warningsOfCells } from '../../render/verdicts.js';
import { freshSeed } from '../../settings/common-settings.js';
import { listOption, option, switchOption } from '../../settings/options.js';
import type { ValuesOf } from '../../settings/setting.js';
import { openScenario } from '../../settings/source.js';
import { declareCommand } from '../command.js';
import { warn } from '../conclusion.js';
import {
  encodingFlag,
  LONG_RUN_FLAGS,
  outFolderFlag,
  required,
  SCENARIO_ARGUMENT,
  underHeading,
  VERDICT_FLAGS,
} from '../flags.js';
import { claimReports } from '../outputs.js';
import { withReadingProgress } from '../progress.js';
import { withSavedRun } from '../running.js';

const OPTIONS = {
  out: required(outFolderFlag('where the certificate goes')),
  force: switchOption('--force', 'replace a certificate that is already there'),
  issuer: option('--issuer <text>', 'who issues it', readParticular),
  operator: option('--operator <text>', 'whose game it is', readParticular),
  reference: option('--reference <text>', 'your own reference for it', readParticular),
  gameVersion: option(
    '--game-version <text>',
    "the version of the game's software",
    readParticular,
  ),
  artifact: listOption('--artifact <file>', "record a file of the game's by name and SHA-256"),
  evidence: listOption(
    '--evidence <file>',
    'enclose, as reported, the JSON result of a test that was run elsewhere',
  ),
  jurisdiction: listOption(
    '--jurisdiction <list>',
    `also judge the rules of ${packagedProfileNames().join(', ')}, or of a profile file`,
  ),
  privateKey: option(
    '--private-key <file>',
    'sign it with this Ed25519 key, as from: openssl genpkey -algorithm ed25519',
  ),
  ...VERDICT_FLAGS,
  ...underHeading('Tests of the real software:', {
    ...SOFTWARE_OPTIONS,
    engineExec: { ...SOFTWARE_OPTIONS.engineExec, conflicts: 'engine' },
  }),
  ...underHeading('Reading and choosing the rows of --bet-log:', {
    ...LOG_OPTIONS,
    encoding: encodingFlag('the log, or without one of the scenario'),
    oddsFormat: {
      ...LOG_OPTIONS.oddsFormat,
      help: `${LOG_OPTIONS.oddsFormat.help}; for tables too`,
    },
  }),
  ...LONG_RUN_FLAGS,
};

function requestOf(options: ValuesOf<typeof OPTIONS>): Omit<Request, 'tests'> {
  const { issuer = null, operator = null, reference = null, gameVersion = null } = options;
  const { artifact = [], evidence = [], jurisdiction = [], privateKey } = options;
  return {
    issuer,
    operator,
    reference,
    gameVersion,
    artifacts: readArtifacts(artifact),
    evidence: readEnclosures(evidence),
    jurisdictions: readProfiles(jurisdiction),
    date: readIssueDate(process.env.SOURCE_DATE_EPOCH),
    privateKey:
      privateKey === undefined
        ? undefined
        : readPrivateKey(privateKey, process.env[PASSPHRASE_VARIABLE]),
  };
}

export const define = declareCommand({
  description:
    'Run a scenario, test any real software against it, and write an RTP certificate that anyone can ' +
    'check with verify. The target must be stated, and so must the prices: a pay table, or a margin and a rounding. ' +
    'SOURCE_DATE_EPOCH fixes the date.',
  claims: [CERTIFICATE_CLAIM],
  arguments: SCENARIO_ARGUMENT,
  options: OPTIONS,
  settings: ALL_SETTINGS,
  help: {
    name: 'names the scenario (default: the file name)',
    houseMargin: 'house margin, from -10% to 25% (needed without a pay table)',
    rounding: 'none, ladder, floor:STEP or nearest:STEP (needed without a pay table)',
    targetRtp: 'target RTP, or from-margin (must be stated)',
  },
  examples: [
    'certify --margin 3% --rounding none --target 97% --out cert',
    'certify game.yaml --out cert --jurisdiction gli-19,nevada \\\n      --issuer "Maths Dept" --private-key private.pem',
    'certify game.yaml --out cert --artifact engine.mjs \\\n      --engine adapter.mjs --decks decks.txt --bet-log month.csv.gz',
  ],
  async run({ args: [given], options, flags }) {
    const { out, force, privateKey } = options;
    const request = requestOf(options);
    // The engine under test is somebody else's code, and would inherit the passphrase.
    delete process.env[PASSPHRASE_VARIABLE];
    const source = openScenario(given, options.betLog ? undefined : options.encoding);
    const scenario = readScenario(source, flags);
    const hasPayTable = scenario.cells.some(({ payTable }) => payTable);
    refuseUnusedFlags(options, hasPayTable ? ['encoding', 'oddsFormat'] : ['encoding']);
    requireCertifiable(scenario, request.jurisdictions);
    if (privateKey && dirname(resolve(privateKey)) === resolve(out)) {
      warn(
        'Your private key is in the --out folder. Move it before you send the folder to anyone.',
      );
    }

    if (!force) requireNoCertificate(out);
    const { inputs, results } = filesOfTests(options);
    for (const path of inputs) noteInput(path);
    const enclosed = [...results, ...request.evidence.map(({ file }) => file)];
    const reports = claimReports(
      out,
      [...certificateFileNames(request.jurisdictions), ...enclosed],
      force,
    );
    const seed = scenario.seed ?? freshSeed();
    const tests = await withReadingProgress(() => runTests(options, scenario.cells, seed));
    // Said before the run, which may be long.
    for (const enclosure of [...tests, ...request.evidence]) {
      const { command, reasons } = judgeEvidence(enclosure, scenario.cells);
      if (reasons.length > 0) warn(`The result of ${command} prevents a PASS. ${reasons[0]}`);
    }
    const certificate = await withSavedRun(options, reports, async (run) => {
      const { issueCertificate } = await import('../../certificate/issue.js');
      const plan = await planOf(
        options.resume ? scenario : { ...scenario, seed },
        run.runner,
        run.recordedSpec,
      );
      const saved =
        (run.recordedSpec as Partial<Simulation> | undefined)?.cells?.length ?? Infinity;
      const play = playInParts(playOn(run.saved), saved, playOn(run.runner));
      const { certificate, files } = await issueCertificate(plan, { ...request, tests }, play);
      const earlier = [SIGNATURE_FILE, ...certificateFilesIn(out)];
      await run.writeFiles(files);
      for (const name of readdirSync(out)) {
        if (earlier.includes(name) && !(name in files)) rmSync(join(out, name));
      }
      return certificate;
    });

    return {
      title: `certify ${scenario.name}`,
      result: certificate,
      checks: certificate.checks,
      view: () => certificateSummary(certificate, out),
      warnings: warningsOfCells(certificate.cells),
    };
  },
});

// The closing sections: how the figures were made, how to make them again, and their limits.
import { grouped } from '../../core/format.js';
import { METHOD, tableHashes } from '../../hedgeem/simulate/wording.js';
import { type Blocks, code, facts, group, paragraph } from '../../render/blocks.js';
import { type Draft, PARTICULARS } from '../certificate.js';
import type { Evidence } from '../evidence/evidence.js';
import { JSON_FILE, SIGNATURE_FILE } from '../files.js';
import { profileArgument } from '../reports.js';
import { fingerprintOf } from '../signing.js';

export const CERTIFICATE_METHOD: readonly string[] = [
  'Cards come from AES-256 in counter mode, keyed by the SHA-256 of “cards:” and the seed. Round N ' +
    'owns counter blocks 4N to 4N + 3, and is dealt by Fisher-Yates with unbiased rejection.',
  'Chances are counted exactly over every remaining board. Only the ANTE-BET chance is a ' +
    'sampled constant, which sets its price. An exact RTP uses the true chance, and an interval ' +
    'allows for the constant’s error. Prices and payouts are exact.',
  ...METHOD,
  'The game’s RTP is that of staking the same on every open hand at every enabled stage. Where ' +
    'the limit on a hand would stop a later bet, it is lifted for that figure. The game ' +
    'is held to its cell’s target, unless another cell plays the game itself and states its own.',
  'The number of rounds was fixed before the run. The verdict on page one is the worst of its checks. ' +
    'A note counts for nothing, and a reported result can count only against it.',
];

/** For a POSIX shell on every platform, since the PDF may not depend on where it is drawn. */
const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

const word = (text: string): string => (/^[\w.=:,%-]+$/.test(text) ? text : quoted(text));

function testFlags({ software, files, flags }: Evidence): string {
  const paths = files.map(({ name }) => `--${software} ${quoted(`../${name}`)}`);
  const isCommand =
    software === 'engine' && (files.length !== 1 || !/\.[cm]?[jt]s$/.test(files[0].name));
  return [...(isCommand ? ["--engine-exec 'COMMAND'"] : paths), ...flags.map(word)].join(' ');
}

/** Run in the certificate's folder, with the submitted files beside it, it writes the same files again. */
export function reproducingCommand(certificate: Draft): string[] {
  const { issuedAt, jurisdictions, artifacts, tests, evidence, signer } = certificate;
  const profiles = jurisdictions.map(profileArgument).join(',');
  return [
    `SOURCE_DATE_EPOCH=${Date.parse(issuedAt) / 1000} hedgeem-rtp certify ${JSON_FILE} --out ../again`,
    ...(profiles ? [`--jurisdiction ${profiles}`] : []),
    ...PARTICULARS.flatMap(({ key, flag }) => {
      const text = certificate[key];
      return text === null ? [] : `${flag} ${quoted(text)}`;
    }),
    ...artifacts.map(({ name }) => `--artifact ${quoted(`../${name}`)}`),
    ...tests.map(testFlags),
    ...evidence.map(({ file }) => `--evidence ${file}`),
    ...(signer ? ['--private-key ../private.pem'] : []),
  ];
}

export function reproduction(certificate: Draft): Blocks {
  const { scenario, scenarioHash, version, kernelHash, signer } = certificate;
  const key = signer ? `Ed25519, SHA-256 ${fingerprintOf(signer)}` : 'none: it is unsigned';
  const signed = ` and is signed in ${SIGNATURE_FILE}. Get the public key from the issuer, not from this folder`;
  const withoutKey = '. Without the private key, leave out the last line: the figures are the same';
  return [
    facts([
      ['Seed', scenario.seed],
      ['Rounds', grouped(scenario.rounds)],
      ['Scenario hash', scenarioHash],
      ['Tool version', `hedgeem-rtp ${version}`],
      ['Kernel hash', kernelHash],
      ['Signing key', key],
    ]),
    tableHashes(certificate.cells),
    group(
      paragraph(
        `This PDF is drawn from ${JSON_FILE}, which holds the hashes of the other files`,
        `${signer ? signed : ''}. In the certificate’s folder, this checks the files and reruns every figure of the model:`,
      ),
      code(`hedgeem-rtp verify .${signer ? ' --public-key ../public.pem' : ''}`),
    ),
    group(
      paragraph(
        `${certificate.tests.length > 0 ? 'With the tested files beside the folder, this runs every test and' : 'This'} writes the certificate again${signer ? withoutKey : ''}:`,
      ),
      code(...reproducingCommand(certificate)),
    ),
  ];
}

export const limits = ({ tests, evidence, pool }: Draft): string[] => [
  'It is evidence for a test house. The tool is not a test house, and this is no licence, ' +
    'approval or legal advice.',
  'The model is a simulation of the rules and settings above, on fair deals. It does not show that ' +
    'an operator’s software follows them, nor what players are shown or paid.',
  tests.length + evidence.length > 0
    ? 'A test covers only the engine, deals, prices or bets that it was given. Verifying shows that its ' +
      'result is unchanged, and does not rerun it, so it rests on the issuer’s signature.'
    : 'The shuffle tests cover the model’s dealer, not an operator’s random number generator.',
  'RTP is a long-run average, and promises nothing for one player or session.',
  pool
    ? 'No range holds for a pool: a player who has seen a deal before knows which hand wins it.'
    : 'A player who picks rounds, stages or stakes may do better or worse than the strategies here, ' +
      'within the range for players. That range holds only at the permitted stakes.',
  'A rule’s result is of that one clause, as the profile words it. It is not compliance with ' +
    'a jurisdiction’s law, nor with the rest of a standard.',
  'The issuer chose the target, the seed and the rounds, and states the names and the date. A reader who ' +
    'doubts the seed can run the scenario with another.',
];

// The closing sections: how the figures were made, how to make them again, and their limits.
import { grouped } from '../../core/format.js';
import { AGREEMENT_Z } from '../../stats/agreement.js';
import { type Draft, JSON_FILE, PARTICULARS, SIGNATURE_FILE } from '../certificate.js';
import { profileArgument } from '../reports.js';
import { fingerprintOf } from '../signing.js';
import { bullets, facts, panel, paragraph, together, words } from './blocks.js';
import type { Section } from './section.js';

export function method(): Section {
  const points = [
    'Cards come from AES-256 in counter mode, keyed by the SHA-256 of “cards:” and the seed. Round N ' +
      'owns counter blocks 4N to 4N + 3, and is dealt by Fisher-Yates with unbiased rejection.',
    'Chances are counted exactly over every remaining board. Only the ANTE-BET chance is a ' +
      'sampled constant, and its error is carried into the intervals. Prices and payouts are exact.',
    'For each round, S is the total stake, W the total payout, and T the sum over its bets of ' +
      'p × the payout on a win. Theoretical RTP is ΣT / ΣS and observed RTP is ΣW / ΣS. Intervals ' +
      'come from per-round totals by the delta method, since the bets of a round share a board.',
    `The two agree when |Σ(W − T)| is at most z × its standard error + z² × M / 3, where z is ` +
      `${AGREEMENT_Z} and M is the largest payout that a placed bet could have won.`,
    'The target is passed when the theoretical interval lies wholly inside it, the two figures ' +
      'agree, and their gap has a standard error of at most 0.5 points. It is failed when the ' +
      'interval lies wholly outside, or they do not agree. Anything else is inconclusive.',
    'The number of rounds was fixed before the run. The verdict on page one is the worst of its checks.',
  ];
  return { title: 'Method', opening: bullets(points), body: [] };
}

/** For a POSIX shell on every platform, since the PDF may not depend on where it is drawn. */
const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** Run in the certificate's folder, it writes the same files again. */
export function reproducingCommand(certificate: Draft): string[] {
  const { issuedAt, jurisdictions, signer } = certificate;
  const profiles = jurisdictions.map(profileArgument).join(',');
  return [
    `SOURCE_DATE_EPOCH=${Date.parse(issuedAt) / 1000} hedgeem-rtp certify ${JSON_FILE} --out ../again`,
    ...(profiles ? [`--jurisdiction ${profiles}`] : []),
    ...PARTICULARS.flatMap((key) => {
      const text = certificate[key];
      return text === null ? [] : `--${key} ${quoted(text)}`;
    }),
    ...(signer ? ['--private-key ../private.pem'] : []),
  ];
}

export function reproduction(certificate: Draft): Section {
  const { scenario, scenarioHash, version, kernelHash, signer } = certificate;
  const commands = (lead: string, ...lines: string[]): Section['opening'] =>
    together(
      paragraph(lead),
      panel(lines.map((line) => words(line, { fontSize: 8.5, characterSpacing: 0.4 }))),
    );
  const key = signer ? `Ed25519, SHA-256 ${fingerprintOf(signer)}` : 'none: it is unsigned';
  const again = reproducingCommand(certificate);
  return {
    title: 'Checking and reproducing it',
    opening: [
      facts([
        ['Seed', scenario.seed],
        ['Rounds', grouped(scenario.rounds)],
        ['Scenario hash', scenarioHash],
        ['Tool version', `hedgeem-rtp ${version}`],
        ['Kernel hash', kernelHash],
        ['Signing key', key],
      ]),
      commands(
        `This PDF is drawn from ${JSON_FILE}, which holds the hashes of the other files` +
          `${signer ? ` and is signed in ${SIGNATURE_FILE}. Get the public key from the issuer, not from this folder` : ''}. ` +
          'In the certificate’s folder, this checks the files and reruns every figure:',
        `hedgeem-rtp verify .${signer ? ' --public-key ../public.pem' : ''}`,
      ),
      commands(
        `This writes the certificate again${signer ? '. Without the private key, leave out the last line: the figures are the same' : ''}:`,
        ...again.map((line, index) => (index < again.length - 1 ? `${line} \\` : line)),
      ),
    ],
    body: [],
  };
}

export function limits(): Section {
  const points = [
    'It is evidence for a test house. The tool is not a test house, and this is no licence, ' +
      'approval or legal advice.',
    'It covers a simulation of the rules and settings above. It does not show that an operator’s ' +
      'software follows them, nor what players are shown or paid.',
    'The shuffle tests cover the simulator’s dealer, not an operator’s random number generator.',
    'RTP is a long-run average, and promises nothing for one player or session. A player who ' +
      'picks rounds, stages or stakes may do better or worse than the strategies here, within the ' +
      'range of a single bet.',
    'The issuer chose the seed and the rounds, and states the names and the date. A reader who ' +
      'doubts the seed can run the scenario with another.',
  ];
  return { title: 'What this does not attest', opening: bullets(points), body: [] };
}

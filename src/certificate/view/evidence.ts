// What was tested on the real software, and what only on the model.
import type { EvidenceCommand, HashedFile } from '../../audit/provenance.js';
import { listOf } from '../../core/text.js';
import {
  type Blocks,
  type Fact,
  facts,
  LINE_BREAK,
  paragraph,
  section,
  strong,
  type Text,
  verdictWord,
} from '../../render/blocks.js';
import { cellList } from '../../render/verdicts.js';
import { STATUS_OF } from '../../stats/checks.js';
import type { CheckRow } from '../claim.js';
import type { Evidence } from '../evidence/evidence.js';
import type { Grounds } from '../grounds.js';

const SUBJECTS: Record<EvidenceCommand, string> = {
  conform: 'engine',
  shuffle: 'shuffle',
  'table check': 'odds table',
  audit: 'bet log',
};

const ONLY_A_MODEL =
  'This is evidence about a model of the game: a simulation of its rules, at these settings. ' +
  'The operator’s software was not tested.';

const subjectOf = ({ command }: Evidence): string =>
  `The operator’s ${SUBJECTS[command]} (${command})`;

function findingOf({ scope, reasons, cells }: Evidence, certificate: Grounds): string {
  const isPartial = cells.length > 0 && cells.length < certificate.cells.length;
  return [scope, ...reasons, ...(isPartial ? [`${cellList(cells)} only.`] : [])].join(' ');
}

export function evidenceRows(grounds: Grounds): CheckRow[] {
  return grounds.evidence.map((each) => {
    const finding = findingOf(each, grounds);
    const status = STATUS_OF[each.verdict];
    return { check: 'evidence', subject: subjectOf(each), status, finding, reasons: [finding] };
  });
}

export function whatWasTested({ evidence, cells }: Grounds): Fact[] {
  if (evidence.length === 0) return [['What was tested', ONLY_A_MODEL]];
  const parts = Object.entries(SUBJECTS).map(([command, subject]) => {
    const results = evidence.filter((each) => each.command === command);
    const covered = [...new Set(results.flatMap((each) => each.cells))].sort((a, b) => a - b);
    const caveats = [
      results.some(({ verdict }) => verdict === 'FAIL') && 'failed',
      results.some(({ verdict }) => verdict === 'INCONCLUSIVE') && 'inconclusive',
      covered.length === 0 && 'not at these settings',
      covered.length > 0 &&
        covered.length < cells.length &&
        `${cellList(covered).toLowerCase()} only`,
    ].filter(Boolean);
    const caveat = results.length > 0 && caveats.length > 0 ? ` (${caveats.join('; ')})` : '';
    return { isTested: results.length > 0, words: `the ${subject}${caveat}` };
  });
  const [tested, untested] = [true, false].map((wanted) =>
    listOf(
      parts.filter(({ isTested }) => isTested === wanted).map(({ words }) => words),
      'and',
    ),
  );
  const rest = untested && ` Not tested: ${untested}.`;
  return [
    ['On the real software', `The issuer tested ${tested}, and encloses the results.${rest}`],
    [
      'Only on the model',
      'Every RTP, the top award, the range for players and any jurisdiction’s rule.',
    ],
  ];
}

const hashList = (files: readonly HashedFile[]): Text =>
  files.map(({ name, sha256 }, index) => [
    index > 0 ? LINE_BREAK : '',
    strong(name),
    LINE_BREAK,
    sha256,
  ]);

export function realSoftware(
  certificate: Grounds & { gameVersion: string | null; artifacts: HashedFile[] },
): Blocks {
  const { gameVersion, artifacts, evidence } = certificate;
  if (artifacts.length + evidence.length === 0) return false;
  return [
    paragraph(
      'The issuer states which software this is, and ran any tests below. Each hash is a SHA-256. ' +
        'Nothing here shows that the tests were of these artifacts, or that players are served them.',
    ),
    facts([
      gameVersion !== null && ['Game version', gameVersion],
      ...artifacts.map(
        (artifact, index): Fact => [index === 0 ? 'Artifacts' : '', hashList([artifact])],
      ),
    ]),
    evidence.map((each) =>
      section(
        subjectOf(each),
        facts([
          ['Result', verdictWord(each.verdict)],
          ['Finding', findingOf(each, certificate)],
          each.files.length > 0 && ['It read', hashList(each.files)],
          ['Enclosed as', `${each.file}, from hedgeem-rtp ${each.toolVersion}`],
        ]),
      ),
    ),
  ];
}

// What was tested on the real software, what was only reported, and what only on the model.
import type { HashedFile } from '../../audit/provenance.js';
import { listOf, shortened } from '../../core/text.js';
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
import { STATUS_OF, unchecked } from '../../stats/checks.js';
import { type CheckRow, LONGEST_FINDING } from '../claim.js';
import type { Evidence } from '../evidence/evidence.js';
import { SOFTWARE, type Software } from '../evidence/software.js';
import { conflictsOf, poolOf } from '../evidence/together.js';
import type { Grounds } from '../grounds.js';

const NOUNS: Record<Software, string> = {
  engine: 'engine',
  decks: 'decks',
  'odds-table': 'odds table',
  pool: 'pool',
  'bet-log': 'bet log',
};

const ONLY_A_MODEL =
  'This is evidence about a model of the game: a simulation of its rules, at these settings. ' +
  'The operator’s software was not tested.';

function subjectOf(result: Evidence, { tests }: Grounds): string {
  const how = tests.includes(result) ? 'tested by' : 'as reported from';
  return `The operator’s ${NOUNS[result.software]}, ${how} ${result.command}`;
}

function findingOf({ scope, reasons, cells }: Evidence, grounds: Grounds): string {
  const isPartial = cells.length > 0 && cells.length < grounds.cells.length;
  const texts = [scope, reasons.join(' ')].map((text) => shortened(text, LONGEST_FINDING));
  return [...texts, isPartial && `${cellList(cells)} only.`].filter(Boolean).join(' ');
}

/** A result from elsewhere can count against the game, but never for it. */
export function evidenceRows(grounds: Grounds): CheckRow[] {
  const rowOf = (result: Evidence, check: CheckRow['check']): CheckRow => {
    const isHearsay = check === 'evidence' && result.verdict === 'PASS';
    const finding = `${isHearsay ? 'It reports a PASS, and was not run here. ' : ''}${findingOf(result, grounds)}`;
    const status = isHearsay ? 'skipped' : STATUS_OF[result.verdict];
    return { check, subject: subjectOf(result, grounds), status, finding, reasons: [finding] };
  };
  const conflicts = conflictsOf(grounds, grounds.cells.length);
  const subject = 'The files and results are all of one game';
  return [
    ...grounds.tests.map((result) => rowOf(result, result.software)),
    ...grounds.evidence.map((result) => rowOf(result, 'evidence')),
    ...conflicts.map(
      (finding): CheckRow => ({ check: 'evidence', subject, finding, ...unchecked(finding) }),
    ),
  ];
}

const named = (software: readonly Software[], conjunction: 'and' | 'or' = 'and'): string =>
  listOf(
    [...new Set(software)].map((each) => `the ${NOUNS[each]}`),
    conjunction,
  );

export function whatWasTested(grounds: Grounds): Fact[] {
  const { tests, evidence } = grounds;
  const [tested, reported] = [tests, evidence].map((list) => list.map(({ software }) => software));
  // A pool's test covers its prices and its cards, and a game that deals afresh has no pool.
  const covered = [...tested, 'pool', ...(tested.includes('pool') ? ['decks', 'odds-table'] : [])];
  const untested = named(
    SOFTWARE.filter((software) => !covered.includes(software)),
    'or',
  );
  const ofSoftware = `This tool tested ${named(tested)} that the issuer gave it.${untested && ` It did not test ${untested}.`}`;
  const facts: (Fact | false)[] = [
    ['What was tested', tested.length > 0 ? ofSoftware : ONLY_A_MODEL],
    reported.length > 0 && [
      'Only reported',
      `The issuer encloses results from elsewhere for ${named(reported)}. Anyone could have written them.`,
    ],
    tested.length > 0 && [
      'Only on the model',
      poolOf(grounds)
        ? 'The awards, and each figure that is said to be of fair deals.'
        : 'The game’s RTP, the awards, the line for players and any jurisdiction’s rule.',
    ],
  ];
  return facts.filter((fact) => fact !== false);
}

const hashList = (files: readonly HashedFile[]): Text =>
  files.map(({ name, sha256 }, index) => [
    index > 0 ? LINE_BREAK : '',
    strong(name),
    LINE_BREAK,
    sha256,
  ]);

/** A log may have a file for each day. The enclosed result has every hash. */
const MOST_FILES_SHOWN = 40;

export function realSoftware(grounds: Grounds, gameVersion: string | null): Blocks {
  const { artifacts, tests, evidence } = grounds;
  if (artifacts.length + tests.length + evidence.length === 0) return false;
  return [
    paragraph(
      'The issuer states which software this is. Each hash is a SHA-256. Nothing here shows that ' +
        'players are served these files, nor that a test was of an artifact, unless the two have the same hash.',
    ),
    facts([
      gameVersion !== null && ['Game version', gameVersion],
      ...artifacts.map(
        (artifact, index): Fact => [index === 0 ? 'Artifacts' : '', hashList([artifact])],
      ),
    ]),
    [...tests, ...evidence].map((each) => {
      const more = each.files.length - MOST_FILES_SHOWN;
      return section(
        subjectOf(each, grounds),
        facts([
          [
            tests.includes(each) ? 'Result' : 'Taken as',
            tests.includes(each) || each.verdict !== 'PASS'
              ? verdictWord(each.verdict)
              : 'reported',
          ],
          ['Finding', findingOf(each, grounds)],
          each.files.length > 0 && ['It read', hashList(each.files.slice(0, MOST_FILES_SHOWN))],
          more > 0 && ['', `And ${more} more, which the enclosed result lists.`],
          ['Enclosed as', `${each.file}, from hedgeem-rtp ${each.toolVersion}`],
        ]),
      );
    }),
  ];
}

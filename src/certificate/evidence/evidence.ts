// Whether the result of a test on real software vouches for the game that is certified.
import type { Provenance } from '../../audit/provenance.js';
import { printable, shortened } from '../../core/text.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import {
  type Check,
  type Evidenced,
  failed,
  STATUS_OF,
  unchecked,
  type Verdict,
  verdictOf,
} from '../../stats/checks.js';
import { gameCells } from '../measurements.js';
import { otherSettings } from './other-settings.js';
import type { TestResult } from './results.js';
import type { PoolFigures, Sentences, Software } from './software.js';

/** A result as the certificate's folder holds it. */
export interface Enclosure {
  file: string;
  text: string;
  result: TestResult;
}

/** What certificate.json records of an enclosure. */
export interface Evidence extends Omit<Provenance, 'settings'> {
  file: string;
  software: Software;
  verdict: Verdict;
  /** The cells whose settings it was checked against. */
  cells: number[];
  /** What was tested, and what was left out or skipped. */
  scope: string;
  /** Why it is not a PASS. */
  reasons: string[];
  flags: string[];
  /** The hash of the pool that the test took the game to deal from. */
  poolHash: string | null;
  /** Only for a test of a pool. */
  pool: PoolFigures | null;
}

const LONGEST_SENTENCE = 400;

/** A result from elsewhere may hold text of any length. */
const said = (sentences: Sentences = []): string[] =>
  sentences.flatMap((text) => (text === false ? [] : shortened(text, LONGEST_SENTENCE)));

/** Advice that a test gives its own user, and that `certify` has no flag for. */
const WAIVER = /\s*[^.]*, add --must-catch none\./;

/**
 * A sentence for each check with this status, from its first detail, which sums it up.
 * `pool-return` gets three details, as the next two say whether chance explains a miss.
 */
function named(checks: readonly Check[], status: Check['status'], opening: string): string[] {
  const sentences = checks
    .filter((check) => check.status === status)
    .map(({ name, details }) => {
      const found = said(details.slice(0, name === 'pool-return' ? 3 : 1))
        .join(' ')
        .replace(WAIVER, '');
      return `${opening} ${name}${found ? `: ${found}` : '.'}`;
    });
  return sentences.map(printable);
}

/** What the result says of itself. */
function ownFindings({ verdict, checks }: TestResult): Evidenced[] {
  const stated = { status: STATUS_OF[verdict], reasons: [`Its own verdict is ${verdict}.`] };
  if (!checks) {
    return [
      stated,
      unchecked(
        'It lists no checks, so what it showed is not known. Run the test again with this release.',
      ),
    ];
  }
  if (verdictOf(checks) !== verdict) {
    return [failed(`It says ${verdict}, which its own checks contradict: it was edited.`)];
  }
  return [
    {
      ...stated,
      reasons: [...named(checks, 'failed', 'Failed'), ...named(checks, 'unchecked', 'Unchecked')],
    },
  ];
}

/** Evidence that failed is a FAIL. Any other that does not vouch for a cell is inconclusive. */
export function judgeEvidence(
  { file, result }: Omit<Enclosure, 'text'>,
  cells: readonly Cell[],
): Evidence {
  const {
    software,
    command,
    toolVersion,
    files,
    checks = [],
    flags,
    poolHash = null,
    pool = null,
  } = result;
  const games = gameCells(cells);
  const misfits = cells.map((cell, at) => {
    const { targetRtp, tolerance } = games[at];
    return said([
      ...otherSettings(result, cell),
      ...((result.verdict !== 'FAIL' && result.gaps?.({ ...cell, targetRtp, tolerance })) || []),
    ]);
  });
  const matching = misfits.flatMap((each, index) => (each.length === 0 ? index + 1 : []));
  const found = [
    ...ownFindings(result),
    ...(matching.length === 0 ? [unchecked(...misfits[0])] : []),
  ];
  const scope = [
    ...said([...result.scope, flags.length > 0 && `It was run with ${flags.join(' ')}.`]),
    ...named(checks, 'skipped', 'Skipped'),
  ];
  return {
    ...{ file, software, command, toolVersion, files, flags, poolHash, pool },
    verdict: verdictOf(found),
    cells: matching,
    scope: scope.join(' '),
    reasons: found.flatMap(({ status, reasons }) => (status === 'passed' ? [] : reasons)),
  };
}

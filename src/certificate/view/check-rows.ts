// The rows of a certificate's verdict, as page one and the terminal list them.
import { batteryFinding } from '../../audit/shuffle/view.js';
import { exactPercent, grouped, percentOrDash, targetBand } from '../../core/format.js';
import { listOf, shortened } from '../../core/text.js';
import type { CellCheck, CellEvidence } from '../../hedgeem/checks.js';
import { isCounted } from '../../hedgeem/exact/offer.js';
import { inWords, type Reason } from '../../hedgeem/reasons.js';
import { betReturn } from '../../hedgeem/returns/wording.js';
import { column, prose, type Text, verdictWord } from '../../render/blocks.js';
import { judgeCells, verdictCounts } from '../../render/verdicts.js';
import {
  type Evidenced,
  failed,
  passed,
  STATUS_OF,
  skipped,
  unchecked,
  verdictOf,
  worstOf,
} from '../../stats/checks.js';
import { adviceOf, checksOfFigures } from '../cell-checks.js';
import { type CertificateCheck, type CheckRow, LONGEST_FINDING } from '../claim.js';
import { poolOf } from '../evidence/together.js';
import type { Grounds } from '../grounds.js';
import { decidingCell, describeRule } from '../jurisdictions/judge.js';
import type { Profile, Rule } from '../jurisdictions/profile.js';
import type { Ruling } from '../jurisdictions/ruling.js';
import { backingEveryHand } from '../measurements.js';
import { evidenceRows } from './evidence.js';
import { common, playerOf, type Row, rowsOf } from './rows.js';

export const SUBJECT_COLUMN = prose<CheckRow>('Check', ({ subject }) => subject);
export const FINDING_COLUMN = prose<CheckRow>('Finding', ({ finding }) => finding);

const UNJUDGED: Partial<Record<CertificateCheck, string>> = {
  evidence: 'reported',
  jurisdiction: 'note',
};

/** What was skipped, or only reported, counts for nothing, and so gets no verdict's word. */
export function resultWord({ check, status }: CheckRow): Text {
  return status === 'skipped'
    ? (UNJUDGED[check] ?? 'skipped')
    : verdictWord(verdictOf([{ status }]));
}

export const RESULT_COLUMN = column<CheckRow>('Result', resultWord);

export interface RuleRow extends CheckRow {
  rule: Rule;
  ruling: Ruling;
}

/** Such as `Nevada, Regulation 14.040(1)(a)`. */
function clauseOf({ title, packaged }: Profile, { source }: Rule): string {
  const clause = source.startsWith(title) ? source : `${title}, ${source}`;
  return packaged ? clause : `${clause} (issuer's profile)`;
}

export function ruleRows({ jurisdictions, rulings }: Grounds): RuleRow[] {
  const rules = jurisdictions.flatMap((profile) =>
    profile.rules.map((rule) => ({ profile, rule })),
  );
  return rules.map(({ profile, rule }, index) => {
    const ruling = rulings[index];
    const { canFail, verdict, cells } = ruling;
    const { cell, reason } = decidingCell(ruling);
    const decisive = cells.length > 1 ? `Cell ${cell}: ${reason}` : reason;
    return {
      check: 'jurisdiction',
      subject: `${clauseOf(profile, rule)}: ${describeRule(rule)}`,
      status: !canFail && verdict === 'PASS' ? 'skipped' : STATUS_OF[verdict],
      finding: cells.length > 1 && canFail ? verdictCounts(cells) : decisive,
      reasons: [decisive],
      rule,
      ruling,
    };
  });
}

/** A row for each profile that names clauses which none of its rules tests. */
function untestedRows({ jurisdictions }: Grounds): CheckRow[] {
  return jurisdictions.flatMap(({ title, untested = [] }) => {
    if (untested.length === 0) return [];
    const finding = `Not tested: ${shortened(untested.join('; '), LONGEST_FINDING)}.`;
    return {
      check: 'jurisdiction',
      subject: `${title}: other clauses`,
      finding,
      ...skipped(finding),
    };
  });
}

type JudgedRow = Row & { evidence: CellEvidence };

const forReader = (reasons: readonly Reason[]): string =>
  [...new Set(reasons.map((reason) => inWords(reason, 'reader')))].join(' ');

/** One of a cell's checks, over several cells. `success` says what was found if they all passed. */
function rowOfCells(
  check: CellCheck & CertificateCheck,
  subject: string,
  cells: readonly JudgedRow[],
  success: string,
): CheckRow {
  const found = cells.map((cell): Evidenced<Reason> => {
    const { status, reasons } = cell.evidence[check] ?? unchecked();
    const last = cell.checks.findLast((each) => each.status === 'unchecked');
    return { status, reasons: [...reasons, ...(last?.name === check ? adviceOf(cell) : [])] };
  });
  const { status, reasons } = worstOf(found);
  if (status === 'passed' && found.every((each) => each.status === status)) {
    return { check, subject, ...passed(success), finding: success };
  }
  const numbers = [...new Set(cells.map(({ cell }) => cell))];
  const byCell = numbers.map((cell) => {
    const own = worstOf(found.filter((_, at) => cells[at].cell === cell));
    const details = [...new Set(own.reasons.map((reason) => inWords(reason)))];
    return { cell, checks: [{ name: check, status: own.status, details }] };
  });
  const said = forReader(reasons);
  const judged = byCell.filter(({ checks }) => checks[0].status !== 'skipped');
  const counts = verdictCounts(judged.map(({ checks }) => ({ verdict: verdictOf(checks) })));
  const left = numbers.length - judged.length;
  const whyLeft = found.filter((each) => each.status === 'skipped').flatMap((each) => each.reasons);
  const inBrief =
    left > 0 ? `${counts} Skipped for ${left} more: ${forReader(whyLeft.slice(0, 1))}` : counts;
  const finding = numbers.length === 1 || judged.length === 0 ? said || success : inBrief;
  return { check, subject, status, finding, reasons: judgeCells(byCell).checks[0].details };
}

function targetRow(figure: string, rows: readonly JudgedRow[]): CheckRow {
  const target = common(rows, targetBand);
  const subject = `${figure}, against ${target ? `a target of ${target}` : 'each target'}`;
  const [{ exactRtp, theoreticalRtp }] = rows;
  const found =
    exactRtp === null
      ? `Theoretical RTP is ${percentOrDash(theoreticalRtp)}, and its interval lies within the target.`
      : `Exact RTP is ${percentOrDash(exactRtp, 4)}, within the target.`;
  return rowOfCells(
    'target',
    subject,
    rows,
    rows.length > 1 ? `Each of the ${rows.length} is within its target.` : found,
  );
}

const GATES = [
  {
    check: 'highest-return',
    key: 'highestReturn',
    side: 'over',
    most: Math.max,
    rtp: 'maxBetRtp',
    bet: 'best',
  },
  {
    check: 'lowest-return',
    key: 'lowestReturn',
    side: 'under',
    most: Math.min,
    rtp: 'minBetRtp',
    bet: 'worst',
  },
] as const;

function gateRows(cells: readonly JudgedRow[]): CheckRow[] {
  return GATES.flatMap(({ check, key, side, most, rtp, bet }) => {
    const gated = cells.filter(({ evidence }) => evidence[check]);
    if (gated.length === 0) return [];
    const limit = common(gated, (cell) => exactPercent(cell[key] ?? 1)) ?? 'its cell’s limit';
    const returns = gated.flatMap((cell) => cell[rtp] ?? []);
    const extreme = betReturn(returns.length > 0 ? most(...returns) : null);
    const found = gated.every(isCounted)
      ? `The ${bet} bet, at any permitted stake, returns ${extreme}.`
      : `None, at any permitted stake, can return ${side} ${extreme}.`;
    return rowOfCells(check, `No bet on a fair deal returns ${side} ${limit}`, gated, found);
  });
}

/** Adds what a run shows beyond its own cells. */
function together(row: CheckRow, more: Evidenced): CheckRow {
  const { status } = worstOf([row, more]);
  const finding = [row.finding, ...more.reasons].join(' ');
  return { ...row, status, finding, reasons: [...row.reasons, ...more.reasons] };
}

function playRows({ cells, strategies, shuffle }: Grounds, rows: readonly JudgedRow[]): CheckRow[] {
  const stages = common(cells, (cell) => listOf(cell.activeBettingStages, 'and'));
  const agreement = rowOfCells(
    'agreement',
    'Simulated play pays what the prices promise',
    rows,
    `Over ${grouped(cells[0].rounds)} rounds, observed RTP agrees with theoretical.`,
  );
  const unexplained = strategies
    .filter(({ agrees, limitLifted }) => agrees === false || limitLifted?.agrees === false)
    .map(({ strategy }) => `Observed and theoretical RTP disagree under the strategy ${strategy}.`);
  const sample = rowOfCells(
    'sample',
    'The model’s dealer is fair',
    rows,
    'Its deals agree with the exact tables.',
  );
  return [
    rowOfCells(
      'every-stage',
      'The RTP covers every enabled stage',
      rows,
      `Bets were placed at ${stages ?? 'each'}.`,
    ),
    unexplained.length > 0 ? together(agreement, failed(...new Set(unexplained))) : agreement,
    // A rejected dealer is the simulator's fault or bad luck, and says nothing against the game.
    together(sample, (shuffle.rejected ? unchecked : passed)(batteryFinding(shuffle))),
  ];
}

export function checkRows(grounds: Grounds): CheckRow[] {
  const rows = rowsOf(grounds).map((row) => ({
    ...row,
    evidence: checksOfFigures(row, row.isGame ? backingEveryHand(row) : row),
  }));
  const [games, others] = [true, false].map((is) => rows.filter(({ isGame }) => isGame === is));
  const deals = poolOf(grounds) ? ' on fair deals' : '';
  const other = others.length === 1 ? playerOf(others[0]) : 'other strategies';
  const given = grounds.cells.map((cell) => ({
    ...cell,
    isGame: false,
    evidence: checksOfFigures(cell),
  }));
  return [
    targetRow(`The game’s RTP${deals}`, games),
    ...(others.length > 0 ? [targetRow(`The RTP of ${other}${deals}`, others)] : []),
    ...gateRows(given),
    ...playRows(grounds, rows),
    ...evidenceRows(grounds),
    ...ruleRows(grounds),
    ...untestedRows(grounds),
  ];
}

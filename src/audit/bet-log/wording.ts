// What an audit found, in words. The terminal and JUnit reports say the same sentences.
import { counted, grouped, percent, points, pointsUp, targetBand } from '../../core/format.js';
import { listOf, printable, quote } from '../../core/text.js';
import { formatMoney } from '../../files/currency.js';
import { readingNotes } from '../findings-view.js';
import type {
  AuditFigures,
  DealCheck,
  FaultName,
  GroupResult,
  LedgerAccount,
  Place,
  RepeatedDeal,
  TargetCheck,
} from './log-audit.js';

const TARGET_WORDS = { PASS: 'within', FAIL: 'outside', INCONCLUSIVE: 'too uncertain to judge by' };

/** Past this many groups of one kind, only those that fail are listed. */
const MOST_OF_A_KIND = 31;
const MOST_FILES_NAMED = 5;

const tenths = (count: number): string =>
  count < 100 ? count.toFixed(1) : grouped(Math.round(count));

/** Rounded up, so that it claims no more than is so. */
export const lossText = (loss: number): string => `${pointsUp(loss, loss < 0.1 ? 1 : 0)}%`;

/** To two digits, for a count that is only an estimate. */
export function roundedUp(count: number): number {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(count)) - 1);
  return Math.ceil(count / unit) * unit;
}

/** In a fault's detail, where single pence matter. */
export function amountText(minorUnits: number, currency = 'GBP'): string {
  return currency === 'GBP' ? `${grouped(minorUnits)}p` : formatMoney(minorUnits, currency);
}

export function logName({ files }: AuditFigures): string {
  const [first, last] = [files[0].file, files[files.length - 1].file];
  return files.length === 1 ? first : `${grouped(files.length)} files, ${first} to ${last}`;
}

/** A line's number, after its file's name if the log has several. */
export function placeText({ file, line }: Place, { files }: AuditFigures): string {
  return files.length === 1 ? String(line) : `${printable(file)}:${line}`;
}

/**
 * The groups to show. Of a kind that has many groups, only those that failed are shown.
 * @param long The kinds that may be cut so, beside the user's own columns.
 */
export function listedGroups(
  { groups, groupedBy }: AuditFigures,
  long: string[] = [],
): GroupResult[] {
  const crowded = [...long, ...groupedBy.map(({ column }) => column)].filter((kind) => {
    const names = groups.filter(({ by }) => by === kind).map(({ name }) => name);
    return new Set(names).size > MOST_OF_A_KIND;
  });
  return groups.filter(({ by, agrees }) => !agrees || !crowded.includes(by));
}

/** How far a verdict reaches, if the user chose its rows. */
export function selectionText({ rowsNotMatching, where, rows }: AuditFigures): string | false {
  const conditions = where.map(({ condition }) => `--where ${printable(condition)}`).join(' ');
  const share = `${grouped(rowsNotMatching)} of ${counted(rows.read, 'row')}`;
  return rowsNotMatching > 0 && `${conditions} left ${share} unchecked`;
}

/** Among several currencies, a group's name says which is its own, if it does not already. */
export function groupName({ by, name, currency }: GroupResult, audit: AuditFigures): string {
  const needsCurrency = audit.currencies.length > 1 && by !== 'currency' && by !== 'stake';
  return needsCurrency && currency ? `${currency} ${name}` : name;
}

/** Such as `stage TURN`. */
export function groupTitle(group: GroupResult, audit: AuditFigures): string {
  return group.by === 'overall' ? group.name : `${group.by} ${groupName(group, audit)}`;
}

export function winsText({ wins }: Pick<GroupResult, 'wins'>): string | undefined {
  if (!wins) return undefined;
  const { observed, expected, allowed } = wins;
  return `${counted(observed, 'win')} where ${tenths(expected)} ± ${tenths(allowed)} were due`;
}

/** Names a group, with a sentence for each test that it failed. */
export function failureText(group: GroupResult, audit: AuditFigures): string {
  return [`For ${groupTitle(group, audit)}:`, ...failuresOf(group)].join(' ');
}

function failuresOf(group: GroupResult): string[] {
  const { observedRtp, expectedRtp, tolerance, rtpAgrees, wins } = group;
  const failures = wins?.agrees === false ? [`${winsText(group)}.`] : [];
  if (rtpAgrees !== false) return failures;
  const [actual, expected] = [observedRtp, expectedRtp].map((rtp) => percent(rtp as number));
  return [
    ...failures,
    `Actual RTP is ${actual} and expected ${expected}, ` +
      `where chance explains at most ${points(tolerance as number)} points.`,
  ];
}

/** With cards an unpaid win is a fault, so what is left to catch is a win that is not in the log. */
export function lossKind({ toleranceCheck }: AuditFigures): string {
  return toleranceCheck ? 'unpaid' : 'missing';
}

export function powerText(loss: number | null, audit: AuditFigures): string {
  return loss === null
    ? 'too few bets to promise that any loss would be caught'
    : `${lossText(loss)} of the wins ${lossKind(audit)} would be caught 19 times in 20`;
}

export function repeatsText({ repeats, expected }: DealCheck): string {
  const byChance = expected < 0.01 ? 'none' : `about ${Number(expected.toPrecision(2))}`;
  return `${counted(repeats, 'round repeats', 'rounds repeat')} an earlier deal, where a fair deck gives ${byChance}`;
}

export function dealText({ hands, board }: RepeatedDeal): string {
  return `${hands.join(' ')} on ${board.join(' ')}`;
}

export function targetText(target: TargetCheck): string {
  const word = TARGET_WORDS[target.verdict ?? 'INCONCLUSIVE'];
  return `expected RTP is ${word} the target of ${targetBand(target)}`;
}

function ledgerText(ledger: LedgerAccount): string {
  const parts = [
    counted(ledger.bets, 'bet'),
    counted(ledger.wins, 'credit'),
    ledger.void > 0 && `${counted(ledger.void, 'row')} of rollbacks and what they undid`,
    ledger.outsideWindow > 0 && `${counted(ledger.outsideWindow, 'bet')} outside --from and --to`,
    ledger.unmatched > 0 &&
      counted(
        ledger.unmatched,
        'row that repeats or fits no bet',
        'rows that repeat or fit no bet',
      ),
  ];
  return `The ledger has ${listOf(
    parts.filter((part) => part !== false),
    'and',
  )}.`;
}

/** For each fault that a log may be unable to show, what the report then says was not checked. */
const UNSEEN: Partial<Record<FaultName, string>> = {
  'closed-stage': 'stages',
  'wrong-odds': 'odds',
  'wrong-payout': 'payouts',
  'repeated-bet': 'repeated bets (there is no bet_id or transaction_id)',
  'bad-stake': 'stake limits (none was stated)',
};

/** What was read, and what was not checked. */
export function scopeNotes(audit: AuditFigures): string[] {
  const { faultsChecked, repriced, chancesFrom, stakeLimits, hasHandTotals } = audit;
  const unseen = Object.entries(UNSEEN).flatMap(([fault, what]) =>
    faultsChecked.includes(fault as FaultName) ? [] : what,
  );
  const hasUnusedOdds = audit.hasPrices && unseen.includes('odds');
  const { files, where, totalsChecked, emptyPayouts, betsWithoutId, faultCounts } = audit;
  const idle = files.filter(({ rows }) => rows.audited === 0).map(({ file }) => printable(file));
  if (idle.length > MOST_FILES_NAMED)
    idle.push(counted(idle.splice(MOST_FILES_NAMED).length, 'other file'));
  return [
    ...readingNotes(audit),
    !!audit.ledger && ledgerText(audit.ledger),
    idle.length > 0 && `No bet was audited in ${listOf(idle)}.`,
    ...where.map(
      ({ condition, valuesNotFound: values }) =>
        values.length > 0 &&
        `No row has ${listOf(values.map(quote))}, which --where ${printable(condition)} names.`,
    ),
    totalsChecked > 0 &&
      !faultCounts['wrong-total'] &&
      `${counted(totalsChecked, 'row of totals agrees', 'rows of totals agree')} with the other rows.`,
    emptyPayouts > 0 &&
      `${counted(emptyPayouts, 'empty payout was taken for a loss', 'empty payouts were taken for losses')}.`,
    betsWithoutId > 0 &&
      `${counted(betsWithoutId, 'bet has', 'bets have')} no id, so a repeat would not be seen.`,
    unseen.length > 0 && `Not checked: ${listOf(unseen, 'and')}.`,
    !repriced &&
      hasUnusedOdds &&
      (chancesFrom
        ? 'Its prices were taken as unrounded. If the game rounds them, state --rounding.'
        : 'State --margin and --rounding to test the wins by their odds.'),
    !!stakeLimits.maxStakePerHand &&
      !hasHandTotals &&
      'Without both round_id and hand_index, each bet was held to the limit alone.',
    !!(stakeLimits.maxStakePerHand || stakeLimits.maxWin) &&
      audit.rowsNotMatching + audit.betsOutsideWindow > 0 &&
      "Rows that were left out were not held to their round's limits.",
  ].filter((text) => text !== false);
}

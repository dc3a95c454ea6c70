import {
  counted,
  exactPercent,
  grouped,
  percent,
  percentOrDash,
  points,
  targetBand,
} from '../../core/format.js';
import { printable } from '../../core/text.js';
import { formatMoney } from '../../files/currency.js';
import { LIMIT_KEYS, type Limits } from '../../hedgeem/rules/limits.js';
import { pricingText } from '../../hedgeem/settings/labels.js';
import {
  type Blocks,
  type Column,
  column,
  type Fact,
  facts,
  figure,
  group,
  list,
  note,
  paragraph,
  table,
  toned,
} from '../../render/blocks.js';
import { verdictBlocks } from '../../render/verdicts.js';
import type { Status } from '../../stats/checks.js';
import { FEWEST_ROUNDS } from '../../stats/verdict.js';
import { distinctLabels, label, moreText } from '../findings-view.js';
import { JOINT_CONFIDENCE } from '../wins.js';
import type {
  Fault,
  GroupResult,
  LogAudit,
  RepeatedDeal,
  ToleranceCheck,
  Totals,
} from './log-audit.js';
import {
  dealText,
  failureText,
  groupName,
  listedGroups,
  logName,
  lossKind,
  lossText,
  placeText,
  powerText,
  scopeNotes,
  selectionText,
  winsText,
} from './wording.js';

const MOST_GROUPS = 300;
/** Laying out a table takes many times as long as finding the faults does. */
const MOST_FAULTS_TABLED = 1000;
const MOST_DEALS = 10;

const EXPECTED_FROM: Record<ToleranceCheck['expectedFrom'], string> = {
  prices: 'what its prices imply',
  target: 'the target',
  margin: '100% less the margin; set another with --target',
  'random strategy': 'random picks under this pricing; set another with --target',
};

/** A new limit fails to compile here, until `BetJudge` holds a log to it and it is named. */
const LIMIT_WORDS: Record<keyof Limits, string> = {
  minStake: 'stakes from #',
  stakeStep: 'steps of #',
  maxStakePerHand: 'up to # a hand',
  maxWin: 'wins of up to # a round',
};

function limitsText({ stakeLimits, hands, repriced, currencies }: LogAudit): string {
  const limits = LIMIT_KEYS.map((key) => {
    const limit = stakeLimits[key];
    return limit && LIMIT_WORDS[key].replace('#', () => money(limit, currencies[0].currency));
  });
  return [...limits, repriced && hands && `${hands} hands`].filter(Boolean).join(', ');
}

function money(amount: Totals['totalPaid'], currency: string | null): string {
  return formatMoney(amount ?? 0, currency ?? undefined);
}

function moneyFacts({ currencies }: LogAudit): Fact[] {
  const each = (text: (totals: Totals) => string): string => currencies.map(text).join('; ');
  const rtp = ({ observedRtp, currency }: Totals): string =>
    percentOrDash(observedRtp) + (currencies.length > 1 ? ` in ${currency}` : '');
  return [
    ['Staked', each(({ totalStaked, currency }) => money(totalStaked, currency))],
    ['Paid', each(({ totalPaid, currency }) => money(totalPaid, currency))],
    ['Actual RTP', each(rtp)],
  ];
}

function targetFacts({ expectedRtp, target, rounds }: LogAudit): Fact[] {
  if (!target) return [];
  const { targetRtp, expectedLow, expectedHigh, confidence, verdict } = target;
  const interval = `${exactPercent(confidence)} interval ${percent(expectedLow)} to ${percent(expectedHigh)}`;
  const expected = expectedRtp === null ? 'by currency' : percent(expectedRtp);
  const unjudged = `${exactPercent(targetRtp)}, not judged without --target`;
  return [
    ['Expected RTP', rounds < FEWEST_ROUNDS ? expected : `${expected} (${interval})`],
    ['Target', verdict ? targetBand(target) : unjudged],
  ];
}

function toleranceFacts({ toleranceCheck, tolerance, target }: LogAudit): (Fact | false)[] {
  if (!toleranceCheck) return [];
  const { z, stdDev, effectiveRounds, strategy, expectedRtp, expectedFrom } = toleranceCheck;
  const size = tolerance === null ? 'by currency' : `${points(tolerance)} points`;
  const n = effectiveRounds === null ? '' : `, n ${grouped(Math.round(effectiveRounds))}`;
  const source = strategy ? ` (${strategy}, the most volatile strategy)` : '';
  return [
    !target && ['Expected RTP', `${percent(expectedRtp)}: ${EXPECTED_FROM[expectedFrom]}`],
    [
      'Tolerance',
      `${size}: z × σ / √n with z ${z.toFixed(2)}${n} and σ ${Number(stdDev.toFixed(3))}${source}`,
    ],
  ];
}

function summary(audit: LogAudit): Blocks {
  const { bets, rounds, firstTime, lastTime, hasRoundIds, repriced, groups, pool } = audit;
  const roundsBy = repriced ? ', told apart by their cards' : ', taking each bet for a round';
  const wins = groups[0]?.by === 'overall' && winsText(groups[0]);
  const limits = limitsText(audit);
  return facts([
    ['Log', logName(audit)],
    ['Bets', `${grouped(bets)} in ${counted(rounds, 'round')}${hasRoundIds ? '' : roundsBy}`],
    !!firstTime && ['Period', `${firstTime} to ${lastTime}`],
    !!audit.chancesFrom && ['Pricing', pricingText(audit.pricing)],
    !!limits && ['Limits', limits],
    ...moneyFacts(audit),
    ...targetFacts(audit),
    ...toleranceFacts(audit),
    !!wins && ['Wins', wins],
    pool
      ? ['Pool', `${pool.file}, ${counted(pool.deals, 'deal')}`]
      : ['Power', powerText(audit.detectableLoss, audit)],
  ]);
}

function groupsTable(audit: LogAudit): Blocks {
  const { groups, z, groupedBy, betsWithoutPrice } = audit;
  const shown = listedGroups(audit, ['day']).filter(
    ({ by }, at) => at < MOST_GROUPS || !groupedBy.some(({ column }) => column === by),
  );
  const own = groupedBy.map(({ column, z }) => ({
    text: `By ${label(column)} it is ${z.toFixed(2)}`,
    count: groups.filter(({ by }) => by === column).length,
  }));
  const usual = own.reduce((left, { count }) => left - count, groups.length);
  const nameOf = distinctLabels(shown.map((each) => groupName(each, audit)));
  const kindOf = distinctLabels(shown.map(({ by }) => by));
  const testsWins = groups.some(({ wins }) => wins);
  const columns: Column<GroupResult>[] = [
    column('By', ({ by }, at) => (by === shown[at - 1]?.by ? '' : kindOf(by))),
    { ...column<GroupResult>('Group', (each) => nameOf(groupName(each, audit))), wraps: true },
    figure('Bets', ({ bets }) => grouped(bets)),
    figure('Actual', ({ observedRtp }) => percentOrDash(observedRtp, 1)),
    figure('Due', ({ expectedRtp }) => percentOrDash(expectedRtp, 1)),
    testsWins
      ? figure('Wins', ({ wins }) => percentOrDash(wins && wins.observed / wins.expected, 0))
      : figure('Allowed', ({ tolerance }) => (tolerance ? `±${points(tolerance, 1)}` : '-')),
    figure('Catches', ({ detectableLoss: loss }) => (loss === null ? '-' : lossText(loss))),
    column('Result', ({ result }) => toned(result === 'too few' ? 'INCONCLUSIVE' : result, result)),
  ];
  const hidden = groups.length - shown.length;
  const notes = [
    testsWins
      ? 'Actual and Due are RTP, and Wins is a share of those that were due.'
      : 'Allowed is the gap in points that chance explains.',
    `Catches is the share of a group's wins that would fail it 19 times in 20, were they ${lossKind(audit)}.`,
    `z is ${z.toFixed(2)}, for ${exactPercent(JOINT_CONFIDENCE)} over ${counted(usual, 'group')} together.`,
    ...own.map(({ text, count }) => `${text}, over ${counted(count, 'more group')}.`),
    hidden > 0 && `${counted(hidden, 'group is', 'groups are')} listed only by --json.`,
    betsWithoutPrice > 0 &&
      `${counted(betsWithoutPrice, 'faulty bet is', 'faulty bets are')} in no group, as repeated, negative or without a price.`,
  ];
  return groups.length > 0 && group(table(columns, shown), note(notes.filter(Boolean).join(' ')));
}

function failingGroups(audit: LogAudit, listed: number): Blocks {
  const failing = audit.groups.filter(({ agrees }) => !agrees);
  const items = failing.slice(0, listed).map((each) => failureText(each, audit));
  return list([...items, moreText(failing.length, items.length)]);
}

function dealsTable(audit: LogAudit): Blocks {
  const { repeatedDeals, hasRoundIds } = audit;
  if (!repeatedDeals || repeatedDeals.agrees) return [];
  const columns: Column<RepeatedDeal>[] = [
    { ...column('Repeated deal', dealText), wraps: true },
    figure('Times', ({ times }) => grouped(times)),
    {
      ...column<RepeatedDeal>('Lines', ({ lines, files, times }) => {
        const places = lines.map((line, at) => placeText({ file: files[at], line }, audit));
        return `${places.join(', ')}${times > 2 ? ', ...' : ''}`;
      }),
      wraps: audit.files.length > 1,
    },
  ];
  return group(
    table(columns, repeatedDeals.deals.slice(0, MOST_DEALS)),
    repeatedDeals.deals.length > MOST_DEALS && paragraph('... and more (see --json).'),
    note('If the game serves its deals from a stored pool, give it with --pool.'),
    note(
      hasRoundIds
        ? "The same cards under another id, or over a day later, are another round. If the ids are of bets or players, name the round's with --column round_id=HEADER."
        : 'With no round_id, the same cards over an hour apart are taken for two rounds.',
    ),
  );
}

/** The faults as plain lines, in chunks, if they are too many for a table. Otherwise nothing. */
export function* longFaultList(audit: LogAudit, listed: number): Generator<string> {
  const count = Math.min(listed, audit.faults.length);
  for (let first = 0; count > MOST_FAULTS_TABLED && first < count; first += MOST_FAULTS_TABLED) {
    const faults = audit.faults.slice(first, Math.min(count, first + MOST_FAULTS_TABLED));
    yield faults
      .map((each) => `${placeText(each, audit)}  ${each.fault}  ${printable(each.detail)}\n`)
      .join('');
  }
}

function faultsTable(audit: LogAudit, listed: number): Blocks {
  const { faults, faultCount, faultCounts, bets, pricing } = audit;
  const rows = faults.slice(0, listed);
  const columns: Column<Fault>[] = [
    audit.files.length > 1
      ? { ...column<Fault>('Line', (fault) => placeText(fault, audit)), wraps: true }
      : figure('Line', ({ line }) => String(line)),
    column('Fault', ({ fault }) => fault),
    { ...column('Detail', ({ detail }) => detail), wraps: true },
  ];
  const hint = `Many prices miss ${pricingText(pricing)}. Are --margin and --rounding the game's own?`;
  return group(
    rows.length <= MOST_FAULTS_TABLED
      ? table(columns, rows)
      : paragraph(`Standard output lists ${counted(rows.length, 'fault')}.`),
    paragraph(moreText(faultCount, rows.length) ?? ''),
    (faultCounts['wrong-odds'] ?? 0) > bets / 10 && paragraph(hint),
  );
}

const TOLD_IN_TURN: readonly Status[] = ['failed', 'unchecked', 'passed'];

/** What failed, then what passed, then how far a pass reaches. */
function verdict(audit: LogAudit): Blocks {
  const { checks } = audit;
  const found = TOLD_IN_TURN.flatMap((status) =>
    checks.filter((check) => check.status === status).map(({ details }) => details[0]),
  );
  const selection = selectionText(audit);
  const sentences = [...found, selection && `${selection}.`, 'The shuffle was not tested.'];
  return verdictBlocks(checks, sentences.filter(Boolean).join(' '));
}

/** @param listed The most findings of one kind to show. */
export function auditView(audit: LogAudit, listed: number): Blocks {
  return [
    summary(audit),
    list(scopeNotes(audit)),
    groupsTable(audit),
    failingGroups(audit, listed),
    dealsTable(audit),
    faultsTable(audit, listed),
    verdict(audit),
  ];
}

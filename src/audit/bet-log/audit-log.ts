import { at, InputError } from '../../core/errors.js';
import { printable } from '../../core/text.js';
import { type RowFileOptions, withRowFiles } from '../../files/row-file.js';
import { ScatteredKeys } from '../../files/scattered-keys.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { LIMIT_KEYS } from '../../hedgeem/rules/limits.js';
import { pricingOf } from '../../hedgeem/rules/pricing.js';
import { BETTING_STAGES } from '../../hedgeem/rules/stages.js';
import { worstVerdict } from '../../stats/verdict.js';
import { mayBeUnrounded, PRICE_DECIMALS } from '../pricers.js';
import { provenanceOf } from '../provenance.js';
import { BetIds } from './bet-ids.js';
import { type AuditedGame, BetJudge } from './bet-judge.js';
import { BetLog, LOG_LAYOUT, type LogOptions } from './bet-log.js';
import { isWhole, targetCheck, testGroups } from './group-tests.js';
import { FAULTS, type FaultName, type LogAudit } from './log-audit.js';
import { LogReading } from './log-reading.js';
import { LogRows } from './log-rows.js';
import { MIXED } from './sums.js';
import type { Yardstick } from './tolerance-check.js';

export interface AuditOptions extends RowFileOptions, LogOptions, Yardstick {
  /** The cell's settings that the user stated. No other stages, hands or stake limit is assumed. */
  stated?: readonly (keyof Cell)[];
  /** With cards, whether to judge the expected RTP against the cell's target. */
  judgeTarget?: boolean;
  /** How many faults to list. */
  mostFindings?: number;
}

const SAMPLED_BETS = 2000;
/** Or a log of whole prices would pass for any unrounded ones near them. */
const FEWEST_ODDS_DECIMALS = 2;

/** Checks a log of bets, in one file or several, against the game that `cell` describes. */
export function auditLog(
  given: string | readonly string[],
  cell: Cell,
  options: AuditOptions = {},
): Promise<LogAudit> {
  const paths = [given].flat();
  return withRowFiles(paths, LOG_LAYOUT, options, async (files): Promise<LogAudit> => {
    const game = gameOf(cell, options);
    const { log, report, reading, judge } = at(paths.length === 1 ? paths[0] : 'the log', () =>
      readLog(new BetLog(files, options), game, options),
    );
    const repriced = log.hasCards;
    const sums = reading.groups.all();
    const wholes = sums.filter((group) => isWhole(group) && !group.isMixed);
    // It may run a simulation, which a log with cards need not load.
    const toleranceCheck = repriced
      ? null
      : (await import('./tolerance-check.js')).toleranceCheck(wholes, cell, options);
    const { z, groups: usual } = testGroups(sums, toleranceCheck);
    const ownTests = log.by.map((column) => testGroups(reading.groups.by(column), toleranceCheck));
    const groups = usual.concat(...ownTests.map((test) => test.groups));
    const overall = groups.find(({ by }) => by === 'overall');
    const currencies = reading.takings.sorted().map((takings) => takings.totals());
    const { currency: _, ...totals } = currencies.length > 1 ? MIXED : currencies[0];
    // A loss across the whole log is caught if any one of its currencies shows it.
    const losses = groups.filter(isWhole).flatMap(({ detectableLoss }) => detectableLoss ?? []);
    const target =
      repriced && wholes.length > 0 ? targetCheck(wholes, cell, !!options.judgeTarget) : null;
    const repeatedDeals =
      repriced && (log.has('round_id') || log.has('time'))
        ? reading.deals.check((line) => log.placeOf(line))
        : null;
    const failed =
      judge.faults.count > 0 ||
      repeatedDeals?.agrees === false ||
      groups.some((each) => !each.agrees);
    // Every bet of a log with cards was re-settled, however few. Without cards, the test is all.
    const passed = repriced || losses.length > 0 ? 'PASS' : 'INCONCLUSIVE';
    const checked = faultsChecked(log, game, report.totalsChecked);
    return {
      formatVersion: 1,
      provenance: provenanceOf('audit', files.sources, {
        ...(checked.includes('wrong-odds') || repriced ? { pricing: game.pricing } : {}),
        ...(repriced && { hands: reading.deals.handCounts() }),
        ...(options.stated?.includes('activeBettingStages') &&
          checked.includes('closed-stage') && { stages: game.stages }),
        ...game.limits,
      }),
      file: paths[0],
      pricing: game.pricing,
      stages: game.stages,
      stakeLimits: game.limits,
      hands: game.hands ?? null,
      verdict: worstVerdict([failed ? 'FAIL' : passed, target?.verdict ?? 'PASS']),
      repriced,
      ...report,
      bets: reading.bets,
      rounds: reading.rounds,
      hasRoundIds: log.has('round_id'),
      hasHandTotals: repriced || (log.has('round_id') && log.has('hand_index')),
      betsWithoutId: reading.betsWithoutId,
      betsWithoutPrice: reading.bets - reading.groups.overall.bets,
      firstTime: isoTime(reading.firstTime),
      lastTime: isoTime(reading.lastTime),
      ...totals,
      currencies,
      expectedRtp: overall?.expectedRtp ?? null,
      tolerance: overall?.tolerance ?? null,
      detectableLoss: losses.length > 0 ? Math.min(...losses) : null,
      z,
      groupedBy: log.by.map((column, at) => ({ column, z: ownTests[at].z })),
      groups,
      target,
      repeatedDeals,
      toleranceCheck,
      faultsChecked: checked,
      faultCount: judge.faults.count,
      faultCounts: judge.faultCounts,
      faults: judge.faults.kept,
    };
  });
}

function gameOf(cell: Cell, { stated = [], expectedRtp }: AuditOptions): AuditedGame {
  const limits = LIMIT_KEYS.filter((key) => stated.includes(key)).map((key) => [key, cell[key]]);
  // A target sets a margin that is not stated, and under rounding that is not the game's margin.
  const knowsMargin = stated.includes('houseMargin') || expectedRtp === undefined;
  return {
    pricing: pricingOf(cell),
    limits: Object.fromEntries(limits),
    stages: stated.includes('activeBettingStages') ? cell.activeBettingStages : BETTING_STAGES,
    hands: stated.includes('hands') ? cell.hands : undefined,
    pricesGiveChances: knowsMargin && stated.includes('rounding'),
  };
}

function readLog(log: BetLog, game: AuditedGame, { mostFindings }: AuditOptions) {
  const decimals = mayBeUnrounded(game.pricing) ? oddsDecimals(log) : PRICE_DECIMALS;
  const [betIds, scattered] = [new BetIds(), new ScatteredKeys()];
  const read = (turn: 'first' | 'second') => {
    const judge = new BetJudge(game, decimals, log, mostFindings);
    const rows = new LogRows(log, (line, finding) => judge.note(line, finding));
    const reading = new LogReading(log, judge, betIds, scattered, turn).read(rows.bets());
    requireKnownCurrencies([...reading.takings.keys()], game);
    return { log, judge, reading, report: rows.report(reading.bets) };
  };
  const first = read('first');
  return scattered.settle() ? read('second') : first;
}

function requireKnownCurrencies(currencies: readonly string[], { limits }: AuditedGame): void {
  if (currencies.length < 2) return;
  const named = printable(currencies.find(Boolean) as string);
  if (currencies.includes('')) {
    throw new InputError(
      `some files are in ${named}, and some name no currency. Add a currency column, or audit them apart.`,
    );
  }
  if (Object.keys(limits).length === 0) return;
  throw new InputError(
    'it has several currencies, and stake limits are in one. ' +
      `Audit each apart, as with --where currency=${named}, or state no limits.`,
  );
}

/** A log may drop trailing zeros, so one price alone does not show how finely it is written. */
function oddsDecimals(log: BetLog): number {
  let [most, seen] = [FEWEST_ODDS_DECIMALS, 0];
  for (const { odds } of log.has('odds') ? new LogRows(log).bets() : []) {
    most = Math.max(most, odds?.decimals ?? 0);
    if (++seen === SAMPLED_BETS) break;
  }
  return Math.min(most, PRICE_DECIMALS);
}

function faultsChecked(log: BetLog, game: AuditedGame, totalsChecked: number): FaultName[] {
  const cards = log.hasCards;
  const unlikeCards: Partial<Record<FaultName, boolean>> = {
    'repeated-bet': log.has('bet_id'),
    'closed-stage': log.has('stage'),
    'bad-stake': Object.keys(game.limits).length > 0,
    'wrong-odds': log.has('odds') && (cards || game.pricesGiveChances),
    'wrong-payout': cards || log.has('odds'),
    'wrong-total': totalsChecked > 0,
  };
  return FAULTS.filter((fault) => unlikeCards[fault] ?? cards);
}

function isoTime(time: number): string | null {
  return Number.isFinite(time) ? new Date(time).toISOString().replace('.000', '') : null;
}

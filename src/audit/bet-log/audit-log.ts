import { at, InputError } from '../../core/errors.js';
import { printable } from '../../core/text.js';
import { type RowFileOptions, type RowFiles, withRowFiles } from '../../files/row-file.js';
import { ScatteredKeys } from '../../files/scattered-keys.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { LIMIT_KEYS } from '../../hedgeem/rules/limits.js';
import { PRICING_KEYS, pricingOf } from '../../hedgeem/rules/pricing.js';
import { BETTING_STAGES } from '../../hedgeem/rules/stages.js';
import { mayBeUnrounded, PRICE_DECIMALS } from '../pricers.js';
import { provenanceOf } from '../provenance.js';
import { MUST_CATCH } from '../wins.js';
import { BetIds } from './bet-ids.js';
import { type AuditedGame, BetJudge } from './bet-judge.js';
import { BetLog, type LogOptions } from './bet-log.js';
import { judgeAudit } from './checks.js';
import { isWhole, targetCheck, testGroups, timesLongerToCatch } from './group-tests.js';
import type { Groups } from './groups.js';
import { type AuditFigures, FAULTS, type FaultName, type LogAudit } from './log-audit.js';
import { LOG_LAYOUT, type LogColumn } from './log-columns.js';
import { LogReading } from './log-reading.js';
import { LogRows, type RowsRead, requireRows } from './log-rows.js';
import { offersABet, Pool } from './pool.js';
import { isWorthAThread, readAhead, type Threading } from './read-ahead.js';
import { MIXED, Takings } from './sums.js';
import type { Yardstick } from './tolerance-check.js';
import { roundedUp } from './wording.js';

export interface AuditOptions extends RowFileOptions, LogOptions, Threading, Yardstick {
  /** The settings that the user stated. Stages, hands and limits are checked only if among these. */
  stated?: readonly (keyof Cell)[];
  /** Where chances are known, whether to judge the expected RTP against the cell's target. */
  judgeTarget?: boolean;
  /** The loss of wins that the log must be long enough to show. Null judges settlement alone. */
  mustCatch?: number | null;
  /** The file of the deals that the game serves. */
  pool?: string;
  /** Whether the user says that odd deals come from the rounds that players chose to bet on. */
  playersChose?: boolean;
  /** Refuses what the user asked for, once the log's columns show that it would go unused. */
  refuseUnused?(log: BetLog): void;
  /** How many faults to list. */
  mostFindings?: number;
}

/** The pool decides who wins, so returns need not be what the chances make due. */
const UNDER_A_POOL = { groups: [], tolerance: null, detectableLoss: null, betsNeeded: null };
const SAMPLED_BETS = 2000;
/** With fewer, a log of whole prices would pass for any unrounded prices that are near them. */
const FEWEST_ODDS_DECIMALS = 2;

/** Checks a log of bets, in one file or several, against the game that `cell` describes. */
export function auditLog(
  given: string | readonly string[],
  cell: Cell,
  options: AuditOptions = {},
): Promise<LogAudit> {
  const paths = [given].flat();
  return withRowFiles(paths, LOG_LAYOUT, options, async (files): Promise<LogAudit> => {
    const pool = options.pool === undefined ? undefined : await Pool.read(options.pool);
    const game = { ...gameOf(cell, options), pool };
    const { log, report, reading, judge } = await readLog(files, game, options).catch((error) =>
      at(paths.length === 1 ? paths[0] : 'the log', () => {
        throw error;
      }),
    );
    const repriced = log.hasCards;
    const isPriced = log.hasPrices && game.knownPricing !== 'none';
    const chancesFrom = repriced ? 'cards' : isPriced ? 'prices' : null;
    const returns = await testReturns(reading.groups, log.by, chancesFrom, cell, options);
    const currencies = reading.takings.sorted().map((takings) => takings.totals());
    if (currencies.length === 0) currencies.push(new Takings().totals());
    const { currency: _, ...totals } = currencies.length > 1 ? MIXED : currencies[0];
    const checked = faultsChecked(log, game, report.totalsChecked);
    const figures: AuditFigures = {
      formatVersion: 1,
      provenance: provenanceOf('audit', files.sources, {
        ...((checked.includes('wrong-odds') || repriced) && { pricing: game.pricing }),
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
      repriced,
      chancesFrom,
      ...report,
      bets: reading.bets,
      rounds: reading.rounds,
      hasRoundIds: log.has('round_id'),
      hasPrices: log.hasPrices,
      hasHandTotals: repriced || (log.has('round_id') && log.has('hand_index')),
      betsWithoutId: reading.betsWithoutId,
      betsWithoutPrice: reading.bets - reading.groups.overall.bets,
      firstTime: isoTime(reading.firstTime),
      lastTime: isoTime(reading.lastTime),
      ...totals,
      currencies,
      ...returns,
      ...(pool && UNDER_A_POOL),
      ...testDeals(reading, log, game, options),
      faultsChecked: checked,
      faultCount: judge.faults.count,
      faultCounts: judge.faultCounts,
      faults: judge.faults.kept,
    };
    return { ...figures, ...judgeAudit(figures) };
  });
}

function testDeals(
  { repeats, deals, draws, backed }: LogReading,
  log: BetLog,
  { pricing, stages, pool }: AuditedGame,
  { stated = [], playersChose = false, mustCatch }: AuditOptions,
) {
  const isAfresh = log.hasCards && !pool;
  const showsRepeats = isAfresh && (log.has('round_id') || log.has('time'));
  const open = stated.includes('activeBettingStages') ? stages : deals.stagesBacked();
  return {
    repeatedDeals: showsRepeats ? repeats.check((line) => log.placeOf(line)) : null,
    doubledRounds: deals.doubledRounds,
    chosenDeals:
      isAfresh && !playersChose && mustCatch !== null ? deals.check(pricing, open) : null,
    playersChose,
    pool: pool && draws ? pool.check(draws, offersABet(pricing, open)) : null,
    poolWins: backed?.check(pricing, deals.stagesBacked()) ?? null,
  };
}

/** @param columns The user's own, to group by as well. */
async function testReturns(
  tallied: Groups,
  columns: readonly string[],
  chancesFrom: AuditFigures['chancesFrom'],
  cell: Cell,
  { mustCatch = MUST_CATCH, judgeTarget = false, ...yardstick }: AuditOptions,
) {
  const sums = tallied.all();
  const wholes = sums.filter((group) => isWhole(group) && !group.isMixed);
  const needsTolerance = chancesFrom === null || (chancesFrom === 'prices' && !!yardstick.stdDev);
  // Imported only when needed, since it loads the simulator.
  const toleranceCheck =
    needsTolerance && wholes.length > 0
      ? (await import('./tolerance-check.js')).toleranceCheck(
          wholes,
          cell,
          yardstick,
          !!chancesFrom,
        )
      : null;
  const { z, groups: usual } = testGroups(sums, toleranceCheck);
  const ownTests = columns.map((column) => testGroups(tallied.by(column), toleranceCheck));
  const overall = usual.find(({ by }) => by === 'overall');
  // A loss across the whole log is caught if any one of its currencies shows it.
  const least = Math.min(...usual.filter(isWhole).map(({ detectableLoss }) => detectableLoss ?? 1));
  const times =
    mustCatch !== null && least > mustCatch
      ? timesLongerToCatch(mustCatch, sums.filter(isWhole), z, toleranceCheck)
      : null;
  return {
    expectedRtp: overall?.expectedRtp ?? null,
    tolerance: overall?.tolerance ?? null,
    detectableLoss: least < 1 ? least : null,
    mustCatch,
    betsNeeded: times && roundedUp(times * tallied.overall.bets),
    z,
    groupedBy: columns.map((column, at) => ({ column, z: ownTests[at].z })),
    groups: usual.concat(...ownTests.map((test) => test.groups)),
    target: chancesFrom && wholes.length > 0 ? targetCheck(wholes, cell, judgeTarget) : null,
    toleranceCheck,
  };
}

function gameOf(cell: Cell, { stated = [], expectedRtp }: AuditOptions): Omit<AuditedGame, 'pool'> {
  const limits = LIMIT_KEYS.filter((key) => stated.includes(key)).map((key) => [key, cell[key]]);
  // Given only a target, the margin is derived from it. A game that rounds has another margin.
  const knowsMargin = stated.includes('houseMargin') || expectedRtp === undefined;
  const knowsRounding = PRICING_KEYS.some((key) => key !== 'houseMargin' && stated.includes(key));
  const partly = expectedRtp === undefined ? 'margin' : 'none';
  return {
    pricing: pricingOf(cell),
    limits: Object.fromEntries(limits),
    stages: stated.includes('activeBettingStages') ? cell.activeBettingStages : BETTING_STAGES,
    hands: stated.includes('hands') ? cell.hands : undefined,
    knownPricing: knowsMargin && knowsRounding ? 'whole' : partly,
  };
}

async function readLog(files: RowFiles<LogColumn>, game: AuditedGame, options: AuditOptions) {
  const log = new BetLog(files, options);
  options.refuseUnused?.(log);
  const decimals = mayBeUnrounded(game.pricing) ? oddsDecimals(log) : PRICE_DECIMALS;
  const [betIds, scattered] = [new BetIds(), new ScatteredKeys()];
  const read = async (turn: 'first' | 'second') => {
    const judge = new BetJudge(game, decimals, log, betIds, options.mostFindings);
    const reading = new LogReading(log, judge, scattered, turn);
    const rowsRead =
      turn === 'first' && isWorthAThread(log, options)
        ? await readAhead(log, (bet) => reading.take(bet), judge)
        : readHere(new LogRows(log, judge), reading);
    reading.end();
    requireKnownCurrencies([...reading.takings.keys()], game);
    requireRows(rowsRead, reading.bets, judge.faults.count);
    return { log, judge, reading, report: rowsRead.report };
  };
  // If some round's rows were far apart, the log is read again. The first reading is dropped before
  // that, as its faults may take much memory.
  const whole = await read('first').then((first) => (scattered.settle() ? undefined : first));
  return whole ?? read('second');
}

function readHere(rows: LogRows, reading: LogReading): RowsRead {
  reading.read(rows.bets());
  return rows.whatWasRead();
}

function requireKnownCurrencies(currencies: readonly string[], { limits }: AuditedGame): void {
  if (currencies.length < 2) return;
  const named = printable(currencies.find(Boolean) as string);
  if (currencies.includes('')) {
    throw new InputError(
      `some files are in ${named}, and some name no currency. Add a currency column, or audit them apart.`,
    );
  }
  if (!Object.values(limits).some(Boolean)) return;
  throw new InputError(
    "it has several currencies, and the game's limits are in one. " +
      `Audit each apart, as with --where currency=${named}, or give prices alone, with no scenario.`,
  );
}

/** A log may drop trailing zeros, so one price alone does not show how finely it is written. */
function oddsDecimals(log: BetLog): number {
  let [most, seen] = [FEWEST_ODDS_DECIMALS, 0];
  for (const { odds } of log.hasPrices ? new LogRows(log).firstBets() : []) {
    if (odds && !odds.written) most = Math.max(most, odds.decimals);
    if (++seen === SAMPLED_BETS) break;
  }
  return Math.min(most, PRICE_DECIMALS);
}

function faultsChecked(log: BetLog, game: AuditedGame, totalsChecked: number): FaultName[] {
  const cards = log.hasCards;
  const unlikeCards: Partial<Record<FaultName, boolean>> = {
    'repeated-bet': log.hasIds,
    'void-paid': log.has('status') || !!log.ledger,
    'win-without-bet': !!log.ledger,
    'not-in-pool': !!game.pool,
    'closed-stage': log.has('stage'),
    'bad-stake': Object.keys(game.limits).length > 0,
    'wrong-odds': log.hasPrices && (cards || game.knownPricing === 'whole'),
    'wrong-payout': cards || log.hasPrices,
    'wrong-total': totalsChecked > 0,
  };
  return FAULTS.filter((fault) => unlikeCards[fault] ?? cards);
}

function isoTime(time: number): string | null {
  return Number.isFinite(time) ? new Date(time).toISOString().replace('.000', '') : null;
}

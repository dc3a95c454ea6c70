// An audit as the command and the library ask for it.
import { at, InputError } from '../../core/errors.js';
import { exactPercent } from '../../core/format.js';
import { quote } from '../../core/text.js';
import { parseDateFormat, TimeReader } from '../../files/times.js';
import { parseTimeZone } from '../../files/zones.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { GAME_KEYS } from '../../hedgeem/settings/cell-settings.js';
import { declaredGame } from '../../hedgeem/settings/declared-game.js';
import { AS_PRICED, type ScenarioReader } from '../../hedgeem/settings/scenario.js';
import { agreedCell } from '../../settings/one-cell.js';
import {
  listOption,
  type Option,
  option,
  switchOption,
  wordOption,
} from '../../settings/options.js';
import { WORKERS } from '../../settings/run-options.js';
import { flagName, orNone, share, type ValuesOf } from '../../settings/setting.js';
import type { Flags } from '../../settings/settings.js';
import { parseDecimal, parseLargeShare, within } from '../../settings/values.js';
import { type ReadingValues, readingOptions } from '../reading-options.js';
import { MUST_CATCH } from '../wins.js';
import { auditLog } from './audit-log.js';
import type { BetLog } from './bet-log.js';
import type { LogAudit } from './log-audit.js';

const MOST_STD_DEV = 1e6;
/** So many faults fit in 1 GB, even as text. */
const MOST_LISTED = 1e6;

function parseStdDev(text: string): number {
  const stdDev = parseDecimal(text);
  if (stdDev > 0 && stdDev <= MOST_STD_DEV) return stdDev;
  throw new InputError(`it must be above 0 and at most 1,000,000, not ${quote(text)}.`);
}

const TARGET_KEYS = ['targetRtp', 'tolerance', 'confidence'] as const;
/** The settings that an audit uses. */
export const AUDIT_KEYS = [...GAME_KEYS, ...TARGET_KEYS] as const;

const MUST_CATCH_OPTION: Option<number | 'none'> = {
  flag: '--must-catch <share>',
  help: 'the loss of wins that the log must be long enough to show; none judges settlement alone',
  ...orNone(share(within(parseLargeShare, { above: 0, to: 1 })), 'none' as const),
  default: undefined,
  defaultHelp: exactPercent(MUST_CATCH),
};

export const AUDIT_OPTIONS = {
  mustCatch: MUST_CATCH_OPTION,
  pool: option('--pool <file>', 'the game serves its deals from this pool'),
  playersChose: switchOption(
    '--players-chose',
    "the players' own choice explains odd deals in this log",
  ),
  where: listOption(
    '--where <condition>',
    'audit only such rows, as in status=WON,LOST or type!=FREE',
  ),
  by: listOption('--by <column>', 'also test returns by this column, such as player_id'),
  from: option('--from <time>', 'leave out bets before this date or time (UTC unless it says)'),
  to: option('--to <time>', 'leave out bets after this time, or after the end of this date'),
  stdDev: option(
    '--std-dev <number>',
    "σ for a log without cards (default: from its prices, else the most volatile strategy's)",
    parseStdDev,
  ),
  workers: { ...WORKERS, help: 'a long log uses two threads, unless this is 1' },
};

export const LOG_STYLE_OPTIONS = {
  money: wordOption(
    '--money',
    ['pence', 'pounds'],
    'the unit of plain amounts (default: whole pence)',
  ),
  emptyPayout: wordOption('--empty-payout', ['zero'], 'take a blank, null or NA payout for a loss'),
  dateOrder: wordOption(
    '--date-order',
    ['dmy', 'mdy'],
    'if it is unclear whether 01/02 is in February',
  ),
  dateFormat: option(
    '--date-format <format>',
    'if unusual, such as "yy-MM-dd HH.mm"',
    parseDateFormat,
  ),
  timeZone: option(
    '--time-zone <zone>',
    'of times that name none, such as Europe/London (default: UTC)',
    parseTimeZone,
  ),
};

export type AuditRequest = ReadingValues &
  Partial<ValuesOf<typeof AUDIT_OPTIONS & typeof LOG_STYLE_OPTIONS>>;

function windowOf(request: AuditRequest): Record<'from' | 'to', number | undefined> {
  const times = new TimeReader(request);
  const [from, to] = (['from', 'to'] as const).map((name) => {
    const text = request[name];
    return text === undefined ? undefined : at(`--${name}`, () => times.read(text));
  });
  if (from && to && from.first > to.last) throw new InputError('it is after --to.', '--from');
  return { from: from?.first, to: to?.last };
}

const OWN_OPTIONS = { ...AUDIT_OPTIONS, ...LOG_STYLE_OPTIONS };

/** A flag that went unused would leave its user believing that it had been heeded. */
function refuseUnused(request: AuditRequest, log: BetLog): void {
  const noTimes = !log.has('time') && 'the log has no time column';
  const noCards = !log.hasCards && 'the log has no cards';
  const whyUnused: Partial<Record<keyof typeof OWN_OPTIONS, string | false>> = {
    stdDev: log.hasCards && 'the log has cards, which give the exact spread',
    pool: noCards,
    playersChose: noCards || (request.mustCatch === 'none' && 'settlement alone is judged'),
    by: !!request.pool && 'under --pool wins are tested only by stage and chance',
    dateOrder: noTimes,
    dateFormat: noTimes,
    timeZone: noTimes,
  };
  for (const key of Object.keys(whyUnused) as (keyof typeof OWN_OPTIONS)[]) {
    if (request[key] && whyUnused[key]) throw unused(flagName(OWN_OPTIONS[key]), whyUnused[key]);
  }
}

const unused = (flag: string, why: string): InputError =>
  new InputError(`it would not be used, as ${why}. Leave it out.`, flag);

function optionsOf(request: AuditRequest) {
  return {
    ...request,
    ...readingOptions({ ...request, list: Math.min(request.list ?? 0, MOST_LISTED) }),
    ...windowOf(request),
    mustCatch: request.mustCatch === 'none' ? null : request.mustCatch,
    refuseUnused: (log: BetLog) => refuseUnused(request, log),
  };
}

/**
 * Checks a log against every rule of a cell's game. The cell's target is not judged. It serves only
 * as the expected RTP of a log that has neither cards nor prices.
 */
export function auditGame(
  paths: readonly string[],
  cell: Cell,
  request: AuditRequest = {},
): Promise<LogAudit> {
  return auditLog(paths, cell, {
    ...optionsOf(request),
    stated: GAME_KEYS,
    expectedRtp: cell.targetRtp,
  });
}

/** @param flags The settings that were given for this audit, and not only in a scenario. */
export function auditAsRequested(
  paths: readonly string[],
  readScenario: ScenarioReader,
  request: AuditRequest,
  flags: Flags,
): Promise<LogAudit> {
  // Only the simulation behind a log without cards places a stake, and it must be a permitted one.
  const scenario = readScenario((stated) => ({ ...AS_PRICED(stated), stake: stated.minStake }));
  const { game, cell } = declaredGame(scenario, 'audit');
  const isStated = (key: keyof Cell): boolean =>
    scenario.isGiven || !scenario.unstated.includes(key);
  const judgeTarget = '--target' in flags;
  if (judgeTarget) agreedCell(scenario, TARGET_KEYS, 'audit');
  else if ('--tolerance' in flags) throw unused('--tolerance', 'only --target has a tolerance');
  // The cells of a sweep may each have a target, and then the game has none.
  const hasTarget =
    !scenario.unstated.includes('targetRtp') &&
    scenario.cells.every(({ targetRtp }) => targetRtp === cell.targetRtp);
  return auditLog(paths, cell, {
    ...optionsOf(request),
    stated: GAME_KEYS.filter((key) => key in game && isStated(key)),
    expectedRtp: hasTarget ? cell.targetRtp : undefined,
    judgeTarget,
    refuseUnused(log) {
      refuseUnused(request, log);
      if ('--tolerance' in flags && !log.hasCards && !log.hasPrices)
        throw unused('--tolerance', 'the log has neither cards nor prices to say what was due');
      if (request.oddsFormat && !log.has('odds') && !cell.payTable)
        throw unused('--odds-format', 'the log has no odds column');
    },
  });
}

// An audit as the command and the library ask for it.
import { at, InputError } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import { parseDateFormat, TimeReader } from '../../files/times.js';
import { parseTimeZone } from '../../files/zones.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { PRICING_KEYS } from '../../hedgeem/rules/pricing.js';
import { AS_PRICED, type ScenarioReader } from '../../hedgeem/settings/scenario.js';
import { agreedCell } from '../../settings/one-cell.js';
import { listOption, option, wordOption } from '../../settings/options.js';
import type { ValuesOf } from '../../settings/setting.js';
import { parseDecimal } from '../../settings/values.js';
import { type ReadingValues, readingOptions } from '../reading-options.js';
import { auditLog } from './audit-log.js';
import type { LogAudit } from './log-audit.js';

const MOST_STD_DEV = 1e6;

function parseStdDev(text: string): number {
  const stdDev = parseDecimal(text);
  if (stdDev > 0 && stdDev <= MOST_STD_DEV) return stdDev;
  throw new InputError(`it must be above 0 and at most 1,000,000, not ${quote(text)}.`);
}

/** The settings that an audit uses. */
export const AUDIT_KEYS = [
  ...PRICING_KEYS,
  'activeBettingStages',
  'hands',
  'minStake',
  'stakeStep',
  'maxStakePerHand',
  'targetRtp',
  'tolerance',
  'confidence',
] as const;

export const AUDIT_OPTIONS = {
  where: listOption(
    '--where <condition>',
    'audit only such rows, as in status=WON,LOST or type!=FREE',
  ),
  by: listOption('--by <column>', 'also test returns by this column, such as player_id'),
  from: option('--from <time>', 'leave out bets before this date or time (UTC unless it says)'),
  to: option('--to <time>', 'leave out bets after this time, or after the end of this date'),
  stdDev: option(
    '--std-dev <number>',
    "σ for a log without cards (default: the most volatile strategy's)",
    parseStdDev,
  ),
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

/** @param judgeTarget Whether the target was given for this audit, and not only in a scenario. */
export function auditAsRequested(
  paths: string[],
  readScenario: ScenarioReader,
  request: AuditRequest,
  judgeTarget: boolean,
): Promise<LogAudit> {
  // Only the simulation behind a log without cards places a stake, and it must be a permitted one.
  const scenario = readScenario((stated) => ({
    ...AS_PRICED(stated),
    stake: stated.minStake,
  }));
  // A log holds its players' own choices, so a sweep may vary those.
  const stated = (Object.keys(scenario.cells[0]) as (keyof Cell)[]).filter(
    (key) => !scenario.unstated.includes(key) && key !== 'strategy' && key !== 'stake',
  );
  const cell = agreedCell(scenario, stated, 'audit');
  return auditLog(paths, cell, {
    ...request,
    ...readingOptions(request),
    ...windowOf(request),
    stated,
    expectedRtp: stated.includes('targetRtp') ? cell.targetRtp : undefined,
    judgeTarget,
  });
}

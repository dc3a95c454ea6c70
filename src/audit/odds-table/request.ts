// A table check as the command and the library ask for it.
import { InputError } from '../../core/errors.js';
import { LIMIT_KEYS } from '../../hedgeem/rules/limits.js';
import { SETTINGS } from '../../hedgeem/settings/all-settings.js';
import { GAME_KEYS } from '../../hedgeem/settings/cell-settings.js';
import { declaredGame } from '../../hedgeem/settings/declared-game.js';
import { AS_PRICED, type ScenarioReader } from '../../hedgeem/settings/scenario.js';
import { agreedCell } from '../../settings/one-cell.js';
import { option, switchOption } from '../../settings/options.js';
import { flagName, type ValuesOf } from '../../settings/setting.js';
import type { Flags } from '../../settings/settings.js';
import { parseSmallShare } from '../../settings/values.js';
import { limitedReadingOptions, type ReadingValues } from '../reading-options.js';
import { checkTable, type TableCheck } from './check.js';
import { POOL_KEYS } from './pool.js';
import { checkedTolerance } from './tolerance.js';

export const TABLE_KEYS = [...GAME_KEYS, 'highestReturn', ...POOL_KEYS] as const;

export const TABLE_OPTIONS = {
  pool: switchOption(
    '--pool',
    'the game deals from this file: also judge what it returns as dealt, its wins and its cards',
  ),
  priceTolerance: option(
    '--price-tolerance <share>',
    'let sampled prices and chances be this far out, such as 2%',
    (text) => checkedTolerance(parseSmallShare(text)),
  ),
};

export type TableRequest = ReadingValues & Partial<ValuesOf<typeof TABLE_OPTIONS>>;

/** Limits and targets shape no price, so they matter only when the table's deals are played. */
function refusePoolFlags(flags: Flags): void {
  const names = [...LIMIT_KEYS, ...POOL_KEYS].map((key) => flagName(SETTINGS[key]));
  const unused = names.find((name) => name in flags);
  if (unused) throw new InputError('it applies only with --pool.', unused);
}

/** @param flags The settings that were given beside the scenario. */
export function checkAsRequested(
  path: string,
  readScenario: ScenarioReader,
  flags: Flags,
  request: TableRequest,
): Promise<TableCheck> {
  const { pool, priceTolerance } = request;
  if (!pool) refusePoolFlags(flags);
  const scenario = readScenario(AS_PRICED);
  const { game } = declaredGame(scenario, 'table check');
  const keys = ['highestReturn', ...(pool ? POOL_KEYS : [])] as const;
  const { highestReturn, stake, targetRtp, tolerance } = agreedCell(scenario, keys, 'table check');
  const terms = { ...game, highestReturn, stake, targetRtp, tolerance };
  return checkTable(path, terms, { ...limitedReadingOptions(request), pool, priceTolerance });
}

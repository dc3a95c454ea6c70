// A table check as the command and the library ask for it.
import { PRICING_KEYS } from '../../hedgeem/rules/pricing.js';
import { declaredGame } from '../../hedgeem/settings/declared-game.js';
import { AS_PRICED, type ScenarioReader } from '../../hedgeem/settings/scenario.js';
import { agreedCell } from '../../settings/one-cell.js';
import { option, switchOption } from '../../settings/options.js';
import type { ValuesOf } from '../../settings/setting.js';
import { parseSmallShare } from '../../settings/values.js';
import { type ReadingValues, readingOptions } from '../reading-options.js';
import { checkTable, type TableCheck } from './check.js';
import { checkedTolerance } from './tolerance.js';

export const TABLE_KEYS = [
  ...PRICING_KEYS,
  'hands',
  'activeBettingStages',
  'highestReturn',
] as const;

export const TABLE_OPTIONS = {
  pool: switchOption(
    '--pool',
    'the game deals from this file: fail if a seat returns over 100% as dealt',
  ),
  priceTolerance: option(
    '--price-tolerance <share>',
    'let sampled prices and chances be this far out, such as 2%',
    (text) => checkedTolerance(parseSmallShare(text)),
  ),
};

export type TableRequest = ReadingValues & Partial<ValuesOf<typeof TABLE_OPTIONS>>;

export function checkAsRequested(
  path: string,
  readScenario: ScenarioReader,
  request: TableRequest,
): Promise<TableCheck> {
  const scenario = readScenario(AS_PRICED);
  const { game } = declaredGame(scenario, 'table check');
  const { highestReturn } = agreedCell(scenario, ['highestReturn'], 'table check');
  const { pool, priceTolerance } = request;
  return checkTable(
    path,
    { ...game, highestReturn },
    { ...readingOptions(request), pool, priceTolerance },
  );
}

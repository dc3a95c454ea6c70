// Reads what a program passes, by the rules for a command's flags.

import { requirePlainObject } from '../core/arguments.js';
import { at, InputError } from '../core/errors.js';
import type { OddsFormat } from '../files/odds-notation.js';
import type { Cell } from '../hedgeem/rules/cell.js';
import { SETTINGS, type SettingKey } from '../hedgeem/settings/all-settings.js';
import { ODDS_FORMAT } from '../hedgeem/settings/read-pay-table.js';
import {
  type HEDGEEM_RUN_SETTINGS,
  oddsFormatFlag,
  readScenario,
  type ScenarioReader,
} from '../hedgeem/settings/scenario.js';
import { entryOfValue, fieldsOf, valuesByKey } from '../settings/entry.js';
import { flagName, type Settings, type ValuesOf } from '../settings/setting.js';
import type { Flags } from '../settings/settings.js';
import { openScenario } from '../settings/source.js';
import type { Spellings } from './spelling.js';

/** A value, or text as in a scenario file: `0.03` or `'3%'`, `2e6` or `'2M'`. */
type Written<Value> =
  string | (Value extends string[] ? readonly string[] : Value extends object ? object : Value);

export type Input<Values> = {
  [Key in keyof Values]?: Key extends keyof Spellings ? Spellings[Key] : Written<Values[Key]>;
};
export type OptionsOf<Table extends Settings> = Input<ValuesOf<Table>>;

export type CellInput = Input<Cell>;

/** A scenario's settings, with one value each. */
export interface SettingsInput
  extends CellInput,
    Omit<OptionsOf<typeof HEDGEEM_RUN_SETTINGS>, 'seed'> {
  seed?: string | number | bigint;
}

export interface ManyCells<Keys> {
  sweep?: { [Key in keyof Keys]?: readonly Keys[Key][] | Extract<Keys[Key], string> };
  cells?: readonly Keys[];
}

/** The keys of a scenario file. */
export interface ScenarioInput extends SettingsInput, ManyCells<CellInput> {
  /** The operator's own keys for `rounding`. */
  roundingEnabled?: boolean;
  roundingMode?: string;
}

/** Its keys, the path of its file, or a packaged name such as `rtp-97`. */
export type ScenarioGiven = ScenarioInput | string;

export interface PayTableOptions {
  /** Of a pay table's prices, if its file leaves doubt. */
  oddsFormat?: OddsFormat;
}

export interface SimulateOptions {
  /** Threads to run on. By default the cores available, or fewer for a large sweep; the figures do not depend on it. */
  workers?: number;
}

export interface ReadOptions<Own extends Settings> {
  own: ValuesOf<Own>;
  /** The settings among the options. They override a scenario, as flags do. */
  flags: Flags;
}

/**
 * Refuses a key that is neither the function's own nor one of these settings.
 * @param others Keys whose values the function takes as they are, such as `scenario`.
 */
export function readOptions<Own extends Settings>(
  options: object,
  ownTable: Own,
  keys: readonly SettingKey[] = [],
  others: readonly string[] = [],
): ReadOptions<Own> {
  requirePlainObject(options, 'options');
  const table: Settings = {
    ...(keys.includes('payTable') && { oddsFormat: ODDS_FORMAT }),
    ...ownTable,
  };
  const toRead = Object.entries(options).filter(([key]) => !others.includes(key));
  const aliases = Object.fromEntries(keys.map((key) => [flagName(SETTINGS[key]), key]));
  const known = [...Object.keys(table), ...keys, ...others];
  const fields = fieldsOf(entryOfValue(Object.fromEntries(toRead), 'options'));
  const entries = valuesByKey(fields, known, aliases);
  const misspelt = others.find((key) => key in entries);
  if (misspelt) throw new InputError(`write it as ${misspelt}.`, entries[misspelt]?.place);
  const own = Object.entries(table).map(([key, { read, default: usual }]) => {
    const entry = entries[key];
    return [key, entry ? at(entry.place, () => read(entry, '.')) : usual];
  });
  const flags = keys.flatMap((key) => {
    const entry = entries[key];
    return entry ? [[flagName(SETTINGS[key]), entry]] : [];
  });
  const values = Object.fromEntries(own);
  const oddsFormat = oddsFormatFlag(values.oddsFormat, 'oddsFormat' in ownTable);
  return { own: values, flags: { ...Object.fromEntries(flags), ...oddsFormat } };
}

export function readerOf(scenario: string | object | undefined, flags: Flags): ScenarioReader {
  return (ownDefaults) => readScenario(openScenario(scenario), flags, ownDefaults);
}

/** Just what `--json` prints, and nothing that later calls share. */
export function asJson<Result>(result: Result): Result {
  return JSON.parse(JSON.stringify(result));
}

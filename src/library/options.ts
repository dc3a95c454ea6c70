// Reads what a program passes, by the rules for a command's flags.

import { at, InputError } from '../core/errors.js';
import { MAX_ROUNDS } from '../core/job.js';
import type { Cell } from '../hedgeem/rules/cell.js';
import { CELL_SETTINGS } from '../hedgeem/settings/cell-settings.js';
import {
  HEDGEEM_RUN_SETTINGS,
  readScenario,
  type ScenarioReader,
} from '../hedgeem/settings/scenario.js';
import { checkWorkers } from '../runner/threads.js';
import { entryOfValue, fieldsOf, valuesByKey } from '../settings/entry.js';
import { option, switchOption } from '../settings/options.js';
import { flagName, type Settings, type ValuesOf } from '../settings/setting.js';
import type { Flags } from '../settings/settings.js';
import { openScenario } from '../settings/source.js';
import { parseWhole } from '../settings/values.js';

/** A value, or text as in a scenario file: `0.03` or `'3%'`, `2e6` or `'2M'`. */
type Written<Value> =
  string | (Value extends string[] ? readonly string[] : Value extends object ? object : Value);

export type Input<Values> = { [Key in keyof Values]?: Written<Values[Key]> };
export type OptionsOf<Table extends Settings> = Input<ValuesOf<Table>>;

export type CellInput = Input<Cell>;

/** A scenario's settings, with one value each. */
export interface SettingsInput
  extends CellInput,
    Omit<OptionsOf<typeof HEDGEEM_RUN_SETTINGS>, 'seed'> {
  seed?: string | number | bigint;
}

export interface ManyCells<Keys> {
  sweep?: { [Key in keyof Keys]?: readonly Keys[Key][] | string };
  cells?: readonly Keys[];
}

/** The keys of a scenario file. */
export interface AnyScenarioInput extends SettingsInput, ManyCells<CellInput> {}

/** Its keys, the path of its file, or a packaged name such as `rtp-97`. */
export type ScenarioGiven = AnyScenarioInput | string;

export interface SimulateOptions {
  /** Threads to run on. The default is the cores available; the figures do not depend on it. */
  workers?: number;
}

export const WORKERS = option(
  '--workers <count>',
  'threads to run on (default: the cores available)',
  (text) => checkWorkers(/^\s*\d+\s*$/.test(text) ? Number(text) : Number.NaN, ''),
);
export const ROUND = option('--round <number>', 'from 0', (text) =>
  parseWhole(text, 0, MAX_ROUNDS - 1),
);
export const EACH_STAGE = switchOption(
  '--each-stage',
  'find a margin for each stage, so that each meets the target',
);

export const SETTINGS = { ...HEDGEEM_RUN_SETTINGS, ...CELL_SETTINGS };
export type SettingKey = keyof typeof SETTINGS;
export const ALL_SETTINGS = Object.keys(SETTINGS) as SettingKey[];

export function settingsBut(unused: readonly SettingKey[]): SettingKey[] {
  return ALL_SETTINGS.filter((key) => !unused.includes(key));
}

export interface ReadOptions<Own extends Settings> {
  own: ValuesOf<Own>;
  /** The settings among the options. They override a scenario, as flags do. */
  flags: Flags;
}

/**
 * Refuses a key that is neither the function's own nor one of these settings.
 * @param others Keys that the function has taken out, to suggest for a misspelling.
 */
export function readOptions<Own extends Settings>(
  options: object,
  table: Own,
  keys: readonly SettingKey[] = [],
  others: readonly string[] = [],
): ReadOptions<Own> {
  const aliases = Object.fromEntries(keys.map((key) => [flagName(SETTINGS[key]), key]));
  const known = [...Object.keys(table), ...keys, ...others];
  const entries = valuesByKey(fieldsOf(entryOfValue(options, 'options')), known, aliases);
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
  return { own: Object.fromEntries(own), flags: Object.fromEntries(flags) };
}

export function readerOf(scenario: ScenarioGiven | undefined, flags: Flags): ScenarioReader {
  return (ownDefaults) => readScenario(openScenario(scenario), flags, ownDefaults);
}

/** Just what `--json` prints, and nothing that later calls share. */
export function asJson<Result>(result: Result): Result {
  return JSON.parse(JSON.stringify(result));
}

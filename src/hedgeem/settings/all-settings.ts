// Every setting of a HedgeEm scenario, from which each command takes those that it uses.
import { CELL_SETTINGS } from './cell-settings.js';
import { HEDGEEM_RUN_SETTINGS } from './scenario.js';

export const SETTINGS = { ...HEDGEEM_RUN_SETTINGS, ...CELL_SETTINGS };
export type SettingKey = keyof typeof SETTINGS;
export const ALL_SETTINGS = Object.keys(SETTINGS) as SettingKey[];

export function settingsBut(unused: readonly SettingKey[]): SettingKey[] {
  return ALL_SETTINGS.filter((key) => !unused.includes(key));
}

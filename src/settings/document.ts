// What a run stores: its scenario as data, and the fields that every game's result has.

import { kernelHash, VERSION } from '../core/package.js';
import { LATEST_FORMAT } from '../core/stored-format.js';
import { mapSettings, type Settings, type ValuesOf, written } from './setting.js';

export type Keys = Record<string, unknown>;

/** A scenario as data, to save as YAML or JSON. It reads back to the same cells. */
export interface ScenarioDocument<Seed = string> extends Keys {
  formatVersion: number;
  name: string;
  seed: Seed;
  rounds: number;
  /** What differs from cell to cell; the rest stands beside `name`. */
  cells: Keys[];
}

/** How result.json begins. */
export interface ResultHeading<Game extends string> {
  formatVersion: number;
  game: Game;
  /** Of this tool. */
  version: string;
  kernelHash: string;
  /** With its seed and every default filled in, so it can be run again as it is. */
  scenario: ScenarioDocument;
}

export function keysOf<Table extends Settings>(settings: Table, cell: ValuesOf<Table>): Keys {
  return mapSettings(settings, (setting, key) => written(setting, cell[key]));
}

/** @param cells Each cell's keys. Those on which all agree are written once. */
export function documentOf<Seed>(
  { game, name, seed, rounds }: { game?: string; name: string; seed: Seed; rounds: number },
  cells: readonly Keys[],
): ScenarioDocument<Seed> {
  const shared = Object.fromEntries(
    Object.entries(cells[0]).filter(([key, value]) =>
      cells.every((cell) => JSON.stringify(cell[key]) === JSON.stringify(value)),
    ),
  );
  const own = (cell: Keys): Keys =>
    Object.fromEntries(Object.entries(cell).filter(([key]) => !(key in shared)));
  const run = { formatVersion: LATEST_FORMAT.scenario, ...(game && { game }), name, seed, rounds };
  return { ...run, ...shared, cells: cells.map(own) };
}

export function resultHeading<Game extends string>(
  game: Game,
  scenario: ScenarioDocument,
): ResultHeading<Game> {
  return {
    formatVersion: LATEST_FORMAT.result,
    game,
    version: VERSION,
    kernelHash: kernelHash(),
    scenario,
  };
}

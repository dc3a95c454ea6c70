// A HedgeEm scenario: reading it, fixing its seed and length, and writing it.

import { InputError } from '../../core/errors.js';
import { grouped } from '../../core/format.js';
import type { Runner } from '../../core/job.js';
import type { OddsFormat } from '../../files/odds-notation.js';
import { freshSeed, RUN_SETTINGS } from '../../settings/common-settings.js';
import { documentOf, type Keys, keysOf, type ScenarioDocument } from '../../settings/document.js';
import type { Entry } from '../../settings/entry.js';
import type { PlanOf, Resumed, ScenarioOf } from '../../settings/game.js';
import { defaultsOf, inputSetting, orNone, share } from '../../settings/setting.js';
import { type Flags, readSettings } from '../../settings/settings.js';
import type { ScenarioSource } from '../../settings/source.js';
import { parseSmallShare, within } from '../../settings/values.js';
import type { Cell, Simulation } from '../rules/cell.js';
import { payTableHash } from '../rules/pay-table-hash.js';
import { DEFAULT_PRICING, pricedStages, REPLACED_KEYS } from '../rules/pricing.js';
import { CELL_SETTINGS, recordedDefaults } from './cell-settings.js';
import { completeCell, hasImpliedStakes, type StatedCell } from './complete-cell.js';
import { withOperatorKeys } from './operator-keys.js';
import { readPayTable, unusedOddsFormat } from './read-pay-table.js';

export interface Scenario extends ScenarioOf<Cell> {
  /** The settings that some cell left to its default. */
  unstated: (keyof Cell)[];
  /** False if the user named no scenario. */
  isGiven: boolean;
}

export type Plan = PlanOf<Cell> & Simulation;

/** A command's own defaults for a cell, given what the user stated. */
export type OwnDefaults = (stated: StatedCell['values']) => StatedCell['values'] | undefined;

/** Reads the scenario that the user gave, under the defaults of what it is for. */
export type ScenarioReader = (ownDefaults?: OwnDefaults) => Scenario;

/**
 * For a command that only prices what it is shown: hands and stages that are not stated follow the
 * pricing, and so cannot be missing from it.
 */
export const AS_PRICED: OwnDefaults = (stated) => {
  const pricing = { ...DEFAULT_PRICING, ...stated };
  const usual = defaultsOf(CELL_SETTINGS);
  const isPriced = pricedStages(pricing, usual.hands).length > 0;
  const hands = stated.hands ?? (isPriced ? undefined : stated.payTable?.[0].hands) ?? usual.hands;
  const stages = pricedStages(pricing, hands);
  const isUsual = stages.length === 0 || stages.includes(usual.activeBettingStages[0]);
  return { hands, activeBettingStages: isUsual ? undefined : stages };
};

/** Each cell of a result carries its pay table, and a result must stay small enough to run again. */
const MOST_PAY_ROWS_IN_ALL = 200_000;

function requireFewPayRows(cells: readonly StatedCell[]): void {
  const tables = cells.map(({ values }) => values.payTable);
  const rows = tables.reduce((sum, table) => sum + (table?.length ?? 0), 0);
  // If the tables differ, the result's scenario repeats each cell's, which doubles the rows.
  const differ = new Set(tables.map((table) => (table ? payTableHash(table) : null))).size > 1;
  const limit = MOST_PAY_ROWS_IN_ALL / (differ ? 2 : 1);
  if (rows <= limit) return;
  throw new InputError(
    `the cells' pay tables have ${grouped(rows)} rows in all, past the limit of ` +
      `${grouped(limit)}${differ ? ' for cells whose tables differ' : ''}. Split the run.`,
    cells.find(({ values }) => values.payTable)?.places.payTable,
  );
}

const isReplaced = (key: string, { payTable }: Pick<StatedCell['values'], 'payTable'>): boolean =>
  Boolean(payTable) && (REPLACED_KEYS as string[]).includes(key);

export const HEDGEEM_RUN_SETTINGS = {
  ...RUN_SETTINGS,
  precision: inputSetting<number | undefined, '--precision <share>'>({
    flag: '--precision <share>',
    help: 'choose the rounds for this half-width of the theoretical interval, such as 0.01%',
    ...share(within(parseSmallShare, { above: 0, to: 1 })),
    default: undefined,
  }),
};

/**
 * `--odds-format` as a flag of `readScenario`.
 * @param isShared Whether the command also reads prices from a file of its own.
 */
export function oddsFormatFlag(format: OddsFormat | undefined, isShared: boolean): Flags {
  return format ? { [isShared ? SHARED_ODDS_FORMAT : '--odds-format']: format } : {};
}

const SHARED_ODDS_FORMAT = 'shared --odds-format';

/** Only here is a pay table's path opened, so one in a cluster's job never is. */
function readWithPayTables(source: ScenarioSource, given: Flags) {
  const { '--odds-format': own, [SHARED_ODDS_FORMAT]: shared, ...flags } = given;
  let hasFile = false;
  const read = (entry: Entry, folder: string) => {
    hasFile ||= entry.kind === 'text';
    return readPayTable(entry, folder, (own ?? shared) as OddsFormat | undefined);
  };
  const stated = readSettings(
    { ...source, fields: withOperatorKeys(source.fields) },
    flags,
    HEDGEEM_RUN_SETTINGS,
    { ...CELL_SETTINGS, payTable: { ...CELL_SETTINGS.payTable, ...orNone({ read }, null) } },
  );
  if (own && !hasFile) throw unusedOddsFormat('--odds-format');
  return stated;
}

export function readScenario(
  source: ScenarioSource,
  flags: Flags = {},
  ownDefaults?: OwnDefaults,
): Scenario {
  if (source.game === 'ring') {
    throw new InputError(
      'this is for Texas HedgeEm, and does not apply to a ring game. The commands simulate and explain do.',
      source.place,
    );
  }
  const { run, cells } = readWithPayTables(source, flags);
  const roundsFlagged = '--rounds' in flags;
  if (run.values.rounds && run.values.precision && roundsFlagged === '--precision' in flags) {
    throw new InputError(
      'it chooses the rounds, so give rounds or precision, not both.',
      run.places.precision,
    );
  }
  requireFewPayRows(cells);
  const settings = { ...defaultsOf(HEDGEEM_RUN_SETTINGS), ...run.values };
  const keys = Object.keys(CELL_SETTINGS) as (keyof Cell)[];
  return {
    ...settings,
    name: settings.name ?? source.name,
    precision: roundsFlagged ? undefined : settings.precision,
    cells: cells.map(({ values, places }) => {
      const own = Object.entries(ownDefaults?.(values) ?? {}).filter(([, v]) => v !== undefined);
      return completeCell(
        { values: { ...Object.fromEntries(own), ...values }, places },
        source.isRecord,
      );
    }),
    isGiven: source.isGiven,
    unstated: keys.filter((key) =>
      cells.some(({ values }) => !(key in values) && !isReplaced(key, values)),
    ),
  };
}

/** These settings' defaults differ between releases, so a resumed run keeps the values it began with. */
const KEPT_ON_RESUMING = ['minStake', 'stakeStep', 'highestReturn'] as const;

function resumedCells({ cells, unstated }: Scenario, recorded: Resumed<Cell>['cells']): Cell[] {
  const keys = KEPT_ON_RESUMING.filter((key) => unstated.includes(key));
  return cells.map((cell, at) => {
    if (!recorded?.[at]) return cell;
    const was = { ...recordedDefaults(), ...recorded[at] };
    return { ...cell, ...Object.fromEntries(keys.map((key) => [key, was[key]])) };
  });
}

export async function planOf(
  scenario: Scenario,
  runner: Runner,
  resumed: Resumed<Cell> = {},
): Promise<Plan> {
  const { name, precision } = scenario;
  const cells = resumedCells(scenario, resumed.cells);
  const seed = scenario.seed ?? resumed.seed ?? freshSeed();
  if (precision === undefined) return { name, seed, rounds: scenario.rounds, cells };
  const { roundsForPrecision } = await import('../simulate/precision.js');
  const rounds = await roundsForPrecision({ seed, cells }, precision, runner);
  return { name, seed, rounds, cells };
}

/** The settings that a scenario holds only when they are in use. */
const OPTIONAL_KEYS = ['payTable', 'lowestReturn'];

/** Permitted stakes that only follow the stake are left out, so that they follow a new one too. */
function cellKeys(cell: Cell): Keys {
  const keys = Object.fromEntries(
    Object.entries(keysOf(CELL_SETTINGS, cell)).filter(
      ([key, value]) => !isReplaced(key, cell) && !(value === null && OPTIONAL_KEYS.includes(key)),
    ),
  );
  const { minStake, stakeStep, ...others } = keys;
  return hasImpliedStakes(cell) ? others : keys;
}

export function scenarioDocument<Seed extends string | undefined>({
  name,
  seed,
  rounds,
  cells,
}: Omit<Plan, 'seed'> & { seed: Seed }): ScenarioDocument<Seed> {
  return documentOf({ name, seed, rounds }, cells.map(cellKeys));
}

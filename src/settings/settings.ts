// Reads settings from a scenario and from flags, and spreads their sweeps into cells.
import { at, InputError } from '../core/errors.js';
import { grouped } from '../core/format.js';
import { MAX_CELLS } from '../core/job.js';
import { fold } from '../core/text.js';
import {
  type Entry,
  entryOfValue,
  type Field,
  fieldsOf,
  itemsOf,
  refuseDecimalComma,
  valuesByKey,
} from './entry.js';
import { flagName, type Settings, type ValuesOf } from './setting.js';
import { entryOfYaml } from './yaml-entry.js';

/** What the user stated, and where. */
export interface Stated<Table extends Settings> {
  values: Partial<ValuesOf<Table>>;
  places: Partial<Record<keyof Table, string>>;
}

/** By a flag's name, such as `--margin`: its text, or the value that a program gave in its place. */
export type Flags = Readonly<Record<string, string | Entry>>;

type Given = Record<string, Entry | undefined>;
/** For each key that was stated, the values to try. */
type Choices = Record<string, { value: unknown; place: string }[]>;

function byKey(fields: readonly Field[], settings: Settings, others: string[] = []): Given {
  const aliases = Object.entries(settings).flatMap(([key, setting]) =>
    [...(setting.aliases ?? []), flagName(setting)].map((alias) => [alias, key]),
  );
  return valuesByKey(fields, [...Object.keys(settings), ...others], Object.fromEntries(aliases));
}

function readChoices(
  settings: Settings,
  folder: string,
  entriesOf: (key: string) => Entry[] | undefined,
): Choices {
  const choices: Choices = {};
  for (const [key, { spread, read }] of Object.entries(settings)) {
    const entries = entriesOf(key)?.flatMap((entry) => {
      const texts = entry.kind === 'text' ? spread?.(entry.text) : undefined;
      return texts?.map((text) => entryOfValue(text, entry.place)) ?? entry;
    });
    if (!entries) continue;
    choices[key] = entries.map((entry) => {
      // A flag or a path names its setting already, and a line number does not.
      const named = entry.place.startsWith('--') || entry.place.includes(`.${key}`);
      const place = named ? entry.place : `${entry.place}: ${key}`;
      return { place, value: at(place, () => read({ ...entry, place }, folder)) };
    });
  }
  return choices;
}

function refuseLists(given: Given, settings: Settings): void {
  for (const [key, { takesList }] of Object.entries(settings)) {
    const entry = given[key];
    if (entry?.kind !== 'list' || takesList) continue;
    const advice = 'To try several, put it under "sweep".';
    throw new InputError(`${key} takes one value. ${advice}`, entry.place);
  }
}

function sweptEntries(key: string, entry: Entry | undefined): Entry[] | undefined {
  if (entry?.kind !== 'list') return entry && [entry];
  if (entry.items.length > 0) return entry.items;
  throw new InputError(`the sweep of ${key} is empty.`, entry.place);
}

/** A comma list is a sweep, and text in brackets is YAML. */
function sweptFlag(text: string, place: string): Entry[] {
  if (/^\s*[[{]/.test(text)) return [entryOfYaml(text, () => place)];
  const parts = text.split(',');
  for (let index = 1; index < parts.length; index++) {
    refuseDecimalComma(parts[index - 1].trim(), parts[index], place);
  }
  return parts.map((part) => entryOfValue(part.trim(), place));
}

function combinations<Table extends Settings>(choices: Choices, settings: Table): Stated<Table>[] {
  let cells: Stated<Table>[] = [{ values: {}, places: {} }];
  for (const key of Object.keys(settings).filter((key) => key in choices)) {
    cells = cells.flatMap(({ values, places }) =>
      choices[key].map(({ value, place }) => ({
        values: { ...values, [key]: value },
        places: { ...places, [key]: place },
      })),
    );
  }
  return cells;
}

function requireFewCells(rows: readonly Choices[], place: string): void {
  const size = (row: Choices): bigint =>
    Object.values(row).reduce((product, { length }) => product * BigInt(length), 1n);
  const cells = rows.reduce((sum, row) => sum + size(row), 0n);
  if (cells <= MAX_CELLS) return;
  throw new InputError(
    `it makes ${grouped(cells)} cells, past the limit of ${grouped(MAX_CELLS)}. Split the run.`,
    place,
  );
}

/**
 * Reads a scenario's settings: those of the run, and those of each cell of its sweep or list.
 * A flag overrides the file.
 */
export function readSettings<Run extends Settings, Cell extends Settings>(
  document: { fields: readonly Field[]; place: string; folder: string },
  flags: Flags,
  runSettings: Run,
  cellSettings: Cell,
): { run: Stated<Run>; cells: Stated<Cell>[] } {
  const all = { ...runSettings, ...cellSettings };
  const known = Object.values(all).map(flagName);
  const stray = Object.keys(flags).find((flag) => !known.includes(flag));
  if (stray) throw new InputError('it does not apply to this kind of game.', stray);
  const stated = (given: Given, settings: Settings): Choices =>
    readChoices(settings, document.folder, (key) => given[key] && [given[key]]);
  const flagged = (settings: Settings, entriesOf: typeof sweptFlag): Choices =>
    readChoices(settings, '.', (key) => {
      const flag = flagName(settings[key]);
      const given = flags[flag];
      return typeof given === 'string' ? entriesOf(given, flag) : given && [given];
    });

  const given = byKey(document.fields, all, ['sweep', 'cells']);
  const { sweep, cells } = given;
  if (sweep && cells) throw new InputError('give "sweep" or "cells", not both.', cells.place);
  const listed = cells ? itemsOf(cells).map(fieldsOf) : [[]];
  if (listed.length === 0) throw new InputError('"cells" is empty.', cells?.place);
  refuseLists(given, cellSettings);
  const swept = sweep && sweep.kind !== 'empty' ? byKey(fieldsOf(sweep), cellSettings) : {};
  const common = {
    ...stated(given, cellSettings),
    ...readChoices(cellSettings, document.folder, (key) => sweptEntries(key, swept[key])),
  };
  const cellFlags = flagged(cellSettings, sweptFlag);
  const own = (fields: Field[]): Choices => stated(byKey(fields, cellSettings), cellSettings);
  const rows = listed.map((fields) => ({ ...common, ...own(fields), ...cellFlags }));
  requireFewCells(rows, (sweep ?? cells ?? document).place);

  const runFlags = flagged(runSettings, (text, place) => [entryOfValue(text, place)]);
  return {
    run: combinations({ ...stated(given, runSettings), ...runFlags }, runSettings)[0],
    cells: rows.flatMap((row) => combinations(row, cellSettings)),
  };
}

/** The value of a key at the top of a document, in any letter case. */
export function peek(fields: readonly Field[], key: string): Entry | undefined {
  return fields.find((field) => fold(field.key) === fold(key))?.value;
}

// Finds and opens a scenario: a file, a packaged name, a result.json, or a program's object.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, parse } from 'node:path';
import { requirePlainObject } from '../core/arguments.js';
import { at, attempt, InputError } from '../core/errors.js';
import { packagePath } from '../core/package.js';
import { LATEST_FORMAT, requireKnownFormat } from '../core/stored-format.js';
import { findName, fold, listOf } from '../core/text.js';
import { MEGABYTE } from '../files/bytes.js';
import { readTextFile } from '../files/text-file.js';
import { type Entry, entryOfValue, type Field, fieldsOf, textOf, valuesByKey } from './entry.js';
import { peek } from './settings.js';
import { OFF, parseName, parseWhole } from './values.js';
import { entryOfYaml } from './yaml-entry.js';

export const DEFAULT_NAME = 'default';

/** Room for the result of 2,000 cells, several times over. */
const MOST_RESULT_BYTES = 100 * MEGABYTE;
const GAMES = ['hedgeem', 'ring'] as const;
const HEADING_KEYS = ['game', 'formatVersion', '$schema'] as const;

export interface ScenarioSource {
  game: (typeof GAMES)[number];
  /** The name that the scenario has unless it states one. */
  name: string;
  /** The file, for messages. */
  place: string;
  /** What a path in a setting is relative to. */
  folder: string;
  /** Every key but those of the heading, such as `game`. */
  fields: Field[];
  /** False if the user named no scenario, and so only flags and defaults make it. */
  isGiven: boolean;
  /** Whether it is the record of an earlier run, which keeps the settings that it ran under. */
  isRecord: boolean;
}

function packagedNames(): string[] {
  const files = readdirSync(packagePath('scenarios')).filter((file) => file.endsWith('.yaml'));
  return files.map((file) => parse(file).name);
}

function locate(given: string): string {
  const isFolder = existsSync(given) && statSync(given).isDirectory();
  if ((existsSync(given) && !isFolder) || /[\\/.]/.test(given)) return given;
  const packaged = findName(given, packagedNames());
  if (packaged) return packagePath('scenarios', `${packaged}.yaml`);
  if (isFolder) return given;
  const choices = listOf(packagedNames(), 'and');
  throw new InputError(`no such file. The packaged scenarios are ${choices}.`, given);
}

export function checkFormat(entry: Entry | undefined, latest: number): void {
  if (!entry) return;
  const version = at(entry.place, () => parseWhole(textOf(entry), 1, Number.MAX_SAFE_INTEGER));
  requireKnownFormat(version, latest, entry.place);
}

/** The scenario inside a result.json, or nothing if this is some other text. */
function scenarioOfResult(text: string, path: string): Entry | undefined {
  const result = attempt(() => JSON.parse(text));
  if (!result?.scenario || result.formatVersion === undefined) return undefined;
  // Of the files that hold a result, only a certificate has this hash.
  const latest = LATEST_FORMAT[result.scenarioHash ? 'certificate' : 'result'];
  checkFormat(entryOfValue(result.formatVersion, path), latest);
  return entryOfValue(result.scenario, `${path}: scenario`);
}

function readEntry(path: string, encoding?: string): { entry: Entry; isRecord: boolean } {
  const mayBeResult = /\.json(\.gz)?$/i.test(path);
  const text = readTextFile(path, mayBeResult ? MOST_RESULT_BYTES : MEGABYTE, encoding);
  // It may have been cut short, and the default game would pass in its place.
  if (text.trim() === '')
    throw new InputError('it is empty. For the defaults, name no file.', path);
  const stored = scenarioOfResult(text, path);
  if (stored) return { entry: stored, isRecord: true };
  if (text.length > MEGABYTE) throw new InputError('it is larger than the limit of 1 MB', path);
  return { entry: entryOfYaml(text, (line) => (line ? `${path}:${line}` : path)), isRecord: false };
}

/** An operator's configuration may name these features, as long as they are off. */
function isSwitchedOffFeature({ key, place, value }: Field): boolean {
  // Under a key such as `jackpotDisabled`, "false" would mean on.
  if (!/jackpot|bonus/.test(fold(key)) || /^no|disable/.test(fold(key))) return false;
  const state = value.kind === 'map' ? (peek(value.fields, 'enabled') ?? value) : value;
  if (state.kind === 'empty' || (state.kind === 'text' && findName(state.text, [...OFF, 'none'])))
    return true;
  throw new InputError(
    'jackpots and bonus rounds have no published rules, so their return cannot be worked out. ' +
      'Turn them off.',
    place,
  );
}

function sourceOf(
  entry: Entry,
  name: string,
  place: string,
): Omit<ScenarioSource, 'isGiven' | 'isRecord'> {
  const fields = entry.kind === 'empty' ? [] : fieldsOf(entry);
  const isHeading = ({ key }: Field): boolean => findName(key, HEADING_KEYS) !== undefined;
  const { game, formatVersion } = valuesByKey(fields.filter(isHeading), HEADING_KEYS);
  checkFormat(formatVersion, LATEST_FORMAT.scenario);
  return {
    game: game ? at(game.place, () => parseName(textOf(game), GAMES, 'game')) : 'hedgeem',
    name,
    place,
    folder: dirname(place),
    fields: fields.filter((field) => !isHeading(field) && !isSwitchedOffFeature(field)),
  };
}

/** @param given A path, a packaged scenario's name, or an object with a scenario's keys. */
export function openScenario(given?: string | object, encoding?: string): ScenarioSource {
  if (typeof given !== 'string') {
    if (given !== undefined) requirePlainObject(given, 'scenario');
    const source = sourceOf(entryOfValue(given, 'scenario'), DEFAULT_NAME, 'scenario');
    return { ...source, isGiven: given !== undefined, isRecord: false };
  }
  const path = locate(given);
  const isPackaged = path !== given;
  const { entry, isRecord } = readEntry(path, isPackaged ? undefined : encoding);
  return { ...sourceOf(entry, parse(path).name, path), isGiven: true, isRecord };
}

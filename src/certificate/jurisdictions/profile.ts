// A profile is a jurisdiction's rules as data: one that ships, or a file of the user's own.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { parse } from 'node:path';
import { at, InputError } from '../../core/errors.js';
import { packagePath } from '../../core/package.js';
import { findName, listOf } from '../../core/text.js';
import { MEGABYTE } from '../../files/bytes.js';
import { readTextFile } from '../../files/text-file.js';
import { parseTarget, readLabel } from '../../settings/common-settings.js';
import { type Entry, fieldsOf, itemsOf, textOf, valuesByKey } from '../../settings/entry.js';
import { peek } from '../../settings/settings.js';
import { checkFormat } from '../../settings/source.js';
import { parseName, parseWhole } from '../../settings/values.js';
import { entryOfYaml } from '../../settings/yaml-entry.js';

const PROFILE_FORMAT = 1;
const LARGEST_FILE = MEGABYTE;
const MOST_RULES = 50;
/** The PDF has a row for each rule and cell. */
const MOST_RULES_IN_ALL = 60;

/** The key that holds the limit of a rule, by its basis. */
export const LIMIT_OF = {
  'each-wager': 'minimum',
  'best-value': 'minimum',
  'best-wager': 'minimum',
  average: 'minimum',
  disclosure: null,
  'top-award': 'oneIn',
  'top-award-or-shown': 'oneIn',
} as const;
export const LIMITS = ['minimum', 'oneIn'] as const;
const EXAMPLES = { minimum: '85%', oneIn: '100M' };

export const BASES = Object.keys(LIMIT_OF) as (keyof typeof LIMIT_OF)[];
export const PROVENANCES = ['read', 'second hand'] as const;

export interface Rule {
  basis: (typeof BASES)[number];
  /** A fraction. */
  minimum: number | null;
  /** The top award must come at least once in this many rounds. */
  oneIn?: number;
  source: string;
  /** Whether the rule was read in the regulator's or a legal publisher's own text. */
  seen: (typeof PROVENANCES)[number] | null;
  note: string | null;
}

export interface Profile {
  name: string;
  title: string;
  /** Whether it ships with this tool. */
  packaged: boolean;
  rules: Rule[];
  /** Clauses of the same source that no rule tests. */
  untested?: string[];
}

const FOLDER = packagePath('scenarios', 'jurisdictions');

export function packagedProfileNames(): string[] {
  const files = readdirSync(FOLDER).filter((file) => file.endsWith('.yaml'));
  return files.map((file) => parse(file).name).sort();
}

function optional<Value>(
  entry: Entry | undefined,
  key: string,
  read: (entry: Entry) => Value | undefined,
): Value | null {
  if (!entry || entry.kind === 'empty') return null;
  return at(`${entry.place}: ${key}`, () => read(entry)) ?? null;
}

function readRule(entry: Entry): Rule {
  const given = valuesByKey(fieldsOf(entry), ['basis', ...LIMITS, 'source', 'seen', 'note']);
  const refuse = (reason: string): never => {
    throw new InputError(reason, entry.place);
  };
  const basis =
    optional(given.basis, 'basis', (value) => parseName(textOf(value), BASES, 'basis')) ??
    refuse(`a rule needs a "basis": ${listOf(BASES)}.`);
  const minimum = optional(given.minimum, 'minimum', (value) => parseTarget(textOf(value)));
  const oneIn = optional(given.oneIn, 'oneIn', (value) =>
    parseWhole(textOf(value), 1, Number.MAX_SAFE_INTEGER),
  );
  const limits = { minimum, oneIn };
  for (const key of LIMITS) {
    const isNeeded = LIMIT_OF[basis] === key;
    if (isNeeded && limits[key] === null)
      refuse(`a rule of ${basis} needs a "${key}", such as ${EXAMPLES[key]}.`);
    if (!isNeeded && limits[key] !== null) refuse(`a rule of ${basis} has no "${key}".`);
  }
  return {
    basis,
    minimum,
    ...(oneIn !== null && { oneIn }),
    source:
      optional(given.source, 'source', readLabel) ??
      refuse('a rule needs a "source": the document and clause that it comes from.'),
    seen: optional(given.seen, 'seen', (value) => parseName(textOf(value), PROVENANCES, 'mark')),
    note: optional(given.note, 'note', readLabel),
  };
}

function readProfileFile(path: string, packaged: boolean): Profile {
  const placeOf = (line?: number): string => (line ? `${path}:${line}` : path);
  const entry = entryOfYaml(readTextFile(path, LARGEST_FILE), placeOf);
  const fields = entry.kind === 'empty' ? [] : fieldsOf(entry);
  checkFormat(peek(fields, 'formatVersion'), PROFILE_FORMAT);
  const given = valuesByKey(fields, ['formatVersion', 'name', 'title', 'rules', 'untested']);
  const rules = given.rules ? itemsOf(given.rules) : [];
  if (rules.length === 0 || rules.length > MOST_RULES) {
    throw new InputError(`a profile needs a list of 1 to ${MOST_RULES} "rules".`, path);
  }
  const name = optional(given.name, 'name', readLabel) ?? parse(path).name;
  const title = optional(given.title, 'title', readLabel) ?? name;
  const untested = optional(given.untested, 'untested', (list) =>
    itemsOf(list).flatMap((item) => readLabel(item) ?? []),
  );
  if (untested && untested.length > MOST_RULES) {
    throw new InputError(`"untested" is past the limit of ${MOST_RULES} clauses.`, path);
  }
  return { name, title, packaged, rules: rules.map(readRule), ...(untested && { untested }) };
}

export function packagedProfile(given: string): Profile | undefined {
  const name = findName(given, packagedProfileNames());
  return name === undefined ? undefined : readProfileFile(`${FOLDER}/${name}.yaml`, true);
}

const isFile = (path: string): boolean => existsSync(path) && !statSync(path).isDirectory();

function readProfile(given: string): Profile {
  const packaged = packagedProfile(given);
  if (packaged) return packaged;
  if (isFile(given) || /[\\/.]/.test(given)) return readProfileFile(given, false);
  // `given` is neither a file nor a packaged name, so `parseName` throws, and suggests the nearest.
  return at('--jurisdiction', () =>
    readProfile(parseName(given, packagedProfileNames(), 'jurisdiction or a file')),
  );
}

/** Reads comma lists of packaged names and files. One that is given twice counts once. */
export function readProfiles(lists: readonly string[]): Profile[] {
  const names = lists.flatMap((list) => (isFile(list) ? list : list.split(/\s*,\s*/)));
  const profiles = names.map((name) => readProfile(name.trim()));
  const distinct = [...new Map(profiles.map((each) => [JSON.stringify(each), each])).values()];
  const rules = distinct.flatMap((profile) => profile.rules).length;
  if (rules <= MOST_RULES_IN_ALL) return distinct;
  throw new InputError(
    `${rules} rules in all are past the limit of ${MOST_RULES_IN_ALL}.`,
    '--jurisdiction',
  );
}

/** A profile as a file that reads back to it. */
export function profileDocument({ name, title, rules, untested }: Profile): object {
  return { formatVersion: PROFILE_FORMAT, name, title, rules, untested };
}

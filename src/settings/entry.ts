// Settings as a tree of text, whether they came from a file, a flag or a program. Every node knows
// its place, for messages. Values stay text until their setting reads them, so a long seed is
// never rounded.
import { requirePlainObject } from '../core/arguments.js';
import { InputError } from '../core/errors.js';
import { fold, hintFor, nearestName, quote } from '../core/text.js';

export const MAX_DEPTH = 64;

export interface Field {
  key: string;
  place: string;
  value: Entry;
}

export type Entry = { place: string } & (
  | { kind: 'empty' }
  | { kind: 'text'; text: string }
  | { kind: 'list'; items: Entry[] }
  | { kind: 'map'; fields: Field[] }
);

const KIND_NAMES = { empty: 'nothing', text: 'a single value', list: 'a list', map: 'keys' };

export function tooDeep(place: string): InputError {
  return new InputError(`it is nested past the limit of ${MAX_DEPTH} levels.`, place);
}

/** Reads what a program passed, or JSON that is already parsed. */
export function entryOfValue(value: unknown, place: string, depth = 0): Entry {
  if (depth > MAX_DEPTH) throw tooDeep(place.slice(0, 60));
  if (value === null || value === undefined) return { kind: 'empty', place };
  if (typeof value === 'function')
    throw new InputError('expected a value, but found a function.', place);
  if (typeof value !== 'object') return { kind: 'text', text: String(value), place };
  if (Array.isArray(value)) {
    const items = Array.from(value, (item, index) =>
      entryOfValue(item, `${place}[${index}]`, depth + 1),
    );
    return { kind: 'list', items, place };
  }
  requirePlainObject(value, place);
  const fields = Object.entries(value)
    .filter(([, inner]) => inner !== undefined)
    .map(([key, inner]) => ({
      key,
      place,
      value: entryOfValue(inner, `${place}.${key}`, depth + 1),
    }));
  return { kind: 'map', fields, place };
}

function wrongKind(entry: Entry, wanted: string): InputError {
  const found = entry.kind === 'text' ? quote(entry.text) : KIND_NAMES[entry.kind];
  return new InputError(`expected ${wanted}, but found ${found}.`, entry.place);
}

export function textOf(entry: Entry): string {
  if (entry.kind !== 'text') throw wrongKind(entry, 'a single value');
  return entry.text;
}

/** Names in a list, or joined by `+`. */
export function namesOf(entry: Entry): string[] {
  const texts = entry.kind === 'list' ? entry.items.map(textOf) : [textOf(entry)];
  return texts.flatMap((text) => text.split(/[+,;]/)).map((name) => name.trim());
}

export function itemsOf(entry: Entry): Entry[] {
  if (entry.kind !== 'list') throw wrongKind(entry, 'a list');
  return entry.items;
}

export function fieldsOf(entry: Entry): Field[] {
  if (entry.kind !== 'map') throw wrongKind(entry, 'keys and values, such as "stake: 100"');
  return entry.fields;
}

/**
 * A map's values by their proper key, in any letter case. Unknown and repeated keys are refused.
 * @param aliases Other spellings that a key goes by.
 */
export function valuesByKey<Key extends string>(
  fields: readonly Field[],
  keys: readonly Key[],
  aliases: Readonly<Record<string, Key>> = {},
): Partial<Record<Key, Entry>> {
  const known = new Map<string, Key>();
  for (const [alias, key] of Object.entries(aliases)) known.set(fold(alias), key);
  for (const key of keys) known.set(fold(key), key);
  const values: Partial<Record<Key, Entry>> = {};
  for (const { key: given, place, value } of fields) {
    const key = known.get(fold(given));
    if (!key) {
      const nearest = nearestName(given, [...known.keys()]);
      const hint = hintFor(nearest && known.get(nearest), keys);
      throw new InputError(`${quote(given)} is not a key here. ${hint}`, place);
    }
    if (key in values) throw new InputError(`${key} is given twice. Keep one.`, place);
    values[key] = value;
  }
  return values;
}

/** Refuses neighbours in a list, such as `2` and `5%`, that may be one number cut at its comma. */
export function refuseDecimalComma(before: string, after: string, place: string): void {
  const bare = /^[+-]?\d+$/.test(before) && /^(\d+\s*%|0\d+)$/.test(after);
  const prefixed = /[:£]\s*\d+$/.test(before) && /^\d+(\.\d+)?$/.test(after);
  if (!bare && !prefixed) return;
  const fix = /^\d{3}$/.test(after)
    ? `${before}.${after} or ${before}${after}`
    : `${before}.${after}`;
  throw new InputError(
    `a comma separates values here, so ${quote(`${before},${after}`)} is unclear. Write ${fix} ` +
      'for one value, or write each of several in full, as in 2%,5%.',
    place,
  );
}

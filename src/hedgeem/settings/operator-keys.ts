// The game's own configuration says how it rounds with two keys, which stand for `rounding`.
import { at, InputError } from '../../core/errors.js';
import { findName, fold } from '../../core/text.js';
import { entryOfValue, type Field, textOf, valuesByKey } from '../../settings/entry.js';
import { peek } from '../../settings/settings.js';
import { parseSwitch } from '../../settings/values.js';

export const OPERATOR_KEYS = {
  roundingEnabled: { description: 'false is rounding: none', type: 'boolean' },
  roundingMode: { description: 'a rounding, or integer for floor:1', type: 'string' },
};
const KEYS = Object.keys(OPERATOR_KEYS) as (keyof typeof OPERATOR_KEYS)[];

function roundingOfMode(mode: string): string {
  if (fold(mode) === 'integer') return 'floor:1';
  if (fold(mode) !== 'wholefraction') return mode;
  throw new InputError(
    'whole-fraction could mean floor:0.5 or nearest:0.5, which return different amounts. Write the one that the game uses.',
  );
}

/** A scenario's fields, with `rounding` in place of the operator's keys for it. */
export function withOperatorKeys(fields: readonly Field[]): readonly Field[] {
  const isOperators = ({ key }: Field): boolean => findName(key, KEYS) !== undefined;
  const { roundingEnabled: enabled, roundingMode: mode } = valuesByKey(
    fields.filter(isOperators),
    KEYS,
  );
  const others = fields.filter((field) => !isOperators(field));
  const withRounding = (text: string, place: string): Field[] => [
    ...others,
    { key: 'rounding', place, value: entryOfValue(text, place) },
  ];
  if (enabled && !at(`${enabled.place}: roundingEnabled`, () => parseSwitch(textOf(enabled)))) {
    return withRounding('none', enabled.place);
  }
  if (mode) {
    const rounding = at(`${mode.place}: roundingMode`, () => roundingOfMode(textOf(mode)));
    return withRounding(rounding, mode.place);
  }
  if (!enabled || peek(others, 'rounding')) return others;
  throw new InputError(
    'roundingEnabled is on, but nothing says how prices are rounded. Add roundingMode, such as integer or ladder.',
    enabled.place,
  );
}

// Settings that take one value for every stage, or a value for each.
import { at } from '../../core/errors.js';
import { exactDecimal } from '../../core/format.js';
import { type Entry, type Field, valuesByKey } from '../../settings/entry.js';
import {
  type CellSetting,
  type CsvField,
  type JsonSchema,
  type Label,
  mapSchema,
  written,
} from '../../settings/setting.js';
import {
  BETTING_STAGES,
  type BettingStage,
  findStage,
  parseBettingStage,
  type Stage,
} from './stages.js';

export type ByStage<Value> = { [Key in BettingStage]?: Value };

/** The value that one stage has, of a setting that may differ by stage. */
export type AtStage<Value> = Value extends readonly unknown[] ? Value : Exclude<Value, object>;

/** Any object but a list is taken as values by stage, since no single stage's value is one. */
export function isByStage<Value>(value: Value | ByStage<Value>): value is ByStage<Value> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Undefined if the stage was left out. */
export function valueAt<Value>(value: Value, stage: Stage): AtStage<Value> | undefined {
  return (isByStage(value) ? value[stage as BettingStage] : value) as AtStage<Value> | undefined;
}

/** The entries under the names of stages, in the order of play. */
export function entriesByStage(fields: readonly Field[]): [BettingStage, Entry][] {
  const named = fields.map((field) => ({
    ...field,
    key: at(field.place, () => parseBettingStage(field.key)),
  }));
  const given = valuesByKey(named, BETTING_STAGES);
  return BETTING_STAGES.flatMap((stage) => (given[stage] ? [[stage, given[stage]]] : []));
}

export function schemasByStage(schema: JsonSchema): Record<BettingStage, JsonSchema> {
  return Object.fromEntries(BETTING_STAGES.map((stage) => [stage, schema])) as never;
}

/** As a flag takes it: `{POST-FLOP: 3%, TURN: 1.25%}`. */
function inBraces<Value>(values: ByStage<Value>, show: (value: Value & {}) => unknown): string {
  const shown = Object.entries(values).map(
    ([stage, value]) => `${stage}: ${value == null ? 'none' : show(value)}`,
  );
  return `{${shown.join(', ')}}`;
}

/** Lets a setting also take a value for each stage. */
export function byStage<Value, Flag extends string>(
  setting: CellSetting<Value, Flag, 'game'> & { label: Label<Value> & { phrase: string } },
): CellSetting<Value | ByStage<Value>, Flag, 'game'> {
  const { label, column } = setting;
  const { show = (value) => String(written(setting, value)) } = label;
  const [[name, field]] =
    typeof column === 'string'
      ? [[column, (value: Value) => value as CsvField] as const]
      : Object.entries(column);
  const fieldText = (value: Value): CsvField =>
    typeof value === 'number' ? exactDecimal(value) : field(value);
  return {
    ...setting,
    help: `${setting.help}; or by stage`,
    schema: { anyOf: [setting.schema ?? {}, mapSchema(schemasByStage(setting.schema ?? {}))] },
    read(entry, folder) {
      // With no space after its colon, `TURN:3%` is all one key, which the error then shows.
      const namesStage = ({ key }: Field): boolean => Boolean(findStage(key.split(':')[0]));
      if (entry.kind !== 'map' || !entry.fields.some(namesStage))
        return setting.read(entry, folder);
      const values = entriesByStage(entry.fields).map(([stage, own]) => [
        stage,
        at(`${entry.place}: ${stage}`, () => setting.read(own, folder)),
      ]);
      return Object.fromEntries(values);
    },
    write(value) {
      if (!isByStage(value)) return written(setting, value);
      const each = Object.entries(value).map(([stage, own]) => [stage, written(setting, own)]);
      return Object.fromEntries(each);
    },
    label: {
      ...label,
      show: (value, cell) =>
        isByStage<Value>(value)
          ? inBraces(value, (own) => show(own, cell))
          : show(value as Value & {}, cell),
    },
    column: {
      [name]: (value) => (isByStage(value) ? inBraces(value, fieldText) : field(value)),
    },
  };
}

// What a setting is. It is declared once, and its type, flag, scenario key, sweep, stored form,
// label and CSV column all follow from the declaration.
import { at } from '../core/errors.js';
import { exactPercent } from '../core/format.js';
import { fold } from '../core/text.js';
import { type Entry, entryOfValue, textOf } from './entry.js';

export type JsonSchema = Record<string, unknown>;

export const listSchema = (items: JsonSchema): JsonSchema => ({ type: 'array', items });

export function mapSchema(properties: Record<string, JsonSchema>): JsonSchema {
  return { type: 'object', properties, additionalProperties: false };
}

/** How a value is read from what a user wrote, and written so that it reads back the same. */
export interface Syntax<Value> {
  /**
   * The one check of a value, whether a file, a flag, a program or a cluster gave it.
   * @param folder What a path in the value is relative to.
   */
  read(entry: Entry, folder: string): Value;
  /** As plain data. Without this, the value is written as it is. */
  write?(value: NoInfer<Value>): unknown;
  /** The shapes in which a file may write it, for editors. Without this, any. */
  schema?: JsonSchema;
}

export interface Setting<Value = unknown, Flag extends string = string> extends Syntax<Value> {
  /** With its argument: `--margin <share>`. */
  flag: Flag;
  help: string;
  default: NoInfer<Value>;
  /** For `--help`, where the default depends on other settings or reads badly as data. */
  defaultHelp?: string;
  /** Other spellings of the key. The flag's name is one already. */
  aliases?: readonly string[];
  /** Whether one value is written as a list, as a set of stages is. */
  takesList?: boolean;
  /** The values that a word such as `every-combination` stands for. */
  spread?(text: string): string[] | undefined;
}

/** How reports name a setting. A value of null shows as `none`, and has no phrase. */
export interface Label<Value> {
  /** Heads a column of values. */
  title: string;
  /** Able to stand alone: `margin #`, where `#` is the value as shown. Empty if not worth saying. */
  phrase: string | ((value: NonNullable<Value>) => string);
  /** Without this, the value is shown as it is written. It may take in other settings of its cell. */
  show?(value: NonNullable<Value>, cell: never): string;
}

export type CsvField = string | number | boolean | null;

/** A setting is a rule of the game, a choice of the player, or a limit for the verdict. */
export type Role = 'game' | 'player' | 'verdict';

/** A setting that can differ from cell to cell. */
export interface CellSetting<Value, Flag extends string = string, Of extends Role = Role>
  extends Setting<Value, Flag> {
  role: Of;
  /** Null if another setting's label shows this one too. */
  label: Label<NoInfer<Value>> | null;
  /** Its CSV column, or for a value that is not one field, how to fill each of its columns. */
  column:
    | ([NoInfer<Value>] extends [CsvField] ? string : never)
    | Record<string, (value: NoInfer<Value>) => CsvField>;
}

/** Settings by their scenario key. Sweeps vary the last key fastest. */
export type Settings = Record<string, Setting>;

export type ValuesOf<Table extends Settings> = {
  [Key in keyof Table]: ReturnType<Table[Key]['read']>;
};

/** Declares a setting that no cell holds, and so has no label or column. */
export function inputSetting<Value, Flag extends string>(
  declared: Setting<Value, Flag>,
): Setting<Value, Flag> {
  return declared;
}

/** Declares a setting of a cell. */
export function cellSetting<Value, Flag extends string, Of extends Role>(
  declared: CellSetting<Value, Flag, Of>,
): CellSetting<Value, Flag, Of> {
  return declared;
}

export type KeyWithRole<Table, Of extends Role> = {
  [Key in keyof Table]: Table[Key] extends { role: Of } ? Key : never;
}[keyof Table];

export function keysWithRole<Table extends Record<string, { role: Role }>, Of extends Role>(
  settings: Table,
  role: Of,
): KeyWithRole<Table, Of>[] {
  return Object.keys(settings).filter((key) => settings[key].role === role) as never;
}

/** A value that is one piece of text. */
export function fromText<Value>(parse: (text: string) => Value): Syntax<Value> {
  return {
    read: (entry) => parse(textOf(entry)),
    schema: { type: ['string', 'number', 'boolean'] },
  };
}

/** A value that may be a fraction. It is written with its % sign, which leaves no doubt. */
export function share<Value>(parse: (text: string) => Value): Syntax<Value> {
  return {
    ...fromText(parse),
    schema: { type: ['string', 'number'], pattern: '^[-+]?[0-9.,]+ ?%?$' },
    write: (value) => (Number.isFinite(value) ? exactPercent(value as number) : value),
  };
}

/** Lets a setting also take the word "none", or an empty value. Either is read as `none`. */
export function orNone<Value, None>(syntax: Syntax<Value>, none: None): Syntax<Value | None> {
  const isNone = (entry: Entry): boolean =>
    entry.kind === 'empty' || (entry.kind === 'text' && fold(entry.text) === 'none');
  return {
    ...syntax,
    schema: { anyOf: [syntax.schema ?? {}, { enum: ['none', null] }] },
    read: (entry, folder) => (isNone(entry) ? none : syntax.read(entry, folder)),
  };
}

export function flagName({ flag }: Setting): string {
  return flag.split(' ')[0];
}

export function written({ write }: Setting, value: unknown): unknown {
  return write ? write(value) : value;
}

export function helpOf(setting: Setting): string {
  const { help, default: value, defaultHelp } = setting;
  if (value === undefined && !defaultHelp) return help;
  return `${help} (default: ${defaultHelp ?? written(setting, value) ?? 'none'})`;
}

/** Reads text or plain data that has no place in a file. */
export function readValue(setting: Setting, data: unknown, place: string): unknown {
  return at(place, () => setting.read(entryOfValue(data, place), '.'));
}

/** Checks a value that a program made, by the rules for one that a user wrote. */
export function reread(setting: Setting, value: unknown, place: string): unknown {
  return readValue(setting, written(setting, value), place);
}

export function mapSettings<Table extends Settings, Mapped>(
  settings: Table,
  map: (setting: Table[keyof Table], key: keyof Table & string) => Mapped,
): Record<keyof Table, Mapped> {
  const pairs = Object.keys(settings).map((key) => [key, map(settings[key] as never, key)]);
  return Object.fromEntries(pairs);
}

export function defaultsOf<Table extends Settings>(settings: Table): ValuesOf<Table> {
  return structuredClone(mapSettings(settings, (declared) => declared.default)) as ValuesOf<Table>;
}

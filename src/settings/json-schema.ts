// A JSON Schema of one game's scenarios, for editors. It knows the spellings that the manual shows,
// and the shapes of values. Ranges and everything else are checked when the scenario is read.
import {
  flagName,
  helpOf,
  type JsonSchema,
  listSchema,
  mapSchema,
  type Settings,
} from './setting.js';

function propertiesOf(
  settings: Settings,
  shape: (schema: JsonSchema) => JsonSchema = (schema) => schema,
): Record<string, JsonSchema> {
  const pairs = Object.entries(settings).flatMap(([key, setting]) => {
    const { schema = {}, aliases = [] } = setting;
    const described = { description: helpOf(setting), ...shape(schema) };
    const others = [...aliases, flagName(setting).slice(2)].filter((name) => name !== key);
    return [
      [key, described],
      ...others.map((name) => [name, { ...described, doNotSuggest: true }]),
    ];
  });
  return Object.fromEntries(pairs);
}

/** @param others Keys at the top of a scenario that are no setting. */
export function scenarioSchema(
  run: Settings,
  cell: Settings,
  others: Record<string, JsonSchema> = {},
): JsonSchema {
  const swept = propertiesOf(cell, (schema) => ({ anyOf: [listSchema(schema), schema] }));
  return mapSchema({
    $schema: { type: 'string' },
    formatVersion: { type: 'integer' },
    game: { enum: ['hedgeem', 'ring'] },
    ...others,
    ...propertiesOf({ ...run, ...cell }),
    sweep: { description: 'lists of values; every combination is a cell', ...mapSchema(swept) },
    cells: {
      description: "in place of sweep: each cell's own keys",
      ...listSchema(mapSchema(propertiesOf(cell))),
    },
  });
}

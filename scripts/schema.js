// Writes the JSON Schema of scenarios, from the settings' declarations in dist/.
import { writeFileSync } from 'node:fs';
import { CELL_SETTINGS } from '../dist/hedgeem/settings/cell-settings.js';
import { OPERATOR_KEYS } from '../dist/hedgeem/settings/operator-keys.js';
import { HEDGEEM_RUN_SETTINGS } from '../dist/hedgeem/settings/scenario.js';
import { RING_INPUTS } from '../dist/ring/simulate/settings.js';
import { RUN_SETTINGS } from '../dist/settings/common-settings.js';
import { scenarioSchema } from '../dist/settings/json-schema.js';

const schema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'A hedgeem-rtp scenario',
  type: 'object',
  if: { properties: { game: { const: 'ring' } }, required: ['game'] },
  // biome-ignore lint/suspicious/noThenProperty: it is a keyword of JSON Schema
  then: scenarioSchema(RUN_SETTINGS, RING_INPUTS),
  else: {
    ...scenarioSchema(HEDGEEM_RUN_SETTINGS, CELL_SETTINGS, OPERATOR_KEYS),
    patternProperties: { '[jJ]ackpot|[bB]onus': { description: 'must be off' } },
  },
};

writeFileSync('dist/scenario.schema.json', `${JSON.stringify(schema, null, 2)}\n`);

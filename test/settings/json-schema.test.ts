import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { SETTINGS } from '../../dist/hedgeem/settings/all-settings.js';
import { readScenario, scenarioDocument } from '../../dist/hedgeem/settings/scenario.js';
import { openScenario } from '../../dist/settings/source.js';
import { anyCells } from '../hedgeem/support.js';
import { ROOT } from '../support/cli.js';

const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8');
const schema = JSON.parse(read('dist', 'scenario.schema.json'));
const validate = new Ajv({ keywords: ['doNotSuggest'], allowUnionTypes: true }).compile(schema);
const errorsOf = (scenario) => (validate(scenario) ? [] : validate.errors);

test('it describes every setting', () => {
  for (const key of Object.keys(SETTINGS))
    expect(schema.else.properties[key].description).toMatch(SETTINGS[key].help);
});

test("it takes the packaged scenarios and the manual's", () => {
  const packaged = readdirSync(join(ROOT, 'scenarios')).filter((name) => name.endsWith('.yaml'));
  const inDocs = readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .flatMap((name) =>
      [...read('docs', name).matchAll(/^```yaml[^\n]*\n(.*?)^```/gms)].map(([, text]) => text),
    )
    .filter((text) => !/^(jobs|rules):/m.test(text));
  expect(inDocs.length).toBeGreaterThan(3);
  for (const text of [...packaged.map((name) => read('scenarios', name)), ...inDocs]) {
    expect(errorsOf(parse(text)), text).toEqual([]);
  }
});

test('it takes the scenario that any run records', () => {
  const scenario = scenarioDocument({ name: 'a', seed: '1', rounds: 10, cells: anyCells(200) });
  expect(errorsOf(scenario)).toEqual([]);
});

test('a JSON scenario may point to it', () => {
  const scenario = { $schema: './scenario.schema.json', margin: '5%', jackpotEnabled: false };
  expect(errorsOf(scenario)).toEqual([]);
  expect(readScenario(openScenario(scenario)).cells[0].houseMargin).toBe(0.05);
});

test.each([
  { houseMargn: '3%' },
  { houseMargin: 'three' },
  { houseMargin: { RIVER: '3%' } },
  { hands: 7 },
  { activeBettingStages: ['POSTFLOB'] },
  { rounding: 'flor:0.1' },
  { strategy: 'favourit' },
  { strategy: { minOdd: 2 } },
  { sweep: { rounds: [1, 2] } },
  { cells: [{ stake: [1] }] },
  { rake: '5%' },
  { game: 'ring', hands: 4 },
])('it refuses %j, as the reader does', (scenario) => {
  expect(errorsOf(scenario)).not.toEqual([]);
  expect(() => readScenario(openScenario(scenario))).toThrow();
});

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { jsonRecords, LINE } from '../../dist/files/json-records.js';
import { check } from '../support/arbitraries.js';

/** The records of a text that arrives `size` characters at a time. */
const read = (json, size = json.length) => [
  ...jsonRecords({ path: 'a', text: () => json.match(new RegExp(`[^]{1,${size}}`, 'g')) }),
];
/** With every number as text, which is how rows take it. */
const asText = (value) =>
  JSON.stringify(value, (_, item) => (typeof item === 'number' ? String(item) : item));

const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom('"}]', '\\', ':{', 'a\nb'));
const records = fc.array(fc.record({ a: value, 'b:': value }), { minLength: 1, maxLength: 4 });
const LAYOUTS = [
  (list, space) => JSON.stringify(list, null, space),
  (list, space) => list.map((record) => JSON.stringify(record, null, space)).join('\n'),
  (list, space) => JSON.stringify({ n: [{ a: 1 }], Rows: list, z: 1e-9 }, null, space),
];
const layout = fc.constantFrom(...LAYOUTS);

test('records are those of the whole text, wherever it is cut', () => {
  check(
    [records, layout, fc.nat(2), fc.integer({ min: 1, max: 40 })],
    (list, write, space, size) => {
      const found = read(write(list, space), size).filter(({ role }) => role !== 'reply');
      expect(asText(found.map(({ object }) => object))).toBe(asText(list));
    },
  );
});

test('a text with a slip in it is refused whenever JSON.parse refuses it', () => {
  const whole = fc.constantFrom(LAYOUTS[0], LAYOUTS[2]);
  const slip = fc.constantFrom('', ...'{}[],:"\\0-.ex\n');
  const refuses = (parse) => {
    try {
      parse();
      return false;
    } catch (error) {
      return error.constructor.name;
    }
  };
  check(
    [records, whole, fc.nat(), slip, fc.nat(1)],
    (list, write, place, character, cut) => {
      const sound = write(list, 1);
      const at = place % sound.length;
      const json = sound.slice(0, at) + character + sound.slice(at + cut);
      fc.pre(Boolean(refuses(() => JSON.parse(json))));
      expect(refuses(() => read(json, 7))).toBe('InputError');
    },
    1500,
  );
});

test.each([
  '0.50',
  '1.0',
  '1e3',
  '1E+21',
  '0.0000001',
  '9007199254740993',
  '20170209.044100',
  '-12.5',
])('the number %s keeps its spelling', (number) =>
  expect(String(read(`{"a":${number}}`, 3)[0].object.a)).toBe(number),
);

test('every object knows its line', () => {
  const [{ object }] = read('[\n{"a":{},\n"b":[\n{"c":\n{}},\n{}]}]');
  const objects = [object, object.a, object.b[0], object.b[0].c, object.b[1]];
  expect(objects.map((each) => each[LINE])).toEqual([2, 2, 4, 5, 6]);
});

describe('a fault is placed on its line', () => {
  test.each([
    ['[{"a":1},\n{"a":1,\n"b":NaN,\n"c":1}]', /a:3: it is not valid JSON/],
    ['{"a":1}\n{"a":1,\n{"a":1}\n{"a":1}\n', /a:3: it is not valid JSON/],
    ['{"a":1}\n{"a":"b\n{"a":1}\n', /a:2: .*string has no end/],
    ['[{"a":1}\n{"a":1}]', /a:2: .*comma/],
    ['[{"a":1},\n]', /a:2: .*comma/],
    ['{"a":x,\n"rows":[\n{"a":1},\n{"a":1}]}', /a:1: it is not valid JSON/],
    ['{"rows":[\n{"a":1},\n{"a":1}],\n"a":x\n}', /a:4: it is not valid JSON/],
    ['{"rows":[{"a":1}],\n"data":[["a",1]]}', /a:2: a record must be/],
    ['{"a":1}\n{"a":{"b":1,"b":1}}', /a:2: an object has one key twice/],
    ['{"a":1}\n{"a" :"12:00","a"\n:"12:00"}', /a:2: an object has one key twice/],
    ['{"a":1}\n{"a":"b\\": :","a":":"}', /a:2: an object has one key twice/],
    ['{"a":1}\n7', /a:2: a record must be/],
  ])('%j', (json, message) => expect(() => read(json, 5)).toThrow(message));
});

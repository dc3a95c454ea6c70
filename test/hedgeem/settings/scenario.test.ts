import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { readScenario, scenarioDocument } from '../../../dist/hedgeem/settings/scenario.js';
import { InputError } from '../../../dist/index.js';
import { openScenario } from '../../../dist/settings/source.js';
import { check } from '../../support/arbitraries.js';
import { scratch } from '../../support/cli.js';

const read = (content, flags, name = 'game.yaml') =>
  readScenario(openScenario(join(scratch({ [name]: content }), name)), flags);
const fromFlags = (flags) => readScenario(openScenario(), flags);
const fieldOf = ({ cells }, key) => cells.map((cell) => cell[key]);

const SWEEP = `name: margins
rounds: 5e6
seed: lab-2026
targetRtp: from-margin
sweep:
  hands: [3, 4]
  houseMargin: [1%, 3%, 5%]
  activeBettingStages: [[POST-FLOP], [POST-FLOP, TURN]]
`;

test('an empty scenario has the documented defaults', () => {
  expect(read('{}')).toMatchObject({ name: 'game', seed: undefined, rounds: 2_000_000 });
  expect(fromFlags({}).cells).toEqual([
    {
      hands: 4,
      activeBettingStages: ['POST-FLOP'],
      houseMargin: 0.03,
      rounding: 'none',
      maxOdds: null,
      payTable: null,
      lowestReturn: null,
      highestReturn: 1,
      strategy: 'all-hands',
      stake: 100,
      minStake: 25,
      stakeStep: 25,
      maxWin: null,
      maxStakePerHand: 5000,
      targetRtp: 0.97,
      tolerance: 0.001,
      confidence: 0.95,
    },
  ]);
  expect(readScenario(openScenario('starter')).cells).toEqual(fromFlags({}).cells);
});

test('a sweep in a file and in flags make the same cells', () => {
  const flags = {
    '--target': 'from-margin',
    '--hands': '3,4',
    '--margin': '1%,3%,5%',
    '--stages': 'POST-FLOP,POST-FLOP+TURN',
  };
  expect(read(SWEEP).cells).toEqual(fromFlags(flags).cells);
  expect(fieldOf(read(SWEEP), 'targetRtp')).toEqual(Array(4).fill([0.99, 0.97, 0.95]).flat());
});

test('a flag overrides the file, its sweep and its cells', () => {
  expect(fieldOf(read(SWEEP, { '--hands': '6' }), 'hands')).toEqual(Array(6).fill(6));
  const cells = 'stake: 5\ncells: [{hands: 2}, {hands: 3, stake: 7}]';
  expect(fieldOf(read(cells), 'stake')).toEqual([5, 7]);
  expect(fieldOf(read(cells, { '--stake': '9' }), 'stake')).toEqual([9, 9]);
  expect(read('precision: 1%', { '--rounds': '10' })).toMatchObject({
    rounds: 10,
    precision: undefined,
  });
});

test('every-combination is the 15 sets of stages', () => {
  const sets = fieldOf(fromFlags({ '--stages': 'every-combination' }), 'activeBettingStages');
  expect(new Set(sets.map(String)).size).toBe(15);
});

describe('a file as people save it reads like a clean one', () => {
  const windows = SWEEP.replaceAll('\n', '\r\n');
  test.each([
    ['with Windows line ends', windows],
    ['with a BOM', `\ufeff${windows}`],
    ['as UTF-16', Buffer.from(`\ufeff${windows}`, 'utf16le')],
    ['as big-endian UTF-16', Buffer.from(`\ufeff${windows}`, 'utf16le').swap16()],
    ['in a Markdown fence', `\`\`\`yaml\n${SWEEP}\`\`\`\n`],
    ['pasted from a web page', SWEEP.replaceAll(' ', '\u00a0')],
    [
      'in other spellings',
      SWEEP.replace('targetRtp', 'TARGET_RTP')
        .replace('houseMargin', 'house-margin')
        .replaceAll('POST-FLOP', 'flop')
        .replace('TURN', '2'),
    ],
  ])('%s', (_, content) => {
    expect(read(content)).toEqual(read(SWEEP));
  });
});

test.each([
  ['houseMargin', ['2.5%', '2,5%', '2,5 %', '0.025', '0,025', '2.5', '"2.5%"'], 0.025],
  ['houseMargin', ['-1%', '−1 %', '-0.01', '-1'], -0.01],
  ['targetRtp', ['96%', '96', '0.96'], 0.96],
  ['stake', ['1500', '1500p', '£15.00', '1,500', '1 500', '1500 p', '£ 15', '1.5k'], 1500],
  ['maxOdds', ['12.5', '12,5'], 12.5],
  ['rounding', ['floor:0.1', 'Floor:0,10', '{floor: 0.1}'], 'floor:0.1'],
  [
    'activeBettingStages',
    ['[turn, ante]', 'ANTE-BET+TURN', '[-1, 2]', 'ante_bet, turn'],
    ['ANTE-BET', 'TURN'],
  ],
])('%s may be written %j', (key, spellings, value) => {
  for (const text of spellings) expect(read(`${key}: ${text}`).cells[0][key]).toEqual(value);
});

test.each(['2e6', '2M', '2_000_000', '2,000,000', '2 000 000', '2.000.000'])(
  '%s rounds',
  (text) => {
    expect(fromFlags({ '--rounds': text }).rounds).toBe(2_000_000);
  },
);

test('a seed is its text, however long', () => {
  expect(
    ['42', '"42"', '12345678901234567890123'].map((seed) => read(`seed: ${seed}`).seed),
  ).toEqual(['42', '42', '12345678901234567890123']);
  expect(read('{"seed": 12345678901234567890123}', {}, 'game.json').seed).toBe(
    '12345678901234567890123',
  );
});

test('the margin follows a stated target, and a program’s 1 − 0.97 is 3%', () => {
  expect(fromFlags({ '--target': '95%' }).cells[0].houseMargin).toBe(0.05);
  expect(readScenario(openScenario({ houseMargin: 1 - 0.97 })).cells[0].houseMargin).toBe(0.03);
});

test('an alias stands for the last anchor of its name before it', () => {
  const cells = 'cells: [&a {stake: &s 5}, {stake: &s 7}, *a, {stake: *s}]';
  expect(fieldOf(read(cells), 'stake')).toEqual([5, 7, 5, 7]);
});

test('features that are switched off are let through', () => {
  expect(read('jackpotEnabled: false\nbonusRounds: {enabled: no}').cells).toHaveLength(1);
});

test.each([
  [' \n', /it is empty/],
  ['hands: 7', /game.yaml:1: hands: .*2 to 6 hands/],
  ['\nactiveBettingStages: [RIVER]', /game.yaml:2: .*no betting at the RIVER/],
  ['activeBettingStages: []', /at least one stage/],
  ['houseMargin: 150%', /-10% to 25%, not 150%/],
  ['houseMargin: 1e999', /-10% to 25%/],
  ['houseMargin: 0.5', /0.5% or 50%/],
  ['houseMargin:', /found nothing/],
  ['rounds: 0', /1 or more/],
  ['rounds: 2e12', /limit of 1,000,000,000,000/],
  ['rounds: 2.000', /unclear/],
  ['stake: 100001', /limit of 100,000/],
  ['stake: 1.50', /not a whole number/],
  ['minStake: 200', /100p is not permitted/],
  ['targetRtp: 50%', /State the margin too/],
  ['confidence: 100%', /under 100%/],
  ['houseMargn: 3%', /Did you mean houseMargin/],
  ['hands: 3\nHANDS: 4', /game.yaml:2: hands is given twice/],
  ['hands: [3, 4]', /under "sweep"/],
  ['sweep: {houseMargin: [2,5%]}', /"2,5%" is unclear/],
  ['sweep: {rounding: [floor:0,5]}', /is unclear/],
  ['sweep: {hands: []}', /is empty/],
  ['sweep: {rounds: [1, 2]}', /"rounds" is not a key here/],
  ['sweep: {}\ncells: [{}]', /not both/],
  ['rounds: 5\nprecision: 1%', /not both/],
  ['rounding: [{step: 1}, {step: 2}]', /needs a "below"/],
  ['strategy: favorit', /Did you mean favourite/],
  ['strategy: {minOdds: 5, maxOdds: 2}', /above maxOdds/],
  ['jackpot: true', /no published rules/],
  ['jackpotDisabled: false', /not a key here/],
  ['formatVersion: 2', /formatVersion 2/],
  ['formatVersion: 1\nformatVersion: 2', /game.yaml:2: formatVersion is given twice/],
  ['game: hedgeem\ngame: ring', /game.yaml:2: game is given twice/],
  ['sweep:\n  maxOdds:\n    20\n    50', /"20 50" is not a number/],
  ['sweep:\n  houseMargin: 1, 3', /"1, 3" is not a number/],
  ['stake: 25 50', /"25 50" is not a number/],
  ['rounding: floor:1,000', /could mean 1000 or 1.000/],
  ['rounding: ladder:0.1<5<6/1', /"5<6" is not a number/],
  ['game: ring', /does not apply to a ring game/],
  ['hands: 3\nsweep: {hands: [3', /game.yaml:2: this is not valid YAML/],
  ['sweep:\n\thands: [3]', /Replace the tabs/],
  ['- hands', /expected keys/],
  ['[a]: 1', /game.yaml:1: a key must be a name/],
  ['name: *x', /has no anchor/],
  ['a: &a [*a]', /64 levels/],
])('%j is refused', (content, message) => {
  expect(() => read(content)).toThrow(message);
});

test.each(['2,5%', '0,03', '1%,2,5%'])('--margin %s is refused', (text) => {
  expect(() => fromFlags({ '--margin': text })).toThrow(/--margin: a comma separates/);
});

test('input past a limit is refused by name', () => {
  const many = `[${Array.from({ length: 50 }, (_, index) => index + 1).join(', ')}]`;
  expect(() => read(`sweep: {stake: ${many}, maxStakePerHand: ${many}}`)).toThrow('2,500 cells');
  expect(() => read(`# ${'x'.repeat(2 ** 20)}`)).toThrow('1 MB');
  expect(() => read(`{"name": "${'x'.repeat(2 ** 20)}"}`, {}, 'game.json')).toThrow('1 MB');
  expect(() => read(`cells: [${'{},'.repeat(300_000)}]`)).toThrow('2,000 cells');
  expect(() => read(`rounding: floor${' '.repeat(1e6)}x`)).toThrow('not a rounding');
  expect(() => read(']'.repeat(1e6))).toThrow('not valid YAML');
  expect(() => read('['.repeat(500_000))).toThrow('64 levels');
  const doubling = Array.from(
    { length: 25 },
    (_, level) => `k${level + 1}: &a${level + 1} [*a${level}, *a${level}]`,
  );
  expect(() => read(['k0: &a0 x', ...doubling].join('\n'))).toThrow('aliases expand');
});

test('a written scenario reads back to the same cells', () => {
  const cell = fc.record(
    {
      hands: fc.integer({ min: 2, max: 6 }),
      houseMargin: fc.integer({ min: -10_000, max: 25_000 }).map((steps) => `${steps / 1000}%`),
      rounding: fc.constantFrom('ladder', 'floor:0.01', [{ below: 5, step: 0.1 }, { step: 1 }]),
      maxOdds: fc.constantFrom(null, 2.125),
      strategy: fc.constantFrom('random', {
        name: '~',
        minValue: '250%',
        stages: { TURN: { stake: 50 } },
      }),
      minStake: fc.constantFrom(1, 10),
      tolerance: fc.constantFrom('0.5%', '20%'),
    },
    { requiredKeys: [] },
  );
  check(
    [fc.array(cell, { minLength: 1, maxLength: 4 }), fc.string({ minLength: 1, unit: 'grapheme' })],
    (cells, seed) => {
      const scenario = readScenario(openScenario({ cells, seed }));
      const { unstated: _, ...expected } = scenario;
      expect(read(stringify(scenarioDocument(scenario)))).toMatchObject(expected);
    },
  );
});

test('a mangled file gives a scenario or a clear refusal', () => {
  const edits = fc.array(
    fc.tuple(
      fc.nat(SWEEP.length),
      fc.nat(6),
      fc.constantFrom(...'[]{}:,-&*!|>"#?%\n\t 0e', '', '!!set ', '<<: '),
    ),
    { maxLength: 4 },
  );
  check(
    [edits],
    (changes) => {
      const text = changes.reduce(
        (all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut),
        SWEEP,
      );
      try {
        expect(read(text).cells.length).toBeGreaterThan(0);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    },
    400,
  );
});

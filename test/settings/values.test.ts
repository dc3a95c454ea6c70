import { expect, test } from 'vitest';
import { parseSmallShare, within } from '../../dist/settings/values.js';

test.each([
  [{ from: 0, to: 0.5 }, ['0%', '1%', '50%'], ['-1%', '51%'], 'from 0% to 50%'],
  [{ from: 0, under: 0.5 }, ['0%', '49%'], ['-1%', '50%'], 'from 0% to under 50%'],
  [{ above: 0, to: 0.5 }, ['1%', '50%'], ['0%', '51%'], 'above 0% and at most 50%'],
])('a share is held to %j', (range, inside, outside, words) => {
  const parse = within(parseSmallShare, range);
  for (const text of inside) expect(parse(text)).toBe(Number.parseInt(text, 10) / 100);
  for (const text of outside) expect(() => parse(text)).toThrow(`must be ${words}, not ${text}.`);
  expect(() => parse('1e999')).toThrow('not so much');
});

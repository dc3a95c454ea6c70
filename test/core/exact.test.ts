import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ExactSum } from '../../dist/core/exact-sum.js';
import { exactPercent, grouped, pounds } from '../../dist/core/format.js';
import { Rational } from '../../dist/core/rational.js';
import { printable, quote } from '../../dist/core/text.js';
import { whole } from '../../dist/core/whole.js';
import { check } from '../support/arbitraries.js';

test('a number counts as the decimal that it prints as', () => {
  expect(Rational.from(0.1).plus(0.2).compare(0.3)).toBe(0);
  expect(Rational.from(1e-7).times(10_000_000).compare(1)).toBe(0);
});

test('floor and round bracket the true quotient, for either sign', () => {
  check([fc.bigInt(-(10n ** 20n), 10n ** 20n), fc.bigInt(1n, 10n ** 9n)], (top, bottom) => {
    const value = new Rational(top, bottom);
    const below = top - value.floor() * bottom;
    const off = 2n * (top - value.round() * bottom);
    return below >= 0n && below < bottom && off >= -bottom && off < bottom;
  });
});

test('a sum stays exact past 2^53', () => {
  check([fc.array(fc.tuple(fc.maxSafeNat(), fc.nat()))], (terms) => {
    const sum = new ExactSum();
    for (const [value, times] of terms) sum.add(value, times);
    expect(sum.total).toBe(terms.reduce((all, [a, b]) => all + BigInt(a) * BigInt(b), 0n));
  });
});

test('a total past 2^53 goes into JSON as its digits', () => {
  expect([whole(2n ** 53n - 1n), whole(2n ** 53n + 1n)]).toEqual([2 ** 53 - 1, '9007199254740993']);
});

test('figures print the same in every locale', () => {
  expect([grouped(2_000_000), pounds(-123_450), exactPercent(0.025), exactPercent(1)]).toEqual([
    '2,000,000',
    '-£1,234.50',
    '2.5%',
    '100%',
  ]);
});

test('control characters are spelt out', () => {
  expect(printable('é\u001b[2J\n\u009b')).toBe('é\\u001b[2J\\u000a\\u009b');
});

test('a long text is never cut inside a character', () => {
  expect(quote('😀'.repeat(40))).toBe(`"${'😀'.repeat(28)}..."`);
  expect(quote(`x${'😀'.repeat(40)}`)).toBe(`"x${'😀'.repeat(28)}..."`);
});

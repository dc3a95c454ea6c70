import { expect, test } from 'vitest';
import {
  claim,
  failed,
  judge,
  judgeParts,
  passed,
  skipped,
  unchecked,
} from '../../dist/stats/checks.js';

const CLAIM = claim({ says: 'it holds', needs: { a: '', b: '' }, onRequest: { c: '' } });

test.each([
  ['INCONCLUSIVE', {}],
  ['INCONCLUSIVE', { a: passed() }],
  ['INCONCLUSIVE', { a: skipped(), b: skipped() }],
  ['INCONCLUSIVE', { a: passed(), b: passed(), c: unchecked() }],
  ['PASS', { a: passed(), b: skipped() }],
  ['FAIL', { b: failed() }],
  ['FAIL', { a: passed(), b: passed(), c: failed() }],
])('%s follows from %j', (verdict, evidence) => {
  expect(judge(CLAIM, evidence).verdict).toBe(verdict);
});

test('a whole has the worst status of its parts, and says which parts gave each detail', () => {
  const parts = [failed('Low.'), passed(), failed('Low.')].map((a) =>
    judge(CLAIM, { a, b: passed() }),
  );
  expect(judgeParts(parts, (indexes) => `Parts ${indexes}`)).toEqual({
    verdict: 'FAIL',
    checks: [
      { name: 'a', status: 'failed', details: ['Parts 0,2: Low.'] },
      { name: 'b', status: 'passed', details: [] },
    ],
  });
});

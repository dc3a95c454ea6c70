import type { Verdict } from '../stats/verdict.js';

export const EXIT = { passed: 0, failed: 1, badInput: 2, inconclusive: 3, bug: 70 } as const;

export function exitCodeFor(verdict: Verdict): number {
  return { PASS: EXIT.passed, FAIL: EXIT.failed, INCONCLUSIVE: EXIT.inconclusive }[verdict];
}

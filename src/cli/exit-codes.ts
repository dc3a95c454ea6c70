export const EXIT = { PASS: 0, FAIL: 1, badInput: 2, INCONCLUSIVE: 3, bug: 70 } as const;

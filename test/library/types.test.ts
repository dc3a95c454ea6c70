// Strict programs that use the package's types must compile.
import { expect, test } from 'vitest';
import { typeErrors } from '../support/compile.js';

const programs = (...names) => names.map((name) => `test/library/programs/${name}.ts`);

test('a strict program compiles, and a misspelling does not', () => {
  expect(typeErrors(['--skipLibCheck', ...programs('any-prices', 'spelling')])).toBe('');
});

test("so does a client's, with the types of neither Node nor the DOM", () => {
  expect(typeErrors(['--lib', 'es2023', ...programs('client')])).toBe('');
});

// What reading a certificate and reading its evidence have in common.
import { z } from 'zod';
import { InputError } from '../core/errors.js';
import { printable } from '../core/text.js';

export const HASH = z.string().regex(/^[0-9a-f]{64}$/);
export const HASHED_FILE = z.object({ name: z.string().max(1000), sha256: HASH });
export const VERDICT = z.enum(['PASS', 'FAIL', 'INCONCLUSIVE']);

/** Such as `cells[0].theoreticalRtp`. */
export function pathName(path: readonly PropertyKey[]): string {
  const steps = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`));
  return printable(steps.join('').replace(/^\./, '').slice(0, 100));
}

export function shaped<Shape>(schema: z.ZodType<Shape>, json: unknown): Shape {
  const { data, error } = schema.safeParse(json);
  if (!error) return data;
  throw new InputError(
    `${pathName(error.issues[0].path) || 'its content'} is missing or malformed.`,
  );
}

function countKeys(json: string): number {
  let keys = 0;
  for (const [, colon] of json.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"\s*(:)?/g)) if (colon) keys++;
  return keys;
}

export function parseJson(json: string): unknown {
  let value: unknown;
  let rewritten: string;
  try {
    value = JSON.parse(json);
    rewritten = JSON.stringify(value);
  } catch {
    throw new InputError('it is not valid JSON.');
  }
  // A person would read the first of two values for a key, and this program the second.
  if (countKeys(json) === countKeys(rewritten)) return value;
  throw new InputError('it gives one key two values.');
}

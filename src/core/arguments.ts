// Checks of what a program passes to the library.
import { InputError } from './errors.js';
import { hintFor, nearestName, quote } from './text.js';

/**
 * Refuses anything but an object of keys and values. A URL, a Map or a promise has no keys of its
 * own, so it would be read as `{}`, and the default game would be judged in its place.
 */
export function requirePlainObject(value: unknown, place: string): asserts value is object {
  const isObject = typeof value === 'object' && value !== null;
  const parent = isObject && Object.getPrototypeOf(value);
  // Not compared with Object.prototype, of which a test runner's sandbox has its own.
  if (isObject && (parent === null || Object.getPrototypeOf(parent) === null)) return;
  const kind = isObject
    ? `an instance of ${parent.constructor?.name}`
    : `${value === null ? null : typeof value}`;
  const advice = value instanceof URL ? ' For a file, pass fileURLToPath(url).' : '';
  throw new InputError(`expected a plain object, but found ${kind}.${advice}`, place);
}

/** Refuses a key that would go unused, so that a misspelling cannot leave a default in force. */
export function requireKnownKeys(options: unknown, keys: readonly string[], place: string): void {
  requirePlainObject(options, place);
  const stray = Object.keys(options).find((key) => !keys.includes(key));
  if (stray === undefined) return;
  const hint = hintFor(nearestName(stray, keys), keys);
  throw new InputError(`${quote(stray)} is not a key here. ${hint}`, place);
}

/** A value of any type, for a message. A template would throw on a symbol, and show '5' as 5. */
export function shown(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'bigint') return `${value}n`;
  return Object(value) === value ? `of type ${typeof value}` : String(value);
}

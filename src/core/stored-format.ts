import { InputError } from './errors.js';

/** The stored formats that hold a scenario, so that any command may be given one. */
export const LATEST_FORMAT = { scenario: 1, result: 2, certificate: 3 } as const;

/** Refuses a file of a later release. A version that is missing, or no number, is left to the caller. */
export function requireKnownFormat(version: unknown, latest: number, place?: string): void {
  if (typeof version !== 'number' || !(version > latest)) return;
  throw new InputError(
    `it has formatVersion ${version}, and this release reads up to ${latest}. Upgrade hedgeem-rtp.`,
    place,
  );
}

// What certificate.json holds. This is a stored format: every later release must verify it.
import canonicalize from 'canonicalize';
import type { HashedFile } from '../audit/provenance.js';
import type { Result } from '../hedgeem/simulate/result.js';
import type { Build } from './build.js';
import type { Findings } from './findings.js';
import type { Profile } from './jurisdictions/profile.js';
import type { Signer } from './signing.js';

/** Lines of text that the issuer may state, each with its title and its flag. */
export const PARTICULARS = [
  { key: 'gameVersion', title: 'Game version', flag: '--game-version' },
  { key: 'issuer', title: 'Issuer', flag: '--issuer' },
  { key: 'operator', title: 'Operator', flag: '--operator' },
  { key: 'reference', title: 'Reference', flag: '--reference' },
] as const;

/** What the issuer says, which no rerun can confirm. */
export interface Statement extends Record<(typeof PARTICULARS)[number]['key'], string | null> {
  /** In UTC, to the second: `2026-01-31T09:00:00Z`. */
  issuedAt: string;
  artifacts: HashedFile[];
  jurisdictions: Profile[];
  signer: Signer | null;
}

/** It extends a result, so any command that reads a result.json reads this too. */
export interface Certificate extends Omit<Result, 'checks'>, Build, Findings, Statement {
  /** SHA-256 of the canonical JSON of `scenario`. */
  scenarioHash: string;
  /** SHA-256 by name, of every file but this one, its signature and SHA256SUMS. */
  files: Record<string, string>;
}

/** A certificate before its files are made from it. */
export type Draft = Omit<Certificate, 'files'>;

/** RFC 8785: sorted keys and no spaces. */
export function canonicalJson(value: object): string {
  return canonicalize(value) as string;
}

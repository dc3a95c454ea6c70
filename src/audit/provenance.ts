// What the result of a test on real software says of itself, so that a certificate can enclose it.
import { basename } from 'node:path';
import { VERSION } from '../core/package.js';
import type { Limits } from '../hedgeem/rules/limits.js';
import type { Pricing } from '../hedgeem/rules/pricing.js';
import type { BettingStage } from '../hedgeem/rules/stages.js';

export const EVIDENCE_COMMANDS = ['conform', 'shuffle', 'table check', 'audit'] as const;

export type EvidenceCommand = (typeof EVIDENCE_COMMANDS)[number];

/** The hash is of the bytes as they are stored, so `sha256sum` gives the same. */
export interface HashedFile {
  name: string;
  sha256: string;
}

/** The settings that a test held its subject to. One that it did not check is left out. */
export interface TestedSettings extends Partial<Limits> {
  /** With the pay table, if there is one. */
  pricing?: Pricing;
  /** Each number of hands that the test met. */
  hands?: number[];
  stages?: readonly BettingStage[];
}

export interface Provenance {
  command: EvidenceCommand;
  toolVersion: string;
  files: HashedFile[];
  settings: TestedSettings;
}

/** @param read Each file that the test read. A `Source` is one, until it is closed. */
export function provenanceOf(
  command: EvidenceCommand,
  read: readonly { path: string; sha256(): string }[],
  settings: TestedSettings = {},
): Provenance {
  const files = read.map((file) => ({ name: basename(file.path), sha256: file.sha256() }));
  return { command, toolVersion: VERSION, files, settings };
}

// Reads the JSON result of a test on real software. What it found is in its own checks.
import { z } from 'zod';
import { EVIDENCE_COMMANDS, type Provenance } from '../../audit/provenance.js';
import { at, InputError } from '../../core/errors.js';
import { requireKnownFormat } from '../../core/stored-format.js';
import { listOf } from '../../core/text.js';
import { LIMIT_KEYS } from '../../hedgeem/rules/limits.js';
import { checkedPricing } from '../../hedgeem/rules/pricing.js';
import { BETTING_STAGES } from '../../hedgeem/rules/stages.js';
import type { Check, Verdict } from '../../stats/checks.js';
import { HASHED_FILE, parseJson, shaped, VERDICT } from '../json.js';
import { type Coverage, coverageOf, type Software, softwareOf } from './software.js';

export interface TestResult extends Provenance, Coverage {
  software: Software;
  /** The verdict that the result itself states. */
  verdict: Verdict;
  /** Absent from a result of release 1.1.0. */
  checks?: Check[];
  /** The words of the flags that `certify` gave the test. */
  flags: string[];
}

const EVIDENCE_FORMAT = 1;

const CHECK = z.object({
  name: z.string().max(100),
  status: z.enum(['passed', 'failed', 'unchecked', 'skipped']),
  details: z.array(z.string()),
});

const HEADING = z.object({
  formatVersion: z.literal(EVIDENCE_FORMAT),
  verdict: VERDICT,
  checks: z.array(CHECK).max(100).optional(),
  flags: z.array(z.string()).default([]),
  provenance: z.object({
    command: z.enum(EVIDENCE_COMMANDS),
    toolVersion: z.string().max(100),
    files: z.array(HASHED_FILE),
    settings: z.object({
      pricing: z.looseObject({}).optional(),
      hands: z.array(z.int()).optional(),
      stages: z.array(z.enum(BETTING_STAGES)).optional(),
      ...Object.fromEntries(LIMIT_KEYS.map((key) => [key, z.unknown().optional()])),
    }),
  }),
});

function resultOf(text: string): TestResult {
  const wanted = `Give what ${listOf(EVIDENCE_COMMANDS)} prints with --json.`;
  if (!text.trimStart().startsWith('{')) throw new InputError(`it is not a JSON result. ${wanted}`);
  const json = parseJson(text) as Record<string, unknown>;
  // A certificate could not sign such text.
  if (/\\ud[89a-f]/i.test(JSON.stringify(json).replaceAll('\\\\', '')))
    throw new InputError('it holds half of a Unicode character.');
  if (!json.provenance) {
    const kind = json.cells ? 'it is a result about the model' : 'it does not say what it tested';
    throw new InputError(`${kind}, and so is no evidence of real software. ${wanted}`);
  }
  requireKnownFormat(json.formatVersion, EVIDENCE_FORMAT);
  const { verdict, checks, flags, provenance } = shaped(HEADING, json);
  const pricing = provenance.settings.pricing && checkedPricing(provenance.settings.pricing);
  const software = softwareOf(provenance.command, json);
  return {
    ...provenance,
    settings: { ...provenance.settings, pricing },
    software,
    verdict,
    checks,
    flags,
    ...(checks ? coverageOf(software, json, provenance.files) : { scope: [] }),
  };
}

export function readTestResult(text: string, place: string): TestResult {
  return at(place, () => resultOf(text));
}

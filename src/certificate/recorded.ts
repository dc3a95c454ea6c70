// Reads a certificate back from its JSON.
import { z } from 'zod';
import { EVIDENCE_COMMANDS } from '../audit/provenance.js';
import { at } from '../core/errors.js';
import type { Certificate } from './certificate.js';
import { PLAIN_NAME } from './checksums.js';
import { JSON_FILE } from './files.js';
import { HASH, HASHED_FILE, parseJson, shaped, VERDICT } from './json.js';
import { BASES, LIMIT_OF, LIMITS, PROVENANCES } from './jurisdictions/profile.js';

const text = z.string().max(1000);
const records = z.array(z.looseObject({}));

const RULE = z
  .looseObject({
    basis: z.enum(BASES),
    minimum: z.number().positive().nullable(),
    oneIn: z.number().positive().optional(),
    source: text,
    seen: z.enum(PROVENANCES).nullable(),
    note: text.nullable(),
  })
  .refine((rule) => LIMITS.every((key) => (LIMIT_OF[rule.basis] === key) === Boolean(rule[key])));

const RESULTS = z.array(
  z.looseObject({
    file: z.string().regex(PLAIN_NAME),
    command: z.enum(EVIDENCE_COMMANDS),
    verdict: VERDICT,
  }),
);

/** What every certificate has. The figures inside are checked against a rerun, not here. */
const SHAPE = z.looseObject({
  formatVersion: z.int().min(1),
  game: z.literal('hedgeem'),
  version: text,
  kernelHash: text,
  codeHash: text,
  pdfLibraries: text,
  issuedAt: z.iso.datetime(),
  issuer: text.nullable(),
  operator: text.nullable(),
  reference: text.nullable(),
  signer: z.looseObject({ algorithm: z.literal('Ed25519'), publicKey: z.base64() }).nullable(),
  jurisdictions: z.array(
    z.looseObject({ name: text, title: text, packaged: z.boolean(), rules: z.array(RULE) }),
  ),
  scenario: z.looseObject({ name: text, seed: text, rounds: z.number() }),
  scenarioHash: HASH,
  files: z.record(z.string().regex(PLAIN_NAME), HASH),
  verdict: VERDICT,
  playerStatement: text.nullable(),
  cells: z
    .array(
      z.looseObject({
        verdict: VERDICT,
        theoreticalRtp: z.number().nullable(),
        spreadFromRound: z.int().min(0).optional(),
        houseNet: z.looseObject({ firstRound: z.int().min(0) }).optional(),
      }),
    )
    .min(1),
  strategies: records,
  rulings: records,
  gameVersion: text.nullable(),
  artifacts: z.array(HASHED_FILE),
  tests: RESULTS,
  evidence: RESULTS,
  shuffle: z.looseObject({ tests: records }),
});

const SINCE_FORMAT_2 = { games: records.min(1), betRange: z.looseObject({}).nullable() };
const SINCE_FORMAT_3 = { checks: records };

/** The top-level fields that this release knows. */
export const FIELDS = Object.keys({ ...SHAPE.shape, ...SINCE_FORMAT_2, ...SINCE_FORMAT_3 });

/** The format that the text claims, even if the rest of it is in a shape unknown here. */
export function formatOf(json: string): unknown {
  try {
    return JSON.parse(json).formatVersion;
  } catch {
    return undefined;
  }
}

/** An earlier format lacks what was added since: format 1 has no `games`, and format 2 no `checks`. */
export function readCertificate(json: string): Certificate {
  const value = at(JSON_FILE, () => parseJson(json));
  const noSoftware = { gameVersion: null, artifacts: [], evidence: [], tests: [] };
  const certificate = { ...noSoftware, ...(value as object) } as unknown as Certificate;
  const { formatVersion } = certificate;
  const added = {
    ...(formatVersion > 1 && SINCE_FORMAT_2),
    ...(formatVersion > 2 && SINCE_FORMAT_3),
  };
  at(JSON_FILE, () => shaped<unknown>(SHAPE.extend(added), certificate));
  // Format 2 kept the bets on offer one level down.
  for (const cell of [...certificate.cells, ...(certificate.games ?? [])]) {
    if ('offer' in cell) Object.assign(cell, cell.offer);
  }
  return certificate;
}

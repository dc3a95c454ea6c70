// The library's checks of what others made. Each loads its code when it is first called.

import type { LogAudit } from '../audit/bet-log/log-audit.js';
import type { AUDIT_KEYS, AuditRequest } from '../audit/bet-log/request.js';
import type { Adapter } from '../audit/conform/adapter.js';
import type { CONFORM_KEYS, CONFORM_OPTIONS, Conformance } from '../audit/conform/conform.js';
import type { Play } from '../audit/conform/protocol.js';
import type { TableCheck } from '../audit/odds-table/check.js';
import type { TABLE_KEYS, TableRequest } from '../audit/odds-table/request.js';
import { READING_OPTIONS } from '../audit/reading-options.js';
import type { Verification } from '../certificate/verify/verify.js';
import { InputError } from '../core/errors.js';
import { withThreads } from '../runner/threads.js';
import { WORKERS } from '../settings/run-options.js';
import {
  asJson,
  type Input,
  type OptionsOf,
  readerOf,
  readOptions,
  type ScenarioGiven,
  type SettingsInput,
  type SimulateOptions,
} from './options.js';
import type { Spelt } from './spelling.js';

interface WithScenario {
  /** Gives the settings that the other options leave out. */
  scenario?: ScenarioGiven;
}

function requirePath(path: unknown, place: string): string {
  if (typeof path === 'string' && path !== '') return path;
  throw new InputError('expected a path, as text.', place);
}

export interface CheckTableOptions
  extends WithScenario,
    Pick<SettingsInput, (typeof TABLE_KEYS)[number]>,
    Input<TableRequest> {}

/** Re-prices every row of an odds table from its cards. */
export async function checkTable<Text extends string = never>(
  file: string,
  options: Spelt<CheckTableOptions, Text> = {},
): Promise<TableCheck> {
  const { checkAsRequested, TABLE_KEYS, TABLE_OPTIONS } = await import(
    '../audit/odds-table/request.js'
  );
  const table = { ...READING_OPTIONS, ...TABLE_OPTIONS };
  const { own, flags } = readOptions(options, table, TABLE_KEYS, ['scenario']);
  return asJson(
    await checkAsRequested(
      requirePath(file, 'file'),
      readerOf(options.scenario, flags),
      flags,
      own,
    ),
  );
}

export interface AuditLogOptions
  extends WithScenario,
    Pick<SettingsInput, (typeof AUDIT_KEYS)[number]>,
    Input<AuditRequest> {}

/**
 * Re-settles every bet in a log, and tests its returns.
 * @param files Several are one log, in this order.
 */
export async function auditLog<Text extends string = never>(
  files: string | readonly string[],
  options: Spelt<AuditLogOptions, Text> = {},
): Promise<LogAudit> {
  const { AUDIT_KEYS, AUDIT_OPTIONS, auditAsRequested, LOG_STYLE_OPTIONS } = await import(
    '../audit/bet-log/request.js'
  );
  const table = { ...READING_OPTIONS, ...AUDIT_OPTIONS, ...LOG_STYLE_OPTIONS };
  const { own, flags } = readOptions(options, table, AUDIT_KEYS, ['scenario']);
  const paths = [files].flat().map((file) => requirePath(file, 'files'));
  return asJson(await auditAsRequested(paths, readerOf(options.scenario, flags), own, flags));
}

export interface ConformOptions
  extends WithScenario,
    Pick<SettingsInput, (typeof CONFORM_KEYS)[number]>,
    OptionsOf<typeof CONFORM_OPTIONS> {}

/**
 * Plays seeded cases on a game engine, and says which rules it keeps.
 * @param adapter A `play` function, which runs in this process with no time limit; the path of a
 * module that exports one; or `{ exec }`, a command.
 */
export async function conform<Text extends string = never>(
  adapter: Play | Adapter,
  options: Spelt<ConformOptions, Text> = {},
): Promise<Conformance> {
  const engine = await import('../audit/conform/conform.js');
  const { CONFORM_KEYS, CONFORM_OPTIONS, gameToTest } = engine;
  const { own, flags } = readOptions(options, CONFORM_OPTIONS, CONFORM_KEYS, ['scenario']);
  const given = typeof adapter === 'object' ? adapter?.exec : adapter;
  if (!given || (typeof given !== 'string' && typeof adapter !== 'function')) {
    throw new InputError("expected a function, a module's path or { exec }.", 'adapter');
  }
  const { game, seed } = gameToTest(readerOf(options.scenario, flags), flags);
  return asJson(await engine.conform(adapter, game, { ...own, seed }));
}

export interface VerifyOptions extends SimulateOptions {
  /** The path of an Ed25519 key in PEM form, by which it must be signed. */
  publicKey?: string;
  /** Skips the rerun. */
  quick?: boolean;
}

/** Checks a certificate's hashes and signature, and reruns it. Rely on it only if `verdict` is PASS. */
export async function verifyCertificate(
  folder: string,
  options: VerifyOptions = {},
): Promise<Verification> {
  const verifier = await import('../certificate/verify/verify.js');
  const table = { workers: WORKERS, ...verifier.VERIFY_OPTIONS };
  const { publicKey, quick, workers } = readOptions(options, table).own;
  return asJson(
    await verifier.verifyCertificate(requirePath(folder, 'folder'), {
      publicKey,
      lendRunner: quick ? undefined : (work) => withThreads(workers, work),
    }),
  );
}

// The flags that several commands take. A flag is an option (`settings/options.ts`), with what only
// a command line needs to know of it.
import { existsSync, statSync } from 'node:fs';
import { InputError } from '../core/errors.js';
import { quote } from '../core/text.js';
import { parseEncoding } from '../files/decoding.js';
import { option, switchOption } from '../settings/options.js';
import { WORKERS } from '../settings/run-options.js';
import { mapSettings, type Setting, type Settings } from '../settings/setting.js';

export interface Flag<Value = unknown> extends Setting<Value> {
  required?: boolean;
  /** The environment variable that stands in for it. */
  env?: string;
  /** The key of a flag that it applies only with. */
  needs?: string;
  /** The key of a flag that cannot be given with it. */
  conflicts?: string;
  /** Its group in `--help`. */
  heading?: string;
  /** Whether that group follows the settings, since few users need it. */
  isLast?: boolean;
}

export function required<Value>(flag: Flag<Value | undefined>): Flag<Value> {
  return { ...(flag as Flag<Value>), required: true };
}

export function withDefault<Value>(flag: Flag<Value | undefined>, usual: Value): Flag<Value> {
  return { ...(flag as Flag<Value>), default: usual };
}

export function underHeading<Table extends Settings>(heading: string, flags: Table): Table {
  return mapSettings(flags, (flag) => ({ ...flag, heading })) as unknown as Table;
}

/** @param file What the command reads, such as `the scenario`. */
export function encodingFlag(file: string): Flag<string | undefined> {
  const help = `of ${file}, such as windows-1252 or utf-16le, if it is not found rightly`;
  return option('--encoding <name>', help, parseEncoding);
}

function parseFolder(path: string): string {
  const isFolder = existsSync(path) && statSync(path).isDirectory();
  if (isFolder || !/\.(json|csv|xlsx|html|pdf|xml|ya?ml|md)$/i.test(path)) return path;
  const advice = /\.json$/i.test(path) ? ` For the result as one file, use --json > ${path}` : '';
  throw new InputError(
    `it names a folder for the files, and ${quote(path)} is named like a file.${advice}`,
  );
}

export function outFolderFlag(help: string): Flag<string | undefined> {
  return option('--out <folder>', help, parseFolder);
}

export const SCENARIO_ARGUMENT = {
  '[scenario]': 'a YAML or JSON file, or a packaged name such as rtp-97',
};
export const SCENARIO_FLAG = option('--scenario <file>', 'take the settings from a scenario');
export const OUT_FLAG = outFolderFlag('where the reports go (default: reports/<name>)');
export const JSON_FLAG = switchOption('--json', 'print the result as one JSON document');

export const VERDICT_FLAGS = {
  json: JSON_FLAG,
  junit: option('--junit <file>', 'also write the result as JUnit XML'),
  markdown: option('--markdown <file>', 'also append a summary, as for $GITHUB_STEP_SUMMARY'),
};

export const CLUSTER_FLAG = {
  ...option('--cluster <url>', 'share the work through Redis, at redis://host:port'),
  env: 'HEDGEEM_RTP_CLUSTER',
  heading: 'On many machines:',
  isLast: true,
};

const LONG_RUN = { heading: 'Long runs:', isLast: true };

export const LONG_RUN_FLAGS = {
  workers: { ...WORKERS, ...LONG_RUN },
  resume: {
    ...switchOption('--resume', 'continue the unfinished run saved in --out'),
    ...LONG_RUN,
  },
  restart: {
    ...switchOption('--restart', 'discard the unfinished run saved in --out'),
    ...LONG_RUN,
    conflicts: 'resume',
  },
  cluster: CLUSTER_FLAG,
};

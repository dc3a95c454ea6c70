// The checkpoint file, a stored format: see docs/long-runs.md.

import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../core/errors.js';
import { type Job, LEAF_ROUNDS, type TalliedJob } from '../core/job.js';
import { VERSION } from '../core/package.js';
import { requireKnownFormat } from '../core/stored-format.js';
import { printable, shortened } from '../core/text.js';
import { MEGABYTE } from '../files/bytes.js';
import { forgetInput } from '../files/guard.js';
import { readTextFile } from '../files/text-file.js';
import type { PartialTally } from './runner.js';
import { decodeTally, encodeTally } from './tally-json.js';

export const CHECKPOINT_FILE = 'checkpoint.json';
const FORMAT_VERSION = 3;
const EARLIER_FORMATS = [1, 2];
const MOST_BYTES = 256 * MEGABYTE;

/** What decides a job's tally. The size of its blocks does not. */
type JobIdentity = Pick<Job, 'kind' | 'spec' | 'rounds'>;

export interface Checkpoint extends PartialTally<unknown> {
  job: JobIdentity;
  /** Set on reading, if the file is not in today's format. */
  earlierFormat?: number;
}

function identityOf({ kind, spec, rounds }: JobIdentity): JobIdentity {
  return { kind, spec: JSON.parse(JSON.stringify(spec)), rounds };
}

export function checkpointText({ job, nextRound, tally }: Checkpoint): string {
  const run = JSON.stringify({ job: identityOf(job), nextRound, tally: encodeTally(tally) });
  const head = { formatVersion: FORMAT_VERSION, version: VERSION, sha256: hash('sha256', run) };
  // Spliced in as text, so that a large tally is turned into JSON only once.
  return `${JSON.stringify(head).slice(0, -1)},"run":${run}}\n`;
}

function refusal(reason: string, path: string): InputError {
  return new InputError(`${reason}. It is left in place; --restart discards it`, path);
}

export function readCheckpoint(path: string): Checkpoint {
  const text = readTextFile(path, MOST_BYTES);
  forgetInput(path);
  const damaged = (how: string): InputError => refusal(`the checkpoint is damaged: ${how}`, path);
  let file: { formatVersion?: unknown; sha256?: unknown; run?: Checkpoint } | null;
  try {
    file = JSON.parse(text);
  } catch {
    throw damaged('it is cut short, or is not JSON');
  }
  requireKnownFormat(file?.formatVersion, FORMAT_VERSION, path);
  const earlierFormat = EARLIER_FORMATS.find((format) => format === file?.formatVersion);
  if (!file?.run || !(earlierFormat || file.formatVersion === FORMAT_VERSION)) {
    throw damaged('it holds no saved run');
  }
  try {
    if (hash('sha256', JSON.stringify(file.run)) === file.sha256) {
      const { job, nextRound, tally } = file.run;
      const onLeaf = nextRound >= 0 && nextRound < job.rounds && nextRound % LEAF_ROUNDS === 0;
      if (onLeaf || nextRound === job.rounds) {
        return { job, nextRound, tally: decodeTally(tally), earlierFormat };
      }
    }
  } catch {
    // JSON that is too deep or of the wrong shape has been changed too, so it gets the same error.
  }
  throw damaged('it has changed since it was saved');
}

const shown = (value: unknown): string => shortened(JSON.stringify(value) ?? 'not set', 60);

function firstDifference(name: string, saved: unknown, wanted: unknown): string | undefined {
  if (isDeepStrictEqual(saved, wanted)) return undefined;
  const [was, is] = [saved, wanted] as Record<string, unknown>[];
  if (name === 'cells' && Array.isArray(was) && Array.isArray(is)) {
    if (was.length !== is.length) return firstDifference('the cell count', was.length, is.length);
    const index = was.findIndex((cell, at) => !isDeepStrictEqual(cell, is[at]));
    return `in cell ${index + 1}, ${firstDifference('the cell', was[index], is[index])}`;
  }
  if (was?.constructor === Object && is?.constructor === Object) {
    return Object.keys({ ...was, ...is })
      .map((key) => firstDifference(printable(key), was[key], is[key]))
      .find(Boolean);
  }
  return `${name} was ${shown(saved)} and is now ${shown(wanted)}`;
}

/** A checkpoint may be older than a setting. */
function withDefaults(spec: unknown, defaults: object | undefined): unknown {
  const { cells } = Object(spec);
  if (!defaults || !Array.isArray(cells)) return spec;
  return { ...Object(spec), cells: cells.map((cell) => ({ ...defaults, ...cell })) };
}

/** Refuses a checkpoint of any other job, naming a setting that differs. */
export function requireSameJob(
  { job: saved }: Checkpoint,
  job: TalliedJob<unknown, unknown>,
  path: string,
): void {
  const [was, is] = [saved, identityOf(job)].map(({ spec }) =>
    withDefaults(spec, job.cellDefaults),
  );
  const difference =
    firstDifference('the game', saved.kind, job.kind) ??
    firstDifference('the scenario', was, is) ??
    firstDifference('rounds', saved.rounds, job.rounds);
  if (difference) throw refusal(`the checkpoint is of another scenario: ${difference}`, path);
}

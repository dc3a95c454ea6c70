// Compares a result with an earlier `rtp --json`.

import { z } from 'zod';
import { InputError } from '../../core/errors.js';
import { requireKnownFormat } from '../../core/stored-format.js';
import { MEGABYTE } from '../../files/bytes.js';
import { readTextFile } from '../../files/text-file.js';
import { failed, passed, unchecked, type Verdict } from '../../stats/checks.js';
import { judgeInterval } from '../../stats/verdict.js';
import type { Drift, Reason } from '../reasons.js';
import { BETTING_STAGES } from '../rules/stages.js';
import { GAME_KEYS, PLAYER_KEYS } from '../settings/cell-settings.js';
import { type FurtherCheck, RTP_FORMAT, type RtpFigures } from './result.js';

const MOST_BYTES = 256 * MEGABYTE;

const figure = z.number().nullable();
const BASELINE = z.object({
  formatVersion: z.int().optional(),
  cells: z
    .looseObject({
      exact: z.boolean(),
      rtp: figure,
      low: figure,
      high: figure,
      stages: z.object({ stage: z.enum(BETTING_STAGES), rtp: figure }).array(),
    })
    .array()
    .min(1),
});

type EarlierCell = z.infer<typeof BASELINE>['cells'][number];

function readBaseline(given: string | object): EarlierCell[] {
  const place = typeof given === 'string' ? given : 'baseline';
  const refuse = (cause: string): never => {
    throw new InputError(`it is not a result of rtp --json: ${cause}.`, place);
  };
  let value = given;
  if (typeof given === 'string') {
    const text = readTextFile(given, MOST_BYTES);
    try {
      value = JSON.parse(text);
    } catch (error) {
      refuse(text.trim() ? (error as Error).message : 'it is empty');
    }
  }
  requireKnownFormat(Object(value).formatVersion, RTP_FORMAT, place);
  const { data, error } = BASELINE.safeParse(value);
  const [issue] = error?.issues ?? [];
  return data?.cells ?? refuse(`at ${issue.path.join('.') || 'its top'}, ${issue.message}`);
}

/** The stakes that are permitted, but not placed, move no RTP. */
const SHAPING_RTP = [...GAME_KEYS, ...PLAYER_KEYS].filter(
  (key) => key !== 'minStake' && key !== 'stakeStep',
);
/** From the most alike to the least. Cells that are equally alike are paired in order. */
const LIKENESS: readonly (readonly string[])[] = [
  SHAPING_RTP,
  ['hands', 'activeBettingStages', 'strategy', 'stake'],
  ['hands'],
  [],
];

const keyOf = (cell: object, keys: readonly string[]): string =>
  JSON.stringify(keys.map((key) => (cell as Record<string, unknown>)[key] ?? null));

/** Pairs cells by their settings, so that a sweep may be put in another order or added to. */
function paired(
  cells: readonly RtpFigures[],
  earlier: readonly EarlierCell[],
): Map<RtpFigures, EarlierCell> {
  const pairs = new Map<RtpFigures, EarlierCell>();
  const left = new Map<EarlierCell, string>(earlier.map((cell) => [cell, '']));
  for (const keys of LIKENESS) {
    for (const cell of left.keys()) left.set(cell, keyOf(cell, keys));
    for (const cell of cells.filter((each) => !pairs.has(each))) {
      const key = keyOf(cell, keys);
      const [match] = [...left].find(([, each]) => each === key) ?? [];
      if (!match) continue;
      pairs.set(cell, match);
      left.delete(match);
    }
  }
  return pairs;
}

function driftOf(cell: RtpFigures, earlier: EarlierCell): Drift {
  const stages = BETTING_STAGES.flatMap((stage) => {
    const [from, to] = [earlier, cell].map((each) => each.stages.find((at) => at.stage === stage));
    return from || to ? { stage, from: from?.rtp ?? null, to: to?.rtp ?? null } : [];
  });
  return { from: earlier.rtp, to: cell.rtp, stages };
}

/** Keeps a double's error from failing a move of just the allowed size. */
const SLACK = 1e-14;

function judgeDrift(cell: RtpFigures, earlier: EarlierCell, maxDrift: number): Verdict {
  if (cell.low === null || cell.high === null || earlier.low === null || earlier.high === null) {
    return cell.rtp === earlier.rtp ? 'PASS' : 'FAIL';
  }
  // Two samples of one game differ by chance alone.
  const isSameGame = keyOf(cell, SHAPING_RTP) === keyOf(earlier, SHAPING_RTP);
  const move = { low: cell.low - earlier.high, high: cell.high - earlier.low };
  const verdict = judgeInterval(move, { targetRtp: 0, tolerance: maxDrift + SLACK });
  return verdict === 'INCONCLUSIVE' && isSameGame ? 'PASS' : verdict;
}

/**
 * Reads the baseline at once, so that a bad one is refused before any work.
 * @param baseline A file's path, or an earlier result.
 */
export function driftCheck(baseline: string | object, maxDrift: number): FurtherCheck {
  const earlier = readBaseline(baseline);
  const compare = (cell: RtpFigures, match?: EarlierCell) => {
    if (!match) return { checks: { baseline: unchecked<Reason>({ code: 'no-baseline' }) } };
    const drift = driftOf(cell, match);
    const byVerdict = {
      PASS: passed<Reason>(),
      FAIL: failed<Reason>({ code: 'drifted', drift, maxDrift }),
      INCONCLUSIVE: unchecked<Reason>({ code: 'may-have-drifted', drift, maxDrift }),
    };
    return {
      checks: { baseline: byVerdict[judgeDrift(cell, match, maxDrift)] },
      fields: { drift },
    };
  };
  return (cells) => {
    const pairs = paired(cells, earlier);
    return {
      cells: cells.map((cell) => compare(cell, pairs.get(cell))),
      fields: { baseline: { maxDrift, cellsNotCompared: earlier.length - pairs.size } },
    };
  };
}

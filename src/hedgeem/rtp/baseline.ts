// Compares a result with an earlier `rtp --json`.

import { z } from 'zod';
import { InputError } from '../../core/errors.js';
import { requireKnownFormat } from '../../core/stored-format.js';
import { MEGABYTE } from '../../files/bytes.js';
import { readTextFile } from '../../files/text-file.js';
import { judgeInterval, type Verdict } from '../../stats/verdict.js';
import type { Drift } from '../reasons.js';
import { BETTING_STAGES } from '../rules/stages.js';
import { CELL_SETTINGS } from '../settings/cell-settings.js';
import { RTP_FORMAT, type RtpCell, type RtpResult, withFindings } from './result.js';

const MOST_BYTES = 100 * MEGABYTE;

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

const SETTINGS = Object.keys(CELL_SETTINGS);
const JUDGING = ['targetRtp', 'tolerance', 'confidence'];
/** From the most alike to the least. Cells that are equally alike are paired in order. */
const LIKENESS: readonly (readonly string[])[] = [
  SETTINGS.filter((key) => !JUDGING.includes(key)),
  ['hands', 'activeBettingStages', 'strategy', 'stake'],
  ['hands'],
  [],
];

const keyOf = (cell: object, keys: readonly string[]): string =>
  JSON.stringify(keys.map((key) => (cell as Record<string, unknown>)[key] ?? null));

/** Pairs cells by their settings, so that a sweep may be put in another order or added to. */
function paired(
  cells: readonly RtpCell[],
  earlier: readonly EarlierCell[],
): Map<RtpCell, EarlierCell> {
  const pairs = new Map<RtpCell, EarlierCell>();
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

function driftOf(cell: RtpCell, earlier: EarlierCell): Drift {
  const stages = BETTING_STAGES.flatMap((stage) => {
    const [from, to] = [earlier, cell].map((each) => each.stages.find((at) => at.stage === stage));
    return from || to ? { stage, from: from?.rtp ?? null, to: to?.rtp ?? null } : [];
  });
  return { from: earlier.rtp, to: cell.rtp, stages };
}

/** Keeps a double's error from failing a move of just the allowed size. */
const SLACK = 1e-14;

function judgeDrift(cell: RtpCell, earlier: EarlierCell, maxDrift: number): Verdict {
  if (cell.low === null || cell.high === null || earlier.low === null || earlier.high === null) {
    return cell.rtp === earlier.rtp ? 'PASS' : 'FAIL';
  }
  // Two samples of one game differ by chance alone.
  const isSameGame = keyOf(cell, LIKENESS[0]) === keyOf(earlier, LIKENESS[0]);
  const move = { low: cell.low - earlier.high, high: cell.high - earlier.low };
  const verdict = judgeInterval(move, { targetRtp: 0, tolerance: maxDrift + SLACK });
  return verdict === 'INCONCLUSIVE' && isSameGame ? 'PASS' : verdict;
}

/**
 * Reads the baseline at once, so that a bad one is refused before any work.
 * @param baseline A file's path, or an earlier result.
 */
export function driftCheck(
  baseline: string | object,
  maxDrift: number,
): (result: RtpResult) => RtpResult {
  const earlier = readBaseline(baseline);
  return (result) => {
    const pairs = paired(result.cells, earlier);
    const judged = withFindings(result, (cell) => {
      const match = pairs.get(cell);
      if (!match) return { reasonCodes: [{ code: 'no-baseline' }] };
      const [drift, verdict] = [driftOf(cell, match), judgeDrift(cell, match, maxDrift)];
      const code = verdict === 'FAIL' ? 'drifted' : 'may-have-drifted';
      return { drift, reasonCodes: verdict === 'PASS' ? [] : [{ code, drift, maxDrift }] };
    });
    return { ...judged, baseline: { maxDrift, cellsNotCompared: earlier.length - pairs.size } };
  };
}

// Designs a pay table stage by stage, then has `rtp` judge it as it would any other.

import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../core/errors.js';
import type { LendRunner } from '../../core/job.js';
import { VERSION } from '../../core/package.js';
import { freshSeed } from '../../settings/common-settings.js';
import { type Judged, judgeParts } from '../../stats/checks.js';
import type { CellCheck } from '../checks.js';
import type { Chances } from '../exact/chances.js';
import { MOST_COUNTED_HANDS } from '../exact/tables.js';
import { chancesOf } from '../pay-table/chances.js';
import { type PayLine, payLinesOf } from '../pay-table/lines.js';
import { stagesPlayed } from '../pay-table/of-cells.js';
import type { RtpCell } from '../rtp/result.js';
import { rtpOf } from '../rtp/rtp.js';
import type { Cell } from '../rules/cell.js';
import { stakeFault } from '../rules/limits.js';
import { DEFAULT_PRICING, REPLACED_KEYS, UNDER_PAY_TABLE } from '../rules/pricing.js';
import { type BettingStage, boardsAt } from '../rules/stages.js';
import type { OwnDefaults, Scenario } from '../settings/scenario.js';
import { type Banding, bandsOf, fitsOf, rowsOf, type StageBrief } from './bands.js';
import { type AllowedPrices, allowedPrices } from './prices.js';
import { type Binding, whyNotMet } from './reasons.js';
import { fewestPrices } from './search.js';

const LIMITS = { lowestReturn: 0.85, highestReturn: 1 };

/** The margin is replaced, so it does not follow the target. */
export const DESIGN_DEFAULTS: OwnDefaults = () => ({ ...DEFAULT_PRICING, tolerance: 0.0001 });

/** A scenario may hold these, but they are not offered as flags or options. */
export const UNUSED_BY_DESIGN = [...REPLACED_KEYS, 'payTable', 'strategy', 'precision'] as const;

/** What a designed stage keeps of the cell that `rtp` judged. */
const KEPT = [
  ...(['exact', 'rtp', 'fraction', 'low', 'high', 'minBetRtp', 'maxBetRtp'] as const),
  ...(['targetRtp', 'tolerance', 'lowestReturn', 'highestReturn'] as const),
  ...(['stake', 'minStake', 'stakeStep', 'maxStakePerHand'] as const),
];
type Kept = Pick<RtpCell & StageBrief, (typeof KEPT)[number]>;

export interface DesignedStage
  extends Kept,
    Pick<RtpCell, 'hands' | 'verdict' | 'checks' | 'reasons'>,
    Pick<Banding, 'closed'> {
  stage: BettingStage;
  /** How many. */
  prices: number;
  /** Whether every table with fewer prices was ruled out: on the sample, if there is one. */
  isFewest: boolean;
  /** If the brief cannot be met, what prevents it. The figures are then the nearest to be had. */
  binds: Binding | null;
  rows: PayLine[];
}

export interface DesignResult extends Judged<CellCheck> {
  formatVersion: number;
  version: string;
  name: string;
  /** Null unless deals were sampled: `rounds` to design on, and as many others to confirm. */
  seed: string | null;
  rounds: number | null;
  stages: DesignedStage[];
}

export const nameOf = ({ hands, stage }: DesignedStage): string => `${hands} hands, ${stage}`;

function briefOf(cell: Cell, stage: BettingStage): StageBrief {
  const stake = stakeFault(cell, cell.stake) ? cell.minStake : cell.stake;
  if (stakeFault(cell, stake)) {
    throw new InputError(
      'it is under the least stake, so no bet can be placed.',
      'maxStakePerHand',
    );
  }
  return {
    ...cell,
    ...UNDER_PAY_TABLE,
    payTable: [],
    activeBettingStages: [stage],
    strategy: 'all-hands',
    stake,
    lowestReturn: cell.lowestReturn ?? LIMITS.lowestReturn,
    highestReturn: cell.highestReturn ?? LIMITS.highestReturn,
  };
}

function briefsOf(scenario: Scenario): StageBrief[] {
  return stagesPlayed(scenario.cells).map(({ stage, cells }) => {
    const [brief, ...others] = cells.map((cell) => briefOf(cell, stage));
    if (others.every((other) => isDeepStrictEqual(other, brief))) return brief;
    throw new InputError(
      `two cells ask for different things of ${brief.hands} hands at ${stage}, and a pay table ` +
        'prices that once. Give each setting one value.',
    );
  });
}

/** A count that the sample did not meet may still occur, so it needs its price too. */
function withEveryCount(sample: Chances, boards: number): Chances {
  const occurrences = new Array(boards + 1).fill(0);
  for (const [row, count] of sample.counts.entries()) occurrences[count] = sample.occurrences[row];
  return { ...sample, counts: [...occurrences.keys()], occurrences };
}

function designStage(brief: StageBrief, chances: Chances, prices: readonly number[]) {
  const { hands, targetRtp: target } = brief;
  const [stage] = brief.activeBettingStages;
  const boards = boardsAt(stage, hands);
  const isSampled = hands > MOST_COUNTED_HANDS;
  const fits = fitsOf(brief, stage, prices, chances.correction);
  const possible = isSampled && stage !== 'ANTE-BET' ? withEveryCount(chances, boards) : chances;
  const { bands, closed } = bandsOf(fits, possible, boards);
  // Half the tolerance is left for the samples' error.
  const tolerance = brief.tolerance / (isSampled ? 2 : 1);
  const multiples = fits.map(({ multiple }) => multiple);
  const found = bands.some(({ weight }) => weight > 0)
    ? fewestPrices({ bands, multiples, target, tolerance })
    : { prices: [], binds: 'prices' as const, isProved: true };
  const rows = rowsOf(bands, found.prices, fits);
  const cell = { ...brief, payTable: rows.map((row) => ({ hands, stage, boards, ...row })) };
  return { cell, stage, closed, found, rows: payLinesOf(cell, stage, chances) ?? [] };
}

export async function designPayTable(
  scenario: Scenario,
  allowed: Partial<AllowedPrices>,
  lendRunner: LendRunner,
): Promise<DesignResult> {
  const prices = allowedPrices(allowed);
  const plan = { ...scenario, seed: scenario.seed ?? freshSeed(), precision: undefined };
  const designs: ReturnType<typeof designStage>[] = [];
  for (const brief of briefsOf(scenario)) {
    const chances = await chancesOf(brief, brief.activeBettingStages[0], plan, lendRunner);
    designs.push(designStage(brief, chances, prices));
  }
  const judged = await rtpOf({ ...plan, cells: designs.map(({ cell }) => cell) }, lendRunner);
  const stages = designs.map(({ cell, stage, closed, found, rows }, at): DesignedStage => {
    const own = judged.cells[at];
    const { verdict } = own;
    const binds = verdict === 'FAIL' ? found.binds : null;
    const kept = Object.fromEntries(KEPT.map((key) => [key, own[key]])) as Kept;
    const why = binds && [whyNotMet(binds, kept, found.isProved)];
    return {
      hands: cell.hands,
      stage,
      prices: rows.length,
      ...kept,
      verdict,
      checks: own.checks.map((check) =>
        why && check.status === 'failed' ? { ...check, details: why } : check,
      ),
      binds,
      reasons: why ?? own.reasons,
      isFewest: found.isProved && !found.binds,
      closed,
      rows,
    };
  });
  const { name, seed, rounds } = judged;
  const whole = judgeParts(stages, (indexes) => indexes.map((at) => nameOf(stages[at])).join('; '));
  return { formatVersion: 1, version: VERSION, name, seed, rounds, ...whole, stages };
}

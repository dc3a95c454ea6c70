// Designs a pay table stage by stage, then has `rtp` judge it as it would any other.

import type { LendRunner } from '../../core/job.js';
import { VERSION } from '../../core/package.js';
import { freshSeed } from '../../settings/common-settings.js';
import { claim, type Judged, judgeParts } from '../../stats/checks.js';
import { type CellCheck, PRICES_CLAIM } from '../checks.js';
import type { Chances } from '../exact/chances.js';
import { MOST_COUNTED_HANDS } from '../exact/tables.js';
import { chancesOf } from '../pay-table/chances.js';
import { type PayLine, payLinesOf } from '../pay-table/lines.js';
import type { RtpCell } from '../rtp/result.js';
import { rtpOf } from '../rtp/rtp.js';
import { type BettingStage, boardsAt } from '../rules/stages.js';
import type { Scenario } from '../settings/scenario.js';
import { type Banding, bandsOf, fitsOf, rowsOf } from './bands.js';
import { briefsOf, type StageBrief } from './brief.js';
import { type AllowedPrices, allowedPrices } from './prices.js';
import { type Binding, whyNotMet } from './reasons.js';
import { fewestPrices } from './search.js';

export const DESIGN_CLAIM = claim({
  ...PRICES_CLAIM,
  onRequest: { 'lowest-return': 'unless it is none, no bet returns under the lowest return' },
});

/** Enough to give what `best-value` gets to a few hundredths of a point. */
export const BEST_VALUE_DEALS = 16_384;

/** What a designed stage keeps of the cell that `rtp` judged. */
const KEPT = [
  ...(['exact', 'rtp', 'fraction', 'low', 'high', 'minBetRtp', 'maxBetRtp'] as const),
  ...(['targetRtp', 'tolerance', 'lowestReturn', 'highestReturn'] as const),
  ...(['stake', 'minStake', 'stakeStep', 'maxStakePerHand', 'maxWin'] as const),
];
type Kept = Pick<RtpCell, (typeof KEPT)[number]>;

export interface DesignedStage
  extends Kept,
    Pick<RtpCell, 'hands' | 'verdict' | 'checks' | 'reasons'>,
    Pick<Banding, 'closed'> {
  stage: BettingStage;
  maxOdds: number | null;
  /** What backing the best-value hand of each deal returns. Its interval has no width if it is exact. */
  bestValueRtp: number | null;
  bestValueLow: number | null;
  bestValueHigh: number | null;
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

/** A count that the sample did not meet may still occur, so it needs its price too. */
function withEveryCount(sample: Chances, boards: number): Chances {
  const occurrences = new Array(boards + 1).fill(0);
  for (const [row, count] of sample.counts.entries()) occurrences[count] = sample.occurrences[row];
  return { ...sample, counts: [...occurrences.keys()], occurrences };
}

function designStage(brief: StageBrief, chances: Chances, prices: readonly number[]) {
  const { stage } = brief;
  const { hands, targetRtp: target } = brief.cell;
  const boards = boardsAt(stage, hands);
  const isSampled = hands > MOST_COUNTED_HANDS;
  const fits = fitsOf(brief, prices, chances.correction);
  const possible = isSampled && stage !== 'ANTE-BET' ? withEveryCount(chances, boards) : chances;
  const { bands, closed } = bandsOf(fits, possible, boards);
  // Half the tolerance is left for the samples' error.
  const tolerance = brief.cell.tolerance / (isSampled ? 2 : 1);
  const multiples = fits.map(({ multiple }) => multiple);
  const found = bands.some(({ weight }) => weight > 0)
    ? fewestPrices({ bands, multiples, target, tolerance })
    : { prices: [], binds: 'prices' as const, isProved: true };
  const rows = rowsOf(bands, found.prices, fits);
  const cell = { ...brief.cell, payTable: rows.map((row) => ({ hands, stage, boards, ...row })) };
  return { ...brief, cell, closed, found, rows: payLinesOf(cell, stage, chances) ?? [] };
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
    const chances = await chancesOf(brief.cell, brief.stage, plan, lendRunner);
    designs.push(designStage(brief, chances, prices));
  }
  const cells = designs.map(({ cell }) => cell);
  const judged = await rtpOf({ ...plan, cells }, lendRunner);
  const skilled = await rtpOf(
    {
      ...plan,
      // A fixed seed, so that an exact design gives the same report every time.
      seed: scenario.seed ?? 'best value',
      rounds: BEST_VALUE_DEALS,
      cells: cells.map((cell) => ({ ...cell, strategy: 'best-value' })),
    },
    lendRunner,
  );
  const stages = designs.map(({ cell, stage, maxOdds, closed, found, rows }, at): DesignedStage => {
    const { rtp: bestValueRtp, low: bestValueLow, high: bestValueHigh } = skilled.cells[at];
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
      maxOdds,
      bestValueRtp,
      bestValueLow,
      bestValueHigh,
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

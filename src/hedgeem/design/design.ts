// Designs a pay table stage by stage, then has `rtp` judge it as it would any other.

import type { LendRunner } from '../../core/job.js';
import { VERSION } from '../../core/package.js';
import { freshSeed } from '../../settings/common-settings.js';
import { claim, type Judged, judgeParts } from '../../stats/checks.js';
import { type CellCheck, PRICES_CLAIM } from '../checks.js';
import type { Chances } from '../exact/chances.js';
import { chancesOf } from '../pay-table/chances.js';
import type { PayLine } from '../pay-table/lines.js';
import type { RtpCell } from '../rtp/result.js';
import { rtpOf } from '../rtp/rtp.js';
import type { BettingStage } from '../rules/stages.js';
import type { Scenario } from '../settings/scenario.js';
import type { Banding } from './bands.js';
import { briefsOf } from './brief.js';
import { type AllowedPrices, allowedPrices } from './prices.js';
import { type Binding, whyNotMet } from './reasons.js';
import { designStage, type StageDesign } from './stage.js';
import { cappedGameOf } from './win-cap.js';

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
  /** If backing every open hand can reach `maxWin`, the figures are of the whole game, after it. */
  reachesCap: boolean;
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

/** Designs each stage and, where a sample shows that `maxWin` takes some back, does so again. */
async function designStages(
  plan: Scenario & { seed: string },
  prices: readonly number[],
  lendRunner: LendRunner,
): Promise<StageDesign[]> {
  const briefs = briefsOf(plan);
  const chances: Chances[] = [];
  for (const { cell, stage } of briefs)
    chances.push(await chancesOf(cell, stage, plan, lendRunner));
  const designs = briefs.map((brief, at) => designStage(brief, chances[at], prices));
  const games = designs.map((design) => cappedGameOf(design, designs, plan.cells));
  const cells = games.filter((game) => game !== undefined);
  if (cells.length === 0) return designs;
  // These are other deals than the ones that will judge the table.
  const trial = await rtpOf({ ...plan, seed: `${plan.seed}, trial`, cells }, lendRunner);
  return games.map((game, at) => {
    const forfeited = game && trial.cells[cells.indexOf(game)].houseEdge?.winCap;
    return forfeited ? designStage(briefs[at], chances[at], prices, forfeited) : designs[at];
  });
}

export async function designPayTable(
  scenario: Scenario,
  allowed: Partial<AllowedPrices>,
  lendRunner: LendRunner,
): Promise<DesignResult> {
  const prices = allowedPrices(allowed);
  const plan = { ...scenario, seed: scenario.seed ?? freshSeed(), precision: undefined };
  const designs = await designStages(plan, prices, lendRunner);
  const games = designs.map((design) => cappedGameOf(design, designs, plan.cells));
  const judged = await rtpOf(
    { ...plan, cells: designs.map(({ cell }, at) => games[at] ?? cell) },
    lendRunner,
  );
  const skilled = await rtpOf(
    {
      ...plan,
      // A fixed seed, so that an exact design gives the same report every time.
      seed: scenario.seed ?? 'best value',
      rounds: BEST_VALUE_DEALS,
      cells: designs.map(({ cell }) => ({ ...cell, strategy: 'best-value' })),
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
      reachesCap: games[at] !== undefined,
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

// What a scenario asks of each stage's prices.

import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../core/errors.js';
import { Rational } from '../../core/rational.js';
import { stagesPlayed } from '../pay-table/of-cells.js';
import { valueAt } from '../rules/by-stage.js';
import type { Cell } from '../rules/cell.js';
import { stakeFault } from '../rules/limits.js';
import { DEFAULT_PRICING, UNDER_PAY_TABLE } from '../rules/pricing.js';
import type { BettingStage } from '../rules/stages.js';
import { CELL_SETTINGS } from '../settings/cell-settings.js';
import type { OwnDefaults, Scenario } from '../settings/scenario.js';

/** A scenario may hold these, but they are not offered as flags or options. */
export const UNUSED_BY_DESIGN = [
  'houseMargin',
  'rounding',
  'payTable',
  'strategy',
  'precision',
] as const;

/** How far from the target one bet's return may be, unless the user says. */
const [ABOVE_TARGET, BELOW_TARGET] = [0.03, 0.12];

/** The default limits on a bet's return follow the target. The margin does not: design replaces it. */
export const DESIGN_DEFAULTS: OwnDefaults = (stated) => {
  const { targetRtp = CELL_SETTINGS.targetRtp.default } = stated;
  const { houseMargin = DEFAULT_PRICING.houseMargin, activeBettingStages } = stated;
  const margin = valueAt(houseMargin, activeBettingStages?.[0] ?? 'POST-FLOP') ?? 0;
  const target =
    targetRtp === 'from-margin' ? Rational.from(1).minus(margin) : Rational.from(targetRtp);
  const { highestReturn = Math.min(1, target.plus(ABOVE_TARGET).toNumber()) } = stated;
  const lowest = Math.max(0, target.minus(BELOW_TARGET).toNumber());
  const lowestReturn = Math.min(lowest, highestReturn ?? lowest);
  return { ...DEFAULT_PRICING, tolerance: 0.0001, lowestReturn, highestReturn };
};

export interface StageBrief {
  stage: BettingStage;
  /** It plays this stage alone, backs every open hand, and has an empty pay table. */
  cell: Cell;
  /** The scenario's cap on prices, which a cell with a pay table cannot hold. */
  maxOdds: number | null;
}

function briefOf(given: Cell, stage: BettingStage): StageBrief {
  const stake = stakeFault(given, given.stake) ? given.minStake : given.stake;
  if (stakeFault(given, stake)) {
    throw new InputError(
      'it is under the least stake, so no bet can be placed.',
      'maxStakePerHand',
    );
  }
  const cell: Cell = {
    ...given,
    ...UNDER_PAY_TABLE,
    payTable: [],
    activeBettingStages: [stage],
    strategy: 'all-hands',
    stake,
  };
  return { stage, cell, maxOdds: valueAt(given.maxOdds, stage) ?? null };
}

export function briefsOf(scenario: Scenario): StageBrief[] {
  return stagesPlayed(scenario.cells).map(({ stage, cells }) => {
    const [brief, ...others] = cells.map((cell) => briefOf(cell, stage));
    if (others.every((other) => isDeepStrictEqual(other, brief))) return brief;
    throw new InputError(
      `two cells ask for different things of ${brief.cell.hands} hands at ${stage}, and a pay ` +
        'table prices that once. Give each setting one value.',
    );
  });
}

// Fills in a cell's defaults, some of which depend on what was stated.
import { InputError } from '../../core/errors.js';
import { exactPercent } from '../../core/format.js';
import { Rational } from '../../core/rational.js';
import { greatestCommonDivisor } from '../../core/whole.js';
import { defaultsOf } from '../../settings/setting.js';
import type { Stated } from '../../settings/settings.js';
import { valueAt } from '../rules/by-stage.js';
import type { Cell } from '../rules/cell.js';
import { LEAST_CHIP, stakeFault } from '../rules/limits.js';
import {
  DEFAULT_PRICING,
  MAX_MARGIN,
  MIN_MARGIN,
  type Pricing,
  REPLACED_KEYS,
  requirePriced,
  settledPricing,
} from '../rules/pricing.js';
import { ruleAt } from '../rules/strategy.js';
import { CELL_SETTINGS, recordedDefaults } from './cell-settings.js';

export type StatedCell = Stated<typeof CELL_SETTINGS>;
type Betting = Pick<Cell, 'activeBettingStages' | 'strategy' | 'stake'>;

const oneLess = (share: number): number => Rational.from(1).minus(share).toNumber();

function stakesOf({ activeBettingStages, strategy, stake }: Betting): number[] {
  const rules = activeBettingStages.map((stage) => ruleAt(strategy, stage, stake));
  const stakes = rules.filter(({ pick }) => pick !== 'none').map((rule) => rule.stake);
  return stakes.length > 0 ? stakes : [stake];
}

type Stakes = Pick<Cell, 'minStake' | 'stakeStep'>;

/** The fewest permitted stakes that hold all of the strategy's. */
function stakesFollowing(stakes: readonly number[], stated: Partial<Stakes>): Stakes {
  const { minStake = Math.min(...stakes) } = stated;
  return {
    minStake,
    stakeStep: stated.stakeStep ?? stakes.reduce(greatestCommonDivisor, minStake),
  };
}

/** Unless stated, stakes run from 25p in steps of 25p, if the strategy's are all multiples of that. */
function permittedStakes(stakes: readonly number[], stated: Partial<Stakes>): Stakes {
  const isInChips = [...stakes, stated.minStake ?? 0].every((stake) => stake % LEAST_CHIP === 0);
  if (!isInChips) return stakesFollowing(stakes, stated);
  const { stakeStep = LEAST_CHIP } = stated;
  // The least stake of 25p or more that is a whole number of steps from the strategy's.
  const { minStake = LEAST_CHIP + ((stakes[0] - LEAST_CHIP) % stakeStep) } = stated;
  return { minStake, stakeStep };
}

/** Whether the permitted stakes would be these if left out, in a scenario and in a record alike. */
export function hasImpliedStakes(cell: Cell): boolean {
  return [stakesFollowing, permittedStakes]
    .map((rule) => rule(stakesOf(cell), {}))
    .every(({ minStake, stakeStep }) => minStake === cell.minStake && stakeStep === cell.stakeStep);
}

function requirePermittedStakes(cell: Cell, places: StatedCell['places']): void {
  const { minStake, stakeStep } = cell;
  // A stake over the limit is let through: the table refuses it, and the verdict says so.
  const stake = stakesOf(cell).find((used) =>
    stakeFault({ ...cell, maxStakePerHand: Infinity }, used),
  );
  if (stake === undefined) return;
  throw new InputError(
    `a stake of ${stake}p is not permitted when stakes run from ${minStake}p in steps of ` +
      `${stakeStep}p. Change the stake, minStake or stakeStep.`,
    stake < minStake ? places.minStake : places.stakeStep,
  );
}

function marginOf({
  values: { houseMargin, targetRtp, payTable },
  places,
}: StatedCell): Pricing['houseMargin'] {
  if (houseMargin !== undefined) return houseMargin;
  if (payTable || typeof targetRtp !== 'number') return DEFAULT_PRICING.houseMargin;
  const margin = oneLess(targetRtp);
  if (margin >= MIN_MARGIN && margin <= MAX_MARGIN) return margin;
  throw new InputError(
    `a target of ${exactPercent(targetRtp)} implies a house margin of ${exactPercent(margin)}, ` +
      'outside -10% to 25%. State the margin too.',
    places.targetRtp,
  );
}

function targetFromMargin(cell: Pricing & Betting, place?: string): number {
  const [margin, ...others] = new Set(
    cell.activeBettingStages.map((stage) => valueAt(cell.houseMargin, stage)),
  );
  if (typeof margin === 'number' && others.length === 0) return oneLess(margin);
  const why = cell.payTable ? 'a pay table has no margin' : 'the margin differs by stage';
  throw new InputError(`${why}, so no target follows from it. State one, such as 97%.`, place);
}

/** As any flag overrides a scenario, `--pay-table` overrides its margin, rounding and cap. */
function pricingPlaces({ values, places }: StatedCell): StatedCell['places'] {
  const isFlag = (place?: string): boolean => place?.startsWith('--') ?? false;
  if (!values.payTable || !isFlag(places.payTable)) return places;
  const overridden = REPLACED_KEYS.filter((key) => !isFlag(places[key]));
  return { ...places, ...Object.fromEntries(overridden.map((key) => [key, undefined])) };
}

function requireGatesInOrder({ lowestReturn, highestReturn }: Cell, place?: string): void {
  if (lowestReturn === null || highestReturn === null || lowestReturn <= highestReturn) return;
  throw new InputError(
    `${exactPercent(lowestReturn)} is above the highest return, ${exactPercent(highestReturn)}.`,
    place,
  );
}

/** @param isRecord Whether a run stored these settings, so that one it lacks is as it was then. */
export function completeCell(stated: StatedCell, isRecord = false): Cell {
  const { values, places } = stated;
  const filled = settledPricing(
    {
      ...(isRecord ? recordedDefaults() : defaultsOf(CELL_SETTINGS)),
      ...values,
      houseMargin: marginOf(stated),
    },
    pricingPlaces(stated),
  );
  requirePriced(filled, filled.activeBettingStages, filled.hands, places);
  const cell = {
    ...filled,
    ...(isRecord ? stakesFollowing : permittedStakes)(stakesOf(filled), values),
    targetRtp:
      filled.targetRtp === 'from-margin'
        ? targetFromMargin(filled, places.targetRtp)
        : filled.targetRtp,
  };
  requirePermittedStakes(cell, places);
  requireGatesInOrder(cell, places.lowestReturn);
  return cell;
}

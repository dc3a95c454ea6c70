// The rules of the game that shape no price. Money is pence.
import { grouped, pounds } from '../../core/format.js';
import {
  cellSetting,
  fromText,
  mapSettings,
  orNone,
  type ValuesOf,
} from '../../settings/setting.js';
import { parsePence } from '../../settings/values.js';

/** It keeps count × payout an exact double. */
export const MAX_STAKE = 100_000;
/** The game's chips are 25p, 50p, £1, £2.50, £5 and £10. */
export const LEAST_CHIP = 25;

const LARGEST_MAX_WIN = 10 ** 12;

export const parseStake = (text: string): number => parsePence(text, 1, MAX_STAKE);
export const inPence = (amount: number): string => `${grouped(amount)}p`;

/** A new one is declared here, and then reaches `Round`, `audit`, `conform` and every cache. */
export const LIMIT_SETTINGS = {
  /** Permitted stakes run from `minStake` to `maxStakePerHand` in steps of `stakeStep`. */
  minStake: cellSetting({
    role: 'game',
    flag: '--min-stake <pence>',
    help: 'smallest permitted stake',
    ...fromText(parseStake),
    default: LEAST_CHIP,
    defaultHelp: '25, or the stake if that is no multiple of 25',
    label: {
      title: 'Permitted',
      phrase: 'permitted stakes #',
      show: (least, cell: { maxStakePerHand: number; stakeStep: number }) =>
        `${inPence(least)} to ${inPence(cell.maxStakePerHand)} by ${inPence(cell.stakeStep)}`,
    },
    column: 'min_stake',
  }),
  stakeStep: cellSetting({
    role: 'game',
    flag: '--stake-step <pence>',
    help: 'between permitted stakes',
    ...fromText(parseStake),
    default: LEAST_CHIP,
    defaultHelp: '25, or the stake if that is no multiple of 25',
    label: null,
    column: 'stake_step',
  }),
  /** The most that one hand takes over a round. */
  maxStakePerHand: cellSetting({
    role: 'game',
    flag: '--max-stake-per-hand <pence>',
    help: 'over a round',
    ...fromText(parseStake),
    default: 5000,
    label: null,
    column: 'max_stake_per_hand',
  }),
  /** The most that a round pays over all its bets. The rest is forfeited. */
  maxWin: cellSetting({
    role: 'game',
    flag: '--max-win <pence>',
    help: 'the most that a round pays, such as £10000',
    ...orNone(
      fromText((text) => parsePence(text, 1, LARGEST_MAX_WIN)),
      null,
    ),
    default: null,
    label: { title: 'Max win', phrase: 'wins capped at #', show: pounds },
    column: 'max_win',
  }),
};

export interface Limits extends ValuesOf<typeof LIMIT_SETTINGS> {}

export const LIMIT_KEYS = Object.keys(LIMIT_SETTINGS) as readonly (keyof Limits)[];

/** Just the limits of a game. One that was not stated is filled in so that it refuses nothing. */
export function limitsOf(stated: Partial<Limits>): Limits {
  const loosest: Limits = {
    minStake: stated.stakeStep ?? 1,
    stakeStep: 1,
    maxStakePerHand: Infinity,
    maxWin: null,
  };
  return mapSettings(LIMIT_SETTINGS, (_, key) => stated[key] ?? loosest[key]) as Limits;
}

export type StakeFault = 'under-minimum' | 'off-step' | 'over-limit';

/**
 * Why the table refuses a stake, if it does.
 * @param onHand What the round has already staked on the same hand.
 */
export function stakeFault(limits: Limits, stake: number, onHand = 0): StakeFault | undefined {
  if (stake < limits.minStake) return 'under-minimum';
  if ((stake - limits.minStake) % limits.stakeStep !== 0) return 'off-step';
  return onHand + stake > limits.maxStakePerHand ? 'over-limit' : undefined;
}

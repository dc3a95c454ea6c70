import type { ValuesOf } from '../../settings/setting.js';
import type { CELL_SETTINGS, GameKey } from '../settings/cell-settings.js';
import type { BettingStage } from './stages.js';
import { type BetRule, ruleAt } from './strategy.js';

/** One configuration of the game and its player. Shares are fractions, and money is pence. */
export interface Cell extends ValuesOf<typeof CELL_SETTINGS> {
  /** Never `from-margin`, which is worked out on reading. */
  targetRtp: number;
}

/** The rules of the game, whoever plays it and however it is judged. */
export type GameSettings = Pick<Cell, GameKey>;

/** Everything that a simulation's figures depend on. */
export interface Simulation {
  seed: string;
  rounds: number;
  cells: Cell[];
  /** Moves the run to streams of its own, as for a pilot run. */
  stream?: string;
  /** Leaves earlier rounds out of the house's net results, as a checkpoint of format 1 does. */
  netFromRound?: number;
  /** Leaves earlier rounds out of the spread of results, as a checkpoint of format 1 or 2 does. */
  spreadFromRound?: number;
}

/** How a cell's player bets at a stage. */
export function ruleOf(cell: Pick<Cell, 'strategy' | 'stake'>, stage: BettingStage): BetRule {
  return ruleAt(cell.strategy, stage, cell.stake);
}

/** The stages at which a cell's player could ever place a bet, in the order of play. */
export function bettingRules(cell: Cell): { stage: BettingStage; rule: BetRule }[] {
  return cell.activeBettingStages
    .map((stage) => ({ stage, rule: ruleOf(cell, stage) }))
    .filter(({ rule }) => rule.pick !== 'none' && rule.stake <= cell.maxStakePerHand);
}

/** With less than this a player is broke. It is 0 for a strategy that can never bet. */
export function smallestStake(cell: Cell): number {
  const stakes = bettingRules(cell).map(({ rule }) => rule.stake);
  return stakes.length > 0 ? Math.min(...stakes) : 0;
}

/** Cells with the same number of hands are dealt the same cards, so they are played together. */
export function byHands<Item extends { cell: Cell }>(items: readonly Item[]): [number, Item[]][] {
  const counts = new Set(items.map(({ cell }) => cell.hands));
  return [...counts].map((hands) => [hands, items.filter(({ cell }) => cell.hands === hands)]);
}

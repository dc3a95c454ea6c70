// Decides how little of each deal must be kept to work out a cell's RTP at any margin.
import { LEAF_ROUNDS } from '../../core/job.js';
import type { Cell } from '../../hedgeem/cell.js';
import { BETTING_STAGES, type BettingStage } from '../../hedgeem/stages.js';
import { bettingRules, type StageRule } from '../rules.js';

/**
 * What a table's row holds:
 * - `hand`: one hand's count, when each hand is bet on its own merits;
 * - `stage`: one stage's counts, sorted, when the strategy picks among them;
 * - `round`: for each stage, the counts in order and the random draw, when position matters.
 */
export type Shape = 'hand' | 'stage' | 'round';

export interface TableSpec {
  shape: Shape;
  stages: BettingStage[];
  /** It holds the rounds before this one. */
  deals: number;
}

/** Bets that no bet outside them affects. */
export interface PartPlan {
  table: TableSpec;
  rules: StageRule[];
}

export interface CellPlan {
  deals: number;
  parts: PartPlan[];
}

/** Only `hand` tables stop growing by themselves. This keeps the others in bounded memory. */
export const MOST_DEALS_KEPT = 512 * LEAF_ROUNDS;

function shapeFor(rules: StageRule[]): Shape {
  if (rules.length > 1 || rules[0].rule.pick === 'random') return 'round';
  return rules[0].rule.pick === 'all-hands' ? 'hand' : 'stage';
}

/** Plans cells that have the same number of hands. They share tables wherever they can. */
export function planSearch(
  cells: readonly Cell[],
  rounds: number,
): { tables: TableSpec[]; plans: CellPlan[] } {
  const tables = new Map<string, TableSpec>();
  const tableFor = (rules: StageRule[], deals: number): TableSpec => {
    const shape = shapeFor(rules);
    const key = shape === 'round' ? shape : `${shape} ${rules[0].stage} ${deals}`;
    const table = tables.get(key) ?? { shape, stages: [], deals };
    const stages = [...table.stages, ...rules.map(({ stage }) => stage)];
    table.stages = BETTING_STAGES.filter((stage) => stages.includes(stage));
    tables.set(key, table);
    return table;
  };
  const plans = cells.map((cell): CellPlan => {
    const rules = bettingRules(cell);
    const limitCanBind =
      rules.reduce((sum, { rule }) => sum + rule.stake, 0) > cell.maxStakePerHand;
    const groups = limitCanBind ? [rules] : rules.map((rule) => [rule]);
    const bounded = groups.every((group) => shapeFor(group) === 'hand');
    const deals = bounded ? rounds : Math.min(rounds, MOST_DEALS_KEPT);
    return {
      deals,
      parts: groups.map((group) => ({ table: tableFor(group, deals), rules: group })),
    };
  });
  return { tables: [...tables.values()], plans };
}

/** How many counts a row holds for each stage. */
export function handsPerRow({ shape }: TableSpec, hands: number): number {
  return shape === 'hand' ? 1 : hands;
}

export function rowWidth(table: TableSpec, hands: number): number {
  return table.shape === 'round' ? table.stages.length * (hands + 1) : handsPerRow(table, hands);
}

/** Where a stage's counts start in a row. In a `round` table, its draw follows them. */
export function columnOf(table: TableSpec, stage: BettingStage, hands: number): number {
  return table.stages.indexOf(stage) * (hands + 1);
}

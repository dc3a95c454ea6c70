import { blockRoundsFor, type Job, type Runner } from '../../core/job.js';
import type { BettingStage } from '../../hedgeem/stages.js';
import { type CountSpec, counterFor } from './count-block.js';
import { columnOf, handsPerRow, rowWidth, type TableSpec } from './plan.js';
import { RowCounter, type Rows } from './rows.js';

/**
 * What was counted. Pre-flop has over a million possible counts, and only those that were dealt
 * need a price, so rows hold slots: indexes into their stage's list of `counts`.
 */
export interface Table extends Rows {
  counts: Map<BettingStage, Int32Array>;
}

function withSlots(rows: Rows, table: TableSpec, hands: number): Table {
  const { values } = rows;
  const [width, perStage] = [rowWidth(table, hands), handsPerRow(table, hands)];
  const counts = new Map<BettingStage, Int32Array>();
  for (const stage of table.stages) {
    const slots = new RowCounter(1);
    for (let start = columnOf(table, stage, hands); start < values.length; start += width) {
      for (let at = start; at < start + perStage; at++) values[at] = slots.add(values, at, 0);
    }
    counts.set(stage, slots.rows().values);
  }
  return { ...rows, counts };
}

/**
 * Deals and counts once, on the pool, for all the tables.
 * @param cost Roughly the microseconds that a round takes.
 */
export async function countTables(
  spec: CountSpec,
  cost: number,
  runner: Runner,
): Promise<Map<TableSpec, Table>> {
  const { tables, hands } = spec;
  const rounds = Math.max(0, ...tables.map(({ deals }) => deals));
  const job: Job = { kind: 'solve', spec, rounds, blockRounds: blockRoundsFor(rounds, cost) };
  const counters = tables.map((table) => counterFor(table, hands));
  for await (const block of runner.blocks<Rows[]>(job, `Counting ${hands} hands`)) {
    for (const [index, rows] of block.entries()) counters[index].addAll(rows);
  }
  return new Map(tables.map((table, at) => [table, withSlots(counters[at].rows(), table, hands)]));
}

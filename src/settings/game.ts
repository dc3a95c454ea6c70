// What `simulate` and `explain` need of a game, whichever a scenario names.
import type { Runner } from '../core/job.js';
import type { Blocks } from '../render/blocks.js';
import type { Check, Part } from '../stats/checks.js';
import type { Flags } from './settings.js';
import type { ScenarioSource } from './source.js';

/** A scenario, with its defaults filled in. */
export interface ScenarioOf<Cell> {
  name: string;
  seed: string | undefined;
  rounds: number;
  /** When set, a pilot run chooses the rounds. */
  precision?: number;
  cells: Cell[];
}

/** A scenario whose seed and length are fixed. */
export interface PlanOf<Cell> extends Omit<ScenarioOf<Cell>, 'precision'> {
  seed: string;
}

/** What the checkpoint of a run that is being resumed recorded. */
export type Resumed<Cell> = { seed?: string; cells?: readonly Partial<Cell>[] };

interface AnyResult {
  /** Empty when no cell has a target. */
  checks: Check[];
  cells: { cell: number; warnings?: string[] }[];
}

export interface Game<Cell = { targetRtp: number | null }, Result = AnyResult> {
  read(source: ScenarioSource, flags: Flags): ScenarioOf<Cell>;
  plan(scenario: ScenarioOf<Cell>, runner: Runner, resumed?: Resumed<Cell>): Promise<PlanOf<Cell>>;
  run(plan: PlanOf<Cell>, runner: Runner): Promise<Result>;
  view(result: Result): Blocks;
  parts(result: Result): Part[];
  /** The files that go beside result.json, by name. */
  reports(result: Result): Promise<Record<string, string>>;
  /** Plays one round again, and gives it as data and as the text to print. */
  explain(seed: string, cell: Cell & { cell: number }, round: number): [data: object, text: string];
  /** The bets of a one-cell plan, for a game that has a bet log. */
  betLog?(plan: PlanOf<Cell>, runner: Runner): AsyncIterable<string>;
}

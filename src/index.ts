// The library. Every export is a promise to users' programs, so add one only when it is needed.
export { InputError } from './core/errors.js';
export { type HandOdds, odds, type SpotOdds } from './hedgeem/odds.js';
export {
  type Bet,
  type Offer,
  type Placement,
  Round,
  type RoundOptions,
  type Settlement,
} from './hedgeem/round.js';
export type { Rounding } from './hedgeem/rounding.js';
export type { CellResult } from './hedgeem/simulation/cell-result.js';
export type { BettingStage, Stage } from './hedgeem/stages.js';
export type { Result } from './report/result.js';
export * from './ring/index.js';
export { type ScenarioInput, type SimulateOptions, simulate } from './simulate.js';
export type { Verdict } from './stats/verdict.js';

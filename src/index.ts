/// <reference types="node" preserve="true" />
// The library. Every export is a promise to users' programs, so add one only when it is needed.

export type { LogAudit } from './audit/bet-log/log-audit.js';
export type { Conformance } from './audit/conform/conform.js';
export type { EngineCase, Outcome } from './audit/conform/protocol.js';
export type { TableCheck } from './audit/odds-table/check.js';
export type { Verification } from './certificate/verify/verify.js';
export { InputError } from './core/errors.js';
export type { DesignResult } from './hedgeem/design/design.js';
export type { RtpCell, RtpResult } from './hedgeem/rtp/result.js';
export type { ByStage } from './hedgeem/rules/by-stage.js';
export type { HandOdds, SpotOdds } from './hedgeem/rules/odds.js';
export type { PayRow } from './hedgeem/rules/pay-table.js';
export type {
  Bet,
  Offer,
  Placement,
  Settlement,
} from './hedgeem/rules/round.js';
export type { Rounding } from './hedgeem/rules/rounding.js';
export type { BettingStage, Stage } from './hedgeem/rules/stages.js';
export type { CellResult } from './hedgeem/simulate/cell-result.js';
export type { Result } from './hedgeem/simulate/result.js';
export type { SolveResult } from './hedgeem/solve/solve.js';
export * from './library/checks.js';
export type { ScenarioInput, SimulateOptions } from './library/options.js';
export * from './library/rules.js';
export * from './library/scenarios.js';
export * from './ring/index.js';
export type { Check, Status, Verdict } from './stats/checks.js';

// The library's functions of a scenario. Each loads its code when it is first called.

import { InputError } from '../core/errors.js';
import type { UNUSED_BY_DESIGN } from '../hedgeem/design/brief.js';
import type { DesignResult } from '../hedgeem/design/design.js';
import type { PRICE_SETTINGS } from '../hedgeem/design/prices.js';
import type { RtpResult } from '../hedgeem/rtp/result.js';
import { dealsOf, namedCards } from '../hedgeem/rules/deals.js';
import { ALL_SETTINGS, settingsBut } from '../hedgeem/settings/all-settings.js';
import { CELL_SETTINGS } from '../hedgeem/settings/cell-settings.js';
import { planOf } from '../hedgeem/settings/scenario.js';
import type { Result } from '../hedgeem/simulate/result.js';
import { scenarioToSolve } from '../hedgeem/solve/scenario.js';
import type { SolveResult } from '../hedgeem/solve/solve.js';
import { withThreads } from '../runner/threads.js';
import { RUN_SETTINGS } from '../settings/common-settings.js';
import { ROUND, WORKERS } from '../settings/run-options.js';
import { openScenario } from '../settings/source.js';
import {
  asJson,
  type OptionsOf,
  type PayTableOptions,
  readerOf,
  readOptions,
  type ScenarioGiven,
  type SettingsInput,
  type SimulateOptions,
} from './options.js';
import type { Spelt } from './spelling.js';

/** Runs a Texas HedgeEm scenario, and writes no files. */
export async function simulate<A extends string = never, B extends string = never>(
  scenario: Spelt<ScenarioGiven, A> = {},
  options: Spelt<SettingsInput & PayTableOptions & SimulateOptions, B> = {},
): Promise<Result> {
  const { own, flags } = readOptions(options, { workers: WORKERS }, ALL_SETTINGS);
  const read = readerOf(scenario, flags)();
  const { runPlan } = await import('../hedgeem/simulate/result.js');
  return withThreads(own.workers, async (runner) => runPlan(await planOf(read, runner), runner));
}

export interface RtpOptions extends SettingsInput, PayTableOptions, SimulateOptions {
  /** An earlier result, or the path of its JSON. A cell fails if its RTP has moved since. */
  baseline?: RtpResult | string;
  /** How far it may move: 0.01% by default. */
  maxDrift?: number | string;
}

/** Each cell's theoretical RTP with no play, judged against its target. */
export async function rtp<A extends string = never, B extends string = never>(
  scenario: Spelt<ScenarioGiven, A> = {},
  options: Spelt<RtpOptions, B> = {},
): Promise<RtpResult> {
  const { MAX_DRIFT, rtpOf } = await import('../hedgeem/rtp/rtp.js');
  const table = { workers: WORKERS, maxDrift: MAX_DRIFT };
  const { own, flags } = readOptions(options, table, ALL_SETTINGS, ['baseline']);
  const { baseline } = options;
  if (baseline === undefined && options.maxDrift !== undefined) {
    throw new InputError('it applies only with a baseline.', 'options.maxDrift');
  }
  const checkDrift =
    baseline !== undefined &&
    (await import('../hedgeem/rtp/baseline.js')).driftCheck(baseline, own.maxDrift);
  const further = checkDrift ? [checkDrift] : [];
  const read = readerOf(scenario, flags)();
  return asJson(await rtpOf(read, (work) => withThreads(own.workers, work), further));
}

export interface DesignOptions
  extends Omit<SettingsInput, (typeof UNUSED_BY_DESIGN)[number]>,
    SimulateOptions,
    OptionsOf<typeof PRICE_SETTINGS> {}

/** For each stage, the pay table with the fewest prices that meets the target and the limits. */
export async function design<A extends string = never, B extends string = never>(
  scenario: Spelt<ScenarioGiven, A> = {},
  options: Spelt<DesignOptions, B> = {},
): Promise<DesignResult> {
  const { scenarioToDesign } = await import('../hedgeem/design/scenario.js');
  const { UNUSED_BY_DESIGN } = await import('../hedgeem/design/brief.js');
  const { designPayTable } = await import('../hedgeem/design/design.js');
  const { PRICE_SETTINGS } = await import('../hedgeem/design/prices.js');
  const keys = settingsBut(UNUSED_BY_DESIGN);
  const { own, flags } = readOptions(options, { workers: WORKERS, ...PRICE_SETTINGS }, keys);
  const read = scenarioToDesign(openScenario(scenario), flags);
  return asJson(await designPayTable(read, own, (work) => withThreads(own.workers, work)));
}

export interface SolveOptions extends SettingsInput, PayTableOptions, SimulateOptions {
  /** Finds a margin for each stage. */
  eachStage?: boolean;
}

/** For each cell, the margin whose RTP after rounding is nearest the target. */
export async function solve<A extends string = never, B extends string = never>(
  scenario: Spelt<ScenarioGiven, A> = {},
  options: Spelt<SolveOptions, B> = {},
): Promise<SolveResult> {
  const { EACH_STAGE, requireMargins, solveMargins } = await import('../hedgeem/solve/solve.js');
  const table = { workers: WORKERS, eachStage: EACH_STAGE };
  const { own, flags } = readOptions(options, table, ALL_SETTINGS);
  const read = scenarioToSolve(openScenario(scenario), flags, own.eachStage);
  requireMargins(read.cells);
  return withThreads(own.workers, async (runner) =>
    asJson(await solveMargins(await planOf(read, runner), runner, own)),
  );
}

export interface DealOptions {
  seed: string | number | bigint;
  /** From 0. */
  round: number;
  /** 4 by default. */
  hands?: number;
}

/** The cards of one round of a run, as `Round` takes them: hands such as `AsKd`, and a board of five. */
export function deal(options: DealOptions): { hands: string[]; board: string } {
  const { seed, round, hands } = readOptions(options, {
    seed: RUN_SETTINGS.seed,
    round: ROUND,
    hands: CELL_SETTINGS.hands,
  }).own;
  if (seed === undefined || round === undefined) {
    throw new InputError('give the seed and the round.', 'options');
  }
  return namedCards(dealsOf(seed, hands)({ first: round, count: 1 }), hands, 'RIVER');
}

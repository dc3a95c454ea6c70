// What `rtp` reports: theoretical RTP with no play. Shares are fractions, and money is pence.
import { type Verdict, worstVerdict } from '../../stats/verdict.js';
import type { TableHash } from '../exact/tables.js';
import type { WhySampled } from '../exact/theory.js';
import { type Judgement, judgement, type Warnings } from '../findings.js';
import type { Drift } from '../reasons.js';
import type { TopAward } from '../returns/bet-sums.js';
import type { HouseEdge } from '../returns/house-edge.js';
import type { ExtremeBets } from '../returns/single-bet.js';
import type { Cell } from '../rules/cell.js';
import type { BettingStage } from '../rules/stages.js';

export interface RtpFigure {
  exact: boolean;
  /** Null if no bet is placed. */
  rtp: number | null;
  /** `n/d` in lowest terms, when exact. */
  fraction: string | null;
}

export interface RtpCell extends Cell, RtpFigure, Judgement, Warnings, ExtremeBets {
  /** From 1. */
  cell: number;
  /** They bound a sampled figure, and equal an exact one. */
  low: number | null;
  high: number | null;
  houseEdge: HouseEdge | null;
  /** The largest seen, if sampled. */
  topAward: TopAward | null;
  stages: (RtpFigure & { stage: BettingStage })[];
  whySampled: WhySampled | null;
  /** Of any bet on offer, at any permitted stake. With no `tables` these are only bounds. */
  minBetRtp: number | null;
  maxBetRtp: number | null;
  /** With no `tables`, the longest price that the sample backed. */
  topOdds: number | null;
  tables: TableHash[];
  /** Under a baseline that has such a cell. */
  drift?: Drift;
}

export interface RtpResult {
  formatVersion: number;
  version: string;
  name: string;
  /** Of the sample. Null if no cell needed one. */
  seed: string | null;
  rounds: number | null;
  verdict: Verdict;
  cells: RtpCell[];
  baseline?: { maxDrift: number; cellsNotCompared: number };
  /** `recounted` is the SHA-256 of the fresh count. */
  recount?: (TableHash & { recounted: string; equal: boolean })[];
}

export const RTP_FORMAT = 1;

/** The result with more said against some of its cells, such as that they have drifted. */
export function withFindings(
  result: RtpResult,
  findingsOf: (cell: RtpCell) => Pick<RtpCell, 'reasonCodes' | 'drift'>,
): RtpResult {
  const cells = result.cells.map((cell) => {
    const found = findingsOf(cell);
    return { ...cell, ...found, ...judgement([...found.reasonCodes, ...cell.reasonCodes]) };
  });
  return { ...result, verdict: worstVerdict(cells.map((cell) => cell.verdict)), cells };
}

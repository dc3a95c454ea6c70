// What `rtp` reports: theoretical RTP with no play. Shares are fractions, and money is pence.

import type { Judged } from '../../stats/checks.js';
import type { CellCheck, CellEvidence, Judgement, Warnings } from '../checks.js';
import type { BetsOnOffer } from '../exact/offer.js';
import type { OneBet } from '../exact/one-bet.js';
import type { TableHash } from '../exact/tables.js';
import type { WhySampled } from '../exact/theory.js';
import type { MaxRoundWin } from '../largest-round/largest-round.js';
import type { Drift } from '../reasons.js';
import type { TopAward } from '../returns/bet-sums.js';
import type { HouseEdge } from '../returns/house-edge.js';
import type { Cell } from '../rules/cell.js';
import type { BettingStage } from '../rules/stages.js';

export interface RtpFigure {
  exact: boolean;
  /** Null if no bet is placed. */
  rtp: number | null;
  /** `n/d` in lowest terms, when exact. */
  fraction: string | null;
}

export interface RtpCell extends Cell, RtpFigure, Judgement, Warnings, BetsOnOffer {
  /** From 1. */
  cell: number;
  /** They bound a sampled figure, and equal an exact one. */
  low: number | null;
  high: number | null;
  houseEdge: HouseEdge | null;
  /** The largest seen, if sampled. */
  topAward: TopAward | null;
  maxRoundWin: MaxRoundWin;
  /** Before `maxWin`. `singleBet` is null for over four hands, or if no hand is ever open. */
  stages: (RtpFigure & { stage: BettingStage; singleBet: OneBet | null })[];
  whySampled: WhySampled | null;
  /** With no `tables`, the longest price that the sample backed. */
  topOdds: number | null;
  /** Under a baseline that has such a cell. */
  drift?: Drift;
}

export interface RtpResult extends Judged<CellCheck> {
  formatVersion: number;
  version: string;
  name: string;
  /** Of the sample. Null if no cell needed one. */
  seed: string | null;
  rounds: number | null;
  cells: RtpCell[];
  baseline?: { maxDrift: number; cellsNotCompared: number };
  /** `recounted` is the SHA-256 of the fresh count. */
  recount?: (TableHash & { recounted: string; equal: boolean })[];
}

export const RTP_FORMAT = 1;

/** A check that the user asked for beside the usual ones: a baseline, or a recount. */
export type FurtherCheck = (cells: readonly RtpFigures[]) => {
  /** For each cell: what the evidence says, and any fields to report. */
  cells: { checks: CellEvidence; fields?: Partial<RtpCell> }[];
  fields: Partial<RtpResult>;
};

export type RtpFigures = Omit<RtpCell, keyof Judgement>;

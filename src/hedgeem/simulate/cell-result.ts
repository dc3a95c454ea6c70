// What a simulation reports for a cell. This is a stored format: it is `cells` in result.json.
// Shares are fractions, and money is pence.
import type { Whole } from '../../core/whole.js';
import type { Volatility } from '../../stats/volatility.js';
import type { Judgement, Warnings } from '../checks.js';
import type { BetsOnOffer } from '../exact/offer.js';
import type { WhySampled } from '../exact/theory.js';
import type { MaxRoundWin } from '../largest-round/largest-round.js';
import type { TopAward } from '../returns/bet-sums.js';
import type { HouseEdge } from '../returns/house-edge.js';
import type { DealtBet } from '../returns/single-bet.js';
import type { Cell } from '../rules/cell.js';
import type { BettingStage } from '../rules/stages.js';
import type { HouseNet } from './house-net.js';
import type { SampleCheck } from './sample-check.js';

/** A stage's totals are before `maxWin`, which is a rule of the whole round. */
export interface StageResult {
  stage: BettingStage;
  bets: number;
  totalStaked: Whole;
  totalPaid: Whole;
  theoreticalRtp: number | null;
  observedRtp: number | null;
  exactRtp: number | null;
}

/** Winning bets at prices from `fromOdds` up to, but not including, `belowOdds`. */
export interface PayoutBand {
  fromOdds: number;
  belowOdds: number | null;
  wins: number;
  totalPaid: Whole;
  /** Wins over all bets placed. */
  frequency: number;
  /** Paid over all stakes: the bands add up to the observed RTP before `maxWin`. */
  rtp: number;
}

/** What the exact tables say of a cell, beyond its RTP. */
export interface ExactResult {
  /** The RTP as `n/d`, in lowest terms. */
  fraction: string;
  houseEdge: HouseEdge;
  /** The run's sampled figures against the exact ones. */
  sampleCheck: SampleCheck;
}

/** The running figures after the first `rounds` rounds. */
export interface ConvergencePoint {
  rounds: number;
  roundsPlayed: number;
  theoreticalRtp: number;
  observedRtp: number;
}

/** Observed against theoretical RTP, as shares of the total stake. */
export interface Agreement {
  difference: number;
  standardError: number;
  /** The smallest disagreement that this run would have failed. */
  limit: number;
  agrees: boolean;
}

/** The figures that exist once a bet has been placed. */
export interface PlayFigures {
  theoreticalRtp: number;
  theoreticalLow: number;
  theoreticalHigh: number;
  observedRtp: number;
  observedLow: number;
  observedHigh: number;
  /** Of one played round, in mean stakes. */
  stdDev: number;
  /** The share of played rounds that pay anything, even less than they stake. */
  hitFrequency: number;
  agreement: Agreement;
  houseEdge: HouseEdge;
  /** The true one where there is an exact RTP, and otherwise the largest seen. */
  topAward: TopAward;
}

/** Figures that a checkpoint of an earlier format lacks. Each is null if no later round gave it. */
export interface RiskFigures {
  stdDevLow: number | null;
  stdDevHigh: number | null;
  /** The share of played rounds that pay more than they stake, of those that `houseNet` covers. */
  aheadFrequency: number | null;
  volatility: Volatility;
}

interface CommonResult extends Cell, Judgement, Warnings, BetsOnOffer {
  /** From 1. */
  cell: number;
  rounds: number;
  roundsPlayed: number;
  bets: number;
  totalStaked: Whole;
  totalPaid: Whole;
  /** To `maxWin`. With `totalPaid`, it adds up to what the stages paid. */
  totalForfeited: Whole;
  maxOddsPaid: number | null;
  maxRoundWin: MaxRoundWin;
  worstBetDealt: DealtBet | null;
  bestBetDealt: DealtBet | null;
  /** Null where the RTP is sampled, as `whySampled` explains, or no bet was placed. */
  exactRtp: number | null;
  exact: ExactResult | null;
  whySampled: WhySampled | null;
  stages: StageResult[];
  payouts: PayoutBand[];
  houseNet: HouseNet;
  /** The standard deviation's interval and the ranges rest on the rounds from this one on. */
  spreadFromRound: number;
  convergence: ConvergencePoint[];
}

export type PlayedCell = CommonResult & PlayFigures & RiskFigures;
export type UnplayedCell = CommonResult & Record<keyof (PlayFigures & RiskFigures), null>;
export type CellResult = PlayedCell | UnplayedCell;

/** Whether the cell placed any bet, and so has figures. */
export function wasPlayed(cell: CellResult): cell is PlayedCell {
  return cell.theoreticalRtp !== null;
}

/** The RTP and where the rest goes: exact if the tables apply, and otherwise as sampled. */
export function bestKnown(cell: PlayedCell): { rtp: number; houseEdge: HouseEdge } {
  return { rtp: cell.exactRtp ?? cell.theoreticalRtp, houseEdge: (cell.exact ?? cell).houseEdge };
}

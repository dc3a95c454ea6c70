// The columns of these files are a promise: add new ones at the end, and never rename one.

import {
  type Columns,
  csvByCell,
  csvText,
  fixed,
  fraction,
  pence,
  runColumns,
} from '../../render/csv.js';
import { LEADING_COLUMNS, lastColumns, SETTING_COLUMNS } from '../settings/labels.js';
import type { CellResult, PayoutBand, StageResult } from './cell-result.js';
import type { Result } from './result.js';

const SUMMARY_COLUMNS: Columns<CellResult> = {
  rounds: (cell) => cell.rounds,
  rounds_played: (cell) => cell.roundsPlayed,
  total_staked: (cell) => pence(cell.totalStaked),
  total_paid: (cell) => pence(cell.totalPaid),
  target_rtp: SETTING_COLUMNS.target_rtp,
  tolerance: SETTING_COLUMNS.tolerance,
  confidence: SETTING_COLUMNS.confidence,
  theoretical_rtp: (cell) => fraction(cell.theoreticalRtp),
  theoretical_low: (cell) => fraction(cell.theoreticalLow),
  theoretical_high: (cell) => fraction(cell.theoreticalHigh),
  observed_rtp: (cell) => fraction(cell.observedRtp),
  observed_low: (cell) => fraction(cell.observedLow),
  observed_high: (cell) => fraction(cell.observedHigh),
  std_dev: (cell) => fraction(cell.stdDev),
  hit_frequency: (cell) => fraction(cell.hitFrequency),
  max_odds_paid: (cell) => fixed(cell.maxOddsPaid, 6),
  verdict: (cell) => cell.verdict,
  agreement_limit: (cell) => fraction(cell.agreement?.limit),
  rounds_to_settle: (cell) => cell.roundsToSettle,
  edge_margin: (cell) => fraction(cell.houseEdge?.margin),
  edge_odds_cap: (cell) => fraction(cell.houseEdge?.oddsCap),
  edge_odds_rounding: (cell) => fraction(cell.houseEdge?.oddsRounding),
  edge_penny_rounding: (cell) => fraction(cell.houseEdge?.pennyRounding),
  min_bet_rtp: (cell) => fraction(cell.minBetRtp),
  max_bet_rtp: (cell) => fraction(cell.maxBetRtp),
  worst_dealt_rtp: (cell) => fraction(cell.worstBetDealt?.rtp),
  worst_dealt_round: (cell) => cell.worstBetDealt?.round ?? null,
  best_dealt_rtp: (cell) => fraction(cell.bestBetDealt?.rtp),
  best_dealt_round: (cell) => cell.bestBetDealt?.round ?? null,
  min_stake: SETTING_COLUMNS.min_stake,
  stake_step: SETTING_COLUMNS.stake_step,
  max_stake_per_hand: SETTING_COLUMNS.max_stake_per_hand,
  ...lastColumns({
    exact_rtp: (cell: CellResult) => fraction(cell.exactRtp),
    std_dev_low: (cell: CellResult) => fraction(cell.stdDevLow),
    std_dev_high: (cell: CellResult) => fraction(cell.stdDevHigh),
    ahead_frequency: (cell: CellResult) => fraction(cell.aheadFrequency),
    edge_win_cap: (cell: CellResult) => fraction(cell.houseEdge?.winCap),
  }),
};

const STAGE_COLUMNS: Columns<StageResult> = {
  stage: (stage) => stage.stage,
  bets: (stage) => stage.bets,
  total_staked: (stage) => pence(stage.totalStaked),
  total_paid: (stage) => pence(stage.totalPaid),
  theoretical_rtp: (stage) => fraction(stage.theoreticalRtp),
  observed_rtp: (stage) => fraction(stage.observedRtp),
};

const PAYOUT_COLUMNS: Columns<PayoutBand> = {
  from_odds: (band) => band.fromOdds,
  below_odds: (band) => band.belowOdds,
  wins: (band) => band.wins,
  total_paid: (band) => pence(band.totalPaid),
  frequency: (band) => fraction(band.frequency),
  rtp_share: (band) => fraction(band.rtp),
};

/** The CSV reports, by file name. */
export function simulationCsvFiles({ scenario, cells }: Result): Record<string, string> {
  const before: Columns<CellResult> = { ...runColumns(scenario), ...LEADING_COLUMNS };
  const around = (own = {}) => ({ before, after: lastColumns(own) });
  const exact = { exact_rtp: (_: CellResult, stage: StageResult) => fraction(stage.exactRtp) };
  return {
    'summary.csv': csvText({ ...before, ...SUMMARY_COLUMNS }, cells),
    'stages.csv': csvByCell(cells, around(exact), STAGE_COLUMNS, (cell) => cell.stages),
    'payouts.csv': csvByCell(cells, around(), PAYOUT_COLUMNS, (cell) => cell.payouts),
  };
}

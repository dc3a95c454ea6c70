// The columns of these files are a promise: add new ones at the end, and never rename one.

import { type Columns, csvByCell, fraction, runColumns } from '../../render/csv.js';
import { columnsOf, splitColumns } from '../../settings/labels.js';
import type { BotResult, RingCellResult } from './cell-result.js';
import type { RingResult } from './result.js';
import { RING_SETTINGS } from './settings.js';

const RING_COLUMNS = columnsOf(RING_SETTINGS);

const LEADING = [
  'players',
  'small_blind',
  'big_blind',
  'ante',
  'min_stack',
  'max_stack',
  'rake',
  'rake_cap',
  'no_flop_no_drop',
  'bots',
];
/** Columns that each CSV file puts in a place of its own, or leaves out. */
const PLACED = ['target_rtp', 'tolerance', 'confidence'];

/** They follow a cell's number in every row. */
const [LEADING_COLUMNS] = splitColumns(RING_COLUMNS, LEADING);
/** They end every row, since no column of a released file may move. */
const [, LATER_COLUMNS] = splitColumns(RING_COLUMNS, [...LEADING, ...PLACED]);

const SUMMARY_COLUMNS: Columns<RingCellResult> = {
  total_staked: (row) => BigInt(row.totalStaked),
  total_paid: (row) => BigInt(row.totalPaid),
  total_rake: (row) => BigInt(row.totalRake),
  target_rtp: RING_COLUMNS.target_rtp,
  observed_rtp: (row) => fraction(row.observedRtp),
  observed_low: (row) => fraction(row.observedLow),
  observed_high: (row) => fraction(row.observedHigh),
  verdict: (row) => row.verdict,
  tolerance: RING_COLUMNS.tolerance,
  confidence: RING_COLUMNS.confidence,
  rake_bb_per_100: (row) => fraction(row.rakePer100Hands),
  flop_frequency: (row) => fraction(row.flopFrequency),
  showdown_frequency: (row) => fraction(row.showdownFrequency),
  side_pot_frequency: (row) => fraction(row.sidePotFrequency),
  rounds_to_settle: (row) => row.roundsToSettle,
};

const BOT_COLUMNS: Columns<BotResult> = {
  bot: (row) => row.bot,
  seats: (row) => row.seats,
  net_chips: (row) => BigInt(row.net),
  win_rate_bb_per_100: (row) => fraction(row.winRate),
  win_rate_low: (row) => fraction(row.winRateLow),
  win_rate_high: (row) => fraction(row.winRateHigh),
};

/** The CSV reports, by file name. */
export function ringCsvFiles({ scenario, cells }: RingResult): Record<string, string> {
  const before: Columns<RingCellResult> = {
    ...runColumns(scenario),
    ...LEADING_COLUMNS,
    rounds: (cell) => cell.rounds,
  };
  const around = { before, after: LATER_COLUMNS };
  return {
    'summary.csv': csvByCell(cells, around, SUMMARY_COLUMNS, (cell) => [cell]),
    'bots.csv': csvByCell(cells, around, BOT_COLUMNS, (cell) => cell.winRates),
  };
}

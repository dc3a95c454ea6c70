// The columns of this file are a promise: add new ones at the end, and never rename one.

import { type Columns, csvText, fixed, fraction, runColumns } from '../../render/csv.js';
import { LEADING_COLUMNS, lastColumns, SETTING_COLUMNS } from '../settings/labels.js';
import {
  type BankrollCell,
  type BankrollResult,
  type Chance,
  PERCENTILES,
  type Spread,
} from './bankroll.js';

function chanceColumns(name: string, of: (cell: BankrollCell) => Chance): Columns<BankrollCell> {
  return {
    [name]: (cell) => fraction(of(cell).value),
    [`${name}_low`]: (cell) => fraction(of(cell).low),
    [`${name}_high`]: (cell) => fraction(of(cell).high),
  };
}

function spreadColumns(name: string, of: (cell: BankrollCell) => Spread): Columns<BankrollCell> {
  const ranks = ['min', ...PERCENTILES.map((rank) => `p${rank}` as const), 'max'] as const;
  return {
    [`${name}_mean`]: (cell) => fixed(of(cell).mean, 3),
    ...Object.fromEntries(
      ranks.map((rank) => [`${name}_${rank}`, (cell: BankrollCell) => of(cell)[rank]]),
    ),
  };
}

export function bankrollCsv(result: BankrollResult): string {
  const columns: Columns<BankrollCell> = {
    ...runColumns(result),
    ...LEADING_COLUMNS,
    max_stake_per_hand: SETTING_COLUMNS.max_stake_per_hand,
    players: () => result.players,
    credits: () => result.credits,
    goal: () => result.goal,
    max_rounds: () => result.maxRounds,
    confidence: SETTING_COLUMNS.confidence,
    ...chanceColumns('broke', (cell) => cell.broke),
    ...chanceColumns('reached_goal', (cell) => cell.reachedGoal),
    ...chanceColumns('finished', (cell) => cell.finished),
    ...spreadColumns('rounds', (cell) => cell.roundsSurvived),
    ...spreadColumns('credits', (cell) => cell.finalCredits),
    ...lastColumns(),
  };
  return csvText(columns, result.cells);
}

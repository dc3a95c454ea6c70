// How returns read, wherever they are shown.

import { grouped, percentOrDash, pounds } from '../../core/format.js';
import { type Text, toned } from '../../render/blocks.js';
import { describeCell } from '../../render/cell-table.js';
import type { Part } from '../../stats/checks.js';
import type { Judgement } from '../checks.js';
import type { Cell } from '../rules/cell.js';
import { GAME_LABELS } from '../settings/labels.js';
import type { TopAward } from './bet-sums.js';
import { formatOdds } from './single-bet.js';

export function favoursPlayer(rtp: number | null | undefined): boolean {
  return (rtp ?? 0) > 1;
}

/** What one bet returns, marked if that is over 100%. */
export function betReturn(rtp: number | null | undefined, mark = ''): Text {
  const text = percentOrDash(rtp ?? null, 2);
  return favoursPlayer(rtp) ? toned('warning', mark + text) : text;
}

/** Such as `100p at 700 (POST-FLOP), once in about 2,000 rounds`. */
export function describeAwardBet({ stake, odds, stage, oneInRounds }: TopAward): string {
  const often =
    oneInRounds < 1.5
      ? `about ${(1 / oneInRounds).toFixed(1)} times a round`
      : `once in about ${grouped(Math.round(oneInRounds))} rounds`;
  return `${grouped(stake)}p at ${formatOdds(odds, 4)} (${stage}), ${often}`;
}

/** @param isExact If not, it is the largest among the bets that a run placed. */
export function describeTopAward(award: TopAward, isExact: boolean): string {
  return `${isExact ? '' : 'largest seen: '}${pounds(award.payout)}, for ${describeAwardBet(award)}`;
}

export function cellParts(result: {
  cells: readonly (Cell & Judgement & { cell: number })[];
}): Part[] {
  return result.cells.map((cell) => ({
    name: `cell ${cell.cell}: ${describeCell<Cell>(cell, GAME_LABELS)}`,
    checks: cell.checks,
  }));
}

// How returns read, wherever they are shown.

import { grouped, percent, percentOrDash, pounds } from '../../core/format.js';
import { type Fact, type Text, toned } from '../../render/blocks.js';
import { describeCell } from '../../render/cell-table.js';
import type { Part } from '../../stats/checks.js';
import type { Judgement } from '../checks.js';
import type { OneBet } from '../exact/one-bet.js';
import type { MaxRoundWin } from '../largest-round/largest-round.js';
import { describeMaxRoundWin, MAX_ROUND_WIN_LABEL } from '../largest-round/wording.js';
import type { Cell } from '../rules/cell.js';
import { GAME_LABELS } from '../settings/labels.js';
import type { TopAward } from './bet-sums.js';
import { roughly } from './sampled-figures.js';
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
export function describeAwardBet(award: TopAward, isExact = true): string {
  const { stake, odds, stage, isCut } = award;
  const oneInRounds = isExact ? award.oneInRounds : roughly(award.oneInRounds);
  const often =
    oneInRounds < 1.5
      ? `about ${(1 / oneInRounds).toFixed(1)} times a round`
      : `once in about ${grouped(Math.round(oneInRounds))} rounds`;
  if (isCut) return `one bet at any price that reaches the cap, ${often}`;
  return `one bet of ${grouped(stake)}p at ${formatOdds(odds, 4)} (${stage}), ${often}`;
}

/** @param isExact If not, it is the largest among the bets that a run placed. */
export function describeTopAward(award: TopAward, isExact: boolean): string {
  return `${isExact ? '' : 'largest seen: '}${pounds(award.payout)}, for ${describeAwardBet(award, isExact)}`;
}

/** The most that one of the strategy's bets wins, beside the most that any round pays. */
export function awardFacts(award: TopAward, isExact: boolean, maxRoundWin: MaxRoundWin): Fact[] {
  return [
    ['Top award', describeTopAward(award, isExact)],
    [MAX_ROUND_WIN_LABEL, describeMaxRoundWin(maxRoundWin)],
  ];
}

/** Completes "One bet …". */
export function describeOneBet({ hitFrequency, stdDev }: OneBet, isCapped: boolean): string {
  const spread = `standard deviation ${stdDev.toFixed(4)} stakes`;
  const cap = isCapped ? ', before the cap on wins' : '';
  return `on an open hand wins ${percent(hitFrequency, 4)} of the time; ${spread}${cap}`;
}

export function cellParts(result: {
  cells: readonly (Cell & Judgement & { cell: number })[];
}): Part[] {
  return result.cells.map((cell) => ({
    name: `cell ${cell.cell}: ${describeCell<Cell>(cell, GAME_LABELS)}`,
    checks: cell.checks,
  }));
}

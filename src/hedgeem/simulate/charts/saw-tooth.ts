import * as Plot from '@observablehq/plot';
import { exactPercent } from '../../../core/format.js';
import { axisLabel, COLOURS, legend, ONE_CELL, toSvg } from '../../../render/svg.js';
import { loneBetPayout } from '../../returns/extremes.js';
import type { Cell } from '../../rules/cell.js';
import { expectedReturn } from '../../rules/payout.js';
import { rulesOf } from '../../rules/stage-rules.js';
import type { BettingStage } from '../../rules/stages.js';
import { ruleAt } from '../../rules/strategy.js';

const COLUMNS = 280;
const COUNTS_PER_COLUMN = 16;

const STAGE_STYLES: Readonly<Record<BettingStage, { label: string; colour: string }>> = {
  'ANTE-BET': { label: 'ANTE-BET', colour: COLOURS.purple },
  'PRE-FLOP': { label: 'PRE-FLOP', colour: COLOURS.sky },
  'POST-FLOP': { label: 'POST-FLOP', colour: COLOURS.blue },
  TURN: { label: 'TURN', colour: COLOURS.orange },
};

export interface BetReturn {
  chance: number;
  rtp: number;
}

/**
 * What an open bet at the cell's stake returns, by its chance. Where many counts share a column of
 * the chart, only the best and worst of a sample of them are kept.
 */
export function betReturns(cell: Cell, stage: BettingStage): BetReturn[] {
  const rules = rulesOf(cell, stage);
  const { boards } = rules;
  const { stake } = ruleAt(cell.strategy, stage, cell.stake);
  const between = (first: number, end: number): BetReturn[] => {
    const bets: BetReturn[] = [];
    const stride = Math.ceil((end - first) / COUNTS_PER_COLUMN);
    for (let count = first; count < end; count += stride) {
      if (!rules.isOpen(count)) continue;
      const rtp = expectedReturn(count, boards, loneBetPayout(rules, count, stake), stake);
      bets.push({ chance: count / boards, rtp });
    }
    const ranked = bets.toSorted((a, b) => a.rtp - b.rtp);
    return bets.filter((bet) => bet === ranked[0] || bet === ranked.at(-1));
  };
  if (stage === 'ANTE-BET') return between(rules.lowestCount, rules.highestCount + 1);
  const edge = (column: number): number => Math.ceil(boards * (column / COLUMNS) ** 2);
  return Array.from({ length: COLUMNS }, (_, at) => between(edge(at), edge(at + 1))).flat();
}

/** A single bet's return against its chance of winning: rounding cuts teeth in it. */
export function sawToothChart(cell: Cell): string {
  const stages = cell.activeBettingStages;
  const curves = stages.map((stage) => betReturns(cell, stage));
  const returns = [1, cell.targetRtp, ...curves.flat().map(({ rtp }) => rtp)];
  const marks = stages.map((stage, index) => {
    const { colour } = STAGE_STYLES[stage];
    const place = { x: 'chance', y: 'rtp' };
    return stage === 'ANTE-BET' || stage === 'TURN'
      ? Plot.dot(curves[index], { ...place, fill: colour, r: stage === 'TURN' ? 1.8 : 3.5 })
      : Plot.line(curves[index], { ...place, stroke: colour, strokeWidth: 0.9 });
  });
  const level = (rtp: number, stroke: string): Plot.Markish =>
    Plot.ruleY([rtp], { stroke, strokeDasharray: '4,3' });

  return toSvg("A single bet's return against its chance of winning", {
    ...ONE_CELL,
    marginLeft: 46,
    x: {
      // Long prices have the deepest teeth, and short prices the most: this leaves room for both.
      type: 'sqrt',
      domain: [0, 1],
      ticks: [0, 0.01, 0.05, 0.1, 0.25, 0.5, 1],
      tickFormat: exactPercent,
      ...axisLabel('Chance that the hand wins or ties'),
    },
    y: {
      domain: [Math.min(...returns) - 0.005, Math.max(...returns) + 0.005],
      tickFormat: exactPercent,
      ticks: 5,
      label: null,
      grid: true,
    },
    marks: [
      level(1, COLOURS.red),
      level(cell.targetRtp, COLOURS.green),
      // The ante's one dot goes on top.
      stages[0] === 'ANTE-BET' ? [...marks.slice(1), marks[0]] : marks,
      legend(stages.map((stage) => STAGE_STYLES[stage])),
    ],
  });
}

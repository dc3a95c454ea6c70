// A cell's RTP as a fraction, from the exact tables. docs/exact.md says why one table is enough.

import { pounds } from '../../core/format.js';
import { Rational } from '../../core/rational.js';
import { BetAdder, type StageBets, type TopAward, topAwardOf } from '../returns/bet-sums.js';
import {
  type HouseEdge,
  houseEdgeOf,
  type PayoutSteps,
  payoutSteps,
  totalOf,
} from '../returns/house-edge.js';
import { bettingRules, type Cell } from '../rules/cell.js';
import { rulesOf } from '../rules/stage-rules.js';
import type { BettingStage } from '../rules/stages.js';
import type { BetRule } from '../rules/strategy.js';
import { isBacked, mostForfeited } from './cap-reach.js';
import { chancesAt, sumOfRows } from './chances.js';
import { lastAlike, priceRuns } from './runs.js';
import { MOST_COUNTED_HANDS } from './tables.js';

export type WhySampled =
  | { code: 'too-many-hands' }
  | { code: 'compares-hands'; pick: BetRule['pick'] }
  | { code: 'reaches-limit'; maxStakePerHand: number }
  | { code: 'reaches-cap'; maxWin: number };

/** One round's bets at a stage, on average. */
interface StageTheory extends StageBets {
  steps: PayoutSteps;
  /** The expected payout as a simulation reckons it, which at ANTE-BET is by the sampled chance. */
  reckoned: Rational;
}

export interface ExactFigures {
  rtp: Rational;
  houseEdge: HouseEdge;
  topAward: TopAward;
  /** What a round stakes on average, and is reckoned to pay: a run's sums must square with them. */
  staked: number;
  reckoned: number;
}

export interface Theory {
  /** Null if the cell's RTP is exact. */
  whySampled: WhySampled | null;
  /** Null if the cell is sampled, or never bets. */
  exact: ExactFigures | null;
  /** For each enabled stage, before `maxWin`. `rtp` is null if it is sampled, or never bet on. */
  stages: { stage: BettingStage; isExact: boolean; rtp: Rational | null }[];
}

/** A table gives one hand's count, so a bet must not depend on another hand, or an earlier bet. */
function whyStageIsSampled(cell: Cell, stage: BettingStage): WhySampled | null {
  const { hands, maxStakePerHand } = cell;
  if (hands > MOST_COUNTED_HANDS) return { code: 'too-many-hands' };
  const rules = bettingRules(cell);
  const sofar = rules.slice(0, rules.findIndex((each) => each.stage === stage) + 1);
  const pick = sofar.at(-1)?.rule.pick ?? 'all-hands';
  // At ANTE-BET the hands are alike, so one pick is as good as another.
  if (pick !== 'all-hands' && stage !== 'ANTE-BET') return { code: 'compares-hands', pick };
  const onHand = sofar.reduce((sum, { rule }) => sum + rule.stake, 0);
  return onHand > maxStakePerHand ? { code: 'reaches-limit', maxStakePerHand } : null;
}

export function whySampled(cell: Cell): WhySampled | null {
  const reasons = cell.activeBettingStages.map((stage) => whyStageIsSampled(cell, stage));
  const why = reasons.find(Boolean);
  if (why) return why;
  // What a round forfeits depends on which hands win together, which no table counts.
  return mostForfeited(cell) > 0 ? { code: 'reaches-cap', maxWin: cell.maxWin as number } : null;
}

function stageTheory(cell: Cell, stage: BettingStage, rule: BetRule): StageTheory {
  const rules = rulesOf(cell, stage);
  const chances = chancesAt(cell.hands, stage);
  const { counts, total, correction } = chances;
  const { stake } = rule;
  const adder = new BetAdder(rules);
  for (const run of priceRuns(rules)) {
    for (let row = run.first; row <= run.last; row++) {
      const lowest = counts[row];
      if (!isBacked(rules, rule, lowest)) continue;
      const payout = rules.payout(lowest, stake);
      const isAlike = (count: number): boolean =>
        isBacked(rules, rule, count) && rules.payout(count, stake) === payout;
      const last = lastAlike(counts, row, run.last, isAlike);
      const { dealt, won } = sumOfRows(chances, row, last + 1);
      adder.add(lowest, payout, dealt, won);
      row = last;
    }
  }
  const sums = adder.sums(BigInt);
  const perRound = new Rational(BigInt(rule.pick === 'all-hands' ? cell.hands : 1), total);
  const steps = payoutSteps(rules, stake, sums, perRound);
  const [atPrice, expected] = [steps.atPrice, steps.expected].map((paid) => paid.times(correction));
  const topWins = perRound.times(correction).times(sums.topCount).over(rules.boards).toNumber();
  const reckoned = steps.expected;
  return { stage, stake, sums, topWins, steps: { ...steps, atPrice, expected }, reckoned };
}

function exactFigures(stages: readonly StageTheory[]): ExactFigures {
  const steps = stages.map((stage) => stage.steps);
  const staked = totalOf(steps, 'staked');
  return {
    rtp: totalOf(steps, 'expected').over(staked),
    houseEdge: houseEdgeOf(steps),
    topAward: topAwardOf(stages, 1),
    staked: staked.toNumber(),
    reckoned: totalOf(stages, 'reckoned').toNumber(),
  };
}

export function theoryOf(cell: Cell): Theory {
  const isExact = (stage: BettingStage): boolean => !whyStageIsSampled(cell, stage);
  const played = bettingRules(cell)
    .filter(({ stage }) => isExact(stage))
    .map(({ stage, rule }) => stageTheory(cell, stage, rule))
    .filter(({ sums }) => sums.bets > 0);
  const why = whySampled(cell);
  return {
    whySampled: why,
    exact: why || played.length === 0 ? null : exactFigures(played),
    stages: cell.activeBettingStages.map((stage) => {
      const steps = played.find((each) => each.stage === stage)?.steps;
      return { stage, isExact: isExact(stage), rtp: steps?.expected.over(steps.staked) ?? null };
    }),
  };
}

/** Completes "It is sampled, as …". */
export function describeWhySampled(why: WhySampled): string {
  switch (why.code) {
    case 'too-many-hands':
      return `deals are counted for at most ${MOST_COUNTED_HANDS} hands`;
    case 'compares-hands':
      return `the pick ${why.pick} depends on the other hands, and the tables count each alone`;
    case 'reaches-limit':
      return `the stakes on one hand can pass the limit of ${why.maxStakePerHand}p (maxStakePerHand)`;
    case 'reaches-cap':
      return `a round's bets may together win over the cap of ${pounds(why.maxWin)}, and the tables count each hand alone`;
  }
}

// A ceiling on what one round pays, however it is bet. The proof:
//
// 1. A hand pays no more than `handCeiling` at the longest price that any stage offers it, since the
//    limit on a hand holds over the whole round, and a longer price never pays less.
// 2. The boards left at a stage are among those left at any earlier one. So as cards are shown,
//    neither a hand's winning boards nor its losing boards grow in number. A hand that has 817 of 820
//    on the flop had at least 817 before it, and has at least 37 of 40 on the turn. So its count c at
//    one stage bounds its price at every stage. Call the most that it can then pay most(c), taken
//    over all counts from c up, so that most(c) never rises with c.
// 3. Some hand wins on every board, so at a stage the n hands' counts add up to at least the boards.
//    If the second highest count is m, the highest is at least m, and at least boards - (n - 1) × m.
// 4. So a round pays at most (n - 2) × most(0) + most(m) + most(that highest count), for some m.
//
// That holds at each stage, so the ceiling is the least of the stages' bounds. For four hands on the
// flop and the ladder, m = 1 gives three hands at 700 and a closed one, which a real deal reaches.

import type { GameSettings } from '../rules/cell.js';
import { roundPayout } from '../rules/payout.js';
import { rulesOf, type StageRules } from '../rules/stage-rules.js';
import { handCeiling } from './full-stake.js';
import { longestPriceFrom } from './longest-price.js';

/** Step 2: the most that a hand pays, if it has at least `count` at the stage `seen`. */
function mostPaid(stages: readonly StageRules[], seen: StageRules, count: number): number {
  const paid = stages.map((rules) => {
    const least = count - Math.max(0, seen.boards - rules.boards);
    const longest = longestPriceFrom(rules)(rules.stage === 'ANTE-BET' ? 0 : least);
    return rules.isOpen(longest) ? handCeiling(rules, longest) : 0;
  });
  return Math.max(...paid);
}

/** Steps 3 and 4. It halves the range of m, and drops each part that cannot beat the best so far. */
function boundAt(stages: readonly StageRules[], seen: StageRules): number {
  const { hands, boards } = seen;
  const most = (count: number): number => mostPaid(stages, seen, count);
  const bestPair = (low: number, high: number, best: number): number => {
    const bound = most(low) + most(Math.max(low, boards - (hands - 1) * high));
    if (bound <= best || low === high) return Math.max(bound, best);
    const middle = (low + high) >> 1;
    return bestPair(middle + 1, high, bestPair(low, middle, best));
  };
  return (hands - 2) * most(0) + bestPair(0, boards, 0);
}

export function roundCeiling(game: GameSettings): number {
  const stages = game.activeBettingStages.map((stage) => rulesOf(game, stage));
  const eachAtItsTop = game.hands * mostPaid(stages, stages[0], 0);
  // ANTE-BET's count is a chance that all hands share, and no count of this round's boards.
  const counted = stages.filter(({ stage }) => stage !== 'ANTE-BET');
  const bounds = counted.map((seen) => boundAt(stages, seen));
  return roundPayout(Math.min(eachAtItsTop, ...bounds), game);
}

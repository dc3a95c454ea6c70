// How often a hand has each count at a stage, over every deal.

import { ExactSum } from '../../core/exact-sum.js';
import { remembered } from '../../core/memo.js';
import { Rational } from '../../core/rational.js';
import { ANTE_BOARDS, ANTE_TABLE } from '../rules/ante-table.js';
import { type BettingStage, boardsAt } from '../rules/stages.js';
import type { Distribution } from './table-file.js';
import { exactTable, type TableHash } from './tables.js';

/** From an exact table, or from a sample. */
export interface Chances extends Distribution {
  /** The sum of the occurrences. */
  total: bigint;
  /**
   * A hand's true chance over count / boards. It is 1 but at ANTE-BET, whose count is the sampled
   * one that its price rests on.
   */
  correction: Rational;
}

export interface ExactChances extends Chances {
  source: TableHash;
}

/** Of the rows from `first` up to `end`: how many hands they hold, and the sum of their counts. */
export function sumOfRows(
  { counts, occurrences }: Distribution,
  first: number,
  end: number,
): { dealt: bigint; won: bigint } {
  const [dealt, won] = [new ExactSum(), new ExactSum()];
  for (let row = first; row < end; row++) {
    dealt.add(1, occurrences[row]);
    won.add(counts[row], occurrences[row]);
  }
  return { dealt: dealt.total, won: won.total };
}

function tableChances(hands: number, stage: TableHash['stage']): ExactChances {
  const { counts, occurrences, sha256 } = exactTable({ hands, stage });
  const total = new ExactSum();
  for (let row = 0; row < counts.length; row++) total.add(1, occurrences[row]);
  const source = { hands, stage, sha256 };
  return { counts, occurrences, total: total.total, correction: Rational.from(1), source };
}

/** The chance before the deal is any table's mean, and the flop's is among the smallest. */
function anteChances(hands: number): ExactChances {
  const { source, ...flop } = chancesAt(hands, 'POST-FLOP');
  const { dealt, won } = sumOfRows(flop, 0, flop.counts.length);
  const chance = new Rational(won, dealt).over(boardsAt('POST-FLOP', hands));
  const { count } = ANTE_TABLE[hands];
  const correction = chance.times(ANTE_BOARDS).over(count);
  return { counts: [count], occurrences: [1], total: 1n, correction, source };
}

/** For at most `MOST_COUNTED_HANDS`. */
export const chancesAt = remembered(
  (hands: number, stage: BettingStage): ExactChances =>
    stage === 'ANTE-BET' ? anteChances(hands) : tableChances(hands, stage),
);

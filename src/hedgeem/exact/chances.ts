// How often a hand has each count at a stage, over every deal.

import { ExactSum } from '../../core/exact-sum.js';
import { remembered, rememberedFor } from '../../core/memo.js';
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
   * Multiplies count / boards to give a hand's true chance. It is 1 except at ANTE-BET, whose price
   * rests on a sampled count.
   */
  correction: Rational;
}

export interface ExactChances extends Chances {
  source: TableHash;
}

/** Of some rows: how many hands they hold, and the sum of their counts. */
interface RowSums {
  dealt: bigint;
  won: bigint;
}

function addRows({ counts, occurrences }: Distribution, first: number, end: number): RowSums {
  const dealt = new ExactSum();
  const won = new ExactSum();
  for (let row = first; row < end; row++) {
    dealt.add(1, occurrences[row]);
    won.add(counts[row], occurrences[row]);
  }
  return { dealt: dealt.total, won: won.total };
}

const PAGE_ROWS = 128;

/** The sums of all the rows before each page, so that no cell walks a million rows. */
const broughtForward = rememberedFor((table: Distribution): RowSums[] => {
  const sums = [{ dealt: 0n, won: 0n }];
  for (let page = 0; (page + 1) * PAGE_ROWS <= table.counts.length; page++) {
    const { dealt, won } = addRows(table, page * PAGE_ROWS, (page + 1) * PAGE_ROWS);
    sums.push({ dealt: sums[page].dealt + dealt, won: sums[page].won + won });
  }
  return sums;
});

/** Of the rows from `first` up to `end`. */
export function sumOfRows(table: Distribution, first: number, end: number): RowSums {
  const from = Math.ceil(first / PAGE_ROWS);
  const to = Math.floor(end / PAGE_ROWS);
  if (from >= to) return addRows(table, first, end);
  const pages = broughtForward(table);
  const head = addRows(table, first, from * PAGE_ROWS);
  const tail = addRows(table, to * PAGE_ROWS, end);
  return {
    dealt: head.dealt + pages[to].dealt - pages[from].dealt + tail.dealt,
    won: head.won + pages[to].won - pages[from].won + tail.won,
  };
}

function tableChances(hands: number, stage: TableHash['stage']): ExactChances {
  const { counts, occurrences, total, sha256 } = exactTable({ hands, stage });
  const source = { hands, stage, sha256 };
  return { counts, occurrences, total, correction: Rational.from(1), source };
}

/** The chance before the deal is the mean of any stage's table. The flop's is among the smallest. */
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

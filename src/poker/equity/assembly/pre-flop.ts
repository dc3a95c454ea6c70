// Before the flop, each suit's flush boards go to the best flush, and are taken from the best hands
// by rank, who get every other board.
import { ranksOfStraight, straightHeight } from '../../cards/assembly/strength';
import {
  BOARD_LANES,
  choose,
  FIVES,
  FOURS,
  ONE_PAIR_ROWS,
  THREE_RANK_ROWS,
  TWO_RANK_ROWS,
} from './board-order';
import { ALL_BOARDS, removeBoards, weighBoards } from './board-weights';
import { awardByRank, BY_FLUSH, BY_RANK, correctWinners, enter, findBest } from './every-board';
import { runoutsFrom } from './flop';
import { GIVEN, TAKEN, weighOnePair, weighThreeRanks } from './paired-boards';
import { offSuit } from './runouts';
import { addStep, addToHand, correctPlainFlushes } from './showdown';
import {
  bestFlush,
  flushThreshold,
  handRecord,
  hands,
  heldBy,
  inDeck,
  lanesOf,
  ranksLeft,
} from './spot';
import { listRanksOfSets, waysToDraw, weighSuitedSets } from './suited-sets';
import { BOARD_ROW, buildEveryBoard, flopRows, flushRow, pairsRow } from './tables';

let tablesBuilt = false;

/** The other steps need this once for the hole ranks. */
export function compareRanks(): void {
  if (!tablesBuilt) {
    buildEveryBoard();
    listRanksOfSets();
    tablesBuilt = true;
  }
  for (let hand = 0; hand < hands; hand++) enter(BY_RANK, hand, handRecord(hand) + BOARD_ROW);
  findBest(BY_RANK, BOARD_LANES);
}

/** The counts if there were no flushes. With each suit's correction, they add up to the real ones. */
export function countByRank(): void {
  compareRanks();
  weighBoards(ranksLeft);
  awardByRank(ALL_BOARDS);
}

/** Lists the few boards on which three suited cards make a straight flush, and corrects them. */
function correctStraightFlushes(suit: i32): void {
  for (let hand = 0; hand < hands; hand++) {
    if (popcnt(heldBy(hand, suit)) < 2) continue;
    for (let height = 0; height < 10; height++) {
      const needed = ranksOfStraight(height) & ~heldBy(hand, suit);
      if (popcnt(needed) > 3 || needed & ~inDeck(suit)) continue;
      // Two hands may need the same cards, which are listed for the first.
      let first = 0;
      while (!straightHeight(needed | heldBy(first, suit))) first++;
      if (first < hand) continue;
      const pairs = pairsRow(flopRows(ctz(needed), ctz(needed & (needed - 1)), 31 - clz(needed)));
      for (let vector = 0; vector < 6; vector++) {
        addStep(pairs + 16 * vector, needed, runoutsFrom(offSuit(suit), vector));
      }
    }
  }
  correctPlainFlushes(suit, 3);
}

function weighPairedBoards(suit: i32, threshold: i32): void {
  const suited = i8x16.neg(lanesOf(inDeck(suit)));
  const others = offSuit(suit);
  const otherCards = 52 - 2 * hands - popcnt(inDeck(suit));
  if (threshold === 4) weighOnePair(suited, others, otherCards, false);
  else {
    // With three suited cards, the best suited hole card wins unless a full house does.
    const beaten = i16x8.add(
      weighOnePair(suited, others, otherCards, true),
      weighThreeRanks(others),
    );
    const all = choose(popcnt(inDeck(suit)), 3) * ((otherCards * (otherCards - 1)) >> 1);
    addToHand(
      bestFlush(suit, 3),
      i32x4.sub(i32x4(all, 0, 0, 0), i32x4.extadd_pairwise_i16x8_u(beaten)),
    );
  }
}

/** @param beforeAward Whether the boards are still in ALL_BOARDS, where they cost less to take. */
function takeFromRanks(from: i32, to: i32, boards: usize, heavy: bool, beforeAward: bool): void {
  if (beforeAward) removeBoards(from, to, boards);
  else correctWinners(BY_RANK, from, to, boards, heavy);
}

function countFlushes(suit: i32, beforeAward: bool): void {
  const threshold = flushThreshold(suit);
  for (let hand = 0; hand < hands; hand++) enter(BY_FLUSH, hand, flushRow(heldBy(hand, suit)));
  findBest(BY_FLUSH, threshold === 5 ? FIVES : FIVES + FOURS);
  weighSuitedSets(inDeck(suit), offSuit(suit), threshold === 3);
  correctWinners(BY_FLUSH, 0, FIVES, waysToDraw(5, 0), false);
  // Five distinct ranks allow no full house, so a flush wins each such board: up to 106 a lane.
  takeFromRanks(0, FIVES, waysToDraw(5, 5 - threshold), threshold === 3, beforeAward);
  if (threshold === 5) return;
  weighPairedBoards(suit, threshold);
  const end = threshold === 4 ? THREE_RANK_ROWS : TWO_RANK_ROWS;
  takeFromRanks(ONE_PAIR_ROWS, end, TAKEN, false, beforeAward);
  correctWinners(BY_FLUSH, FIVES, FIVES + FOURS, GIVEN, false);
  if (threshold === 3) correctStraightFlushes(suit);
}

/** After `compareRanks` or `countByRank`, for the same hole ranks. */
export function correctForSuit(suit: i32): void {
  countFlushes(suit, false);
}

export function countPreFlop(): void {
  compareRanks();
  weighBoards(ranksLeft);
  for (let suit = 0; suit < 4; suit++) countFlushes(suit, true);
  awardByRank(ALL_BOARDS);
}

// Weighs one suit's flush boards that repeat a rank. Only on these can a hand have a full house, and
// where one does, the board stays with the best hands by rank unless a flush is straight.
import { FIVES, FOURS, ONE_PAIR_ROWS, THREE_RANK_ROWS, THREES, TWO_RANK_ROWS } from './board-order';
import { BY_FLUSH, BY_RANK, beatsPlainFlush } from './every-board';
import { pairsAmong } from './runouts';
import { ofRankAt, waysToDraw } from './suited-sets';

/** By lane of BY_RANK: the boards that a flush wins. */
export const TAKEN: usize = memory.data(TWO_RANK_ROWS, 16);
/** By lane of BY_FLUSH for four suited cards: the fifth cards with which a flush wins. */
export const GIVEN: usize = memory.data(FIVES + FOURS, 16);

/** Bytes cannot be multiplied, but a factor of 0 to 3 has only two bits. */
// @inline
function times(bytes: v128, factor: v128): v128 {
  const one = i8x16.splat(1);
  const odd = v128.and(bytes, i8x16.eq(v128.and(factor, one), one));
  return i8x16.add(odd, v128.and(i8x16.add(bytes, bytes), i8x16.gt_s(factor, one)));
}

/** A mask of the sets whose ranks are all still in the suit. */
// @inline
function allSuited(size: i32, lane: i32): v128 {
  return i8x16.neg(v128.load(waysToDraw(size, 0) + lane));
}

/**
 * Fills GIVEN, and TAKEN for the boards with one pair.
 * @param suited By rank, a mask of those still in the suit.
 * @param others By rank, the cards left in other suits. There are `otherCards` in all.
 * @param threes Whether three suited cards make a flush. Those are all taken to be plain ones.
 * @returns The boards of three suited cards on which a full house wins, in lanes of 16 bits.
 */
// @inline
export function weighOnePair(suited: v128, others: v128, otherCards: i32, threes: bool): v128 {
  let threesBeaten = i16x8.splat(0);
  for (let lane = 0; lane < FOURS; lane += 16) {
    const inSuit = allSuited(4, lane);
    const plain = v128.andnot(inSuit, beatsPlainFlush(BY_FLUSH, FIVES + lane));
    const oneOutside = i8x16.add(v128.load(waysToDraw(4, 1) + lane), inSuit);
    let given = v128.and(i8x16.splat(<i8>otherCards), inSuit);
    let lostThrees = i8x16.splat(0);
    for (let paired = 0; paired < 4; paired++) {
      const board = ONE_PAIR_ROWS + paired * FOURS + lane;
      const fullHouse = beatsPlainFlush(BY_RANK, board);
      const ofPair = ofRankAt(others, 4, paired, lane);
      const withFour = v128.and(ofPair, inSuit);
      const lost = v128.and(ofPair, v128.and(fullHouse, plain));
      let taken = i8x16.sub(withFour, lost);
      given = i8x16.sub(given, lost);
      if (threes) {
        // With three suited cards, one of the four ranks has none: the paired rank, or another.
        const pairOutside = v128.or(
          withFour,
          v128.andnot(oneOutside, ofRankAt(suited, 4, paired, lane)),
        );
        const withThree = i8x16.add(
          pairsAmong(pairOutside),
          times(i8x16.sub(oneOutside, pairOutside), ofPair),
        );
        taken = i8x16.add(taken, v128.andnot(withThree, fullHouse));
        lostThrees = i8x16.add(lostThrees, v128.and(withThree, fullHouse));
      }
      v128.store(board, taken, TAKEN);
    }
    v128.store(lane, given, GIVEN + FIVES);
    threesBeaten = i16x8.add(threesBeaten, i16x8.extadd_pairwise_i8x16_u(lostThrees));
  }
  return threesBeaten;
}

/** The same for boards of three ranks, where both cards from outside repeat a suited one. */
export function weighThreeRanks(others: v128): v128 {
  let beaten = i16x8.splat(0);
  for (let lane = 0; lane < THREES; lane += 16) {
    // The rows are in the order of the places of the ranks that are repeated.
    for (let first = 0, board = THREE_RANK_ROWS + lane; first < 3; first++) {
      const ofFirst = v128.and(ofRankAt(others, 3, first, lane), allSuited(3, lane));
      for (let second = first; second < 3; second++, board += THREES) {
        const boards =
          second === first
            ? pairsAmong(ofFirst)
            : times(ofFirst, ofRankAt(others, 3, second, lane));
        const lost = v128.and(boards, beatsPlainFlush(BY_RANK, board));
        v128.store(board, i8x16.sub(boards, lost), TAKEN);
        beaten = i16x8.add(beaten, i16x8.extadd_pairwise_i8x16_u(lost));
      }
    }
  }
  return beaten;
}

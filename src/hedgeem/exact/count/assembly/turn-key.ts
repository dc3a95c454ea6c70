// All that a turn spot's counts depend on, given its pattern and the order of its hole ranks. It is
// far quicker to find than the counts, and few rivers change the winner, so most spots share it.

import { ranksOfStraight, straightsLacking } from '../../../../poker/cards/assembly/strength';
import { showdownsOnRiver } from './runouts';
import { HOLDINGS, hands, rankOfCard, rankOfLabel } from './spot';

export const TURN_KEY_BYTES: i32 = 64;

/** By a mask of ranks: a bit for each straight that lacks at most one. */
const STRAIGHT_DRAWS: usize = memory.data(2 << 13, 16);
for (let ranks = 0; ranks < 1 << 13; ranks++) {
  store<u16>(STRAIGHT_DRAWS + 2 * ranks, straightsLacking(ranks, 1));
}

/** By rank, for the spot in hand: its showdown, and a bit for its label if it has one. */
const SHOWDOWNS: usize = memory.data(16, 16);
const LABEL_BITS: usize = memory.data(16 * 2, 16);

/** A bit for each byte of `lanes` that has this bit. */
// @inline
function lanesWith(lanes: v128, bit: i32): i32 {
  return i8x16.bitmask(i16x8.shl(lanes, 7 - bit));
}

/**
 * Writes a word for each straight that could be a straight flush. The word holds the straight's
 * labels. If the straight has a "gap", a rank with no label, it also holds that rank's showdown,
 * its place among all the gaps, and the rank itself if it is among `low`.
 */
// @inline
function describeDraws(place: usize, board: i32, labelled: i32, low: i32): void {
  let draws = 0;
  for (let hand = 0; hand < hands; hand++) {
    draws |= load<u16>(STRAIGHT_DRAWS + 2 * (board | load<u16>(HOLDINGS + 8 * hand, 6)));
  }
  let gaps = 0;
  for (let rest = draws; rest; rest &= rest - 1) gaps |= ranksOfStraight(ctz(rest)) & ~labelled;
  for (let rest = draws; rest; rest &= rest - 1, place += 4) {
    const straight = ranksOfStraight(ctz(rest));
    let word = 0;
    for (let ranks = straight & labelled; ranks; ranks &= ranks - 1) {
      word |= load<u16>(LABEL_BITS + 2 * ctz(ranks));
    }
    const gap = straight & ~labelled;
    if (gap) {
      word |= (<i32>load<u8>(SHOWDOWNS + ctz(gap))) << 12;
      word |= popcnt(gaps & (gap - 1)) << 17;
      word |= clz(gap & low) << 21;
    }
    store<i32>(place, word);
  }
}

export function writeTurnKey(key: usize, labels: i32): void {
  const showdowns = showdownsOnRiver();
  v128.store(SHOWDOWNS, showdowns);
  for (let part = 0; part < TURN_KEY_BYTES; part += 16) v128.store(key + part, i8x16.splat(0));
  let labelled = 0;
  for (let label = 0; label < labels; label++) {
    const rank = rankOfLabel(label);
    labelled |= 1 << rank;
    store<u16>(LABEL_BITS + 2 * rank, (<i32>1) << label);
    store<u8>(key + label, load<u8>(SHOWDOWNS + rank));
  }
  // A river of an unlabelled rank makes no new full house, so all such rivers are exposed or none
  // is. It is then enough to count how many each hand wins.
  for (let bit = 0; bit < 5; bit++) {
    store<u8>(key + 12 + bit, popcnt(lanesWith(showdowns, bit) & 0x1fff & ~labelled));
  }
  let board = 0;
  for (let card = 0; card < 4; card++) board |= 1 << rankOfCard(2 * hands + card);
  // A rank below the whole board decides how many rivers leave the best flush on the board.
  const low = popcnt(board) === 4 ? (board & -board) - 1 : 0;
  store<u16>(key + 18, labelled & low);
  describeDraws(key + 20, board, labelled, low);
}

// Mends the corrections where a straight flush takes a runout. Such runouts are few, so each is
// found once, and then applied to every set of suited hole cards that allows it.
import { ranksOfStraight } from '../../../../poker/cards/assembly/strength';
import { cardsLeft, ifExposed, outcome, times } from './runouts';
import {
  asTerm,
  CARDS_OF_RANK,
  EVERY_HAND,
  HOLDINGS,
  hands,
  maskOfHand,
  ONE,
  ONE_CARD_FLUSH,
  rankOfCard,
  showing,
  TWO_CARD_FLUSH,
  topRank,
} from './spot';

const ALL_RANKS: i32 = 0x1fff;
/** By set of hole cards: a bit for each draw of suited ranks that a higher straight flush took. */
const TAKEN: usize = memory.data(256 * 16, 16);

// The suit being mended, and the straight flush that is being awarded.
let boardRanks: i32 = 0;
let corrections: usize = 0;
let held: i32 = 0;
let winners: u64 = 0;

// @inline
export function forgetStraightFlushes(cards: i32): void {
  v128.store(cards << 4, i64x2.splat(0), TAKEN);
}

// @inline
function cardsOf(ranks: i32): i32 {
  let cards = 0;
  for (let rest = ranks; rest; rest &= rest - 1) cards |= load<u8>(CARDS_OF_RANK + ctz(rest));
  return cards;
}

/** Two words: the hands that keep a runout against a plain flush, then whether it is exposed. */
// @inline
function againstFlush(turn: i32, river: i32): v128 {
  const result = outcome(turn, river);
  return i16x8.sub(result, v128.and(ifExposed(result), i64x2(-1, 0)));
}

// @inline
function offSuitCards(rank: i32, gone: i32): i32 {
  return cardsLeft(rank) - 1 + ((gone >> rank) & 1);
}

/** `againstFlush`, summed over the rivers of other suits. */
function sumOffSuitRivers(turn: i32, gone: i32): v128 {
  let sum = i16x8.splat(0);
  for (let river = 0; river < 13; river++) {
    sum = i16x8.add(sum, times(againstFlush(turn, river), offSuitCards(river, gone)));
  }
  return sum;
}

/** The same over turns too. Each runout is met twice, and no card comes with itself. */
function sumOffSuitRunouts(gone: i32): v128 {
  let sum = i16x8.splat(0);
  for (let turn = 0; turn < 13; turn++) {
    const rivers = i16x8.sub(sumOffSuitRivers(turn, gone), againstFlush(turn, turn));
    sum = i16x8.add(sum, times(rivers, offSuitCards(turn, gone)));
  }
  return i16x8.shr_u(sum, 1);
}

/** Sums that, times a flush's factors, move these runouts from their present winners to `winners`. */
// @inline
function change(runouts: i32, sums: v128): v128 {
  const won = v128.and(i16x8.splat(<i16>(runouts * ONE)), i64x2(winners, 0));
  return i16x8.mul(i16x8.sub(sums, won), i16x8(1, 1, 1, 1, -1, -1, -1, -1));
}

/** `change`, for a draw that leaves one or two cards of the runout to the other suits. */
function changeWithOffSuit(drawn: i32, cards: i32): v128 {
  let gone = boardRanks;
  for (let rest = cards; rest; rest &= rest - 1) gone |= 1 << rankOfCard(ctz(rest));
  const others = 39 - 2 * hands - showing + popcnt(gone);
  if (showing === 4) return change(others, sumOffSuitRivers(0, gone));
  if (drawn) return change(others, sumOffSuitRivers(ctz(drawn), gone));
  return change((others * (others - 1)) >> 1, sumOffSuitRunouts(gone));
}

/** Awards the runouts whose suited ranks are just `drawn`, whichever `free` cards are suited too. */
// @inline
function awardDraw(drawn: i32, free: i32, allSuited: bool, flushOnBoard: bool): void {
  const high = 32 - clz(drawn);
  const low = drawn & (drawn - 1) ? ctz(drawn) + 1 : 0;
  const draw = ((high * (high + 1)) >> 1) + low;
  const taken = TAKEN + 8 * (draw >> 6);
  const bit = (<u64>1) << (<u64>draw);
  const flushes = popcnt(boardRanks | drawn) === 3 ? TWO_CARD_FLUSH : ONE_CARD_FLUSH;
  let sums = allSuited ? change(1, againstFlush(max(low - 1, 0), high - 1)) : i16x8.splat(0);
  const lowestOnBoard = ctz(boardRanks | drawn);
  const needed = held;
  const table = corrections;
  let rest = 0;
  do {
    const cards = needed | rest;
    const before = load<u64>(taken + 16 * cards);
    if (!(before & bit)) {
      store<u64>(taken + 16 * cards, before | bit);
      if (!allSuited) sums = changeWithOffSuit(drawn, cards);
      const allTied = flushOnBoard ? topRank(cards) < lowestOnBoard : false;
      const factors = v128.load(select(EVERY_HAND, flushes + 16 * cards, allTied));
      const place = table + 8 * cards;
      const gained = asTerm(i32x4.dot_i16x8_s(sums, factors));
      v128.store64_lane(place, i32x4.add(v128.load64_zero(place), gained), 0);
    }
    rest = (rest - free) & free;
  } while (rest);
}

/** Awards the draw, and each longer one made with the `spare` ranks. */
function awardDraws(drawn: i32, spare: i32, free: i32): void {
  if (popcnt(drawn) === 5 - showing) {
    if (popcnt(boardRanks) === showing) awardDraw(drawn, free, true, true);
    else awardDraw(drawn, free, true, false);
    return;
  }
  awardDraw(drawn, free, false, false);
  for (let rest = spare; rest; rest &= rest - 1) {
    const blocked = <i32>load<u8>(CARDS_OF_RANK + ctz(rest));
    awardDraws(drawn | (rest & -rest), rest & (rest - 1), free & ~blocked);
  }
}

/** A bit for each entry of HOLDINGS that lies within `ranks`. */
// @inline
function holdingsWithin(ranks: i32): i32 {
  const outside = i16x8.splat(<i16>~ranks);
  const zero = i16x8.splat(0);
  const low = i16x8.eq(v128.and(v128.load(HOLDINGS), outside), zero);
  const high = i16x8.eq(v128.and(v128.load(HOLDINGS, 16), outside), zero);
  return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high));
}

/** @param usable The hole cards that are in some set of this suit. */
export function correctStraightFlushes(ranksOnBoard: i32, usable: i32, table: usize): void {
  boardRanks = ranksOnBoard;
  corrections = table;
  for (let height = 9; height >= 0; height--) {
    const missing = ranksOfStraight(height) & ~ranksOnBoard;
    const fromHand = popcnt(missing) - (5 - showing);
    if (fromHand > 2) continue;
    // A mask of the HOLDINGS with enough cards: 0x8888 for two, 0xeeee for one or two, and bit 0 if
    // the board alone will do.
    const largeEnough = select(0x8888, 0xeeee | <i32>(fromHand === 0), fromHand === 2);
    for (let fits = holdingsWithin(missing) & largeEnough; fits; fits &= fits - 1) {
      const holding = ctz(fits);
      held = (holding & 3) << (2 * (holding >> 2));
      if (held & ~usable) continue;
      winners = held ? maskOfHand(holding >> 2) : u64.MAX_VALUE;
      const drawn = missing ^ load<u16>(HOLDINGS + 2 * holding);
      awardDraws(drawn, ALL_RANKS & ~(missing | ranksOnBoard), usable & ~cardsOf(missing));
    }
  }
}

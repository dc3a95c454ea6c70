// What the turn and river do if there are no flushes, summed for every way to suit the spot.
//
// A plain flush takes a runout unless some hand has a full house or better: call such a runout
// exposed. The sums are vectors of two words: the exposed runouts that each hand wins by rank, then
// all exposed runouts, once for each hand. Which runouts are suited depends only on the labels
// whose card in the suit is gone, so each sum is a table by that set.
import { flopRows } from '../../../../poker/equity/assembly/tables';
import { hands, ONE, RECORDS, rankOfCard, rankOfLabel, showing, takingOnly } from './spot';

/** By turn and river rank, a byte each: whether each hand wins, then four times whether exposed. */
const OUTCOMES: usize = memory.data(13 * 16 * 8, 16);
/** By rank: the cards left of it. */
const LEFT: usize = memory.data(16, 16);
/** By rank: the runouts that hold one given card of it, and those in which both cards are suited. */
const WITH_CARD: usize = memory.data(13 * 16, 16);
const WITH_SUITED_CARD: usize = memory.data(13 * 16, 16);

/** A sum over the cards left in the suit, split by the low and high six bits of the labels gone. */
const LOW_GONE: usize = memory.data(64 * 16, 16);
const HIGH_GONE: usize = memory.data(64 * 16, 16);
const BOTH_SUITED: usize = memory.data(2048 * 16, 16);
const EVERY_RUNOUT: usize = memory.data(16, 16);

// @inline
export function cardsLeft(rank: i32): i32 {
  return load<u8>(LEFT + rank);
}

/** Once the turn is showing, it is rank 0 here. */
// @inline
export function outcome(turn: i32, river: i32): v128 {
  return v128.load8x8_u(OUTCOMES + 128 * turn + 8 * river);
}

// @inline
export function ifExposed(result: v128): v128 {
  return v128.and(result, i64x2.shuffle(result, result, 1, 1));
}

// @inline
export function times(sum: v128, factor: i32): v128 {
  return i16x8.mul(sum, i16x8.splat(<i16>factor));
}

// @inline
function storeFour(place: usize, winners: v128, exposed: v128): void {
  v128.store(place, i32x4.shuffle(winners, exposed, 0, 4, 1, 5));
  v128.store(place, i32x4.shuffle(winners, exposed, 2, 6, 3, 7), 16);
}

// @inline
function storeEight(place: usize, first: v128, second: v128, exposed: v128): void {
  const low = i16x8.shuffle(first, second, 0, 8, 1, 9, 2, 10, 3, 11);
  const high = i16x8.shuffle(first, second, 4, 12, 5, 13, 6, 14, 7, 15);
  storeFour(place, low, i16x8.shuffle(exposed, exposed, 0, 8, 1, 9, 2, 10, 3, 11));
  storeFour(place + 32, high, i16x8.shuffle(exposed, exposed, 4, 12, 5, 13, 6, 14, 7, 15));
}

// @inline
function zipLow(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

// @inline
function zipHigh(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/**
 * Plays a row of the kernel's strengths, a river rank in each lane. Bit H says that hand H wins,
 * and bit 4 that the runout is exposed.
 */
// @inline
function showdownsOf(row: i32): v128 {
  const a = v128.load(load<u32>(RECORDS) + row);
  const b = v128.load(load<u32>(RECORDS, 4) + row);
  const c = v128.load(load<u32>(RECORDS, 8) + row);
  const d = v128.load(load<u32>(RECORDS, 12) + row);
  const best = i8x16.max_u(i8x16.max_u(a, b), i8x16.max_u(c, d));
  // A strength's top bit says that it is a full house or better.
  const exposed = v128.andnot(i8x16.splat(16), i8x16.lt_s(best, i8x16.splat(0)));
  const first = v128.or(winsAs(1, a, best), winsAs(2, b, best));
  return v128.or(v128.or(first, exposed), v128.or(winsAs(4, c, best), winsAs(8, d, best)));
}

// @inline
function winsAs(bit: i8, strengths: v128, best: v128): v128 {
  return v128.and(i8x16.splat(bit), i8x16.eq(strengths, best));
}

// @inline
function rowsOfFlop(): i32 {
  const board = 2 * hands;
  return flopRows(rankOfCard(board), rankOfCard(board + 1), rankOfCard(board + 2));
}

/** `showdownsOf` for each river, given the turn card that is showing. */
// @inline
export function showdownsOnRiver(): v128 {
  return showdownsOf(rowsOfFlop() + 16 * rankOfCard(2 * hands + 3));
}

/** Moves each bit of the showdowns to a byte of its own, where ONE is bit 3. */
function storeOutcomes(showdowns: v128, place: usize): void {
  const one = i8x16.splat(<i8>ONE);
  const a = v128.and(one, i16x8.shl(showdowns, 3));
  const b = v128.and(one, i16x8.shl(showdowns, 2));
  const c = v128.and(one, i16x8.shl(showdowns, 1));
  const d = v128.and(one, showdowns);
  const exposed = v128.and(one, i16x8.shr_u(showdowns, 1));
  storeEight(place, zipLow(a, b), zipLow(c, d), zipLow(exposed, exposed));
  storeEight(place + 64, zipHigh(a, b), zipHigh(c, d), zipHigh(exposed, exposed));
}

/** Gives each hand's count by rank. */
function sumRivers(): v128 {
  let won = i16x8.splat(0);
  let exposed = won;
  for (let river = 0; river < 13; river++) {
    const result = outcome(0, river);
    v128.store(WITH_CARD + 16 * river, ifExposed(result));
    won = i16x8.add(won, times(result, cardsLeft(river)));
    exposed = i16x8.add(exposed, times(ifExposed(result), cardsLeft(river)));
  }
  v128.store(EVERY_RUNOUT, exposed);
  return won;
}

/** As `sumRivers`. Each runout is met twice, once for each of its cards. */
function sumTurnsAndRivers(): v128 {
  let won = i16x8.splat(0);
  let exposed = won;
  for (let turn = 0; turn < 13; turn++) {
    let wonHere = i16x8.neg(outcome(turn, turn));
    let withCard = i16x8.neg(ifExposed(outcome(turn, turn)));
    let withSuited = withCard;
    for (let river = 0; river < 13; river++) {
      const result = outcome(turn, river);
      wonHere = i16x8.add(wonHere, times(result, cardsLeft(river)));
      withCard = i16x8.add(withCard, times(ifExposed(result), cardsLeft(river)));
      withSuited = i16x8.add(withSuited, ifExposed(result));
    }
    v128.store(WITH_CARD + 16 * turn, withCard);
    v128.store(WITH_SUITED_CARD + 16 * turn, withSuited);
    won = i16x8.add(won, times(wonHere, cardsLeft(turn)));
    exposed = i16x8.add(exposed, times(withCard, cardsLeft(turn)));
  }
  v128.store(EVERY_RUNOUT, i16x8.shr_u(exposed, 1));
  return i16x8.shr_u(won, 1);
}

// @inline
function sumOfRanks(table: usize): v128 {
  let sum = v128.load(table);
  for (let rank = 1; rank < 13; rank++) sum = i16x8.add(sum, v128.load(table + 16 * rank));
  return sum;
}

/** Fills a table from its first entry, doubling it with each label that may be gone. */
function takeCardsOut(table: usize, firstLabel: i32, endLabel: i32): void {
  for (let label = firstLabel, size = 16; label < endLabel; label++, size <<= 1) {
    const gone = v128.load(WITH_CARD + 16 * rankOfLabel(label));
    for (let place = table; place < table + size; place += 16) {
      v128.store(place + size, i16x8.sub(v128.load(place), gone));
    }
  }
}

/** By inclusion and exclusion: taking out two ranks takes their own pair out twice. */
function takePairsOut(labels: i32): void {
  const none = i16x8.shr_u(sumOfRanks(WITH_SUITED_CARD), 1);
  v128.store(BOTH_SUITED, none);
  for (let high = 0; high < labels; high++) {
    const rank = rankOfLabel(high);
    const withHigh = 16 << high;
    const alone = i16x8.sub(none, v128.load(WITH_SUITED_CARD + 16 * rank));
    v128.store(withHigh, alone, BOTH_SUITED);
    for (let low = 0; low < high; low++) {
      const pair = ifExposed(outcome(rank, rankOfLabel(low)));
      const withLow = 16 << low;
      for (let rest = 0; rest < withLow; rest += 16) {
        const each = i16x8.add(
          v128.load(rest + withHigh, BOTH_SUITED),
          v128.load(rest + withLow, BOTH_SUITED),
        );
        const both = i16x8.add(i16x8.sub(each, v128.load(rest, BOTH_SUITED)), pair);
        v128.store(rest + withLow + withHigh, both, BOTH_SUITED);
      }
    }
  }
}

/** Sums the runouts of a spot with this many labels, and gives the counts by rank as a term. */
export function sumRunouts(labels: i32): v128 {
  v128.store(LEFT, i8x16.splat(4));
  for (let card = 0; card < 2 * hands + showing; card++) {
    store<u8>(LEFT + rankOfCard(card), cardsLeft(rankOfCard(card)) - 1);
  }
  let byRank: v128;
  if (showing === 4) {
    storeOutcomes(showdownsOnRiver(), OUTCOMES);
    byRank = sumRivers();
  } else {
    const flop = rowsOfFlop();
    for (let turn = 0; turn < 13; turn++) {
      storeOutcomes(showdownsOf(flop + 16 * turn), OUTCOMES + 128 * turn);
    }
    byRank = sumTurnsAndRivers();
    takePairsOut(labels);
  }
  v128.store(LOW_GONE, sumOfRanks(WITH_CARD));
  takeCardsOut(LOW_GONE, 0, min(labels, 6));
  takeCardsOut(HIGH_GONE, 6, labels);
  return i32x4.dot_i16x8_s(i16x8.neg(byRank), takingOnly());
}

/** The sums over the runouts with exactly `suited` cards of a suit that lacks the labels `gone`. */
// @inline
export function runoutsWith(suited: i32, toCome: i32, gone: i32): v128 {
  const two = toCome === 2 ? v128.load(gone << 4, BOTH_SUITED) : i16x8.splat(0);
  if (suited === 2) return two;
  const byCard = i16x8.add(
    v128.load((gone & 63) << 4, LOW_GONE),
    v128.load((gone >> 6) << 4, HIGH_GONE),
  );
  const oneOrTwo = i16x8.sub(byCard, two);
  return suited === 1 ? i16x8.sub(oneOrTwo, two) : i16x8.sub(v128.load(EVERY_RUNOUT), oneOrTwo);
}

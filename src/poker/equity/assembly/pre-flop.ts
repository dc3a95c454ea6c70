// Before the flop, every flush board goes to the best suited hole card, and the other boards go by
// rank. The few boards where that is wrong are then listed, and corrected.
import { ranksOfStraight } from '../../cards/assembly/strength';
import { weighBoards, weighSuitedBoards } from './board-weights';
import { awardByRank, awardPlainFlushes, findBest } from './every-board';
import { addPairs, addSuitedPairs, offSuit } from './runouts';
import { addStep, correctFlushesOnBoard, correctPlainFlushes } from './showdown';
import { flushThreshold, hands, heldBy, inDeck, lanesOf, ranksLeft } from './spot';
import { buildEveryFlop, flopRows } from './tables';

const ALL_RANKS: i32 = 0x1fff;
/** A bit for each set of suited ranks that has been listed. */
const LISTED: usize = memory.data(8192 / 8, 16);

/** Lists the boards whose suited ranks are just these. The lowest three serve as the flop. */
function addBoardsWith(suit: i32, suited: i32): void {
  const second = suited & (suited - 1);
  const third = second & (second - 1);
  const fourth = third & (third - 1);
  const fifth = fourth & (fourth - 1);
  const flop = flopRows(ctz(suited), ctz(second), ctz(third));
  if (!fourth) addPairs(flop, suited, offSuit(suit));
  else addStep(flop + ctz(fourth) * 16, suited ^ fifth, fifth ? lanesOf(fifth) : offSuit(suit));
}

/** Lists each set of `suited` and `more` of `choices` once, unless it lies wholly in `done`. */
function addSupersets(suit: i32, suited: i32, more: i32, choices: i32, done: i32): void {
  if (more > 0) {
    for (let rest = choices; rest; rest &= rest - 1) {
      addSupersets(suit, suited | (rest & -rest), more - 1, rest & (rest - 1), done);
    }
    return;
  }
  const listed = <i32>load<u8>(LISTED + (suited >> 3));
  if ((listed >> (suited & 7)) & 1 || (suited & ~done) === 0) return;
  store<u8>(LISTED + (suited >> 3), listed | (1 << (suited & 7)));
  addBoardsWith(suit, suited);
}

function addStraightFlushes(suit: i32, suitedCards: i32, done: i32): void {
  const deck = inDeck(suit);
  for (let hand = 0; hand < hands; hand++) {
    const held = heldBy(hand, suit);
    if (!held) continue;
    for (let height = 0; height < 10; height++) {
      const needed = ranksOfStraight(height) & ~held;
      const spare = suitedCards - popcnt(needed);
      if (spare >= 0 && !(needed & ~deck)) addSupersets(suit, needed, spare, deck ^ needed, done);
    }
  }
}

/** Lists every flush on board that is made of `ranks`. */
function addFlushesOf(ranks: i32): void {
  for (let first = ranks; first; first &= first - 1) {
    for (let second = first & (first - 1); second; second &= second - 1) {
      for (let third = second & (second - 1); popcnt(third) > 2; third &= third - 1) {
        const suited = (first & -first) | (second & -second) | (third & -third);
        addSuitedPairs(flopRows(ctz(first), ctz(second), ctz(third)), suited, third & (third - 1));
      }
    }
  }
}

/** The best hole card does not decide under a straight flush, or a flush on board above it. */
function correctExceptions(suit: i32): void {
  memory.fill(LISTED, 0, 8192 / 8);
  for (let suitedCards = flushThreshold(suit); suitedCards < 5; suitedCards++) {
    addStraightFlushes(suit, suitedCards, 0);
    correctPlainFlushes(suit, suitedCards);
  }
  const aboveEveryHand = ALL_RANKS & (-1 << (32 - clz(ALL_RANKS ^ inDeck(suit))));
  addFlushesOf(aboveEveryHand);
  addStraightFlushes(suit, 5, aboveEveryHand);
  correctFlushesOnBoard(suit);
}

// @inline
function countFlushes(suit: i32, fromHands: bool): void {
  weighSuitedBoards(inDeck(suit), offSuit(suit), flushThreshold(suit) === 3);
  awardPlainFlushes(suit, fromHands);
  if (flushThreshold(suit) < 5) correctExceptions(suit);
}

function weighRanks(): void {
  buildEveryFlop();
  findBest();
  weighBoards(ranksLeft);
}

/** The counts if there were no flushes. With each suit's correction, they add up to the real ones. */
export function countByRank(): void {
  weighRanks();
  awardByRank();
}

/** For up to four hands, with ties counted as wins. */
export function correctForSuit(suit: i32): void {
  buildEveryFlop();
  countFlushes(suit, true);
}

export function countPreFlop(): void {
  weighRanks();
  for (let suit = 0; suit < 4; suit++) countFlushes(suit, false);
  awardByRank();
}

// Tries every way to suit cards that share ranks in a given pattern, and groups the ways that give
// the same counts. A suit changes the counts only if it is live: if some hand can make its flush.
import { bitCount, SUIT_COUNT } from './subsets.js';

/** By card: a label for its rank. Hand H is hole cards 2H and 2H + 1. */
export interface Pattern {
  hole: readonly number[];
  board: readonly number[];
}

/** The cards of one live suit. All three are bit masks. */
export interface SuitedSet {
  boardLabels: number;
  holeCards: number;
  /** The labels of all its cards. */
  labels: number;
}

/** Suitings whose live sets are the same. */
export interface Family {
  /** Indexes into the pattern's sets, rising. */
  sets: number[];
  suitings: number;
}

const NOT_LIVE = -1;
const MOST_SETS = 4096;
const FIRST_CARDS = 0b01010101;

/** Numbers the live sets. Sets that are sure to have the same correction share a number. */
class LiveSets {
  readonly sets: SuitedSet[] = [];
  private readonly numbers = new Map<number, number>();

  constructor(private readonly pattern: Pattern) {}

  /** How many suited cards a hand needs for a flush to be possible. */
  needed(boardLabels: number): number {
    return this.pattern.board.length - bitCount(boardLabels);
  }

  numberOf(boardLabels: number, suitedCards: number): number {
    let holeCards = 0;
    let labels = boardLabels;
    this.pattern.hole.forEach((label, card, hole) => {
      if (!((suitedCards >> card) & 1)) return;
      // The two cards of a pair are alike, so the first stands for either.
      holeCards |= 1 << (hole[card & ~1] === label ? card & ~1 : card);
      labels |= 1 << label;
    });
    const needed = this.needed(boardLabels);
    // A card that cannot be part of a flush matters by its rank alone, not by who holds it.
    const playing = needed === 2 ? holeCards & (holeCards >> 1) & FIRST_CARDS : holeCards;
    if (needed > 0 && playing === 0) return NOT_LIVE;
    const key = (boardLabels * 4096 + labels) * 256 + playing;
    if (!this.numbers.has(key)) {
      this.numbers.set(key, this.sets.push({ boardLabels, holeCards, labels }) - 1);
    }
    return this.numbers.get(key) as number;
  }
}

/** By suit, the labels on the board; and how many suitings of the board are like that. */
function* boardSuitings(board: readonly number[]): Generator<{ suits: number[]; ways: number }> {
  if (board.length === 0) return yield { suits: [], ways: 1 };
  const label = 1 << board[0];
  for (const { suits, ways } of boardSuitings(board.slice(1))) {
    for (const [suit, labels] of suits.entries()) {
      if (!(labels & label)) yield { suits: suits.with(suit, labels | label), ways };
    }
    yield { suits: [...suits, label], ways: ways * (SUIT_COUNT - suits.length) };
  }
}

export function familiesOf(pattern: Pattern): { sets: SuitedSet[]; families: Family[] } {
  const { hole, board } = pattern;
  const live = new LiveSets(pattern);
  const families = new Map<number, Family>();

  for (const { suits: dealt, ways: boardWays } of boardSuitings(board)) {
    const suits = Array.from({ length: SUIT_COUNT }, (_, suit) => dealt[suit] ?? 0);
    const open = suits.filter((labels) => live.needed(labels) <= 2);
    const shut = suits.filter((labels) => live.needed(labels) > 2);
    // Suits that can make no flush are interchangeable. So for each label, this keeps only how many
    // of them still have its card.
    const spare = hole.map((_, label) => shut.filter((labels) => !((labels >> label) & 1)).length);
    const used = [...open];
    const cards = open.map(() => 0);
    const known = open.map(() => new Array<number | undefined>(1 << hole.length));

    const record = (ways: number): void => {
      const sets: number[] = [];
      for (let suit = 0; suit < open.length; suit++) {
        const set = known[suit][cards[suit]] ?? live.numberOf(open[suit], cards[suit]);
        known[suit][cards[suit]] = set;
        if (set === NOT_LIVE) continue;
        let place = sets.length;
        for (; place > 0 && sets[place - 1] > set; place--) sets[place] = sets[place - 1];
        sets[place] = set;
      }
      const key = sets.reduce((digits, set) => digits * MOST_SETS + set + 1, 0);
      const family = families.get(key);
      if (family) family.suitings += ways;
      else families.set(key, { sets, suitings: ways });
    };

    const suitFrom = (card: number, ways: number): void => {
      if (card === hole.length) {
        record(ways);
        return;
      }
      const label = hole[card];
      if (spare[label] > 0) {
        const choices = spare[label]--;
        suitFrom(card + 1, ways * choices);
        spare[label]++;
      }
      for (let suit = 0; suit < open.length; suit++) {
        if ((used[suit] >> label) & 1) continue;
        used[suit] ^= 1 << label;
        cards[suit] ^= 1 << card;
        suitFrom(card + 1, ways);
        used[suit] ^= 1 << label;
        cards[suit] ^= 1 << card;
      }
    };
    suitFrom(0, boardWays);
  }
  return { sets: live.sets, families: [...families.values()] };
}

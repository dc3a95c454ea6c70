import { cardBit, strength } from './strength';

export const BATCH: i32 = 4096;
const WORDS_PER_ROUND: i32 = 32;

export const WORDS: usize = memory.data(BATCH * WORDS_PER_ROUND * 2, 16);
/** Deals one after another: two cards for each hand, then five for the board. */
export const CARDS: usize = memory.data(BATCH * WORDS_PER_ROUND, 16);
/** A bit mask of the best hands for each deal. */
export const WINNERS: usize = memory.data(BATCH * 2, 16);

const DECK: usize = memory.data(64, 16);

/** By divisor: 2^32 over it, rounded up. For 16-bit words, multiplying by it divides exactly. */
const RECIPROCALS: usize = memory.data(53 * 4, 4);
for (let left: u32 = 2; left <= 52; left++)
  store<u32>(RECIPROCALS + 4 * left, u32.MAX_VALUE / left + 1);

/** The strength of the first `count` cards in CARDS. */
export function evaluate(count: i32): i32 {
  let cards: u64 = 0;
  for (let index = 0; index < count; index++) cards |= cardBit(load<u8>(CARDS + index));
  return strength(cards);
}

/** Deals from WORDS into CARDS by partial Fisher-Yates. False if a round ran out of words. */
export function deal(rounds: i32, cardsPerRound: i32): bool {
  const ordered = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  let output = CARDS;
  for (let round = 0; round < rounds; round++) {
    v128.store(DECK, ordered);
    v128.store(DECK, i8x16.add(ordered, i8x16.splat(16)), 16);
    v128.store(DECK, i8x16.add(ordered, i8x16.splat(32)), 32);
    v128.store(DECK, i8x16.add(ordered, i8x16.splat(48)), 48);
    let next = WORDS + round * WORDS_PER_ROUND * 2;
    const end = next + WORDS_PER_ROUND * 2;
    for (let position: u32 = 0; position < <u32>cardsPerRound; next += 2) {
      if (next === end) return false;
      const left = 52 - position;
      const word = <u32>load<u16>(next);
      const quotient = <u32>((<u64>word * load<u32>(RECIPROCALS + 4 * left)) >> 32);
      const offset = word - quotient * left;
      // Skip the top 65536 % `left` values of a word, which would favour the first cards.
      if (word - offset + left > 65536) continue;
      const chosen = DECK + position + offset;
      store<u8>(output++, load<u8>(chosen));
      store<u8>(chosen, load<u8>(DECK + position));
      position++;
    }
  }
  return true;
}

/** Ranks the hands of each deal in CARDS, into WINNERS. */
export function findWinners(rounds: i32, hands: i32): void {
  for (let round = 0; round < rounds; round++) {
    const holes = CARDS + round * (2 * hands + 5);
    let board: u64 = 0;
    for (let index = 0; index < 5; index++) board |= cardBit(load<u8>(holes + 2 * hands + index));
    let best = -1;
    let winners = 0;
    for (let hand = 0; hand < hands; hand++) {
      const hole = cardBit(load<u8>(holes + 2 * hand)) | cardBit(load<u8>(holes + 2 * hand, 1));
      const value = strength(board | hole);
      winners = select(0, winners, value > best) | ((<i32>(value >= best)) << hand);
      best = max(best, value);
    }
    store<u16>(WINNERS + 2 * round, winners);
  }
}

// A strength is `category << 26 | made ranks << 13 | kickers`, the last two as 13-bit rank masks.
// Masks with as many bits compare as poker compares them, so the higher strength wins.

const CATEGORY_SHIFT: i32 = 26;
const PAIR: i32 = 1 << CATEGORY_SHIFT;
const TWO_PAIR: i32 = 2 << CATEGORY_SHIFT;
const TRIPS: i32 = 3 << CATEGORY_SHIFT;
const STRAIGHT: i32 = 4 << CATEGORY_SHIFT;
const FLUSH: i32 = 5 << CATEGORY_SHIFT;
export const FULL_HOUSE: i32 = 6 << CATEGORY_SHIFT;
const QUADS: i32 = 7 << CATEGORY_SHIFT;
const STRAIGHT_FLUSH: i32 = 8 << CATEGORY_SHIFT;

const CARD_BITS: usize = memory.data(52 * 8, 8);
for (let card = 0; card < 52; card++) {
  store<u64>(CARD_BITS + 8 * card, (<u64>1) << (<u64>(((card & 3) << 4) | (card >> 2))));
}

/** Four rank masks, 16 bits a suit. */
// @inline
export function cardBit(card: i32): u64 {
  return load<u64>(card << 3, CARD_BITS);
}

// @inline
function highest(ranks: i32): i32 {
  return 1 << (31 - clz(ranks));
}

// @inline
export function keepHighest(ranks: i32, count: i32): i32 {
  let kept = ranks;
  // Seven cards have at most two to spare, and two selects beat a loop that mispredicts.
  kept = select(kept & (kept - 1), kept, popcnt(kept) > count);
  return select(kept & (kept - 1), kept, popcnt(kept) > count);
}

/** 1 for a five-high straight, up to 10 for ace-high; 0 for none. */
// @inline
export function straightHeight(ranks: i32): i32 {
  const withLowAce = (ranks << 1) | (ranks >> 12);
  const twos = withLowAce & (withLowAce >> 1);
  return 32 - clz(twos & (twos >> 2) & (withLowAce >> 4));
}

/** From 0, which is five-high and has the ace low, to 9. */
// @inline
export function ranksOfStraight(height: i32): i32 {
  return select(31 << (height - 1), 0x100f, height);
}

/** A bit for each straight of which these ranks lack no more than `missing`. */
export function straightsLacking(ranks: i32, missing: i32): i32 {
  let straights = 0;
  for (let height = 0; height < 10; height++) {
    if (popcnt(ranksOfStraight(height) & ~ranks) <= missing) straights |= 1 << height;
  }
  return straights;
}

/** The strength without flushes, from the ranks held at least once, twice, thrice, four times. */
// @inline
export function rankStrength(once: i32, twice: i32, thrice: i32, four: i32): i32 {
  if (four) return QUADS | (four << 13) | highest(once ^ four);
  if (thrice) {
    const set = highest(thrice);
    if (twice !== set) return FULL_HOUSE | (set << 13) | highest(twice ^ set);
  }
  const straight = straightHeight(once);
  if (straight) return STRAIGHT | straight;
  if (thrice) return TRIPS | (thrice << 13) | keepHighest(once ^ thrice, 2);
  const pairs = select(twice & (twice - 1), twice, popcnt(twice) > 2);
  const pairCount = popcnt(pairs);
  const category = select(TWO_PAIR, pairCount * PAIR, pairCount === 2);
  return category | (pairs << 13) | keepHighest(once ^ pairs, 5 - 2 * pairCount);
}

/** The strength of the best five among 5 to 7 cards, given as `cardBit`s. */
// @inline
export function strength(cards: u64): i32 {
  const c = <i32>cards & 0x1fff;
  const d = <i32>(cards >> 16) & 0x1fff;
  const h = <i32>(cards >> 32) & 0x1fff;
  const s = <i32>(cards >> 48);
  let flush = select(c, 0, popcnt(c) > 4) | select(d, 0, popcnt(d) > 4);
  flush |= select(h, 0, popcnt(h) > 4) | select(s, 0, popcnt(s) > 4);
  // Seven cards that hold a flush cannot hold a full house or quads.
  if (flush) {
    const straight = straightHeight(flush);
    return straight ? STRAIGHT_FLUSH | straight : FLUSH | keepHighest(flush, 5);
  }
  const twice = (c & d) | (h & s) | ((c | d) & (h | s));
  const thrice = (c & d & (h | s)) | (h & s & (c | d));
  return rankStrength(c | d | h | s, twice, thrice, c & d & h & s);
}

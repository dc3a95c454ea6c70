// Places and settles one stage's bets for a leaf of rounds. It knows no prices: it looks up what
// the price, payout and strategy functions put in the book.

const LEAF: i32 = 4096;
const SLOTS: i32 = LEAF * 6;

const ALL_HANDS: i32 = 0;
const HIGHEST_SCORE: i32 = 1;
const RANDOM: i32 = 2;

/** By slot, four doubles: stake, expected payout, then what a loss and a win pay. Zero if unbet. */
export const BOOK: usize = heap.alloc(SLOTS * 32);
/** By slot: a double, the strategy's preference, or 0 if it would not bet. */
export const SCORES: usize = heap.alloc(SLOTS * 8);
/** By stage, round and hand: its offset in the book, plus 8 if the hand won. */
export const OUTCOMES: usize = heap.alloc(4 * SLOTS * 4);
/** By round: a byte for the `random` strategy. */
export const DRAWS: usize = heap.alloc(LEAF);
/** By slot: 32-bit counts of the bets lost and won. */
export const BET_COUNTS: usize = heap.alloc(SLOTS * 8);
/** What `sumRounds` leaves: ten doubles. */
export const SUMS: usize = heap.alloc(80);

/** By round, four doubles: stake S, expected payout T, payout W, and one unused. */
const ROUNDS: usize = heap.alloc(LEAF * 32);
/** By round and hand: the pence staked so far. */
const ON_HAND: usize = heap.alloc(SLOTS * 4);

/** Fills a stage's OUTCOMES from the slots that they hold and the masks of winners in DRAWS. */
export function markWinners(stage: i32, rounds: i32, hands: i32): void {
  let outcome = OUTCOMES + stage * SLOTS * 4;
  for (let round = 0; round < rounds; round++) {
    const winners = <i32>load<u8>(DRAWS + round);
    for (let hand = 0; hand < hands; hand++, outcome += 4) {
      store<i32>(outcome, (load<i32>(outcome) << 5) | (((winners >> hand) & 1) << 3));
    }
  }
}

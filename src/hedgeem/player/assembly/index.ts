// Picks, places and settles one cell's bets. It knows no prices: it looks them up in the book, where
// a slot holds the bet that the strategy would make on a hand with some board count. See book.ts.

const LEAF: i32 = 4096;
const STAGES: i32 = 4;
const MOST_HANDS: i32 = 6;
/**
 * The deals of this many leaves are held at once. A "shelf" holds one stage of one leaf, and is
 * numbered leaf × STAGES + stage.
 */
export const LEAVES_HELD: i32 = 4;
const SHELVES: i32 = LEAVES_HELD * STAGES;
const HANDS_IN_LEAF: i32 = LEAF * MOST_HANDS;
/** The slots of the stages other than pre-flop, whose books are kept from leaf to leaf. */
export const KEPT_SLOTS: i32 = 2048;
export const SLOTS: i32 = HANDS_IN_LEAF + KEPT_SLOTS;
/**
 * Of a round's hands, the one with the highest key is picked. A key has an entry of OUTCOMES in its
 * low bits, then three bits for the hand, and then the rank of its score.
 */
const OUTCOME_BITS: i32 = 14;
export const RANK_SHIFT: i32 = OUTCOME_BITS + 3;

const ALL_HANDS: i32 = 0;
const HIGHEST_SCORE: i32 = 1;
const RANDOM: i32 = 2;
/** In place of a pick: any number of stages, each with the pick that the PLAN gives it. */
const AS_PLANNED: i32 = -1;

/** A double's exponent and the next three bits number the bins, so there are eight to a doubling. */
const BITS_WITHIN_BIN: u64 = 49;
/** On each side of zero, 64 doublings. */
export const BIN_COUNT: i32 = 2 * 8 * 64;

const PAST_EVERY_EDGE: f64 = 2e9;
/** 1.5 × 2^52. Adding it leaves a whole number in a double's low bits, sooner than a conversion. */
const WHOLE_IN_LOW_BITS: f64 = 6755399441055744;

/** By slot, four doubles: stake, expected payout, then what a loss and a win pay. Zero if unbet. */
export const BOOK: usize = memory.data(SLOTS * 32, 16);
/** By slot: a double, the strategy's preference, or 0 if it would not bet. */
export const SCORES: usize = memory.data(SLOTS * 8, 16);
/** By outcome, for `playOneBets`: its 32-bit key, without the bits for the hand. */
export const KEYS: usize = memory.data(KEPT_SLOTS * 8, 16);
/** By slot: 32-bit counts of the bets lost and won. Those of unbet slots mean nothing. */
export const BET_COUNTS: usize = memory.data(SLOTS * 8, 16);
/** By shelf, round and hand: 8 × its slot, plus 4 if the hand won. */
export const OUTCOMES: usize = memory.data(SHELVES * HANDS_IN_LEAF * 4, 16);
/** By round: a byte, with a bit for each hand that won. */
export const WINNERS: usize = memory.data(LEAF, 16);
/** By shelf and round: a byte for the `random` strategy. */
export const DRAWS: usize = memory.data(SHELVES * LEAF, 16);
/** For each stage in play, two 32-bit words: its shelf, and the code of its pick. */
export const PLAN: usize = memory.data(STAGES * 8, 16);
/** Four doubles: the credits, the least with which the player goes on, their goal, and `maxWin`. */
export const PURSE: usize = memory.data(32, 16);
/** By stage, round and hand: what its bet paid plus 1, as a double, or 0. `playSession` fills it. */
export const RECEIPTS: usize = memory.data(STAGES * HANDS_IN_LEAF * 8, 16);
/** What `sumRounds` or `playOneBets` leaves. */
export const SUMS: usize = memory.data(96, 16);
/** Twelve 32-bit amounts, which `countLosses` replaces with its counts. */
export const EDGES: usize = memory.data(48, 16);
/**
 * By round, 32 bytes: its stake S, expected payout T and payout W as doubles, and a 32-bit weight.
 * For `countLosses` and `binRounds`, a row stands for that many rounds with the same result.
 */
export const ROUNDS: usize = memory.data(LEAF * 32, 16);
/** By bin of `binRounds`, four doubles: ΣS, ΣW, the number of rounds, and one unused. */
export const BINS: usize = memory.data(BIN_COUNT * 32, 16);

/** By hand: the pence staked so far in the round. */
const ON_HAND: usize = memory.data(32, 16);

/** Completes a shelf's OUTCOMES. Each holds a slot counted from `firstSlot`, and gains its win bit. */
export function markWinners(shelf: i32, firstSlot: i32, rounds: i32, hands: i32): void {
  let place = OUTCOMES + shelf * HANDS_IN_LEAF * 4;
  for (let round = 0; round < rounds; round++) {
    const winners = <i32>load<u8>(WINNERS + round);
    for (let hand = 0; hand < hands; hand++, place += 4) {
      store<i32>(place, ((firstSlot + load<i32>(place)) << 3) | (((winners >> hand) & 1) << 2));
    }
  }
}

// Positive doubles are in the same order as their bits.
// @inline
function scoreAt(place: usize): i64 {
  return load<i64>(load<u32>(place) & ~7, SCORES);
}

// @inline
function highestScore(first: usize, end: usize): usize {
  let chosen = first;
  let best = scoreAt(first);
  for (let place = first + 4; place < end; place += 4) {
    const score = scoreAt(place);
    chosen = select<usize>(place, chosen, score > best);
    best = select<i64>(score, best, score > best);
  }
  return chosen;
}

/** Of equal ranks, the first hand's key is the highest. */
// @inline
function keyOf(first: usize, hand: i32): u32 {
  return load<u32>(load<u32>(first + hand * 4), KEYS) | ((MOST_HANDS - hand) << OUTCOME_BITS);
}

/** The outcome at `highestScore`. It is written out, as a loop over so few hands is far slower. */
// @inline
function highestKey(first: usize, hands: i32): u32 {
  let key = max<u32>(keyOf(first, 0), keyOf(first, 1));
  if (hands > 2) key = max<u32>(key, keyOf(first, 2));
  if (hands > 3) key = max<u32>(key, keyOf(first, 3));
  for (let hand = 4; hand < hands; hand++) key = max<u32>(key, keyOf(first, hand));
  return key & ((1 << OUTCOME_BITS) - 1);
}

/** By a set of candidates, a bit for each hand, and then by draw: the hand that is drawn. */
const DRAWN: usize = memory.data(256 << MOST_HANDS);
for (let candidates = 1; candidates < 1 << MOST_HANDS; candidates++) {
  for (let draw = 0, left = 0; draw < 256; draw++, left &= left - 1) {
    if (left == 0) left = candidates;
    store<u8>((candidates << 8) + draw, ctz<i32>(left), DRAWN);
  }
}

// @inline
function bitIfCandidate(first: usize, hand: i32): i32 {
  return (<i32>(scoreAt(first + hand * 4) != 0)) << hand;
}

// @inline
function drawn(first: usize, hands: i32, draw: u32): usize {
  let candidates = bitIfCandidate(first, 0) | bitIfCandidate(first, 1);
  if (hands > 2) candidates |= bitIfCandidate(first, 2);
  if (hands > 3) candidates |= bitIfCandidate(first, 3);
  for (let hand = 4; hand < hands; hand++) candidates |= bitIfCandidate(first, hand);
  return first + ((<usize>load<u8>((candidates << 8) + draw, DRAWN)) << 2);
}

/**
 * Plays rounds in order, and says how many. The last three arguments are constants in each caller,
 * so that the compiler leaves out the checks that it does not need.
 */
// @inline
function play(
  stages: i32,
  rounds: i32,
  hands: i32,
  limit: i32,
  onlyPick: i32,
  limited: bool,
  session: bool,
): i32 {
  const several = onlyPick == AS_PLANNED;
  const firstShelf = load<i32>(PLAN);
  let credits = load<f64>(PURSE);
  let round = 0;
  for (; round < rounds; round++) {
    if (session && (credits < load<f64>(PURSE + 8) || credits >= load<f64>(PURSE + 16))) break;
    let stakedAndExpected = f64x2.splat(0);
    let paid: f64 = 0;
    if (limited) {
      v128.store(ON_HAND, stakedAndExpected);
      v128.store(ON_HAND + 16, stakedAndExpected);
    }
    for (let step = 0; !several || step < stages; step++) {
      const shelf = several ? load<i32>(step << 3, PLAN) : firstShelf;
      const pick = several ? load<i32>(step << 3, PLAN + 4) : onlyPick;
      const first = OUTCOMES + (shelf * HANDS_IN_LEAF + round * hands) * 4;
      let place = first;
      let end = first + hands * 4;
      if (pick != ALL_HANDS) {
        place =
          pick == RANDOM
            ? drawn(first, hands, load<u8>(shelf * LEAF + round, DRAWS))
            : highestScore(first, end);
        end = place + 4;
      }
      for (; place < end; place += 4) {
        const outcome = load<u32>(place);
        const entry = (outcome & ~7) << 2;
        const stake = load<f64>(entry, BOOK);
        if (session && stake > credits) continue;
        if (limited) {
          const onHand = load<i32>(place - first, ON_HAND) + <i32>stake;
          if (onHand > limit) continue;
          store<i32>(place - first, onHand, ON_HAND);
        }
        const payout = load<f64>(entry + ((outcome & 4) << 1), BOOK + 16);
        stakedAndExpected = f64x2.add(stakedAndExpected, v128.load(entry, BOOK));
        paid += payout;
        store<i32>(outcome, load<i32>(outcome, BET_COUNTS) + 1, BET_COUNTS);
        if (session) {
          credits -= stake;
          store<f64>((place - OUTCOMES) << 1, select<f64>(payout + 1, 0, stake > 0), RECEIPTS);
        }
      }
      if (!several) break;
    }
    // Winnings arrive at the river, too late to be staked in their own round.
    if (session) credits += min<f64>(paid, load<f64>(PURSE + 24));
    v128.store(round << 5, stakedAndExpected, ROUNDS);
    store<f64>(round << 5, paid, ROUNDS + 16);
    store<i32>(round << 5, 1, ROUNDS + 24);
  }
  store<f64>(PURSE, credits);
  return round;
}

/** Plays with unlimited credits. A `limit` of 0 says that no hand can reach the stake limit. */
export function playAll(stages: i32, rounds: i32, hands: i32, limit: i32): void {
  const pick = load<i32>(PLAN + 4);
  if (limit != 0) play(stages, rounds, hands, limit, AS_PLANNED, true, false);
  else if (stages != 1) play(stages, rounds, hands, 0, AS_PLANNED, false, false);
  else if (pick == ALL_HANDS) play(1, rounds, hands, 0, ALL_HANDS, false, false);
  else if (pick == RANDOM) play(1, rounds, hands, 0, RANDOM, false, false);
  else play(1, rounds, hands, 0, HIGHEST_SCORE, false, false);
}

// @inline
function playOneBet(rounds: i32, hands: i32, pick: i32, stake: f64): i32 {
  const shelf = load<i32>(PLAN);
  const oneAndStake = f64x2(1, stake);
  let expectedAndTimesStake = f64x2.splat(0);
  let squares = expectedAndTimesStake;
  let largest = stake;
  let costliest = 0;
  let first = OUTCOMES + shelf * HANDS_IN_LEAF * 4;
  const draws = DRAWS + shelf * LEAF;
  for (let round = 0; round < rounds; round++, first += hands * 4) {
    const outcome =
      pick == RANDOM
        ? load<u32>(drawn(first, hands, load<u8>(draws + round)))
        : highestKey(first, hands);
    store<i32>(outcome, load<i32>(outcome, BET_COUNTS) + 1, BET_COUNTS);
    const entry = (outcome & ~7) << 2;
    const expected = v128.load64_splat(entry, BOOK + 8);
    const paid = load<f64>(entry + ((outcome & 4) << 1), BOOK + 16);
    // The lanes are −T and W − T. Only their squares are summed, so the sign does not matter.
    const expectedAndResidual = f64x2.sub(f64x2.replace_lane(f64x2.splat(0), 1, paid), expected);
    expectedAndTimesStake = f64x2.add(expectedAndTimesStake, f64x2.mul(expected, oneAndStake));
    squares = f64x2.add(squares, f64x2.mul(expectedAndResidual, expectedAndResidual));
    if (paid > largest) {
      largest = paid;
      costliest = round;
    }
  }
  v128.store(SUMS, expectedAndTimesStake);
  v128.store(SUMS + 16, squares);
  store<f64>(SUMS + 32, largest);
  return costliest;
}

/**
 * `playAll` and `sumRounds` in one, for one uncapped bet a round. It leaves only what the counts of
 * bets cannot give: the sums that depend on their order, and the costliest round.
 */
export function playOneBets(rounds: i32, hands: i32, stake: f64): i32 {
  if (load<i32>(PLAN + 4) == RANDOM) return playOneBet(rounds, hands, RANDOM, stake);
  return playOneBet(rounds, hands, HIGHEST_SCORE, stake);
}

/** Plays the first leaf held, from the PURSE, until it runs low or reaches the goal. */
export function playSession(stages: i32, rounds: i32, hands: i32, limit: i32): i32 {
  return play(stages, rounds, hands, limit, AS_PLANNED, true, true);
}

/** Cuts each round's W to `maxWin`, takes as much from its T, and says what was forfeited in all. */
export function capRounds(rounds: i32, maxWin: f64): f64 {
  let forfeited: f64 = 0;
  for (let place: usize = 0; place < <usize>(rounds << 5); place += 32) {
    const excess = load<f64>(place, ROUNDS + 16) - maxWin;
    if (excess <= 0) continue;
    store<f64>(place, maxWin, ROUNDS + 16);
    store<f64>(place, load<f64>(place, ROUNDS + 8) - excess, ROUNDS + 8);
    forfeited += excess;
  }
  return forfeited;
}

/**
 * Sums the rounds in order, and says which is the first to cost the house the most. `RoundSums` in
 * bet-loop.ts names what it leaves.
 */
export function sumRounds(rounds: i32): i32 {
  const zero = f64x2.splat(0);
  let totals = zero;
  let timesStake = zero;
  let squares = zero;
  let paid: f64 = 0;
  let stakeTimesPaid: f64 = 0;
  let paidSquared: f64 = 0;
  let squaredResiduals: f64 = 0;
  let played = 0;
  let hits = 0;
  let largestLoss: f64 = 0;
  let costliest: usize = 0;
  for (let place: usize = 0; place < <usize>(rounds << 5); place += 32) {
    const both = v128.load(place, ROUNDS);
    const stake = f64x2.extract_lane(both, 0);
    const payout = load<f64>(place, ROUNDS + 16);
    const residual = payout - f64x2.extract_lane(both, 1);
    totals = f64x2.add(totals, both);
    timesStake = f64x2.add(timesStake, f64x2.mul(both, f64x2.splat(stake)));
    squares = f64x2.add(squares, f64x2.mul(both, both));
    paid += payout;
    stakeTimesPaid += stake * payout;
    paidSquared += payout * payout;
    squaredResiduals += residual * residual;
    played += <i32>(stake > 0);
    hits += <i32>(payout > 0);
    if (payout - stake > largestLoss) {
      largestLoss = payout - stake;
      costliest = place;
    }
  }
  store<f64>(SUMS, played);
  store<f64>(SUMS + 8, hits);
  v128.store(SUMS + 16, totals);
  store<f64>(SUMS + 32, paid);
  v128.store(SUMS + 40, timesStake);
  store<f64>(SUMS + 56, f64x2.extract_lane(squares, 1));
  store<f64>(SUMS + 64, stakeTimesPaid);
  store<f64>(SUMS + 72, paidSquared);
  store<f64>(SUMS + 80, squaredResiduals);
  return <i32>(costliest >> 5);
}

/**
 * Counts the rounds with a bet in which the house loses at least each of the EDGES, and says how many
 * have a bet. Comparing with every edge at once needs no branch that the cards would decide.
 */
export function countLosses(rows: i32): i32 {
  const edges0 = v128.load(EDGES);
  const edges1 = v128.load(EDGES + 16);
  const edges2 = v128.load(EDGES + 32);
  let counts0 = i32x4.splat(0);
  let counts1 = counts0;
  let counts2 = counts0;
  let played = 0;
  for (let place: usize = 0; place < <usize>(rows << 5); place += 32) {
    const staked = load<f64>(place, ROUNDS);
    let loss = load<f64>(place, ROUNDS + 16) - staked;
    if (loss > PAST_EVERY_EDGE) loss = PAST_EVERY_EDGE;
    const lanes = i32x4.splat(<i32>reinterpret<i64>(loss + WHOLE_IN_LOW_BITS));
    const weight = load<i32>(place, ROUNDS + 24) * <i32>(staked > 0);
    const weights = i32x4.splat(weight);
    counts0 = i32x4.add(counts0, v128.and(weights, i32x4.ge_s(lanes, edges0)));
    counts1 = i32x4.add(counts1, v128.and(weights, i32x4.ge_s(lanes, edges1)));
    counts2 = i32x4.add(counts2, v128.and(weights, i32x4.ge_s(lanes, edges2)));
    played += weight;
  }
  v128.store(EDGES, counts0);
  v128.store(EDGES + 16, counts1);
  v128.store(EDGES + 32, counts2);
  return played;
}

/**
 * Adds the rounds with a bet to the BINS, by the logarithm of 1 + `perPenny` × |W − S|. Those that
 * pay less than they stake have the odd bins. It says how many bins the rounds reach.
 */
export function binRounds(rows: i32, perPenny: f64): i32 {
  let highest: u32 = 0;
  for (let place: usize = 0; place < <usize>(rows << 5); place += 32) {
    const staked = load<f64>(place, ROUNDS);
    const weight = <f64>(load<i32>(place, ROUNDS + 24) * <i32>(staked > 0));
    const paid = load<f64>(place, ROUNDS + 16);
    const net = paid - staked;
    const size = reinterpret<u64>(1 + perPenny * abs<f64>(net)) - reinterpret<u64>(1.0);
    const bin = ((<u32>(size >> BITS_WITHIN_BIN)) << 1) | <u32>(reinterpret<u64>(net) >> 63);
    const at = bin << 5;
    v128.store(
      at,
      f64x2.add(v128.load(at, BINS), f64x2.mul(f64x2(staked, paid), f64x2.splat(weight))),
      BINS,
    );
    store<f64>(at, load<f64>(at, BINS + 16) + weight, BINS + 16);
    highest = max<u32>(highest, bin);
  }
  return highest + 1;
}

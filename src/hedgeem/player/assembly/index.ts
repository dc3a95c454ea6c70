// Picks, places and settles one cell's bets. It knows no prices: it looks them up in the book, where
// a slot holds the bet that the strategy would make on a hand with some board count. See book.ts.

const LEAF: i32 = 4096;
const STAGES: i32 = 4;
const MOST_HANDS: i32 = 6;
const HANDS_IN_LEAF: i32 = LEAF * MOST_HANDS;
export const SLOTS: i32 = HANDS_IN_LEAF + 2048;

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
/** By slot: 32-bit counts of the bets lost and won. Those of unbet slots mean nothing. */
export const BET_COUNTS: usize = memory.data(SLOTS * 8, 16);
/** By stage, round and hand: 8 × its slot, plus 4 if the hand won. */
export const OUTCOMES: usize = memory.data(STAGES * HANDS_IN_LEAF * 4, 16);
/** By round: a byte, with a bit for each hand that won. */
export const WINNERS: usize = memory.data(LEAF, 16);
/** By stage and round: a byte for the `random` strategy. */
export const DRAWS: usize = memory.data(STAGES * LEAF, 16);
/** For each stage in play, two 32-bit words: its index, and the code of its pick. */
export const PLAN: usize = memory.data(STAGES * 8, 16);
/** Four doubles: the credits, the least with which the player goes on, their goal, and `maxWin`. */
export const PURSE: usize = memory.data(32, 16);
/** By stage, round and hand: what its bet paid plus 1, as a double, or 0. `playSession` fills it. */
export const RECEIPTS: usize = memory.data(STAGES * HANDS_IN_LEAF * 8, 16);
/** What `sumRounds` leaves. */
export const SUMS: usize = memory.data(96, 16);
/** Twelve 32-bit amounts, which `countLosses` replaces with its counts. */
export const EDGES: usize = memory.data(48, 16);
/** By round, four doubles: stake S, expected payout T, payout W, and one unused. */
export const ROUNDS: usize = memory.data(LEAF * 32, 16);
/** By bin of `binRounds`, four doubles: ΣS, ΣW, the number of rounds, and one unused. */
export const BINS: usize = memory.data(BIN_COUNT * 32, 16);

/** By hand: the pence staked so far in the round. */
const ON_HAND: usize = memory.data(32, 16);

/** Turns the numbers that a stage's OUTCOMES were filled with, from `firstSlot`, into outcomes. */
export function markWinners(stage: i32, firstSlot: i32, rounds: i32, hands: i32): void {
  let place = OUTCOMES + stage * HANDS_IN_LEAF * 4;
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

// @inline
function drawn(first: usize, end: usize, draw: u32): usize {
  let candidates: u32 = 0;
  for (let place = first; place < end; place += 4) candidates += <u32>(scoreAt(place) != 0);
  let toPass = <i32>(draw % max<u32>(candidates, 1));
  let chosen = first;
  for (let place = first; place < end; place += 4) {
    chosen = select<usize>(place, chosen, toPass == 0);
    toPass -= <i32>(scoreAt(place) != 0);
  }
  return chosen;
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
  const firstStage = load<i32>(PLAN);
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
      const stage = several ? load<i32>(step << 3, PLAN) : firstStage;
      const pick = several ? load<i32>(step << 3, PLAN + 4) : onlyPick;
      const first = OUTCOMES + (stage * HANDS_IN_LEAF + round * hands) * 4;
      let place = first;
      let end = first + hands * 4;
      if (pick != ALL_HANDS) {
        place =
          pick == RANDOM
            ? drawn(first, end, load<u8>(stage * LEAF + round, DRAWS))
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

/** Plays from the PURSE, until it runs low or reaches the goal. */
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

/** Sums the rounds in order. `RoundSums` in bet-loop.ts names what it leaves. */
export function sumRounds(rounds: i32): void {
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
}

/**
 * Counts the rounds in which the house loses at least each of the EDGES, and says which round first
 * loses the most. Comparing with every edge at once needs no branch that the cards would decide.
 */
export function countLosses(rounds: i32): i32 {
  const edges0 = v128.load(EDGES);
  const edges1 = v128.load(EDGES + 16);
  const edges2 = v128.load(EDGES + 32);
  let counts0 = i32x4.splat(0);
  let counts1 = counts0;
  let counts2 = counts0;
  let largest: f64 = 0;
  let worstRound = 0;
  for (let round = 0; round < rounds; round++) {
    let loss = load<f64>(round << 5, ROUNDS + 16) - load<f64>(round << 5, ROUNDS);
    if (loss > largest) {
      largest = loss;
      worstRound = round;
    }
    if (loss > PAST_EVERY_EDGE) loss = PAST_EVERY_EDGE;
    const lanes = i32x4.splat(<i32>reinterpret<i64>(loss + WHOLE_IN_LOW_BITS));
    // A lane that compares true is -1.
    counts0 = i32x4.sub(counts0, i32x4.ge_s(lanes, edges0));
    counts1 = i32x4.sub(counts1, i32x4.ge_s(lanes, edges1));
    counts2 = i32x4.sub(counts2, i32x4.ge_s(lanes, edges2));
  }
  v128.store(EDGES, counts0);
  v128.store(EDGES + 16, counts1);
  v128.store(EDGES + 32, counts2);
  return worstRound;
}

/**
 * Adds the rounds with a bet to the BINS, by the logarithm of 1 + `perPenny` × |W − S|. Those that
 * pay less than they stake have the odd bins. It says how many bins the rounds reach.
 */
export function binRounds(rounds: i32, perPenny: f64): i32 {
  let highest: u32 = 0;
  for (let place: usize = 0; place < <usize>(rounds << 5); place += 32) {
    const staked = load<f64>(place, ROUNDS);
    const paid = load<f64>(place, ROUNDS + 16);
    const net = paid - staked;
    const size = reinterpret<u64>(1 + perPenny * abs<f64>(net)) - reinterpret<u64>(1.0);
    const bin = ((<u32>(size >> BITS_WITHIN_BIN)) << 1) | <u32>(reinterpret<u64>(net) >> 63);
    const at = bin << 5;
    v128.store(at, f64x2.add(v128.load(at, BINS), f64x2(staked, paid)), BINS);
    store<f64>(at, load<f64>(at, BINS + 16) + <f64>(<i32>(staked > 0)), BINS + 16);
    highest = max<u32>(highest, bin);
  }
  return highest + 1;
}

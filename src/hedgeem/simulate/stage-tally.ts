// What one stage's bets in a run add up to.
import { ExactSum } from '../../core/exact-sum.js';
import type { Book } from '../player/book.js';
import { BetAdder, type BetSums } from '../returns/bet-sums.js';

/** Where each band of the win distribution starts, as a price. */
export const PAYOUT_BANDS: readonly number[] = [1, 2, 3, 5, 10, 20, 50, 100, 500];

export interface StageTally extends BetSums<number> {
  maxOddsPaid: number;
  /** By band of `PAYOUT_BANDS`. */
  wins: number[];
  paid: bigint[];
}

export function emptyStageTally(): StageTally {
  return {
    bets: 0,
    countPayout: 0n,
    plainBets: 0,
    countUnits: 0n,
    cappedBets: 0,
    cappedCount: 0n,
    maxOddsPaid: 0,
    largestPayout: 0,
    topPayout: 0,
    topOdds: 0,
    topCount: 0n,
    wins: PAYOUT_BANDS.map(() => 0),
    paid: PAYOUT_BANDS.map(() => 0n),
  };
}

export function mergeStageTallies(a: StageTally, b: StageTally): StageTally {
  const topPayout = Math.max(a.topPayout, b.topPayout);
  const top = [a, b].filter((tally) => tally.topPayout === topPayout);
  return {
    bets: a.bets + b.bets,
    countPayout: a.countPayout + b.countPayout,
    plainBets: a.plainBets + b.plainBets,
    countUnits: a.countUnits + b.countUnits,
    cappedBets: a.cappedBets + b.cappedBets,
    cappedCount: a.cappedCount + b.cappedCount,
    maxOddsPaid: Math.max(a.maxOddsPaid, b.maxOddsPaid),
    largestPayout: Math.max(a.largestPayout, b.largestPayout),
    topPayout,
    topOdds: Math.max(a.topOdds, b.topOdds),
    topCount: top.reduce((sum, tally) => sum + tally.topCount, 0n),
    wins: a.wins.map((wins, band) => wins + b.wins[band]),
    paid: a.paid.map((paid, band) => paid + b.paid[band]),
  };
}

function bandOf(odds: number): number {
  let band = 0;
  while (band + 1 < PAYOUT_BANDS.length && odds >= PAYOUT_BANDS[band + 1]) band++;
  return band;
}

/** Takes the bets that a book has counted, and adds them to a tally. */
export function addBets(tally: StageTally, book: Book): void {
  const { rules } = book;
  const adder = new BetAdder(rules);
  const wins = PAYOUT_BANDS.map(() => 0);
  const paid = PAYOUT_BANDS.map(() => new ExactSum());
  let maxOddsPaid = 0;
  book.takeBets((count, payout, lost, won) => {
    adder.add(count, payout, lost + won);
    if (won === 0) return;
    const odds = rules.odds(count);
    const band = bandOf(odds);
    wins[band] += won;
    paid[band].add(payout, won);
    maxOddsPaid = Math.max(maxOddsPaid, odds);
  });
  const more = { ...adder.sums(Number), maxOddsPaid, wins, paid: paid.map((sum) => sum.total) };
  Object.assign(tally, mergeStageTallies(tally, more));
}

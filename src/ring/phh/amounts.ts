// What a record's stacks and winnings may be, given the chips in play. Amounts are in chips.
import type { Betting } from '../engine/betting.js';
import { type Pot, payPots, settlePots } from '../engine/pots.js';

/** Room for a third of a chip written to a few decimals, and far below a whole one. */
const NOISE = 0.01;

/** The least and the most that a player's stack or winnings can be. */
export type Range = readonly [least: number, most: number];

/** The strength of each seat's hand, on each board that was dealt. The boards share every pot. */
export type Runs = readonly (readonly number[])[];

export const sum = (amounts: readonly number[]): number => amounts.reduce((a, b) => a + b, 0);

/** Nothing can be told from a stack that is unknown on either side, so that is no gap. */
export function gap(ours: number, recorded: number): number {
  const difference = ours - recorded;
  return Number.isFinite(difference) && Math.abs(difference) > NOISE ? difference : 0;
}

export function agree(ours: readonly number[], recorded: readonly number[]): boolean {
  return ours.every((amount, seat) => gap(amount, recorded[seat]) === 0);
}

export function shortfallOf(ours: readonly number[], recorded: readonly number[]): number {
  return Math.round(sum(ours.map((amount, seat) => gap(amount, recorded[seat]))));
}

const potsWon = (pots: readonly Pot[], seat: number): Pot[] =>
  pots.filter(({ winners }) => winners.includes(seat));

const evenShare = ({ amount, rake, winners }: Pot): number => (amount - rake) / winners.length;

/** Each way that a record may pay the pots: with odd chips by the rule, or split into fractions. */
export function paymentsOf(
  betting: Betting,
  runs: Runs,
  rake: number,
): { rake: number; stacks: number[]; winnings: number[] }[] {
  const { seats } = betting;
  const byBoard = runs.map((strengths) => settlePots(betting, strengths, rake));
  // Between boards, odd chips go to the earlier ones.
  const parts = byBoard.flatMap((pots, run) =>
    pots.map((pot) => ({
      ...pot,
      amount: Math.ceil((pot.amount - pot.rake - run) / runs.length),
      rake: 0,
    })),
  );
  const byRule = payPots(new Array(seats.length).fill(0), parts);
  const pots = byBoard.flat();
  const even = seats.map((_, seat) => sum(potsWon(pots, seat).map(evenShare)) / runs.length);
  return [byRule, even].map((winnings) => ({
    rake,
    winnings,
    stacks: seats.map(({ chips }, seat) => chips + winnings[seat]),
  }));
}

/**
 * Rooms take the rake from the pots in several ways, so it may all have left any one of them. But
 * those who split a pot share its rake, and differ by an odd chip at most.
 */
export function winningsAfterRake(betting: Betting, runs: Runs, rake: number): Range[] {
  const pots = runs.flatMap((strengths) => settlePots(betting, strengths, 0));
  const [byRule, even] = paymentsOf(betting, runs, 0);
  return even.winnings.map((share, seat) => {
    const won = potsWon(pots, seat);
    const fewestWinners = Math.min(...won.map(({ winners }) => winners.length));
    const least = Math.max(0, Math.ceil(share - rake / fewestWinners) - won.length);
    return [least, Math.max(share, byRule.winnings[seat])];
  });
}

/**
 * What can still become of each player in a hand whose history stops early.
 * @param betting With its last bets collected.
 */
export function prospectsOf(
  { seats }: Betting,
  isBettingDone: boolean,
): { kept: number; mostWon: number }[] {
  const stakes = seats.map(({ status, chips, totalBet }) =>
    isBettingDone || status === 'folded' ? totalBet : totalBet + chips,
  );
  const antes = sum(seats.map((seat) => seat.antePaid));
  return seats.map(({ status, chips, totalBet }, seat) => {
    if (status === 'folded') return { kept: chips, mostWon: 0 };
    const called = Math.min(stakes[seat], Math.max(...stakes.toSpliced(seat, 1)));
    const mostWon = antes + sum(stakes.map((stake) => Math.min(stake, called)));
    return { kept: chips - (called - totalBet), mostWon };
  });
}

// Rounds whose rows cannot be settled one by one: under a cap on wins, the cut may be spread over
// them in any way, and a ledger may pay all of a round's wins in one sum.
import type { Limits } from '../../hedgeem/rules/limits.js';
import { roundPayout } from '../../hedgeem/rules/payout.js';
import type { Finding } from './log-audit.js';
import { detachedBet, type LoggedBet } from './logged-bets.js';
import type { Expectation } from './sums.js';
import { amountText } from './wording.js';

export interface JudgedBet {
  bet: LoggedBet;
  expectation: Expectation;
  /** What it should pay, before any cap. */
  due: number;
  /** Why its payout is wrong, if it stands alone. */
  fault: Finding | undefined;
}

type NoteFault = (line: number, finding: Finding | undefined) => void;

export class RoundTotal {
  private due = 0;
  private paid = 0;
  /** What the unpaid bets of a log without cards would be due. Some may be winners, cut to nothing. */
  private perhapsDue = 0;
  /** Those that wait for the round's end. */
  private readonly held: JudgedBet[] = [];
  private lastWin = { line: 0, currency: undefined as string | undefined };

  constructor(private readonly limits: Limits) {}

  /** Says whether the bet waits for the round's end. */
  add(judged: JudgedBet): boolean {
    const { bet, due } = judged;
    this.due += due;
    this.paid += bet.payout;
    if (!bet.deal && bet.payout === 0) this.perhapsDue += judged.expectation.payoutIfWon;
    if (due > 0) this.lastWin = { line: bet.line, currency: bet.currency };
    const waits = bet.payout !== due;
    if (waits) this.held.push({ ...judged, bet: detachedBet(bet) });
    return waits;
  }

  /** Whether the cap may have cut a winner's payout to nothing, with no cards to tell. */
  get mayHideWins(): boolean {
    return this.perhapsDue > 0 && this.paid === this.limits.maxWin;
  }

  /**
   * Notes any fault, and gives the bets that waited, with what the cap cut taken off their expected
   * payouts.
   * @param isPartOfCapped Whether the round paid exactly the cap, counting rows that were left out.
   */
  settle(note: NoteFault, isPartOfCapped: () => boolean): JudgedBet[] {
    const { held, due, paid } = this;
    const whole = roundPayout(this.mayHideWins ? due + this.perhapsDue : due, this.limits);
    const owed = paid < whole && isPartOfCapped() ? paid : whole;
    const isCapped = owed < due || (this.mayHideWins && owed === paid);
    if (!isCapped && !held.some(({ bet }) => bet.sharesPayout)) {
      for (const { bet, fault } of held) note(bet.line, fault);
      return held;
    }
    const { line, currency } = held[0]?.bet ?? this.lastWin;
    if (paid !== owed) note(line, roundFault(paid, owed, isCapped, currency));
    shareOut(held.filter(({ bet }) => bet.sharesPayout));
    if (!isCapped) return held;
    // What was kept back beyond the cap is a fault, and was not forfeited.
    const forfeited = paid < owed ? (due - owed) / (due - paid) : 1;
    return held.map((each) => {
      const expected = each.expectation.expected - forfeited * (each.due - each.bet.payout);
      return { ...each, expectation: { ...each.expectation, expected } };
    });
  }
}

/** Gives each bet its part of the sum that paid them all, so that it counts in the right groups. */
function shareOut(sharers: readonly JudgedBet[]): void {
  let left = sharers.reduce((sum, { bet }) => sum + bet.payout, 0);
  for (const { bet, due } of sharers) {
    bet.payout = Math.min(due, left);
    left -= bet.payout;
  }
  if (left > 0) sharers[0].bet.payout += left;
}

function roundFault(paid: number, owed: number, isCapped: boolean, currency?: string): Finding {
  const [found, expected] = [paid, owed].map((amount) => amountText(amount, currency));
  const detail = `its round paid ${found}, expected ${isCapped ? 'the cap of ' : ''}${expected}`;
  if (owed === 0) return { fault: 'loser-paid', detail };
  return { fault: paid === 0 ? 'winner-unpaid' : 'wrong-payout', detail };
}

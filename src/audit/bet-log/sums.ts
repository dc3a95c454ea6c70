// What is added up over a set of bets, for the tests in group-tests.ts.
import { ExactSum } from '../../core/exact-sum.js';
import { Rational } from '../../core/rational.js';
import { whole } from '../../core/whole.js';
import { noWins } from '../wins.js';
import type { Totals } from './log-audit.js';
import type { LoggedBet } from './logged-bets.js';

/** What was to be expected of a bet. Where its chance is unknown, its amounts are 0. */
export interface Expectation {
  payoutIfWon: number;
  expected: number;
  /** That its hand wins or ties; 0 if unknown. */
  chance: number;
  /** How far the true chance may be from that, when only a rounded price tells it. */
  chanceError: number;
  /** The standard error of the expected payout at ANTE-BET, whose chance is sampled. */
  anteError: number;
  won: boolean;
  /** One bit for its stage and hand, which other bets may share; 0 if they are unknown. */
  handBit: number;
}

export const MIXED: Totals = {
  currency: null,
  totalStaked: null,
  totalPaid: null,
  observedRtp: null,
};

/** What was staked and paid. Once it has seen two currencies, it gives no figures. */
export class Takings {
  readonly staked = new ExactSum();
  readonly paid = new ExactSum();
  bets = 0;
  currency: string | undefined;
  isMixed = false;

  add({ stake, payout, currency }: LoggedBet): void {
    this.bets++;
    this.currency ??= currency;
    if (currency !== this.currency) this.isMixed = true;
    this.staked.add(stake);
    this.paid.add(payout);
  }

  totals(): Totals {
    if (this.isMixed) return MIXED;
    const [staked, paid] = [this.staked.total, this.paid.total];
    return {
      currency: this.currency ?? null,
      totalStaked: whole(staked),
      totalPaid: whole(paid),
      observedRtp: staked > 0 ? Rational.from(paid).over(staked).toNumber() : null,
    };
  }
}

/** A round's totals in one group, while more of its bets may come. */
export class RoundPart {
  stake = 0;
  payout = 0;
  expected = 0;
  /** The hands backed so far: how many, and which. */
  hands = 0;
  handBits = 0;
  /** Their wins, less their chances. */
  extraWins = 0;
  /** The bets that were paid nothing: how many, and what they would have paid. */
  unpaid = 0;
  unpaidPayouts = 0;

  constructor(readonly group: Sums) {}
}

/** Squares are of each round's total, as its bets share a board. */
export class Sums extends Takings {
  rounds = 0;
  expected = 0;
  stakeSquares = 0;
  stakeTimesExpected = 0;
  expectedSquares = 0;
  /** Σ(paid − expected)². */
  residualSquares = 0;
  anteError = 0;
  /** How far the true expected payout may be from `expected`, when prices tell the chances. */
  priceError = 0;
  /** The most that a bet could have won, or where that is unknown the most that one did. */
  largestPayout = 0;
  lowestStake = Number.POSITIVE_INFINITY;
  highestStake = 0;
  readonly wins = noWins();

  /** @param parts Those of the bet's round. */
  addBet(bet: LoggedBet, expectation: Expectation, parts: RoundPart[]): void {
    const { payoutIfWon, chance, handBit } = expectation;
    this.add(bet);
    this.anteError += expectation.anteError;
    this.priceError += expectation.chanceError * payoutIfWon;
    this.largestPayout = Math.max(this.largestPayout, payoutIfWon || bet.payout);
    this.lowestStake = Math.min(this.lowestStake, bet.stake);
    this.highestStake = Math.max(this.highestStake, bet.stake);
    const part = this.partAmong(parts);
    part.stake += bet.stake;
    part.payout += bet.payout;
    part.expected += expectation.expected;
    if (bet.payout === 0) {
      part.unpaid++;
      part.unpaidPayouts += payoutIfWon;
    }
    if (chance === 0 || part.handBits & handBit) return;

    const { wins } = this;
    const won = expectation.won ? 1 : 0;
    part.handBits |= handBit;
    part.extraWins += won - chance;
    wins.mostHands = Math.max(wins.mostHands, ++part.hands);
    wins.observed += won;
    wins.expected += chance;
    wins.variance += chance * (1 - chance);
    wins.chanceError += expectation.chanceError;
  }

  endRound({ stake, payout, expected, extraWins }: RoundPart): void {
    this.rounds++;
    this.expected += expected;
    this.stakeSquares += stake * stake;
    this.stakeTimesExpected += stake * expected;
    this.expectedSquares += expected * expected;
    this.residualSquares += (payout - expected) ** 2;
    this.wins.residualSquares += extraWins * extraWins;
  }

  /** For a round in which any unpaid bet may be a winner, whose payout the cap cut to nothing. */
  allowForHiddenWins({ unpaid, unpaidPayouts }: RoundPart): void {
    this.wins.chanceError += unpaid;
    this.priceError += unpaidPayouts;
  }

  private partAmong(parts: RoundPart[]): RoundPart {
    for (const part of parts) if (part.group === this) return part;
    const part = new RoundPart(this);
    parts.push(part);
    return part;
  }
}

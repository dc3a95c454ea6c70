// What a stage's bets are expected to pay, whether a run placed them or a table counted them. A
// bet's `count` is the boards on which its hand wins or ties.
import { ExactSum } from '../../core/exact-sum.js';
import { roundPayout } from '../rules/payout.js';
import { PRICE_UNITS } from '../rules/rounding.js';
import type { StageRules } from '../rules/stage-rules.js';
import type { BettingStage } from '../rules/stages.js';

export interface BetSums<Bets = number | bigint> {
  bets: Bets;
  /** Σ count × payout: over the boards, the expected payout. */
  countPayout: bigint;
  /** Bets at the fair price less the margin, with nothing more done to it. */
  plainBets: Bets;
  /** Σ count × price in millionths, over the other bets. */
  countUnits: bigint;
  cappedBets: Bets;
  cappedCount: bigint;
  /** The largest payout that a bet could have won, before `maxWin`. */
  largestPayout: number;
  /**
   * `largestPayout` after `maxWin`. `topOdds` is the longest price of any bet, and `topCount` is Σ
   * count of the bets that would win `topPayout`.
   */
  topPayout: number;
  topOdds: number;
  topCount: bigint;
}

export class BetAdder {
  private readonly bets = new ExactSum();
  private readonly countPayout = new ExactSum();
  private readonly plainBets = new ExactSum();
  private readonly countUnits = new ExactSum();
  private readonly cappedBets = new ExactSum();
  private readonly cappedCount = new ExactSum();
  private topCount = new ExactSum();
  private largestPayout = 0;
  private topPayout = 0;
  private topOdds = 0;

  constructor(private readonly rules: StageRules) {}

  /** @param counts Σ count of these bets. They may have higher counts too, at one price and payout. */
  add(
    count: number,
    payout: number,
    bets: number | bigint,
    counts: number | bigint = count * Number(bets),
  ): void {
    const { rules } = this;
    const odds = rules.odds(count);
    this.bets.add(1, bets);
    this.countPayout.add(payout, counts);
    if (rules.isPlain(count)) this.plainBets.add(1, bets);
    else this.countUnits.add(Math.round(odds * PRICE_UNITS), counts);
    if (rules.isCapped(count)) {
      this.cappedBets.add(1, bets);
      this.cappedCount.add(1, counts);
    }
    this.largestPayout = Math.max(this.largestPayout, payout);
    const award = roundPayout(payout, rules.limits);
    if (award > this.topPayout) [this.topPayout, this.topCount] = [award, new ExactSum()];
    if (award === this.topPayout) this.topCount.add(1, counts);
    this.topOdds = Math.max(this.topOdds, odds);
  }

  /** @param asBets Gives a number of bets its type. */
  sums<Bets>(asBets: (bets: bigint) => Bets): BetSums<Bets> {
    return {
      bets: asBets(this.bets.total),
      countPayout: this.countPayout.total,
      plainBets: asBets(this.plainBets.total),
      countUnits: this.countUnits.total,
      cappedBets: asBets(this.cappedBets.total),
      cappedCount: this.cappedCount.total,
      largestPayout: this.largestPayout,
      topPayout: this.topPayout,
      topOdds: this.topOdds,
      topCount: this.topCount.total,
    };
  }
}

/** The largest payout that one of the strategy's bets can win. */
export interface TopAward {
  stage: BettingStage;
  stake: number;
  odds: number;
  payout: number;
  /** Whether `maxWin` cuts it. Every price that reaches the cap then wins it. */
  isCut: boolean;
  /** It is expected once in this many rounds. */
  oneInRounds: number;
}

export interface StageBets {
  stage: BettingStage;
  stake: number;
  sums: BetSums;
  /** How often its top payout is expected in the rounds that `topAwardOf` is given. */
  topWins: number;
}

export function topAwardOf(stages: readonly StageBets[], rounds: number): TopAward {
  const payout = Math.max(...stages.map(({ sums }) => sums.topPayout));
  const top = stages.filter(({ sums }) => sums.topPayout === payout);
  const wins = top.reduce((sum, { topWins }) => sum + topWins, 0);
  const [{ stage, stake, sums }] = top;
  const isCut = top.some(({ sums }) => sums.largestPayout > payout);
  return { stage, stake, odds: sums.topOdds, payout, isCut, oneInRounds: rounds / wins };
}

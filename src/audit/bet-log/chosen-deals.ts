// Signs that a game chose its deals against the player. Every price and payout may be right while
// the deals are those whose bets return least. Players choose their rounds too, so these tests look
// only for what a whole operator's players are unlikely to explain.
import { dealsOf } from '../../hedgeem/rules/deals.js';
import { expectedReturn } from '../../hedgeem/rules/payout.js';
import type { Pricing } from '../../hedgeem/rules/pricing.js';
import { StageRules } from '../../hedgeem/rules/stage-rules.js';
import { BETTING_STAGES, type BettingStage } from '../../hedgeem/rules/stages.js';
import { DECK_SIZE, formatCard } from '../../poker/cards/notation.js';
import { MAX_HANDS } from '../../poker/equity/kernel.js';
import { agreementLimit } from '../../stats/agreement.js';
import { poissonTail } from '../../stats/distributions.js';
import { combinedError, type Estimate, estimateRatio, PairAdder } from '../../stats/ratio.js';
import type { ChosenDeals, DealValue, OddCard } from './log-audit.js';
import type { RoundCards } from './logged-round.js';

/** Honest logs whose players always back the worst bet exceed this z in about 1 case in 30,000. */
const VALUE_Z = 4;
/** A card that comes just half or twice as often as is due is named with this chance. */
const CARD_ALARM = 1e-3;
const CARD_FACTOR = 2;
/** Fixed, so that a log gets the same verdict every time. */
const SEED = 'audit';
const FEWEST_FAIR_DEALS = 500;
const MOST_FAIR_DEALS = 20_000;
/** Counting a pre-flop round costs as much as a hundred flops. */
const MOST_PRE_FLOP_DEALS = 1000;

/** What a bet is due to return, before its payout is rounded to a penny or capped. */
export function betValue(rules: StageRules, count: number): number {
  return expectedReturn(count, rules.boards, rules.odds(count), 1);
}

/** The sums behind a weighted mean over rounds. */
class MeanSums extends PairAdder {
  heaviest = 0;

  override add(weight: number, weighted: number): void {
    super.add(weight, weighted);
    this.heaviest = Math.max(this.heaviest, weight);
  }
}

/** What a log's rounds were dealt, and what their bets were worth. */
export class DealTally {
  /** Rounds in which one hand took several bets at one stage. */
  doubledRounds = 0;
  /** By number of hands. */
  private readonly rounds = new Float64Array(MAX_HANDS + 1);
  private readonly holeCards = new Float64Array(DECK_SIZE);
  private readonly byStake = new MeanSums();
  /** Every bet weighs the same here, since one huge stake can swamp the mean by stake. */
  private readonly byBet = new MeanSums();
  private handBits = 0;

  note(round: RoundCards): void {
    const { hands, cards } = round.deal;
    this.rounds[hands]++;
    for (let at = 0; at < 2 * hands; at++) this.holeCards[cards[at]]++;
    if (round.bets === 0) return;
    this.byStake.add(round.staked, round.stakedValue);
    this.byBet.add(round.bets, round.value);
    this.handBits |= round.handBits;
    if (round.isDoubled) this.doubledRounds++;
  }

  /** Each number of hands that a round had. */
  handCounts(): number[] {
    return [...this.rounds.keys()].filter((hands) => this.rounds[hands] > 0);
  }

  /** @param stages Those that take bets. */
  check(pricing: Pricing, stages: readonly BettingStage[]): ChosenDeals {
    return { value: this.valueTest(pricing, stages), oddCards: this.oddCards() };
  }

  stagesBacked(): BettingStage[] {
    const handsOfAStage = 2 ** MAX_HANDS - 1;
    return BETTING_STAGES.filter((_, at) => (this.handBits >> (at * MAX_HANDS)) & handsOfAStage);
  }

  private valueTest(pricing: Pricing, stages: readonly BettingStage[]): DealValue | null {
    const offers = this.handCounts().flatMap((hands) =>
      stages.map((stage) => new StageRules(pricing, stage, hands)),
    );
    const worstOf = (rounds: number) =>
      offers
        .flatMap((rules) => worstValue(rules, rounds) ?? [])
        .sort((a, b) => a.value - b.value)[0];
    const rough = worstOf(FEWEST_FAIR_DEALS);
    if (!rough || this.byBet.n === 0) return null;
    // Most logs are far above the worst bets' value, and a few fair deals are enough to show that.
    const due = Math.min(...[this.byStake, this.byBet].map(({ x, y }) => y / x));
    const isNear =
      due < rough.value + VALUE_Z * rough.standardError && this.byBet.n > FEWEST_FAIR_DEALS;
    const worst = isNear ? worstOf(Math.min(MOST_FAIR_DEALS, this.byBet.n)) : rough;
    const tests = [this.byStake, this.byBet].map((sums): DealValue => {
      const { value, standardError: own } = estimateRatio(sums);
      const standardError = combinedError(own, worst.standardError);
      const allowed = agreementLimit(
        { standardError, largestPayout: sums.heaviest / sums.x },
        VALUE_Z,
      );
      const agrees = value >= worst.value - allowed;
      return { due: value, worstValue: worst.value, stage: worst.stage, allowed, agrees };
    });
    return tests.find(({ agrees }) => !agrees) ?? tests[0];
  }

  private oddCards(): OddCard[] {
    const due = this.holeCards.reduce((sum, times) => sum + times) / DECK_SIZE;
    const isOdd = (times: number): boolean =>
      times < due / CARD_FACTOR
        ? 1 - poissonTail(times + 1, due / CARD_FACTOR) < CARD_ALARM
        : times > due * CARD_FACTOR && poissonTail(times, due * CARD_FACTOR) < CARD_ALARM;
    return [...this.holeCards].flatMap((times, card) =>
      isOdd(times) ? { card: formatCard(card), times, due } : [],
    );
  }
}

/** What backing the worst open bet of each fair deal returns. Nothing if no bet is ever open. */
function worstValue(
  rules: StageRules,
  rounds: number,
): (Estimate & { stage: BettingStage }) | undefined {
  const { hands } = rules;
  const stage = rules.stage as BettingStage;
  const count = stage === 'PRE-FLOP' ? Math.min(rounds, MOST_PRE_FLOP_DEALS) : rounds;
  const counts = dealsOf(SEED, hands)({ first: 0, count }).counts(stage);
  const sums = new MeanSums();
  for (let first = 0; first < counts.length; first += hands) {
    let least = Infinity;
    for (let at = first; at < first + hands; at++)
      if (rules.isOpen(counts[at])) least = Math.min(least, betValue(rules, counts[at]));
    if (least < Infinity) sums.add(1, least);
  }
  return sums.n > 0 ? { ...estimateRatio(sums), stage } : undefined;
}

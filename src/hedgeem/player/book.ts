import { LEAF_ROUNDS } from '../../core/job.js';
import type { Deals } from '../rules/deals.js';
import { expectedPayout, expectedReturn } from '../rules/payout.js';
import type { StageRules } from '../rules/stage-rules.js';
import { BETTING_STAGES, type BettingStage } from '../rules/stages.js';
import { allows, type BetRule, preference } from '../rules/strategy.js';
import { betLoop, HANDS_IN_LEAF, memory, SHELVES } from './bet-loop.js';

/** The stages' books lie side by side in the loop's memory. Two hands have the most counts. */
const FIRST_SLOT: Record<BettingStage, number> = {
  'ANTE-BET': 0,
  TURN: 1,
  'POST-FLOP': 64,
  'PRE-FLOP': betLoop.KEPT_SLOTS.value,
};

const RISING = Int32Array.from({ length: HANDS_IN_LEAF }, (_, index) => index);
const ZEROS = new Int32Array(HANDS_IN_LEAF);

/** What the loop's memory holds, by shelf and by stage. Cells that play the same deals load them once. */
const shelves = Array.from({ length: SHELVES }, () => ({}) as { deals?: Deals; draws?: Deals });
const loaded = BETTING_STAGES.map(() => ({}) as { book?: Book });

/**
 * The bets that a strategy would make at one stage, in slots that the bet loop looks up. A slot
 * stands for a board count. Pre-flop has too many counts for that, so there each hand dealt gets a
 * slot, and the book is written afresh for each lot of deals.
 */
export class Book {
  readonly stageIndex: number;
  /** Whether the book is written afresh, which loses its bet counts. */
  readonly isRewritten: boolean;

  /** By slot. */
  private counts: Int32Array;
  private readonly entries: Float64Array;
  private readonly scores: Float64Array;
  private readonly betCounts: Int32Array;
  private keys?: Int32Array;

  constructor(
    readonly stage: BettingStage,
    readonly rules: StageRules,
    readonly rule: BetRule,
  ) {
    this.stageIndex = BETTING_STAGES.indexOf(stage);
    this.isRewritten = stage === 'PRE-FLOP';
    if (this.isRewritten) {
      this.counts = new Int32Array();
      this.entries = memory.entries.subarray(4 * FIRST_SLOT[stage]);
      this.scores = memory.scores.subarray(FIRST_SLOT[stage]);
      this.betCounts = memory.betCounts.subarray(2 * FIRST_SLOT[stage]);
      return;
    }
    this.counts =
      stage === 'ANTE-BET'
        ? Int32Array.of(rules.lowestCount)
        : RISING.subarray(0, rules.boards + 1);
    this.entries = new Float64Array(4 * this.counts.length);
    this.scores = new Float64Array(this.counts.length);
    this.betCounts = new Int32Array(2 * this.counts.length);
    this.write();
  }

  /** Of the bets in the book. */
  largestPayout(): number {
    return this.counts.reduce((most, _, slot) => Math.max(most, this.entries[4 * slot + 3]), 0);
  }

  /** Gives each outcome the key by which `playOneBets` picks. Call it before the first `load`. */
  rank(): void {
    const { scores, stage } = this;
    const ranks = new Map(Array.from(scores.slice().sort(), (score, rank) => [score, rank]));
    const shift = betLoop.RANK_SHIFT.value;
    this.keys = new Int32Array(2 * scores.length).map(
      (_, at) =>
        ((ranks.get(scores[at >> 1]) as number) << shift) | (8 * FIRST_SLOT[stage] + 4 * at),
    );
  }

  /** Puts this book in the loop's memory, and this stage of the deals on the shelf that it names. */
  load(deals: Deals, held: number): number {
    const { stage, stageIndex } = this;
    const shelf = held * BETTING_STAGES.length + stageIndex;
    const shelved = shelves[shelf];
    if (shelved.deals !== deals) this.loadDeals(deals, shelf);
    shelved.deals = deals;
    if (this.rule.pick === 'random' && shelved.draws !== deals) {
      memory.draws.set(deals.draws(stage), shelf * LEAF_ROUNDS);
      shelved.draws = deals;
    }
    const present = loaded[stageIndex];
    if (this.isRewritten) {
      this.counts = deals.counts(stage);
      this.write();
    } else if (present.book !== this) {
      present.book?.unload();
      memory.entries.set(this.entries, 4 * FIRST_SLOT[stage]);
      memory.scores.set(this.scores, FIRST_SLOT[stage]);
      memory.betCounts.set(this.betCounts, 2 * FIRST_SLOT[stage]);
      if (this.keys) memory.keys.set(this.keys, 2 * FIRST_SLOT[stage]);
      present.book = this;
    }
    return shelf;
  }

  /** Gives the bets placed since they were cleared, or the book was rewritten, by count. */
  visitBets(visit: (count: number, payout: number, lost: number, won: number) => void): void {
    this.unload();
    const { counts, entries, scores, betCounts } = this;
    for (let slot = 0; slot < counts.length; slot++) {
      const lost = betCounts[2 * slot];
      const won = betCounts[2 * slot + 1];
      if (lost + won > 0 && scores[slot] > 0) visit(counts[slot], entries[4 * slot + 3], lost, won);
    }
  }

  /** Visits the bets, and clears them. */
  takeBets(visit: Parameters<Book['visitBets']>[0]): void {
    this.visitBets(visit);
    this.betCounts.fill(0, 0, 2 * this.counts.length);
  }

  /** Fetches the bet counts back from the loop's memory. */
  private unload(): void {
    const present = loaded[this.stageIndex];
    if (present.book !== this) return;
    const first = 2 * FIRST_SLOT[this.stage];
    this.betCounts.set(memory.betCounts.subarray(first, first + this.betCounts.length));
    present.book = undefined;
  }

  private loadDeals(deals: Deals, shelf: number): void {
    const { stage } = this;
    const { hands } = this.rules;
    const winners = deals.winners();
    const ownSlots = this.isRewritten ? RISING : stage === 'ANTE-BET' ? ZEROS : undefined;
    const slots = ownSlots?.subarray(0, winners.length * hands) ?? deals.counts(stage);
    memory.outcomes.set(slots, shelf * HANDS_IN_LEAF);
    memory.winners.set(winners);
    betLoop.markWinners(shelf, FIRST_SLOT[stage], winners.length, hands);
  }

  private write(): void {
    const { rules, rule, counts, entries, scores } = this;
    entries.fill(0, 0, 4 * counts.length);
    scores.fill(0, 0, counts.length);
    this.betCounts.fill(0, 0, 2 * counts.length);
    for (let slot = 0; slot < counts.length; slot++) {
      const count = counts[slot];
      const odds = rules.odds(count);
      if (odds === 0) continue;
      const payout = rules.payout(count, rule.stake);
      if (!allows(rule, odds, expectedReturn(count, rules.boards, payout, rule.stake))) continue;
      entries[4 * slot] = rule.stake;
      entries[4 * slot + 1] = expectedPayout(count, rules.boards, payout);
      entries[4 * slot + 3] = payout;
      scores[slot] = preference(rule.pick, count, payout);
    }
  }
}

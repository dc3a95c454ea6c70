import { findWinners } from '../../cards/evaluator.js';
import { type BettingStage, countsAt } from '../../hedgeem/stages.js';
import type { Deal } from '../deal.js';

/** The cards of a round, counted at most once for each stage that took a bet. */
export class RoundCards {
  private readonly counts: Partial<Record<BettingStage, Int32Array>> = {};
  private readonly winners: number;

  /** @param line Where the log first gave them. */
  constructor(
    readonly deal: Deal,
    readonly line: number,
  ) {
    this.winners = findWinners(deal.cards, deal.hands)[0];
  }

  matches({ cards }: Deal): boolean {
    const own = this.deal.cards;
    return cards === own || Buffer.compare(cards, own) === 0;
  }

  count(stage: BettingStage, handIndex: number): number {
    this.counts[stage] ??= countsAt(stage, this.deal.cards, this.deal.hands);
    return this.counts[stage][handIndex];
  }

  won(handIndex: number): boolean {
    return ((this.winners >> handIndex) & 1) === 1;
  }
}

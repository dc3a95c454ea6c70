import { dealSize, findWinners } from '../../cards/evaluator.js';
import { MAX_HANDS } from '../../equity/kernel.js';
import { type BettingStage, countsAt } from '../../hedgeem/stages.js';
import type { Deal } from '../deal.js';

const SCRATCH = Array.from(
  { length: MAX_HANDS + 1 },
  (_, hands) => new Uint8Array(dealSize(hands)),
);

/** The kernel slices what it is given, and the first slice of a new array costs a microsecond. */
function forKernel({ hands, cards }: Deal): Uint8Array {
  SCRATCH[hands].set(cards);
  return SCRATCH[hands];
}

/** The cards of a round, counted at most once for each stage that took a bet. */
export class RoundCards {
  private readonly counts: Partial<Record<BettingStage, Int32Array>> = {};
  private readonly winners: number;

  /** @param line Where the log first gave them. */
  constructor(
    readonly deal: Deal,
    readonly line: number,
  ) {
    this.winners = findWinners(forKernel(deal), deal.hands)[0];
  }

  matches({ cards }: Deal): boolean {
    const own = this.deal.cards;
    return (
      cards === own || (cards.length === own.length && cards.every((card, at) => card === own[at]))
    );
  }

  count(stage: BettingStage, handIndex: number): number {
    this.counts[stage] ??= countsAt(stage, forKernel(this.deal), this.deal.hands);
    return this.counts[stage][handIndex];
  }

  won(handIndex: number): boolean {
    return ((this.winners >> handIndex) & 1) === 1;
  }
}

import { BETTING_STAGES, type BettingStage, countsOfDealAt } from '../../hedgeem/rules/stages.js';
import { winnersOfDeal } from '../../poker/cards/evaluator.js';
import type { Deal } from '../deal.js';
import type { RoundTotal } from './round-total.js';
import type { RoundPart } from './sums.js';

/** The cards of a round, counted at most once for each stage that took a bet. */
export class RoundCards {
  /** `bets` to `isDoubled` cover the round's bets that had a price: see `noteBet`. */
  bets = 0;
  value = 0;
  staked = 0;
  stakedValue = 0;
  handBits = 0;
  isDoubled = false;
  /** By the stage's place in the order of play. */
  private readonly counts = new Array<number[]>(BETTING_STAGES.length);
  private readonly winners: number;

  /**
   * @param line Where the log first gave them.
   * @param poolPlace Undefined without a pool, and -1 outside it.
   */
  constructor(
    readonly deal: Deal,
    readonly line: number,
    readonly poolPlace?: number,
  ) {
    this.winners = winnersOfDeal(deal.cards, deal.hands);
  }

  matches({ cards }: Deal): boolean {
    const own = this.deal.cards;
    return (
      cards === own || (cards.length === own.length && cards.every((card, at) => card === own[at]))
    );
  }

  count(stage: BettingStage, handIndex: number): number {
    const place = BETTING_STAGES.indexOf(stage);
    this.counts[place] ??= countsOfDealAt(stage, this.deal.cards, this.deal.hands);
    return this.counts[place][handIndex];
  }

  /** @param value What it is due to return, as a share of its stake. */
  noteBet(stake: number, value: number, handBit: number): void {
    this.bets++;
    this.value += value;
    this.staked += stake;
    this.stakedValue += stake * value;
    this.isDoubled ||= (this.handBits & handBit) !== 0;
    this.handBits |= handBit;
  }

  won(handIndex: number): boolean {
    return ((this.winners >> handIndex) & 1) === 1;
  }
}

/** What is known of a round while more of its rows may come. */
export interface LoggedRound {
  id: string | undefined;
  /** Of its first row. */
  time: number | undefined;
  cards: RoundCards | undefined;
  /** Kept only under a stated limit. */
  stakedByHand: Map<number | string, number> | undefined;
  /** Kept only under a cap on wins, or where one sum paid several bets. */
  total: RoundTotal | undefined;
  parts: RoundPart[];
}

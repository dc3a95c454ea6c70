import { BETTING_STAGES, STAGES, type Stage } from '../../hedgeem/rules/stages.js';
import { winnersOfDeal } from '../../poker/cards/evaluator.js';
import type { Deal } from '../deal.js';

export interface DealtReturn {
  stage: Stage;
  /** Null for every open hand. */
  handIndex: number | null;
  bets: number;
  /** Of the same stake on each of those bets, before payouts are rounded to a penny. */
  rtp: number;
}

type Totals = { bets: number; paid: number }[];

function addBet(totals: Totals, place: number, paid: number): void {
  totals[place] ??= { bets: 0, paid: 0 };
  totals[place].bets++;
  totals[place].paid += paid;
}

/** What the prices return on the table's own boards, as when a game serves its deals from them. */
export class DealtReturns {
  /** Open bets whose game has no whole board. */
  unsettled = 0;
  /** By stage: the totals of every open hand, and then of each seat. */
  private readonly totals = STAGES.map((): Totals => []);

  /** @param endings The whole boards that follow this bet, each as often as the others. */
  add(stage: Stage, handIndex: number, odds: number, endings: readonly Deal[]): void {
    if (endings.length === 0) {
      this.unsettled++;
      return;
    }
    let won = 0;
    for (const { cards, hands } of endings) won += (winnersOfDeal(cards, hands) >> handIndex) & 1;
    const totals = this.totals[STAGES.indexOf(stage)];
    const paid = (odds * won) / endings.length;
    addBet(totals, 0, paid);
    addBet(totals, handIndex + 1, paid);
  }

  results(): DealtReturn[] {
    return BETTING_STAGES.flatMap((stage) =>
      this.totals[STAGES.indexOf(stage)].flatMap(({ bets, paid }, place) => ({
        stage,
        handIndex: place === 0 ? null : place - 1,
        bets,
        rtp: paid / bets,
      })),
    );
  }
}

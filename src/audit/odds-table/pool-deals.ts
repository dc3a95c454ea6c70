// The deals that a table's games stand for, when a game serves its rounds from that table.
import type { GameRules } from '../../hedgeem/rules/stage-rules.js';
import {
  BETTING_STAGES,
  type BettingStage,
  countsOfDealAt,
  SHOWING,
  STAGES,
  type Stage,
} from '../../hedgeem/rules/stages.js';
import { BOARD_SIZE } from '../../poker/cards/notation.js';
import type { Deal } from '../deal.js';
import { boardKey } from './endings.js';
import type { TableSpot } from './game.js';
import { priceOn } from './table-rows.js';

/** What a deal offers at one stage, by hand. */
export interface StageOffer {
  stage: BettingStage;
  /** The boards that the hand wins or ties. */
  counts: number[];
  /** 0 if it is closed. */
  prices: number[];
}

export interface PoolDeal {
  deal: Deal;
  offers: StageOffer[];
}

/**
 * The deals that these spots make. One that the table has twice is given twice. Undefined if a deal
 * lacks its river card, or if the stages have different numbers of rows.
 * @param spots They have the same hole cards.
 * @param enabled By default, the stages that the spots have.
 */
export function poolDealsOf(
  spots: readonly TableSpot[],
  countsOf: ReadonlyMap<TableSpot, number[]>,
  rules: GameRules,
  enabled?: readonly BettingStage[],
): PoolDeal[] | undefined {
  const byStage = STAGES.map((stage) =>
    spots.flatMap((spot) => (spot.stage === stage ? spot.rows : [])),
  ).filter(({ length }) => length > 0);
  const last = byStage.at(-1) ?? [];
  if (byStage.length === 0 || byStage.some(({ length }) => length !== last.length))
    return undefined;
  const boardsOf = (hand: number): Deal[] =>
    last.filter(({ handIndex }) => handIndex === hand).map(({ deal }) => deal);
  const deals = boardsOf(0);
  if (deals.some(({ boardCards }) => boardCards < BOARD_SIZE)) return undefined;
  const listed = (own: Deal[]): string =>
    String(own.map((deal) => boardKey(deal, BOARD_SIZE)).sort());
  const firstHands = listed(deals);
  for (let hand = 1; hand < last[0].deal.hands; hand++) {
    if (listed(boardsOf(hand)) !== firstHands) return undefined;
  }

  const keyOf = (stage: Stage, deal: Deal): string => stage + boardKey(deal, SHOWING[stage]);
  const byKey = new Map<string, Omit<StageOffer, 'stage'>>();
  for (const spot of spots) {
    const prices = new Array(spot.deal.hands).fill(0);
    for (const row of spot.rows) prices[row.handIndex] = priceOn(row);
    byKey.set(keyOf(spot.stage, spot.deal), { counts: countsOf.get(spot) as number[], prices });
  }
  function offerAt(stage: BettingStage, deal: Deal): StageOffer | [] {
    const offer = byKey.get(keyOf(stage, deal));
    if (offer) return { stage, ...offer };
    if (stage !== 'ANTE-BET') return [];
    // Its price depends on no cards, so a table need not hold it.
    const counts = countsOfDealAt(stage, deal.cards, deal.hands);
    return { stage, counts, prices: counts.map((n) => rules.at(stage, deal.hands).odds(n)) };
  }
  const stages =
    enabled ?? BETTING_STAGES.filter((each) => spots.some(({ stage }) => stage === each));
  const offered = deals.map((deal) => ({
    deal,
    offers: stages.flatMap((stage) => offerAt(stage, deal)),
  }));
  return offered.every(({ offers }) => offers.length === stages.length) ? offered : undefined;
}

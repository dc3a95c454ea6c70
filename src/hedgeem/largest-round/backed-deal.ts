import { remembered } from '../../core/memo.js';
import { ANTE_TABLE } from '../rules/ante-table.js';
import type { GameSettings } from '../rules/cell.js';
import { roundPayout } from '../rules/payout.js';
import type { StageRules } from '../rules/stage-rules.js';
import { BETTING_STAGES, type BettingStage } from '../rules/stages.js';
import { fullStakes, type Stakes } from './full-stake.js';
import { RICH_DEALS } from './rich-deals.js';

/** A whole deal, and the bets to place on it, in order of stage. */
export interface BackedDeal {
  hands: string[];
  board: string;
  bets: (Stakes & { stage: BettingStage; handIndex: number })[];
  /** What the round then pays, after any `maxWin`. */
  pays: number;
}

/** A hand that goes on to win, as one stage prices it. */
export interface Winner {
  handIndex: number;
  rules: StageRules;
  count: number;
}

export interface KnownDeal extends Pick<BackedDeal, 'hands' | 'board'> {
  /** Each winning hand, with its count at each of `BETTING_STAGES`. */
  winners: { handIndex: number; counts: number[] }[];
}

export const richDeals = remembered((hands: number): KnownDeal[] =>
  RICH_DEALS[hands].map((line) => {
    const [board, ...seats] = line.split(' ').map((word) => word.split(':'));
    const winners = seats.flatMap(([, ...counts], handIndex) =>
      counts.length > 0
        ? [{ handIndex, counts: [ANTE_TABLE[hands].count, ...counts.map(Number)] }]
        : [],
    );
    return { hands: seats.map(([cards]) => cards), board: board[0], winners };
  }),
);

export function winnersAt({ winners }: KnownDeal, rules: StageRules): Winner[] {
  const at = BETTING_STAGES.indexOf(rules.stage as BettingStage);
  return winners.map(({ handIndex, counts }) => ({ handIndex, rules, count: counts[at] }));
}

export const oddsOf = ({ rules, count }: Winner): number => rules.odds(count);

/** The first of those with the highest score. */
export function highest<Item>(items: readonly Item[], score: (item: Item) => number): Item {
  return items.reduce((best, next) => (score(next) > score(best) ? next : best));
}

/** Backs each of these winners to the limit, if it is open. */
export function backToLimit(
  game: GameSettings,
  { hands, board }: Pick<BackedDeal, 'hands' | 'board'>,
  winners: readonly Winner[],
): BackedDeal {
  const bets: BackedDeal['bets'] = [];
  let won = 0;
  for (const stage of game.activeBettingStages) {
    for (const { handIndex, rules, count } of winners) {
      if (rules.stage !== stage || !rules.isOpen(count)) continue;
      const full = fullStakes(rules, count);
      bets.push(...full.bets.map((bet) => ({ stage, handIndex, ...bet })));
      won += full.pays;
    }
  }
  return { hands: [...hands], board, bets, pays: roundPayout(won, game) };
}

// The most that one round pays, at the limit on each hand. Money is pence.

import type { GameSettings } from '../rules/cell.js';
import { rulesOf } from '../rules/stage-rules.js';
import {
  type BackedDeal,
  backToLimit,
  highest,
  oddsOf,
  richDeals,
  winnersAt,
} from './backed-deal.js';
import { roundCeiling } from './ceiling.js';

export interface MaxRoundWin {
  /** It is proved that no round pays more. */
  ceiling: number;
  /** The most that a round was found to pay, which it does on these cards. */
  found: number;
  hands: string[];
  board: string;
}

/** The richest of the shipped deals, with each winner backed at the stage of its longest price. */
export function largestRound(game: GameSettings): BackedDeal {
  const stages = game.activeBettingStages.map((stage) => rulesOf(game, stage));
  const rounds = richDeals(game.hands).map((deal) => {
    const byStage = stages.map((rules) => winnersAt(deal, rules));
    const winners = deal.winners.map((_, at) =>
      highest(
        byStage.map((each) => each[at]),
        oddsOf,
      ),
    );
    return { deal, winners, odds: winners.reduce((sum, winner) => sum + oddsOf(winner), 0) };
  });
  const { deal, winners } = highest(rounds, ({ odds }) => odds);
  return backToLimit(game, deal, winners);
}

export function maxRoundWinOf(game: GameSettings): MaxRoundWin {
  const { pays, hands, board } = largestRound(game);
  return { ceiling: roundCeiling(game), found: pays, hands, board };
}

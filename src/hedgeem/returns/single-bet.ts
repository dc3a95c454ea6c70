import { grouped, percent, pounds } from '../../core/format.js';
import { Rational } from '../../core/rational.js';
import type { BettingStage } from '../rules/stages.js';

/** One open bet: on a hand that wins or ties `count` of `boards`. */
export interface SingleBet {
  rtp: number;
  stage: BettingStage;
  count: number;
  boards: number;
  odds: number;
  stake: number;
  /** As the only bet of its round, so up to `maxWin`. */
  payout: number;
}

/** A bet that was on offer in the run, whether or not the strategy took it. */
export interface DealtBet extends SingleBet {
  round: number;
  handIndex: number;
  hands: string[];
  /** The board cards showing at that stage, such as `2h7d9c`. */
  board: string;
}

/** Null if no bet is ever open. */
export type ExtremeBets = Record<'worstBet' | 'bestBet', SingleBet | null>;

/** A price with at most this many decimals, and no trailing zeros. */
export function formatOdds(odds: number, decimals = 6): string {
  return String(Number(Rational.from(odds).toFixed(decimals)));
}

/** Such as `round 7, AsKd against QhQc on 2h7d9c`. */
function describeDeal({ round, hands, handIndex, board, stage }: DealtBet): string {
  if (stage === 'ANTE-BET') return 'any round';
  const rivals = hands.filter((_, index) => index !== handIndex).join(' ');
  return `round ${round}, ${hands[handIndex]} against ${rivals}${board && ` on ${board}`}`;
}

/** Such as `POST-FLOP, 100p at 400 on 1 of 820 boards returns 48.78%`, and any cards that gave it. */
export function describeBet(bet: SingleBet | DealtBet | null, decimals = 2): string {
  if (!bet) return 'none';
  const { stage, stake, odds, count, boards, rtp, payout } = bet;
  // Rounding takes at most half a penny.
  const cut = stake * odds - payout > 0.75 ? `, cut to ${pounds(payout)},` : '';
  const chance =
    stage === 'ANTE-BET'
      ? `a chance of ${percent(count / boards)}`
      : `${grouped(count)} of ${grouped(boards)} boards`;
  return (
    `${stage}, ${grouped(stake)}p at ${formatOdds(odds, Math.max(4, decimals))} on ${chance}${cut} ` +
    `returns ${percent(rtp, decimals)}${'round' in bet ? ` (${describeDeal(bet)})` : ''}`
  );
}

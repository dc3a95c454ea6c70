// The line that an operator can show to players. It must be true of every way of betting.

import { grouped, percent, pointsDown, pointsUp } from '../core/format.js';
import { isCounted } from '../hedgeem/exact/offer.js';
import { betBounds } from '../hedgeem/returns/extremes.js';
import { ANTE_BOARDS, ANTE_TABLE } from '../hedgeem/rules/ante-table.js';
import type { Cell } from '../hedgeem/rules/cell.js';
import { type CellResult, wasPlayed } from '../hedgeem/simulate/cell-result.js';
import { AGREEMENT_Z } from '../stats/agreement.js';
import { FEWEST_ROUNDS } from '../stats/verdict.js';

/** Fractions of the stake. */
export interface BetRange {
  low: number;
  high: number;
}

/** An interval narrower than this does not show in a percentage with two decimals. */
const UNSEEN_ERROR = 0.00005;

/** The ANTE-BET chance is an estimate, so a bet there may return a little more or less. */
function anteReturns(cell: Cell): number[] {
  if (!cell.activeBettingStages.includes('ANTE-BET')) return [];
  const { count, standardError } = ANTE_TABLE[cell.hands];
  const error = (AGREEMENT_Z * standardError * ANTE_BOARDS) / count;
  const { worstBet: worst, bestBet: best } = betBounds({
    ...cell,
    activeBettingStages: ['ANTE-BET'],
  });
  return worst && best ? [worst.rtp * (1 - error), best.rtp * (1 + error)] : [];
}

/** The true extremes where deals are counted, and otherwise bounds on them. */
function extremeReturns(cell: CellResult): number[] {
  const { worstBet, bestBet } = cell;
  return worstBet && bestBet
    ? [worstBet.rtp, bestBet.rtp, ...(isCounted(cell) ? [] : anteReturns(cell))]
    : [];
}

/**
 * Holds the return of any single bet, at any permitted stake. A strategy returns an average of
 * its bets' returns, so this holds every strategy's too. Null if no bet can be open.
 */
export function betRangeOf(cells: readonly CellResult[]): BetRange | null {
  const ends = cells.flatMap(extremeReturns);
  return ends.length > 0 ? { low: Math.min(...ends), high: Math.max(...ends) } : null;
}

/** Rounded outwards, so that what is printed holds the range. */
export function describeRange({ low, high }: BetRange, decimals = 3): string {
  return `${pointsDown(low, decimals)}% to ${pointsUp(high, decimals)}%`;
}

/** `91.34%`, or `87.42% to 95.25%`: exact where it can be, and nothing if there is no bet. */
export function describeRtps(results: readonly CellResult[], decimals = 2): string | undefined {
  const returns = results.flatMap(
    ({ exactRtp, theoreticalRtp }) => exactRtp ?? theoreticalRtp ?? [],
  );
  if (returns.length === 0) return undefined;
  const ends = [Math.min(...returns), Math.max(...returns)].map((end) => percent(end, decimals));
  return [...new Set(ends)].join(' to ');
}

/** Half the width of the widest interval around an RTP that is not exact. */
export function widestError(results: readonly CellResult[]): number {
  const played = results.filter(wasPlayed).filter(({ exactRtp }) => exactRtp === null);
  return Math.max(0, ...played.map((result) => result.theoreticalHigh - result.theoreticalRtp));
}

export function describeStakes({ minStake, maxStakePerHand, stakeStep }: Cell): string {
  const step = `in steps of ${grouped(stakeStep)}p`;
  return `stakes of ${grouped(minStake)}p to ${grouped(maxStakePerHand)}p ${step}`;
}

/** Null unless every game has an exact RTP, or had enough bets to give it one. */
export function playerStatement(
  games: readonly CellResult[],
  cells: readonly CellResult[],
): string | null {
  const range = betRangeOf(cells);
  const isKnown = (game: CellResult): boolean =>
    game.exactRtp !== null || game.roundsPlayed >= FEWEST_ROUNDS;
  if (!range || !games.every(isKnown)) return null;
  const rtp = describeRtps(games) as string;
  const error = widestError(games);
  const [stake, otherStake] = new Set(games.map((game) => game.stake));
  const [stakes, ...otherStakes] = new Set(cells.map(describeStakes));
  return (
    `The theoretical return to player (RTP) of this game is ${rtp}` +
    `${error < UNSEEN_ERROR ? '' : ` (give or take ${pointsUp(error, 2)} points)`} ` +
    `when every open hand is backed${otherStake ? '' : ` at ${grouped(stake)}p`}` +
    `${rtp.includes(' to ') ? ', depending on how it is set up' : ''}. ` +
    `For any single bet, and so for any way of betting, it ranges from ${describeRange(range, 2)}, ` +
    `at ${otherStakes.length > 0 ? 'the permitted stakes' : stakes}.`
  );
}

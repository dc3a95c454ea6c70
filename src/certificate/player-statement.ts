// The line that an operator can show to players. It must be true of every way of betting.

import { grouped, percent, pointsDown, pointsUp, pounds } from '../core/format.js';
import { type BetsOnOffer, isCounted, offerOf } from '../hedgeem/exact/offer.js';
import { roundCeiling } from '../hedgeem/largest-round/ceiling.js';
import { betBounds } from '../hedgeem/returns/extremes.js';
import { ANTE_BOARDS, ANTE_TABLE } from '../hedgeem/rules/ante-table.js';
import type { Cell } from '../hedgeem/rules/cell.js';
import { type CellResult, wasPlayed } from '../hedgeem/simulate/cell-result.js';
import { AGREEMENT_Z } from '../stats/agreement.js';
import { FEWEST_ROUNDS } from '../stats/verdict.js';
import type { DealtPool } from './evidence/together.js';
import type { TopPrice } from './jurisdictions/ruling.js';
import { describeTopPrice } from './jurisdictions/top-award.js';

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
function extremeReturns(cell: Cell & BetsOnOffer): number[] {
  const { worstBet, bestBet } = cell;
  return worstBet && bestBet
    ? [worstBet.rtp, bestBet.rtp, ...(isCounted(cell) ? [] : anteReturns(cell))]
    : [];
}

/**
 * Under a cap, the winning bets of a round share it. They come to at most the ceiling, so each
 * keeps at least cap / ceiling of what it would have paid, however the rest were placed.
 */
function leastUnderCap(cell: Cell): number[] {
  if (cell.maxWin === null) return [];
  const uncapped = { ...cell, maxWin: null };
  const kept = Math.min(1, cell.maxWin / roundCeiling(uncapped));
  const ends = extremeReturns({ ...uncapped, ...offerOf(uncapped) });
  return ends.length > 0 ? [Math.min(...ends) * kept] : [];
}

/**
 * Holds the return of any bet, at any permitted stake. A way of betting returns an average of its
 * bets' returns, so this holds every strategy's too. Null if no bet can be open.
 */
export function betRangeOf(cells: readonly CellResult[]): BetRange | null {
  const ends = cells.flatMap((cell) => [...extremeReturns(cell), ...leastUnderCap(cell)]);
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

function capSentence(cells: readonly Cell[]): string {
  const [cap, ...others] = new Set(cells.map(({ maxWin }) => maxWin));
  if (others.length > 0) return ' What a round pays may be capped.';
  return cap === null ? '' : ` A round pays at most ${pounds(cap)}.`;
}

/** Null unless every game has an exact RTP, or had enough bets to give it one. */
export function playerStatement(
  games: readonly CellResult[],
  cells: readonly CellResult[],
  topPrice?: TopPrice,
): string | null {
  const range = betRangeOf(cells);
  const isKnown = (game: CellResult): boolean =>
    game.exactRtp !== null || game.roundsPlayed >= FEWEST_ROUNDS;
  if (!range || !games.every(isKnown)) return null;
  const rtp = describeRtps(games) as string;
  const error = widestError(games);
  const cap = capSentence(cells);
  const [stake, otherStake] = new Set(games.map((game) => game.stake));
  const [stakes, ...otherStakes] = new Set(cells.map(describeStakes));
  return (
    `The theoretical return to player (RTP) of this game is ${rtp}` +
    `${error < UNSEEN_ERROR ? '' : ` (give or take ${pointsUp(error, 2)} points)`} ` +
    `when every open hand is backed${otherStake ? '' : ` at ${grouped(stake)}p`}` +
    `${rtp.includes(' to ') ? ', depending on how it is set up' : ''}. ` +
    `For any ${cap ? '' : 'single bet, and so for any '}way of betting, it ranges from ${describeRange(range, 2)}, ` +
    `at ${otherStakes.length > 0 ? 'the permitted stakes' : stakes}.` +
    `${cap && `${cap} Bets that win together share that, and the range is a bound which allows for it.`}` +
    `${topPrice ? ` ${describeTopPrice(topPrice)}` : ''}`
  );
}

/** The model's range holds for fair deals, and a pool's deals were fixed beforehand. */
export function poolStatement({ deals, stake, rtp }: DealtPool, cell: Cell): string | null {
  if (rtp === null) return null;
  return (
    `This game serves its deals from a fixed pool of ${grouped(deals)}. Over that pool, its return to ` +
    `player (RTP) is ${percent(rtp, 2)} when every open hand is backed at ${grouped(stake)}p. Other ` +
    `ways of betting may return more or less, and the pool may never pay the top price.${capSentence([cell])}`
  );
}

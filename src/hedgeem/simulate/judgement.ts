// What a run's evidence says against a cell, and how many rounds would say more.
import { zFor } from '../../stats/distributions.js';
import {
  adviceFor,
  FEWEST_ROUNDS,
  halfWidthToSettle,
  roundsToShrink,
} from '../../stats/verdict.js';
import { decisive, targetReasons, whyNoBet } from '../findings.js';
import type { Reason } from '../reasons.js';
import type { Cell } from '../rules/cell.js';
import type { CellResult } from './cell-result.js';
import type { Evidence } from './play-figures.js';

/** Agreement shows nothing unless a fault would have stood out from this much noise. */
export const MOST_AGREEMENT_ERROR = 0.005;
/**
 * A few dozen near-certain bets that all win show almost no noise, and yet would hide any fault.
 * By the rule of three, so many rounds leave room for three lost ones within that error: √3 / 0.005.
 */
export const FEWEST_ROUNDS_TO_PASS = 350;

/** The rounds that would narrow the theoretical interval to this half-width. May be infinite. */
export function roundsForHalfWidth(cell: Cell, evidence: Evidence, halfWidth: number): number {
  const room = (halfWidth / zFor(cell.confidence)) ** 2 - evidence.anteTableError ** 2;
  if (room <= 0) return Number.POSITIVE_INFINITY;
  return roundsToShrink(evidence.rounds, evidence.samplingError, Math.sqrt(room));
}

/** The rounds in which twice this many are likely to have a bet. */
const roundsToPlay = ({ rounds, roundsPlayed }: Evidence, fewest: number): number =>
  Math.ceil((2 * fewest * rounds) / roundsPlayed);

/** The rounds that would make the agreement test sharp enough for a PASS. */
export function roundsForAgreement(evidence: Evidence): number {
  const { standardError } = evidence.figures.agreement;
  return Math.max(
    // A few longshot wins more or less move this error a good deal, so aim well under its limit.
    roundsToShrink(evidence.rounds, standardError, 0.75 * MOST_AGREEMENT_ERROR),
    roundsToPlay(evidence, FEWEST_ROUNDS_TO_PASS),
  );
}

/** The rounds that would take the interval clear of the band's edges. May be infinite. */
export function roundsToClearEdges(cell: Cell, evidence: Evidence): number {
  const halfWidth = halfWidthToSettle(evidence.figures.theoreticalRtp, cell);
  return roundsForHalfWidth(cell, evidence, halfWidth);
}

function intervalReasons(cell: Cell, { figures, roundsPlayed }: Evidence): Reason[] {
  if (roundsPlayed < FEWEST_ROUNDS) return [];
  const interval = { low: figures.theoreticalLow, high: figures.theoreticalHigh };
  return targetReasons(cell, figures.theoreticalRtp, figures.houseEdge, interval);
}

/** Whether the rounds paid what their prices promise, and were enough to tell. */
function agreementReasons({
  figures: { observedRtp, agreement },
  roundsPlayed,
}: Evidence): Reason[] {
  const { agrees, difference, limit, standardError } = agreement;
  if (!agrees) return [{ code: 'disagreement', observedRtp, difference, limit }];
  if (roundsPlayed < FEWEST_ROUNDS) return [{ code: 'too-few-rounds', roundsPlayed }];
  if (standardError > MOST_AGREEMENT_ERROR) {
    return [{ code: 'too-noisy', standardError, mostAllowed: MOST_AGREEMENT_ERROR }];
  }
  const fewest = FEWEST_ROUNDS_TO_PASS;
  return roundsPlayed < fewest ? [{ code: 'too-few-bets', roundsPlayed, fewest }] : [];
}

function withAdvice(reasons: Reason[], ...roundsNeeded: number[]): Reason[] {
  return reasons.length > 0 ? decisive([...reasons, adviceFor(Math.max(...roundsNeeded))]) : [];
}

/** By all that a simulation shows. An exact RTP is judged in place of the interval. */
export function playReasons(
  cell: Cell,
  evidence: Evidence | null,
  { exactRtp, exact }: Pick<CellResult, 'exactRtp' | 'exact'>,
): Reason[] {
  if (!evidence) return [whyNoBet(cell)];
  const unlikeExact = (['rtp', 'stake'] as const).flatMap((figure): Reason[] => {
    const gap = exact?.sampleCheck[figure];
    const isBeyond = gap && Math.abs(gap.difference) > gap.limit;
    return isBeyond ? [{ code: 'unlike-exact', figure, ...gap }] : [];
  });
  const offTarget = exact
    ? targetReasons(cell, exactRtp as number, exact.houseEdge)
    : intervalReasons(cell, evidence);
  return withAdvice(
    [...offTarget, ...agreementReasons(evidence), ...unlikeExact],
    evidence.rounds,
    roundsForAgreement(evidence),
    exact ? 0 : roundsToClearEdges(cell, evidence),
  );
}

/** By the sampled theoretical RTP alone, as `rtp` judges where no table applies. */
export function sampleReasons(cell: Cell, evidence: Evidence | null): Reason[] {
  if (!evidence) return [whyNoBet(cell)];
  const { roundsPlayed } = evidence;
  const reasons = intervalReasons(cell, evidence);
  if (roundsPlayed < FEWEST_ROUNDS) reasons.push({ code: 'too-few-rounds', roundsPlayed });
  const needed = [roundsToClearEdges(cell, evidence), roundsToPlay(evidence, FEWEST_ROUNDS)];
  return withAdvice(reasons, ...needed);
}

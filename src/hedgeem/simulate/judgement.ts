// What a run's evidence says of a cell's checks, and how many rounds would say more.

import { type Evidenced, failed, passed, skipped, unchecked } from '../../stats/checks.js';
import { zFor } from '../../stats/distributions.js';
import {
  adviceFor,
  FEWEST_ROUNDS,
  halfWidthToSettle,
  roundsToShrink,
} from '../../stats/verdict.js';
import { type CellEvidence, noBets, SETTLED_BY_ROUNDS, targetCheck } from '../checks.js';
import type { Reason } from '../reasons.js';
import type { Cell } from '../rules/cell.js';
import type { CellResult, ExactResult } from './cell-result.js';
import type { Evidence } from './play-figures.js';

/** Agreement shows nothing unless a fault would have stood out from this much noise. */
export const MOST_AGREEMENT_ERROR = 0.005;
/**
 * A few dozen near-certain bets that all win show almost no noise, and yet would hide any fault. A
 * run that saw no loss may still have been due three (the rule of three). Their noise is √3 /
 * rounds, which is within MOST_AGREEMENT_ERROR from about this many rounds.
 */
export const FEWEST_ROUNDS_TO_PASS = 350;

/** The rounds that would narrow the theoretical interval to this half-width. May be infinite. */
export function roundsForHalfWidth(cell: Cell, evidence: Evidence, halfWidth: number): number {
  const room = (halfWidth / zFor(cell.confidence)) ** 2 - evidence.anteTableError ** 2;
  if (room <= 0) return Number.POSITIVE_INFINITY;
  return roundsToShrink(evidence.rounds, evidence.samplingError, Math.sqrt(room));
}

/** The rounds to run so that about twice `fewest` of them have a bet. */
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

const tooFew = ({ roundsPlayed }: Evidence): Evidenced<Reason> | false =>
  roundsPlayed < FEWEST_ROUNDS && unchecked({ code: 'too-few-rounds', roundsPlayed });

function intervalCheck(cell: Cell, evidence: Evidence): Evidenced<Reason> {
  const {
    theoreticalRtp,
    houseEdge,
    theoreticalLow: low,
    theoreticalHigh: high,
  } = evidence.figures;
  return tooFew(evidence) || targetCheck(cell, theoreticalRtp, houseEdge, { low, high });
}

/** Whether the rounds paid what their prices promise, and were enough to tell. */
function agreementCheck(evidence: Evidence): Evidenced<Reason> {
  const { figures, roundsPlayed } = evidence;
  const { agrees, difference, limit, standardError } = figures.agreement;
  if (!agrees) {
    return failed({ code: 'disagreement', observedRtp: figures.observedRtp, difference, limit });
  }
  const [mostAllowed, fewest] = [MOST_AGREEMENT_ERROR, FEWEST_ROUNDS_TO_PASS];
  return (
    tooFew(evidence) ||
    (standardError > mostAllowed && unchecked({ code: 'too-noisy', standardError, mostAllowed })) ||
    (roundsPlayed < fewest && unchecked({ code: 'too-few-bets', roundsPlayed, fewest })) ||
    passed()
  );
}

function sampleCheck({ sampleCheck }: ExactResult, evidence: Evidence): Evidenced<Reason> {
  const gaps = (['rtp', 'stake'] as const)
    .map((figure) => ({ code: 'unlike-exact' as const, figure, ...sampleCheck[figure] }))
    .filter(({ difference, limit }) => Math.abs(difference) > limit);
  return gaps.length > 0 ? failed(...gaps) : tooFew(evidence) || passed();
}

/** Tells the last check that lacks rounds how many would settle them all. */
function withAdvice(checks: CellEvidence, ...roundsNeeded: number[]): CellEvidence {
  const last = SETTLED_BY_ROUNDS.findLast((name) => checks[name]?.status === 'unchecked');
  if (!last) return checks;
  const advice = adviceFor(Math.max(...roundsNeeded));
  return { ...checks, [last]: unchecked(...(checks[last]?.reasons ?? []), advice) };
}

/** By all that a simulation shows. An exact RTP is judged in place of the interval. */
export function playChecks(
  cell: Cell,
  evidence: Evidence | null,
  { exactRtp, exact }: Pick<CellResult, 'exactRtp' | 'exact'>,
): CellEvidence {
  if (!evidence) return { target: noBets(cell), agreement: noBets(cell), sample: noBets(cell) };
  return withAdvice(
    {
      target: exact
        ? targetCheck(cell, exactRtp as number, exact.houseEdge)
        : intervalCheck(cell, evidence),
      agreement: agreementCheck(evidence),
      sample: exact ? sampleCheck(exact, evidence) : skipped({ code: 'no-exact-figure' }),
    },
    evidence.rounds,
    roundsForAgreement(evidence),
    exact ? 0 : roundsToClearEdges(cell, evidence),
  );
}

/** By the sampled theoretical RTP alone, as `rtp` judges where no table applies. */
export function sampledTargetCheck(cell: Cell, evidence: Evidence | null): Evidenced<Reason> {
  if (!evidence) return noBets(cell);
  const needed = [roundsToClearEdges(cell, evidence), roundsToPlay(evidence, FEWEST_ROUNDS)];
  return withAdvice({ target: intervalCheck(cell, evidence) }, ...needed)
    .target as Evidenced<Reason>;
}

import { counted, grouped, percent, targetBand } from '../../core/format.js';
import { Rational } from '../../core/rational.js';
import {
  type Check,
  claim,
  type Evidenced,
  failed,
  judge,
  passed,
  unchecked,
  type Verdict,
} from '../../stats/checks.js';
import { zFor } from '../../stats/distributions.js';
import type { Interval } from '../../stats/ratio.js';
import {
  type Advice,
  adviceFor,
  FEWEST_ROUNDS,
  halfWidthToSettle,
  judgeInterval,
  roundsToShrink,
  type Target,
} from '../../stats/verdict.js';
import { rakeTaker } from '../engine/rake.js';
import type { RingCell } from './cell.js';
import type { RingTally } from './tally.js';

export const RING_CLAIM = claim({
  says: 'a ring game with these bots returns the target',
  needs: { target: "observed RTP's interval is within the tolerance of the target" },
});

export type RingReason =
  | { code: 'too-few-rounds'; roundsPlayed: number }
  | { code: 'off-target'; observedRtp: number; target: Target }
  | { code: 'crosses-edge' | 'rare-pots'; low: number; high: number; target: Target }
  | Advice;

export interface RingJudgement {
  /** Null without a target. */
  verdict: Verdict | null;
  checks: Check[];
  /** Why the cell did not pass, in plain words. */
  reasons: string[];
  reasonCodes: RingReason[];
  /** For an inconclusive cell, the rounds likely to settle it, if any number would. */
  roundsToSettle: number | null;
}

function inWords(reason: RingReason): string {
  switch (reason.code) {
    case 'too-few-rounds':
      return `Only ${counted(reason.roundsPlayed, 'hand')}: too few to judge.`;
    case 'off-target': {
      const { observedRtp, target } = reason;
      const side = observedRtp < target.targetRtp ? 'below' : 'above';
      return `With these bots, RTP is ${percent(observedRtp)}, ${side} the target of ${targetBand(target)}.`;
    }
    case 'crosses-edge':
      return (
        `The interval, ${percent(reason.low)} to ${percent(reason.high)}, crosses an edge of the ` +
        `target of ${targetBand(reason.target)}.`
      );
    case 'rare-pots':
      return (
        `Large pots are too rare for this run to weigh: RTP could be from ${percent(reason.low)} to ` +
        `${percent(reason.high)}, across an edge of the target of ${targetBand(reason.target)}.`
      );
    case 'more-rounds':
      return `Try about ${grouped(reason.rounds)} hands (--rounds).`;
    case 'too-near-edge':
      return 'It lies too near the edge for any run to settle: widen --tolerance.';
  }
}

/**
 * Where RTP could lie if the run has missed a kind of hand. A run that never reached the rake cap
 * has an interval of no width, however much the cap matters. With no sighting, the expected count
 * is still up to ln(2/α): the Poisson bound behind the "rule of three".
 */
function rtpWithMissedHands(cell: RingCell, { pots, rake }: RingTally): number[] {
  const missed = Math.ceil(Math.log(2 / (1 - cell.confidence)));
  const takeRake = rakeTaker(cell);
  const largestPot = cell.players * cell.stacks.max;
  // RTP rises most with the largest pot, and falls most with the largest that pays the full rate.
  const fullRatePot = Math.min(largestPot, Math.ceil(takeRake(largestPot, true) / cell.rake) || 0);
  const extremes = [
    [fullRatePot, takeRake(fullRatePot, true)],
    [largestPot, takeRake(largestPot, false)],
  ];
  return extremes.map(([pot, taken]) => {
    const staked = pots + BigInt(missed * pot);
    return new Rational(staked - rake - BigInt(missed * taken), staked).toNumber();
  });
}

/**
 * How far below and above the observed RTP the true one may lie, by Fieller's theorem (1954). The
 * reported interval, by the delta method, is too narrow when a few large pots hold much of the money.
 */
function fiellerErrors(cell: RingCell, tally: RingTally): [below: number, above: number] {
  const { rounds, pots, rake, potsSquared, potsTimesRake, rakeSquared } = tally;
  const scale = (zFor(cell.confidence) ** 2 * rounds) / (rounds - 1);
  // A hand's residual is its rake less (rake / pots) × its pot. To stay whole, `crossed` is
  // Σ(residual × pot) times `pots`, and `squared` is Σ residual² times `pots`².
  const crossed = potsTimesRake * pots - rake * potsSquared;
  const squared = pots * (rakeSquared * pots - rake * potsTimesRake) - rake * crossed;
  const total = Number(pots);
  const a = total ** 2 - scale * (Number(potsSquared) - total ** 2 / rounds);
  if (a <= 0) return [-1, 1];
  const b = (scale * Number(crossed)) / total;
  const root = Math.sqrt(b * b + (a * scale * Number(squared)) / total ** 2);
  return [(b - root) / a, (b + root) / a];
}

/** A ring game has no theoretical RTP, so the observed interval decides. */
function targetCheck(
  cell: RingCell,
  target: Target,
  rtp: Interval,
  tally: RingTally,
): Evidenced<RingReason> {
  const { rounds } = tally;
  if (rounds < FEWEST_ROUNDS) return unchecked({ code: 'too-few-rounds', roundsPlayed: rounds });
  const [below, above] = fiellerErrors(cell, tally);
  const centres = [rtp.value, ...rtpWithMissedHands(cell, tally)];
  const lowest = Rational.from(1).minus(cell.rake).toNumber();
  const low = Math.min(rtp.low, Math.max(Math.min(...centres) + below, lowest));
  const high = Math.max(rtp.high, Math.min(Math.max(...centres) + above, 1));
  const verdict = judgeInterval({ low, high }, target);
  if (verdict === 'PASS') return passed();
  if (verdict === 'FAIL') {
    return failed({ code: 'off-target', observedRtp: rtp.value, target });
  }
  const doubt: RingReason =
    judgeInterval(rtp, target) === 'INCONCLUSIVE'
      ? { code: 'crosses-edge', low: rtp.low, high: rtp.high, target }
      : { code: 'rare-pots', low, high, target };
  const halfWidth = Math.max(high - rtp.value, rtp.value - low);
  const needed = roundsToShrink(rounds, halfWidth, halfWidthToSettle(rtp.value, target));
  return unchecked<RingReason>(doubt, adviceFor(needed));
}

/** A cell with no target makes no claim. */
export function judgeRing(cell: RingCell, rtp: Interval, tally: RingTally): RingJudgement {
  const { targetRtp, tolerance } = cell;
  const target = targetRtp !== null && targetCheck(cell, { targetRtp, tolerance }, rtp, tally);
  const reasonCodes = target ? [...target.reasons] : [];
  return {
    ...(target ? judge(RING_CLAIM, { target }, inWords) : { verdict: null, checks: [] }),
    reasons: reasonCodes.map(inWords),
    reasonCodes,
    roundsToSettle: reasonCodes.find((reason) => reason.code === 'more-rounds')?.rounds ?? null,
  };
}

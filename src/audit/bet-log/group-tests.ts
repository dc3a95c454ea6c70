// The two tests of a group: of its RTP, and of its wins. One large stake at long odds can hide any
// loss from the first, so the second gives every backed hand the same weight.
import type { Cell } from '../../hedgeem/rules/cell.js';
import { agreementLimit, detectableShift } from '../../stats/agreement.js';
import { STATUS_OF, verdictOf } from '../../stats/checks.js';
import { combinedError, estimateRatio, type Interval, intervalOf } from '../../stats/ratio.js';
import { FEWEST_ROUNDS, judgeInterval } from '../../stats/verdict.js';
import { JOINT_CONFIDENCE, timesAsMany, winsTest, zForEach } from '../wins.js';
import type { Group } from './groups.js';
import type { GroupResult, TargetCheck, ToleranceCheck } from './log-audit.js';

/**
 * The share of the wins whose loss a test catches 19 times in 20. It may be over 1.
 * @param times How much longer the log is taken to be.
 */
type Loss = (times: number) => number;

/** @param check Takes the place of the test of RTP, in a log without cards. */
export function testGroups(
  all: readonly Group[],
  check: ToleranceCheck | null,
): { z: number; groups: GroupResult[] } {
  // Without cards, σ and the expected RTP are those of whole strategies, and fit no band of chance.
  const testsRtp = ({ isMixed, by }: Group): boolean => !isMixed && !(check && by === 'chance');
  const testsWins = ({ wins }: Group): boolean => wins.expected > 0;
  const z = zForEach(JOINT_CONFIDENCE, all.filter(testsRtp).length + all.filter(testsWins).length);
  const groups = all.flatMap((group): GroupResult | [] => {
    const rtp = testsRtp(group) ? rtpTest(group, z, check) : null;
    const wins = testsWins(group) ? winsTest(group.wins, z) : null;
    if (!rtp && !wins) return [];
    const totals = group.totals();
    const rtpAgrees = rtp && Math.abs(Number(totals.observedRtp) - rtp.expected) <= rtp.allowed;
    const agrees = rtpAgrees !== false && wins?.test.agrees !== false;
    const loss = Math.min(rtp?.loss?.(1) ?? 1, wins?.loss ?? 1);
    const passed = loss < 1 ? 'PASS' : 'too few';
    return {
      by: group.by,
      name: group.name,
      bets: group.bets,
      rounds: group.rounds,
      ...totals,
      expectedRtp: rtp?.expected ?? null,
      tolerance: rtp?.allowed ?? null,
      rtpAgrees,
      wins: wins?.test ?? null,
      agrees,
      detectableLoss: loss < 1 ? loss : null,
      result: agrees ? passed : 'FAIL',
    };
  });
  return { z, groups };
}

/** A log is taken to be this much longer at each try. */
const GROWTH = 1.05;
const MOST_TIMES_LONGER = 1e12;

/** How many times longer a log must be, for one of these groups to catch a loss; null if none will. */
export function timesLongerToCatch(
  loss: number,
  groups: readonly Group[],
  z: number,
  check: ToleranceCheck | null,
): number | null {
  const losses = groups.flatMap((group) => [
    ...(group.wins.expected > 0
      ? [(times: number) => winsTest(timesAsMany(group.wins, times), z).loss]
      : []),
    ...(group.isMixed ? [] : [rtpTest(group, z, check).loss ?? []].flat()),
  ]);
  for (let times = GROWTH; times < MOST_TIMES_LONGER; times *= GROWTH)
    if (losses.some((caught) => caught(times) <= loss)) return times;
  return null;
}

function rtpTest(
  group: Group,
  z: number,
  check: ToleranceCheck | null,
): { expected: number; allowed: number; loss?: Loss } {
  const staked = Number(group.staked.total);
  const [due, doubt] = [group.expected / staked, group.priceError / staked];
  if (!check) {
    // No `loss` is given here, since the test of wins catches smaller losses than this one does.
    const standardError = combinedError(Math.sqrt(group.residualSquares), group.anteError);
    const limit = agreementLimit({ standardError, largestPayout: group.largestPayout }, z);
    return { expected: due, allowed: limit / staked + doubt };
  }
  // The whole log, or each of its currencies, gets the UK Gambling Commission's z × σ / √n. The
  // other groups are many and may be small, so they get the joint z and the allowance for skew.
  const standardError = check.stdDev / Math.sqrt(effectiveRounds(group));
  const allowed = isWhole(group)
    ? check.z * standardError
    : agreementLimit({ standardError, largestPayout: group.largestPayout / staked }, z);
  const expected = check.expectedFrom === 'prices' ? due : check.expectedRtp;
  const loss: Loss = (times) =>
    (detectableShift(allowed, standardError) / Math.sqrt(times) + 2 * doubt) / expected;
  return { expected, allowed: allowed + doubt, loss };
}

/** Whether a group holds all the bets of the log, or of one of its currencies. */
export function isWhole({ by }: Pick<Group, 'by'>): boolean {
  return by === 'overall' || by === 'currency';
}

/** The equal rounds that vary as much as these: Kish's effective size (Survey Sampling, 1965). */
export function effectiveRounds({ staked, stakeSquares }: Group): number {
  return Number(staked.total) ** 2 / stakeSquares;
}

/** @param wholes A group for each currency. */
export function targetCheck(wholes: readonly Group[], cell: Cell, isJudged: boolean): TargetCheck {
  const { targetRtp, tolerance, confidence } = cell;
  const intervals = wholes.map((group) => expectedInterval(group, confidence));
  const verdicts = wholes.map(({ rounds }, at) =>
    rounds < FEWEST_ROUNDS ? 'INCONCLUSIVE' : judgeInterval(intervals[at], cell),
  );
  return {
    targetRtp,
    tolerance,
    confidence,
    expectedLow: Math.min(...intervals.map(({ low }) => low)),
    expectedHigh: Math.max(...intervals.map(({ high }) => high)),
    verdict: isJudged ? verdictOf(verdicts.map((each) => ({ status: STATUS_OF[each] }))) : null,
  };
}

/** Where the expected RTP of such play lies, given that the log is a sample of it. */
function expectedInterval(group: Group, confidence: number): Interval {
  const x = Number(group.staked.total);
  const { value, standardError } = estimateRatio({
    n: group.rounds,
    x,
    y: group.expected,
    xx: group.stakeSquares,
    xy: group.stakeTimesExpected,
    yy: group.expectedSquares,
  });
  const { low, high } = intervalOf(
    { value, standardError: combinedError(standardError, group.anteError / x) },
    confidence,
  );
  return { value, low: low - group.priceError / x, high: high + group.priceError / x };
}

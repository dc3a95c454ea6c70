// How far play strays from its RTP. See "Volatility" in docs/par-sheet.md.
import { gammaQuantile, zFor } from './distributions.js';
import type { Estimate, Interval } from './ratio.js';
import { meanOf, sumDistribution, type WeightedValue } from './sum-distribution.js';

/** Rounds with much the same result, and their totals. */
export interface Bin {
  rounds: number;
  staked: number;
  paid: number;
}

/** After so many played rounds. The figures are null if the run is too short to give them. */
export interface RtpRange {
  rounds: number;
  /** The 5th and 95th percentiles of the observed RTP. */
  low: number | null;
  high: number | null;
  /** The chance that it is over 100%. */
  houseLoses: number | null;
}

/** The volatility table of a PAR sheet. */
export interface Volatility {
  confidence: number;
  z: number;
  /** z × the standard deviation. */
  index: number;
  ranges: RtpRange[];
}

/** What a run shows of its rounds. */
export interface Sample {
  /** Of all the played rounds, or of the later ones. */
  bins: readonly Bin[];
  /** Of payout − RTP × stake, in mean stakes. */
  stdDev: number;
  /** What one bet could have won, though none may have. */
  topPayout: number;
}

const CUSTOMARY_CONFIDENCE = 0.9;
const ROUNDS = [1e3, 1e4, 1e5, 1e6, 1e7];

const totalOf = (bins: readonly Bin[], key: keyof Bin): number =>
  bins.reduce((sum, bin) => sum + bin[key], 0);

/** Each bin's payout − RTP × stake, in mean stakes. */
function outcomesOf(bins: readonly Bin[], rtp: number): WeightedValue[] {
  const rounds = totalOf(bins, 'rounds');
  const meanStake = totalOf(bins, 'staked') / rounds;
  return bins.map((bin) => ({
    value: (bin.paid - rtp * bin.staked) / bin.rounds / meanStake,
    chance: bin.rounds / rounds,
  }));
}

/** Keeps the last bits of a sine or a power, which differ between machines, out of a result. */
const rounded = (value: number, decimals: number): number => Number(value.toFixed(decimals));

/**
 * The variance rests on a few long wins, so it is skewed as a count of rare events is, and is given
 * a gamma law. Half a win of the top payout is added, as Jeffreys's interval adds half an event, so
 * that a run which met no such win does not rule it out. Null if no round was binned.
 */
export function stdDevInterval(
  { bins, stdDev, topPayout }: Sample,
  confidence: number,
): Interval | null {
  if (bins.length === 0) return null;
  const [rounds, staked] = [totalOf(bins, 'rounds'), totalOf(bins, 'staked')];
  const outcomes = outcomesOf(bins, totalOf(bins, 'paid') / staked);
  const variance = meanOf(outcomes, (value) => value ** 2);
  const topWin = ((topPayout * rounds) / staked) ** 2 / rounds;
  const mean = variance + topWin / 2;
  const spread =
    meanOf(outcomes, (value) => (value ** 2 - variance) ** 2) / rounds + topWin ** 2 / 2;
  // Bins blur the variance a little, and may lack the first rounds, so the run's own is the centre.
  const scale = variance > topWin ? stdDev ** 2 / variance : 1;
  const limit = (chance: number): number =>
    rounded(Math.sqrt(scale * gammaQuantile(chance, mean, spread)), 9);
  return {
    value: stdDev,
    low: Math.min(stdDev, limit((1 - confidence) / 2)),
    high: Math.max(stdDev, limit((1 + confidence) / 2)),
  };
}

const TILTS = 6;

/**
 * A run's luck is mostly in how many long wins it met. So its outcomes are brought to a mean of 0 by
 * reweighting them, which moves the rare ones most (exponential tilting), and not by shifting all.
 */
function withoutLuck(sampled: WeightedValue[]): WeightedValue[] {
  const largest = Math.max(...sampled.map(({ value }) => Math.abs(value)));
  let outcomes = sampled;
  for (let tilt = 0; tilt < TILTS; tilt++) {
    const newton = -meanOf(outcomes, (value) => value) / meanOf(outcomes, (value) => value ** 2);
    const slope = Math.sign(newton) * Math.min(Math.abs(newton), 1 / largest);
    const total = meanOf(outcomes, (value) => Math.exp(slope * value));
    outcomes = outcomes.map(({ value, chance }) => ({
      value,
      chance: (chance * Math.exp(slope * value)) / total,
    }));
  }
  const left = meanOf(outcomes, (value) => value);
  return outcomes.map(({ value, chance }) => ({ value: value - left, chance }));
}

/**
 * The largest error allowed in a range, in its standard deviations. It moves a tail by about a
 * point.
 */
const MOST_ERROR = 0.1;
/**
 * A run this many times as long as a range's rounds shows its tails directly, even if rarer wins
 * leave the variance in doubt.
 */
const ENOUGH_WINDOWS = 200;

function rangesOf(sample: Sample, rtp: Estimate): RtpRange[] {
  const { bins, stdDev } = sample;
  const high = stdDevInterval(sample, 0.95)?.high ?? Infinity;
  const isSpreadKnown = high - stdDev <= MOST_ERROR * stdDev;
  const outcomes = bins.length > 1 && stdDev > 0 && withoutLuck(outcomesOf(bins, rtp.value));
  const tail = (1 - CUSTOMARY_CONFIDENCE) / 2;
  return ROUNDS.map((rounds) => {
    const isShapeKnown = isSpreadKnown || totalOf(bins, 'rounds') >= ENOUGH_WINDOWS * rounds;
    const isCentreKnown = rtp.standardError <= (MOST_ERROR * stdDev) / Math.sqrt(rounds);
    if (!outcomes || !isShapeKnown || !isCentreKnown) {
      return { rounds, low: null, high: null, houseLoses: null };
    }
    const { quantile, chanceBelow } = sumDistribution(outcomes, rounds);
    const at = (chance: number): number =>
      rounded(Math.max(0, rtp.value + quantile(chance) / rounds), 6);
    const houseLoses = rounded(1 - chanceBelow((1 - rtp.value) * rounds), 4);
    return { rounds, low: at(tail), high: at(1 - tail), houseLoses };
  });
}

/** @param rtp The best that is known of it: exact, or else theoretical. */
export function volatilityOf(sample: Sample, rtp: Estimate): Volatility {
  const z = zFor(CUSTOMARY_CONFIDENCE);
  const ranges = rangesOf(sample, rtp);
  return { confidence: CUSTOMARY_CONFIDENCE, z, index: z * sample.stdDev, ranges };
}

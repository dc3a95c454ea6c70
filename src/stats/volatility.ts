import { zFor } from './distributions.js';

/** The volatility table of a PAR sheet. */
export interface Volatility {
  confidence: number;
  z: number;
  /** z × the standard deviation. */
  index: number;
  /** Where the observed RTP lies after this many played rounds: RTP ± index / √rounds. */
  ranges: { rounds: number; low: number; high: number }[];
}

const CUSTOMARY_CONFIDENCE = 0.9;
const ROUNDS = [1e3, 1e4, 1e5, 1e6, 1e7];

export function volatilityOf(rtp: number, stdDev: number): Volatility {
  const z = zFor(CUSTOMARY_CONFIDENCE);
  const index = z * stdDev;
  const ranges = ROUNDS.map((rounds) => ({
    rounds,
    low: rtp - index / Math.sqrt(rounds),
    high: rtp + index / Math.sqrt(rounds),
  }));
  return { confidence: CUSTOMARY_CONFIDENCE, z, index, ranges };
}

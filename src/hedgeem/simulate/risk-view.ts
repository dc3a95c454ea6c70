// How a cell's rounds vary, as the terminal, the PAR sheet and the certificate say it.
import { exactPercent, grouped, percent, pointsDown, pointsUp } from '../../core/format.js';
import { type Blocks, type Fact, figure, table } from '../../render/blocks.js';
import { proportionOf } from '../../stats/proportion.js';
import type { RtpRange, Volatility } from '../../stats/volatility.js';
import { decimalsEarned, sampledPercent } from '../returns/sampled-figures.js';
import type { PlayedCell } from './cell-result.js';

const RESUMED = 'the run resumed from a checkpoint that lacks these figures';
export const NOT_KNOWN = `not known, as ${RESUMED}`;
const TOO_SHORT = 'run too short';

/** Follows a figure that rests only on the rounds from `first` on, and is empty if that is all. */
export function roundsCovered(first: number, rounds: number): string {
  if (first === 0) return '';
  return ` (of rounds ${grouped(first)} to ${grouped(rounds - 1)} only, as ${RESUMED})`;
}

/** A share of so many rounds, with its interval. */
export function shareOfRounds(share: number, rounds: number, confidence: number, most = 2): string {
  const { low, high } = proportionOf(share * rounds, rounds, confidence);
  return sampledPercent(share, share + Math.max(high - share, share - low), most);
}

export const describeHits = (cell: PlayedCell): string =>
  shareOfRounds(cell.hitFrequency, cell.roundsPlayed, cell.confidence);

export function describeAhead({ aheadFrequency, houseNet, confidence }: PlayedCell): string {
  if (aheadFrequency === null) return 'not known';
  return shareOfRounds(aheadFrequency, houseNet.roundsPlayed, confidence);
}

/** Such as `1.71 (1.61 to 1.84)`. @param times Turns it into the volatility index. */
export function describeStdDev({ stdDev, stdDevLow, stdDevHigh }: PlayedCell, times = 1): string {
  const value = times * stdDev;
  if (stdDevLow === null || stdDevHigh === null) return `${value.toFixed(1)} (no interval)`;
  const [low, high] = [times * stdDevLow, times * stdDevHigh];
  const decimals = decimalsEarned(Math.min(value - low, high - value) || value, 4);
  const ends = `${pointsDown(low / 100, decimals)} to ${pointsUp(high / 100, decimals)}`;
  return `${value.toFixed(decimals)} (${ends})`;
}

/** Such as `83.9% to 100.4%`. Each end is good to about a twentieth of the width. */
export function describeRange({ low, high }: RtpRange): string {
  if (low === null || high === null) return TOO_SHORT;
  const decimals = decimalsEarned((100 * (high - low)) / 20, 4);
  return `${percent(low, decimals)} to ${percent(high, decimals)}`;
}

export function describeHouseLoses({ houseLoses }: RtpRange): string {
  if (houseLoses === null) return '-';
  if (houseLoses < 0.001) return 'under 0.1%';
  if (houseLoses > 0.999) return 'over 99.9%';
  return `about ${percent(houseLoses, Math.abs(houseLoses - 0.5) < 0.49 ? 0 : 1)}`;
}

export function roundFacts(cell: PlayedCell): Fact[] {
  const { volatility, houseNet, spreadFromRound, rounds } = cell;
  const ahead = `${describeAhead(cell)} of played rounds pay more than they stake`;
  const index = `index ${describeStdDev(cell, volatility.z)} at ${exactPercent(volatility.confidence)}`;
  const spread = `one round has a standard deviation of ${describeStdDev(cell)} mean stakes; ${index}`;
  const basis =
    cell.stdDevLow === null
      ? `. The intervals and ranges are ${NOT_KNOWN}`
      : spreadFromRound > 0
        ? `. The intervals and ranges rest on part of the run${roundsCovered(spreadFromRound, rounds)}`
        : '';
  return [
    [
      'Rounds that pay',
      `${describeHits(cell)} of played rounds pay something, if only part of their stake`,
    ],
    [
      'Rounds ahead',
      cell.aheadFrequency === null ? NOT_KNOWN : ahead + roundsCovered(houseNet.firstRound, rounds),
    ],
    ['Volatility', spread + basis],
  ];
}

/** The first row of `volatilityTable`, for where there is no room for the rest. */
export function firstRangeFact({ volatility, stdDevLow }: PlayedCell): Fact {
  const [range] = volatility.ranges;
  const label = `After ${grouped(range.rounds)} rounds`;
  if (range.low === null) {
    return [label, stdDevLow === null ? NOT_KNOWN : 'the run is too short to give a range of RTP'];
  }
  const often = `${exactPercent(volatility.confidence)} of the time`;
  const loses = `the chance that the house is losing is ${describeHouseLoses(range)}`;
  return [label, `RTP is ${describeRange(range)}, ${often}; ${loses}`];
}

export function volatilityTable({ volatility, stdDevLow }: PlayedCell): Blocks {
  return table<RtpRange>(
    [
      figure('Played rounds', ({ rounds }) => grouped(rounds)),
      figure('Observed RTP', describeRange),
      figure('House is losing', describeHouseLoses),
    ],
    stdDevLow === null ? [] : volatility.ranges,
  );
}

export function explainVolatility({ z, confidence }: Volatility): string {
  const tail = exactPercent((1 - confidence) / 2);
  return (
    `After so many played rounds, the observed RTP is under its range ${tail} of the time, and over ` +
    'it as often. The ranges and the chance that the house is losing come from the spread of this ' +
    'run’s rounds, skew included, and each chance is good to about a point or two. The volatility ' +
    `index is ${z.toFixed(3)} × the standard deviation of one round.`
  );
}

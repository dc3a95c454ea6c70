// The figures of a cell's play, from its tally.
import { Rational } from '../../core/rational.js';
import { agreementLimit, agrees } from '../../stats/agreement.js';
import { zFor } from '../../stats/distributions.js';
import { fromFixedPoint, wholeOfFixedPoint } from '../../stats/fixed-point.js';
import { combinedError, estimateRatio, type Interval, intervalOf } from '../../stats/ratio.js';
import { stdDevInterval, volatilityOf } from '../../stats/volatility.js';
import { mostForfeited } from '../exact/cap-reach.js';
import type { RoundSums } from '../player/bet-loop.js';
import { type StageBets, topAwardOf } from '../returns/bet-sums.js';
import { houseEdgeOf, type PayoutSteps, payoutSteps, totalOf } from '../returns/house-edge.js';
import { ANTE_TABLE } from '../rules/ante-table.js';
import { type Cell, ruleOf } from '../rules/cell.js';
import { rulesOf } from '../rules/stage-rules.js';
import type { PlayFigures, RiskFigures } from './cell-result.js';
import { type HouseNet, roundsAhead } from './house-net.js';
import { binsOf } from './spread-tally.js';
import type { StageTally } from './stage-tally.js';
import type { CellTally } from './tally.js';

/** A stage's money, exactly, before `maxWin`. */
export interface StageTotals extends StageBets {
  sums: StageTally;
  steps: PayoutSteps;
  staked: bigint;
  paid: bigint;
}

export const total = (amounts: readonly bigint[]): bigint => amounts.reduce((a, b) => a + b, 0n);

export function stageTotals(cell: Cell, tally: CellTally): StageTotals[] {
  return tally.stages.map((sums, index) => {
    const stage = cell.activeBettingStages[index];
    const rules = rulesOf(cell, stage);
    const { stake } = ruleOf(cell, stage);
    const [staked, paid] = [BigInt(sums.bets) * BigInt(stake), total(sums.paid)];
    const topWins = Number(sums.topCount) / rules.boards;
    return { stage, stake, sums, topWins, steps: payoutSteps(rules, stake, sums), staked, paid };
  });
}

/** A played cell's figures, with what is needed to tell how more rounds would narrow them. */
export interface Evidence {
  figures: PlayFigures;
  rounds: number;
  roundsPlayed: number;
  /** The theoretical RTP's standard error has two parts. Only the first shrinks with rounds. */
  samplingError: number;
  anteTableError: number;
}

/** Every ANTE-BET leans on the same sampled chance, so their errors add in full. */
function anteTablePence(cell: Cell, [first]: readonly StageTotals[]): number {
  if (first.stage !== 'ANTE-BET') return 0;
  return ANTE_TABLE[cell.hands].standardError * first.sums.bets * first.sums.largestPayout;
}

/**
 * Forfeits can be so rare that a run meets none, and their sampled error is then 0. This is added to
 * it, so that the interval still leaves room for z² forfeits, as Wilson's does for unseen events.
 */
function unseenForfeitsPence(cell: Cell, largestPayout: number): number {
  return zFor(cell.confidence) * Math.min(mostForfeited(cell), largestPayout);
}

/**
 * Null if the cell never placed a bet. Both RTPs are ratios of per-round totals, so their standard
 * errors are by the delta method: see "Measures of RTP" in docs/method.md.
 */
export function evidenceOf(cell: Cell, tally: CellTally, rounds: number): Evidence | null {
  const sum = (name: keyof RoundSums<bigint>): number => fromFixedPoint(tally.sums[name]);
  const n = sum('played');
  if (n === 0) return null;
  const stages = stageTotals(cell, tally);
  const staked = total(stages.map((stage) => stage.staked));
  const forfeited = wholeOfFixedPoint(tally.sums.forfeited);
  const paid = Rational.from(total(stages.map((stage) => stage.paid)) - forfeited);
  const largestPayout = Math.max(...stages.map(({ sums }) => sums.largestPayout));
  const steps = stages.map((stage) => stage.steps);
  const expected = totalOf(steps, 'expected').minus(forfeited);
  const stakes = { n, x: Number(staked), xx: sum('ss') };

  const antePence = anteTablePence(cell, stages);
  const anteTableError = antePence / stakes.x;
  const errorOf = (y: 't' | 'w', xy: 'st' | 'sw', yy: 'tt' | 'ww'): number =>
    estimateRatio({ ...stakes, y: sum(y), xy: sum(xy), yy: sum(yy) }).standardError;
  const shareOfStakes = (pence: Rational, standardError: number): Interval =>
    intervalOf({ value: pence.over(staked).toNumber(), standardError }, cell.confidence);
  const unseen = unseenForfeitsPence(cell, largestPayout) / stakes.x;
  const samplingError = combinedError(errorOf('t', 'st', 'tt'), unseen);
  const observedError = errorOf('w', 'sw', 'ww');
  const theoretical = shareOfStakes(expected, combinedError(samplingError, anteTableError));
  const observed = shareOfStakes(paid, observedError);
  const stdDev = observedError * Math.sqrt(n);

  const discrepancy = {
    difference: paid.minus(expected).toNumber(),
    standardError: combinedError(Math.sqrt(sum('squaredResiduals')), antePence),
    largestPayout,
  };
  const figures: PlayFigures = {
    theoreticalRtp: theoretical.value,
    theoreticalLow: theoretical.low,
    theoreticalHigh: theoretical.high,
    observedRtp: observed.value,
    observedLow: observed.low,
    observedHigh: observed.high,
    stdDev,
    hitFrequency: sum('hits') / n,
    agreement: {
      difference: discrepancy.difference / stakes.x,
      standardError: discrepancy.standardError / stakes.x,
      limit: agreementLimit(discrepancy) / stakes.x,
      agrees: agrees(discrepancy),
    },
    houseEdge: houseEdgeOf(steps, forfeited),
    topAward: topAwardOf(stages, rounds),
  };
  return { figures, rounds, roundsPlayed: n, samplingError, anteTableError };
}

export function riskFigures(
  cell: Cell,
  tally: CellTally,
  { figures, samplingError, anteTableError }: Evidence,
  { exactRtp, houseNet }: { exactRtp: number | null; houseNet: HouseNet },
): RiskFigures {
  const { stdDev, topAward, theoreticalRtp } = figures;
  const sample = { bins: binsOf(tally.spread), stdDev, topPayout: topAward.payout };
  const interval = stdDevInterval(sample, cell.confidence);
  const standardError = exactRtp === null ? combinedError(samplingError, anteTableError) : 0;
  return {
    stdDevLow: interval?.low ?? null,
    stdDevHigh: interval?.high ?? null,
    aheadFrequency: houseNet.roundsPlayed ? roundsAhead(houseNet) / houseNet.roundsPlayed : null,
    volatility: volatilityOf(sample, { value: exactRtp ?? theoreticalRtp, standardError }),
  };
}

import { Rational } from '../../core/rational.js';
import { whole } from '../../core/whole.js';
import { wholeOfFixedPoint } from '../../stats/fixed-point.js';
import { type CellEvidence, everyStageCheck, judgeCell, PLAY_CLAIM } from '../checks.js';
import { offerOf } from '../exact/offer.js';
import { theoryOf } from '../exact/theory.js';
import { beatableWarnings, gateChecks } from '../gates.js';
import { maxRoundWinOf } from '../largest-round/largest-round.js';
import type { RankedBet } from '../returns/extremes.js';
import type { DealtBet } from '../returns/single-bet.js';
import type { Cell, Simulation } from '../rules/cell.js';
import { dealsOf, namedCards } from '../rules/deals.js';
import type {
  CellResult,
  PayoutBand,
  PlayFigures,
  RiskFigures,
  StageResult,
} from './cell-result.js';
import { convergenceOf } from './convergence.js';
import { placeOfPosition } from './counts-dealt.js';
import { houseNetOf } from './house-net.js';
import { playChecks } from './judgement.js';
import { evidenceOf, riskFigures, type StageTotals, stageTotals, total } from './play-figures.js';
import { sampleCheckOf } from './sample-check.js';
import { PAYOUT_BANDS } from './stage-tally.js';
import type { CellTally } from './tally.js';

const NO_FIGURES: Record<keyof (PlayFigures & RiskFigures), null> = {
  theoreticalRtp: null,
  theoreticalLow: null,
  theoreticalHigh: null,
  observedRtp: null,
  observedLow: null,
  observedHigh: null,
  stdDev: null,
  hitFrequency: null,
  agreement: null,
  houseEdge: null,
  topAward: null,
  stdDevLow: null,
  stdDevHigh: null,
  aheadFrequency: null,
  volatility: null,
};

function stageResult(
  { stage, sums, staked, paid, steps }: StageTotals,
  exactRtp: Rational | null | undefined,
): StageResult {
  const rtp = (payout: Rational): number | null => (staked ? payout.over(staked).toNumber() : null);
  return {
    stage,
    bets: sums.bets,
    totalStaked: whole(staked),
    totalPaid: whole(paid),
    theoreticalRtp: rtp(steps.expected),
    observedRtp: rtp(Rational.from(paid)),
    exactRtp: exactRtp?.toNumber() ?? null,
  };
}

function payoutBands(stages: readonly StageTotals[], bets: number, staked: bigint): PayoutBand[] {
  if (bets === 0) return [];
  return PAYOUT_BANDS.map((fromOdds, band) => {
    const wins = stages.reduce((sum, { sums }) => sum + sums.wins[band], 0);
    const paid = total(stages.map(({ sums }) => sums.paid[band]));
    return {
      fromOdds,
      belowOdds: PAYOUT_BANDS[band + 1] ?? null,
      wins,
      totalPaid: whole(paid),
      frequency: wins / bets,
      rtp: Rational.from(paid).over(staked).toNumber(),
    };
  });
}

function withCards(
  { position, ...bet }: RankedBet,
  { hands }: Cell,
  { seed, stream }: Simulation,
): DealtBet {
  const place = placeOfPosition(position);
  const deals = dealsOf(seed, hands, stream)({ first: place.round, count: 1 });
  return { ...bet, ...place, ...namedCards(deals, hands, bet.stage) };
}

interface ResultOptions {
  /** Lets a caller that knows more of a cell, as `solve` does, revise its checks. */
  amend?(checks: CellEvidence, index: number): CellEvidence;
}

/** Turns a whole simulation's tallies into its figures and verdicts. */
export function cellResults(
  simulation: Simulation,
  tallies: readonly CellTally[],
  { amend = (checks) => checks }: ResultOptions = {},
): CellResult[] {
  const { rounds, cells } = simulation;
  return cells.map((cell, index) => {
    const tally = tallies[index];
    const stages = stageTotals(cell, tally);
    const evidence = evidenceOf(cell, tally, rounds);
    const bets = stages.reduce((sum, { sums }) => sum + sums.bets, 0);
    const staked = total(stages.map((stage) => stage.staked));
    const forfeited = wholeOfFixedPoint(tally.sums.forfeited);
    const houseNet = houseNetOf(cell, tally.net, rounds);
    const theory = theoryOf(cell);
    const exact = evidence && theory.exact;
    const known = {
      worstBetDealt: tally.worst && withCards(tally.worst, cell, simulation),
      bestBetDealt: tally.best && withCards(tally.best, cell, simulation),
      exactRtp: theory.exact?.rtp.toNumber() ?? null,
      exact: exact
        ? {
            fraction: exact.rtp.toFraction(),
            houseEdge: exact.houseEdge,
            sampleCheck: sampleCheckOf(cell, exact, tally, rounds),
          }
        : null,
      whySampled: theory.whySampled,
      ...offerOf(cell),
    };
    const betAt = stages.filter(({ sums }) => sums.bets > 0).map(({ stage }) => stage);
    const checks = {
      ...playChecks(cell, evidence, known),
      'every-stage': everyStageCheck(cell, betAt),
      ...gateChecks(cell, known),
    };
    return {
      cell: index + 1,
      ...cell,
      rounds,
      roundsPlayed: evidence?.roundsPlayed ?? 0,
      bets,
      totalStaked: whole(staked),
      totalPaid: whole(total(stages.map((stage) => stage.paid)) - forfeited),
      totalForfeited: whole(forfeited),
      ...judgeCell(PLAY_CLAIM, amend(checks, index)),
      ...beatableWarnings(cell, known),
      ...(evidence
        ? {
            ...evidence.figures,
            topAward: (exact ?? evidence.figures).topAward,
            ...riskFigures(cell, tally, evidence, { ...known, houseNet }),
          }
        : NO_FIGURES),
      maxOddsPaid: Math.max(...stages.map(({ sums }) => sums.maxOddsPaid)) || null,
      maxRoundWin: maxRoundWinOf(cell),
      ...known,
      stages: stages.map((stage, at) => stageResult(stage, theory.stages[at].rtp)),
      payouts: payoutBands(stages, bets, staked),
      houseNet,
      spreadFromRound: rounds - tally.spread.rounds,
      convergence: convergenceOf(tally, rounds),
    };
  });
}

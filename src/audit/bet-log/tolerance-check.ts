// The σ and the expected RTP that a log without cards is measured by.
import { InputError } from '../../core/errors.js';
import { once } from '../../core/memo.js';
import { Rational } from '../../core/rational.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { usesOnly } from '../../hedgeem/rules/pricing.js';
import { describeStrategy, PICKS, type Strategy } from '../../hedgeem/rules/strategy.js';
import { simulationRunner } from '../../hedgeem/simulate/block-runner.js';
import { evidenceOf } from '../../hedgeem/simulate/play-figures.js';
import { zForEach } from '../wins.js';
import { effectiveRounds } from './group-tests.js';
import type { Group } from './groups.js';
import type { ToleranceCheck } from './log-audit.js';

const ROUNDS = 500_000;
/** Counting a pre-flop round costs as much as a hundred flops. */
const PRE_FLOP_ROUNDS = 20_000;
/** Fixed, so that a log gets the same verdict every time. */
const SEED = 'audit';

export interface Yardstick {
  /** The RTP to expect where no bet's chance is known; else it comes from the cell's pricing. */
  expectedRtp?: number;
  /** The σ for a log without cards. By default, that of the cell's most volatile strategy. */
  stdDev?: number;
}

interface Pilot {
  mostVolatile: { strategy: string; stdDev: number };
  /** The theoretical RTP of a player who picks at random. */
  averageRtp: number;
}

/**
 * @param wholes A group for each currency.
 * @param isPriced Whether the log's prices told each bet's chance.
 */
export function toleranceCheck(
  wholes: readonly Group[],
  cell: Cell,
  given: Yardstick,
  isPriced: boolean,
): ToleranceCheck {
  const pilot = once(() => runPilot(cell));
  const [expectedRtp, expectedFrom] = isPriced
    ? impliedRtp(wholes)
    : rtpToExpect(cell, given, pilot);
  const { stdDev, strategy } = given.stdDev
    ? { stdDev: given.stdDev, strategy: null }
    : pilot().mostVolatile;
  return {
    z: zForEach(cell.confidence, wholes.length),
    stdDev,
    effectiveRounds: wholes.length === 1 ? effectiveRounds(wholes[0]) : null,
    confidence: cell.confidence,
    expectedRtp,
    strategy,
    expectedFrom,
  };
}

/** The mean of the RTPs that each currency's prices imply, for the report. Each is tested by its own. */
function impliedRtp(wholes: readonly Group[]): [number, 'prices'] {
  const due = wholes.map(({ expected, staked }) => expected / Number(staked.total));
  return [due.reduce((sum, each) => sum + each) / due.length, 'prices'];
}

/** Rounding moves RTP far from the margin's aim, so an honest log would fail against that. */
function rtpToExpect(
  cell: Cell,
  { expectedRtp }: Yardstick,
  pilot: () => Pilot,
): [number, ToleranceCheck['expectedFrom']] {
  if (expectedRtp !== undefined) return [expectedRtp, 'target'];
  const { houseMargin } = cell;
  if (typeof houseMargin !== 'number' || !usesOnly(cell, ['houseMargin']) || cell.maxWin !== null)
    return [pilot().averageRtp, 'random strategy'];
  return [Rational.from(1).minus(houseMargin).toNumber(), 'margin'];
}

/** Plays a scenario under every strategy, for what a log without cards cannot tell. */
function runPilot(cell: Cell): Pilot {
  const rounds = cell.activeBettingStages.includes('PRE-FLOP') ? PRE_FLOP_ROUNDS : ROUNDS;
  const strategies = new Set<Strategy>([...PICKS, cell.strategy]);
  const cells = [...strategies].map((strategy) => ({ ...cell, strategy }));
  const tallies = simulationRunner({ seed: SEED, rounds, cells })({ first: 0, count: rounds });
  const played = cells.flatMap((each, index) => {
    const figures = evidenceOf(each, tallies[index], rounds)?.figures;
    return figures ? [{ strategy: describeStrategy(each.strategy), ...figures }] : [];
  });
  const average = played.find(({ strategy }) => strategy === 'random');
  if (!average) {
    throw new InputError(
      'the scenario takes no bets, so it gives no standard deviation. Use --std-dev and --target.',
    );
  }
  const { strategy, stdDev } = played.reduce((most, next) =>
    next.stdDev > most.stdDev ? next : most,
  );
  return { mostVolatile: { strategy, stdDev }, averageRtp: average.theoreticalRtp };
}

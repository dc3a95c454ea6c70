// What a certificate measures: each cell as given, its game, and three more strategies, all on the
// same deals. These figures follow from the scenario and its seed, so no release may change them.
import { type Battery, testShuffle } from '../audit/shuffle/battery.js';
import type { Runner } from '../core/job.js';
import type { Cell, Simulation } from '../hedgeem/rules/cell.js';
import { MAX_STAKE } from '../hedgeem/rules/limits.js';
import type { CellResult } from '../hedgeem/simulate/cell-result.js';
import { cellResults } from '../hedgeem/simulate/from-tallies.js';
import { simulationJob } from '../hedgeem/simulate/job.js';

const COMPARED_STRATEGIES = ['best-value', 'worst-value', 'random'] as const;

type Figure = `theoretical${'Rtp' | 'Low' | 'High'}` | 'exactRtp' | 'observedRtp' | 'roundsPlayed';

export interface Returns extends Pick<CellResult, Figure> {
  /** Whether observed and theoretical RTP agree; null without a bet. */
  agrees: boolean | null;
}

export interface StrategyFigures extends Returns {
  cell: number;
  strategy: (typeof COMPARED_STRATEGIES)[number];
  /** The same with every stage bet on, where the limit on a hand stops some of these bets. */
  limitLifted: Returns | null;
}

/** The result of backing every open hand, in the game that these `cells` play. */
export type Game = CellResult & { cells: number[] };

export interface Measurements {
  /** A game's `cell` is the number of the cell that backs every open hand, or else its first cell's. */
  games: Game[];
  cells: CellResult[];
  strategies: StrategyFigures[];
  shuffle: Battery;
}

/** Plays cells on the plan's deals. */
export type Play = (simulation: Simulation) => Promise<CellResult[]>;

export function playOn(runner: Runner): Play {
  return async (simulation) =>
    cellResults(simulation, await runner.tally(simulationJob(simulation), 'Simulating'));
}

/**
 * Plays the first `count` cells as one job, and any others as a second. A checkpoint of release
 * 1.0.0 needs this, as it lacks the cells that are added for the games. The second job's risk
 * figures start at the same round as the first's.
 */
export function playInParts(first: Play, count: number, rest: Play): Play {
  return async ({ cells, ...run }) => {
    const saved = await first({ ...run, cells: cells.slice(0, count) });
    if (count >= cells.length) return saved;
    const { houseNet, spreadFromRound } = saved[0];
    const from = { netFromRound: houseNet.firstRound, spreadFromRound };
    return [...saved, ...(await rest({ ...run, ...from, cells: cells.slice(count) }))];
  };
}

/** A strategy of the user's own may have stakes that leave the cell's plain stake not permitted. */
function permittedStake({ stake, minStake, stakeStep }: Cell): number {
  return stake >= minStake && (stake - minStake) % stakeStep === 0 ? stake : minStake;
}

/** The limit on a hand may stop the bets of later stages, and so hide what those stages return. */
function withLimitLifted(cell: Cell): Cell {
  const { maxStakePerHand: limit, activeBettingStages: stages } = cell;
  if (cell.stake > limit || cell.stake * stages.length <= limit) return cell;
  const stake = Math.min(cell.stake, Math.floor(MAX_STAKE / stages.length));
  // The gates speak of the permitted stakes, so only the cell itself is judged by them.
  const ungated = { lowestReturn: null, highestReturn: null };
  return { ...cell, ...ungated, stake, maxStakePerHand: stake * stages.length };
}

/** The cell, played by backing every open hand at every stage. */
export function backingEveryHand(cell: Cell): Cell {
  const stake = permittedStake(cell) <= cell.maxStakePerHand ? permittedStake(cell) : cell.minStake;
  return withLimitLifted({ ...cell, strategy: 'all-hands', stake });
}

/**
 * For each given cell, the cell that plays its game by backing every open hand. If that is among
 * the given cells, it keeps its own target. Otherwise it takes the given cell's.
 */
export function gameCells(given: readonly Cell[]): Cell[] {
  const playKey = (cell: Cell): string => JSON.stringify({ ...cell, targetRtp: 0, tolerance: 0 });
  const byPlay = new Map(given.toReversed().map((cell) => [playKey(cell), cell]));
  return given.map((cell) => {
    const game = backingEveryHand(cell);
    return playKey(game) === playKey(cell) ? cell : (byPlay.get(playKey(game)) ?? game);
  });
}

/**
 * The figures of the bets on offer, which no strategy changes. A game takes them from a given cell,
 * since the game itself may be played with the limit on a hand lifted.
 */
function offersOf(cell: CellResult): Partial<CellResult> {
  const { maxStakePerHand, minBetRtp, maxBetRtp, worstBet, bestBet, maxRoundWin } = cell;
  const { topOdds, tables, worstBetDealt, bestBetDealt, warnings, warningCodes } = cell;
  const bounds = { maxStakePerHand, minBetRtp, maxBetRtp, worstBet, bestBet, maxRoundWin };
  return { ...bounds, topOdds, tables, worstBetDealt, bestBetDealt, warnings, warningCodes };
}

export function returnsOf(result: CellResult): Returns {
  const { roundsPlayed, theoreticalRtp, theoreticalLow, theoreticalHigh, observedRtp } = result;
  const agrees = result.agreement?.agrees ?? null;
  const theory = { exactRtp: result.exactRtp, theoreticalRtp, theoreticalLow, theoreticalHigh };
  return { roundsPlayed, ...theory, observedRtp, agrees };
}

export async function measureCells(
  simulation: Simulation,
  play: Play,
): Promise<Omit<Measurements, 'shuffle'>> {
  const given = simulation.cells;
  // A checkpoint holds this list, so new cells go last.
  const cells = [...given];
  const places = new Map(cells.map((cell, place) => [JSON.stringify(cell), place]));
  const placeOf = (cell: Cell): number => {
    const key = JSON.stringify(cell);
    const place = places.get(key) ?? cells.push(cell) - 1;
    places.set(key, place);
    return place;
  };
  const compared = given.flatMap((cell, index) =>
    COMPARED_STRATEGIES.map((strategy) => {
      const place = placeOf({ ...cell, strategy, stake: permittedStake(cell) });
      return { cell: index + 1, strategy, place };
    }),
  );
  const gamePlaces = gameCells(given).map(placeOf);
  const liftedPlaces = compared.map(({ place }) => placeOf(withLimitLifted(cells[place])));

  const results = await play({ ...simulation, cells });
  const gameAt = (place: number): Game => {
    const players = gamePlaces.flatMap((each, index) => (each === place ? index + 1 : []));
    const cell = place < given.length ? place + 1 : players[0];
    return { ...results[place], ...offersOf(results[cell - 1]), cell, cells: players } as Game;
  };
  return {
    games: [...new Set(gamePlaces)].map(gameAt),
    cells: results.slice(0, given.length),
    strategies: compared.map(({ place, ...names }, at) => ({
      ...names,
      ...returnsOf(results[place]),
      limitLifted: liftedPlaces[at] === place ? null : returnsOf(results[liftedPlaces[at]]),
    })),
  };
}

export async function measure(simulation: Simulation, play: Play): Promise<Measurements> {
  const mostHands = Math.max(...simulation.cells.map(({ hands }) => hands));
  const figures = await measureCells(simulation, play);
  return { ...figures, shuffle: testShuffle(simulation.seed, mostHands) };
}

export function gameOf({ games }: Pick<Measurements, 'games'>, cell: number): Game {
  return games.find(({ cells }) => cells.includes(cell)) as Game;
}

/** Whether a cell backs every open hand at every stage, so that its figures are the game's. */
export function playsItsGame(cell: Cell): boolean {
  const { stake, maxStakePerHand } = backingEveryHand(cell);
  return (
    cell.strategy === 'all-hands' &&
    cell.stake === stake &&
    cell.maxStakePerHand === maxStakePerHand
  );
}

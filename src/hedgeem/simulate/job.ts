import { blockRoundsFor, type TalliedJob } from '../../core/job.js';
import type { Cell, Simulation } from '../rules/cell.js';
import type { BettingStage } from '../rules/stages.js';
import { recordedDefaults } from '../settings/cell-settings.js';
import { type CellTally, emptyCellTally, mergeCellTally, upgradedTally } from './tally.js';

// Rough costs of a round, in microseconds. They size the blocks, and cannot change a result.
const DEALING = 0.15;
const COUNTING: Record<BettingStage, number> = {
  'ANTE-BET': 0,
  'PRE-FLOP': 40,
  'POST-FLOP': 0.25,
  TURN: 0.15,
};
const BETTING = 0.007;

export function microsecondsPerRound(cells: readonly Cell[]): number {
  const costs = new Map<string, number>();
  let betting = 0;
  for (const { hands, activeBettingStages } of cells) {
    costs.set(`${hands}`, DEALING);
    for (const stage of activeBettingStages) costs.set(`${hands} ${stage}`, COUNTING[stage]);
    betting += BETTING * activeBettingStages.length;
  }
  return [...costs.values()].reduce((sum, cost) => sum + cost, betting);
}

export function simulationJob(simulation: Simulation): TalliedJob<Simulation, CellTally[]> {
  const { seed, rounds, cells, stream, netFromRound, spreadFromRound } = simulation;
  const leftOut = {
    ...(netFromRound && { netFromRound }),
    ...(spreadFromRound && { spreadFromRound }),
  };
  return {
    kind: 'hedgeem',
    spec: { seed, rounds, cells, ...(stream && { stream }), ...leftOut },
    rounds,
    blockRounds: blockRoundsFor(rounds, microsecondsPerRound(cells)),
    cellDefaults: recordedDefaults(),
    upgrade: (saved, format) => cells.map((cell, at) => upgradedTally(cell, saved[at], format)),
    emptyTally: () => cells.map(emptyCellTally),
    merge: (total, block) => total.map((tally, index) => mergeCellTally(tally, block[index])),
  };
}

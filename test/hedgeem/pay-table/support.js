import { payTableWriter } from '../../../dist/hedgeem/pay-table/file.js';
import { payTableLines, stagesToWrite } from '../../../dist/hedgeem/pay-table/of-cells.js';
import { runnerHere } from '../../support/runner.js';
import { simulationOf } from '../../support/simulation.js';

export const HEADER = 'hands,stage,boards,from_count,to_count,odds';

/** Rows for 3 hands at the TURN, each given as `[fromCount, toCount, odds]`. */
export const turnRows = (...rows) =>
  rows.map(([fromCount, toCount, odds]) => ({
    hands: 3,
    stage: 'TURN',
    boards: 42,
    fromCount,
    toCount,
    odds,
  }));

export const ON_THE_TURN = { hands: 3, stages: 'TURN' };

export function linesOf(keys) {
  const { cells, ...sample } = simulationOf(keys);
  return payTableLines(stagesToWrite(cells), sample, (work) => work(runnerHere));
}

export const writtenTable = async (keys) => payTableWriter('pay.csv')(await linesOf(keys));

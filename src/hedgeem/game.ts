import { terminalText } from '../render/terminal.js';
import type { Game } from '../settings/game.js';
import { roundView } from './explain/round-view.js';
import { cellParts } from './returns/wording.js';
import type { Cell } from './rules/cell.js';
import { playRound } from './rules/play-round.js';
import { planOf, readScenario } from './settings/scenario.js';
import { simulationCsvFiles } from './simulate/csv.js';
import { type Result, runPlan } from './simulate/result.js';
import { simulationView } from './simulate/view.js';

export const hedgeemGame: Game<Cell, Result> = {
  read: readScenario,
  plan: planOf,
  run: runPlan,
  view: simulationView,
  parts: cellParts,
  async reports(result) {
    const { htmlReport } = await import('./simulate/par-sheet/page.js');
    return { ...simulationCsvFiles(result), 'report.html': htmlReport(result) };
  },
  explain(seed, cell, round) {
    const played = playRound(seed, cell, round);
    return [played, terminalText(roundView(played, seed, cell))];
  },
};

import { freshSeed } from '../settings/common-settings.js';
import type { Game } from '../settings/game.js';
import { formatPhh, simulatedHand } from './phh/write.js';
import type { RingCell } from './simulate/cell.js';
import { ringCsvFiles } from './simulate/csv.js';
import { type RingResult, runRingPlan } from './simulate/result.js';
import { readRingScenario } from './simulate/scenario.js';
import { ringParts, ringView } from './simulate/view.js';

export const ringGame: Game<RingCell, RingResult> = {
  read: readRingScenario,
  plan: async (scenario, _, resumed) => ({
    ...scenario,
    seed: scenario.seed ?? resumed?.seed ?? freshSeed(),
  }),
  run: runRingPlan,
  view: ringView,
  parts: ringParts,
  reports: async (result) => ringCsvFiles(result),
  /** The text is a `.phh` file, which `replay` reads. */
  explain(seed, cell, round) {
    const hand = simulatedHand(seed, cell, round);
    const phh = formatPhh(hand, cell);
    return [{ round, hand, phh }, phh.trimEnd()];
  },
};

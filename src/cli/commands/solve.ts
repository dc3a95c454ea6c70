import { writeFile } from '../../files/write.js';
import { PLAY_CLAIM } from '../../hedgeem/checks.js';
import { ALL_SETTINGS } from '../../hedgeem/settings/all-settings.js';
import { planOf } from '../../hedgeem/settings/scenario.js';
import { scenarioToSolve } from '../../hedgeem/solve/scenario.js';
import { EACH_STAGE, requireMargins, solveMargins } from '../../hedgeem/solve/solve.js';
import { solvedScenario } from '../../hedgeem/solve/solved-scenario.js';
import { solveParts, solveView } from '../../hedgeem/solve/view.js';
import { warningsOfCells } from '../../render/verdicts.js';
import { option } from '../../settings/options.js';
import { WORKERS } from '../../settings/run-options.js';
import { declareCommand } from '../command.js';
import { SCENARIO_ARGUMENT, VERDICT_FLAGS } from '../flags.js';
import { claimFile } from '../outputs.js';
import { withRunner } from '../running.js';

export const define = declareCommand({
  description:
    'Find, for each cell, the margin whose theoretical RTP after rounding is nearest the ' +
    'target, and confirm it on fresh deals. A comma list in a setting is a sweep. To choose the ' +
    'prices themselves, with limits on what any bet returns, use design.',
  claims: [PLAY_CLAIM],
  arguments: SCENARIO_ARGUMENT,
  options: {
    eachStage: EACH_STAGE,
    write: option('--write <file>', 'save the answer as a scenario: JSON if so named, else YAML'),
    ...VERDICT_FLAGS,
    workers: WORKERS,
  },
  settings: ALL_SETTINGS,
  help: {
    name: 'names the run (default: the file name)',
    payTable: 'only none: a pay table has no margin to find',
    houseMargin: 'used only to set the target, under --target from-margin',
  },
  examples: [
    'solve --rounding floor:0.1 --target 97% --write solved.yaml',
    'solve --stages POST-FLOP+TURN --rounding floor:0.01 --each-stage',
    'solve --rounding floor:0.01,floor:0.05,floor:0.1,nearest:0.1,ladder',
  ],
  async run({ args: [given], options, flags, sourceOf }) {
    const scenario = scenarioToSolve(sourceOf(given), flags, options.eachStage);
    requireMargins(scenario.cells);
    const file = options.write;
    await claimFile(file, '--write');
    const result = await withRunner(options, async (runner) =>
      solveMargins(await planOf(scenario, runner), runner, options),
    );
    if (file)
      await writeFile(file, solvedScenario(result, /\.json$/i.test(file) ? 'json' : 'yaml'));
    return {
      title: `solve ${result.name}`,
      result,
      checks: result.checks,
      view: () => solveView(result),
      lastLine: file && `The scenario is in ${file}`,
      parts: () => solveParts(result),
      warnings: warningsOfCells(result.cells),
    };
  },
});

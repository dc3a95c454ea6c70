import { InputError } from '../../core/errors.js';
import { writeStream } from '../../files/write.js';
import { gameOf } from '../../games.js';
import { PLAY_CLAIM } from '../../hedgeem/checks.js';
import { ALL_SETTINGS } from '../../hedgeem/settings/all-settings.js';
import { jsonText } from '../../render/json.js';
import { warningsOfCells } from '../../render/verdicts.js';
import { RING_CLAIM } from '../../ring/simulate/judge.js';
import { RING_INPUTS } from '../../ring/simulate/settings.js';
import { onlyCell } from '../../settings/one-cell.js';
import { option } from '../../settings/options.js';
import { declareCommand } from '../command.js';
import { LONG_RUN_FLAGS, OUT_FLAG, SCENARIO_ARGUMENT, VERDICT_FLAGS } from '../flags.js';
import { claimFile, claimReports, defaultFolder, REPORT_FILES } from '../outputs.js';
import { withSavedRun } from '../running.js';

// The games share the flags of a verdict.
const { targetRtp, tolerance, confidence, ...RING_ONLY } = RING_INPUTS;

export const define = declareCommand({
  description:
    'Play every cell of a scenario, judge its RTP against the target, and write reports. ' +
    'A comma list in a setting is a sweep: every combination is a cell. For the RTP alone, rtp ' +
    'is quicker.',
  claims: [PLAY_CLAIM, RING_CLAIM],
  arguments: SCENARIO_ARGUMENT,
  options: {
    out: OUT_FLAG,
    log: option('--log <file>', "also write a one-cell run's bets as a bet log"),
    ...VERDICT_FLAGS,
    ...LONG_RUN_FLAGS,
  },
  settings: ALL_SETTINGS,
  otherSettings: { 'Settings of a ring game, such as ring-6max:': RING_ONLY },
  examples: [
    'simulate rtp-97',
    'simulate --hands 3,4 --margin 1%,3%,5% --target from-margin',
    'simulate --rounding ladder --stages POST-FLOP+TURN --seed 42',
    'simulate ring-6max --rake 3%,5% --rake-cap 300',
  ],
  async run({ args: [given], options, flags, sourceOf }) {
    const { junit, log } = options;
    const source = sourceOf(given);
    const game = await gameOf(source);
    const scenario = game.read(source, flags);
    const hasTarget = scenario.cells.some((cell) => cell.targetRtp !== null);
    if (junit !== undefined && !hasTarget) {
      throw new InputError(
        'there is no verdict to write without a target. Add --target.',
        '--junit',
      );
    }
    if (log !== undefined) {
      if (!game.betLog) {
        const advice = 'For one round, use explain.';
        throw new InputError(`it does not apply to a ${source.game} game. ${advice}`, '--log');
      }
      onlyCell(scenario, '--log');
      await claimFile(log, '--log');
    }

    const folder = options.out ?? defaultFolder(scenario.name);
    const names = REPORT_FILES[source.game];
    const result = await withSavedRun(options, claimReports(folder, names), async (run) => {
      const plan = await game.plan(scenario, run.runner, run.recordedSpec);
      const result = await game.run(plan, run.saved);
      if (log && game.betLog) await writeStream(log, game.betLog(plan, run.runner));
      await run.writeFiles({ ...(await game.reports(result)), 'result.json': jsonText(result) });
      return result;
    });

    return {
      title: scenario.name,
      result,
      checks: hasTarget ? result.checks : null,
      view: () => game.view(result),
      lastLine: `Reports are in ${folder}`,
      parts: () => game.parts(result),
      warnings: warningsOfCells(result.cells),
    };
  },
});

import type { Command } from 'commander';
import { InputError } from '../../core/errors.js';
import { writeStream } from '../../files/write.js';
import { gameOf } from '../../games.js';
import { withLastLine } from '../../render/blocks.js';
import { jsonText } from '../../render/json.js';
import { RING_INPUTS } from '../../ring/simulate/settings.js';
import { onlyCell } from '../../settings/one-cell.js';
import { addOutFlag, defaultFolder } from '../out-folder.js';
import { claimFile, claimReports, REPORT_FILES } from '../outputs.js';
import { addExamples, warnOfCells } from '../print.js';
import {
  addClusterFlag,
  addResumeFlags,
  addWorkersFlag,
  type RunFlags,
  withSavedRun,
} from '../running.js';
import { addScenarioFlags, addSettingFlags, givenFlags, sourceOf } from '../scenario-flags.js';
import { addVerdictFlags, conclude, type VerdictFlags } from '../verdict.js';

interface SimulateFlags extends RunFlags, VerdictFlags {
  out?: string;
  log?: string;
}

async function simulate(
  given: string | undefined,
  flags: SimulateFlags,
  command: Command,
): Promise<void> {
  const { junit, log } = flags;
  const source = sourceOf(command, given);
  const game = await gameOf(source);
  const scenario = game.read(source, givenFlags(command));
  if (junit !== undefined && scenario.cells.every((cell) => cell.targetRtp === null)) {
    throw new InputError('there is no verdict to write without a target. Add --target.', '--junit');
  }
  if (log !== undefined) {
    if (!game.betLog) {
      const advice = 'For one round, use explain.';
      throw new InputError(`it does not apply to a ${source.game} game. ${advice}`, '--log');
    }
    onlyCell(scenario, '--log');
    await claimFile(log, '--log');
  }

  const folder = flags.out ?? defaultFolder(scenario.name);
  const names = REPORT_FILES[source.game];
  const result = await withSavedRun(flags, claimReports(folder, names), async (run) => {
    const plan = await game.plan(scenario, run.runner, run.recordedSeed);
    const result = await game.run(plan, run.saved);
    if (log && game.betLog) await writeStream(log, game.betLog(plan, run.runner));
    await run.writeFiles({ ...(await game.reports(result)), 'result.json': jsonText(result) });
    return result;
  });

  await conclude(flags, {
    title: scenario.name,
    result,
    verdict: result.verdict,
    view: () => withLastLine(game.view(result), `Reports are in ${folder}`),
    cases: () => game.testCases(result),
  });
  warnOfCells(result.cells);
}

export function define(command: Command): void {
  command
    .description(
      'Play every cell of a scenario, judge its RTP against the target, and write reports. ' +
        'A comma list in a setting is a sweep: every combination is a cell. For the RTP alone, rtp ' +
        'is quicker.',
    )
    .argument('[scenario]', 'a YAML or JSON file, or a packaged name such as rtp-97');
  addOutFlag(command).option('--log <file>', "also write a one-cell run's bets as a bet log");
  for (const add of [addVerdictFlags, addWorkersFlag, addResumeFlags, addClusterFlag]) add(command);
  addScenarioFlags(command);
  // The games share the flags of a verdict.
  const { targetRtp, tolerance, confidence, ...ring } = RING_INPUTS;
  addSettingFlags(command, 'Settings of a ring game, such as ring-6max:', Object.values(ring));
  addExamples(
    command,
    'simulate rtp-97',
    'simulate --hands 3,4 --margin 1%,3%,5% --target from-margin',
    'simulate --rounding ladder --stages POST-FLOP+TURN --seed 42',
    'simulate ring-6max --rake 3%,5% --rake-cap 300',
  );
  command.action(simulate);
}

import { join } from 'node:path';
import type { Command } from 'commander';
import { writeFile } from '../../files/write.js';
import { playBankrolls } from '../../hedgeem/bankroll/bankroll.js';
import { bankrollCsv } from '../../hedgeem/bankroll/csv.js';
import { checkedSessions, SESSION_SETTINGS } from '../../hedgeem/bankroll/plan.js';
import { bankrollView } from '../../hedgeem/bankroll/view.js';
import { paragraph, unbroken } from '../../render/blocks.js';
import { freshSeed } from '../../settings/common-settings.js';
import { addOutFlag, defaultFolder } from '../out-folder.js';
import { claimFile, withReportsSetAside } from '../outputs.js';
import { addExamples, addJsonFlag, type JsonFlag, printResult, warnOfCells } from '../print.js';
import { addWorkersFlag, type RunFlags, withRunner } from '../running.js';
import { addOwnFlags, addScenarioFlags, SCENARIO_FLAGS, scenarioOf } from '../scenario-flags.js';

interface BankrollFlags extends RunFlags, JsonFlag {
  out?: string;
}

const CSV_FILE = 'bankroll.csv';

/** A bankroll has no verdict, and its length is set by its players. */
const NOT_USED = ['--rounds', '--precision', '--tolerance', '--min-stake', '--stake-step'];

export function define(command: Command): void {
  command
    .description(
      'Play many players until each is broke, reaches the goal or finishes the rounds, and ' +
        'report how their sessions end. A comma list in a setting is a sweep.',
    )
    .argument('[scenario]', 'a YAML or JSON file, or a packaged name such as rtp-97');
  const givenSessions = addOwnFlags(command, SESSION_SETTINGS);
  addWorkersFlag(addJsonFlag(addOutFlag(command)));
  addScenarioFlags(
    command,
    SCENARIO_FLAGS.filter((flag) => !NOT_USED.includes(flag)),
    { '--target': 'sets the margin to 100% less this, unless --margin does' },
  );
  addExamples(
    command,
    'bankroll --credits 5000 --goal 10000 --strategy favourite,longshot',
    'bankroll rtp-97 --players 100000 --max-rounds 200',
  );
  command.action(async (given: string | undefined, flags: BankrollFlags) => {
    const { name, seed = freshSeed(), cells } = scenarioOf(command, given);
    const sessions = checkedSessions(givenSessions(), cells.length);
    const reports = {
      folder: flags.out ?? defaultFolder(name),
      names: [CSV_FILE],
      outdated: [CSV_FILE],
    };
    const file = join(reports.folder, CSV_FILE);
    await claimFile(file, '--out');
    const result = await withReportsSetAside(reports, async () => {
      const result = await withRunner(flags, (runner) =>
        playBankrolls({ name, seed, cells }, sessions, runner),
      );
      await writeFile(file, bankrollCsv(result));
      return result;
    });
    printResult(flags, result, () => [
      bankrollView(result),
      paragraph(unbroken(`The CSV is ${file}`)),
    ]);
    warnOfCells(result.cells);
  });
}

import { join } from 'node:path';
import { InputError } from '../../core/errors.js';
import { writeFile } from '../../files/write.js';
import { playBankrolls } from '../../hedgeem/bankroll/bankroll.js';
import { bankrollCsv } from '../../hedgeem/bankroll/csv.js';
import { checkedSessions, SESSION_SETTINGS } from '../../hedgeem/bankroll/plan.js';
import { bankrollView } from '../../hedgeem/bankroll/view.js';
import { settingsBut } from '../../hedgeem/settings/all-settings.js';
import { paragraph, unbroken } from '../../render/blocks.js';
import { warningsOfCells } from '../../render/verdicts.js';
import { freshSeed } from '../../settings/common-settings.js';
import { WORKERS } from '../../settings/run-options.js';
import { declareCommand } from '../command.js';
import { JSON_FLAG, OUT_FLAG, SCENARIO_ARGUMENT } from '../flags.js';
import { claimFile, defaultFolder, withReportsSetAside } from '../outputs.js';
import { withRunner } from '../running.js';

const CSV_FILE = 'bankroll.csv';

export const define = declareCommand({
  description:
    'Play many players until each is broke, reaches the goal or finishes the rounds, and ' +
    'report how their sessions end. A comma list in a setting is a sweep.',
  arguments: SCENARIO_ARGUMENT,
  options: { ...SESSION_SETTINGS, out: OUT_FLAG, json: JSON_FLAG, workers: WORKERS },
  // A bankroll has no verdict, and its length is set by its players.
  settings: settingsBut([
    'rounds',
    'precision',
    'tolerance',
    'lowestReturn',
    'highestReturn',
    'minStake',
    'stakeStep',
  ]),
  help: { targetRtp: 'sets the margin to 100% less this, unless --margin does' },
  examples: [
    'bankroll --credits 5000 --goal 10000 --strategy favourite,longshot',
    'bankroll rtp-97 --players 100000 --max-rounds 200',
  ],
  async run({ args: [given], options, flags, scenarioOf }) {
    const { name, seed = freshSeed(), cells, unstated } = scenarioOf(given);
    if ('--target' in flags && !unstated.includes('houseMargin')) {
      throw new InputError(
        'here it only sets the margin, and the prices are already stated.',
        '--target',
      );
    }
    const { players, credits, goal, maxRounds, out = defaultFolder(name) } = options;
    const sessions = checkedSessions({ players, credits, goal, maxRounds }, cells.length);
    const file = join(out, CSV_FILE);
    await claimFile(file, '--out');
    const reports = { folder: out, names: [CSV_FILE], outdated: [CSV_FILE] };
    const result = await withReportsSetAside(reports, async () => {
      const result = await withRunner(options, (runner) =>
        playBankrolls({ name, seed, cells }, sessions, runner),
      );
      await writeFile(file, bankrollCsv(result));
      return result;
    });
    return {
      result,
      view: () => [bankrollView(result), paragraph(unbroken(`The CSV is ${file}`))],
      warnings: warningsOfCells(result.cells),
    };
  },
});

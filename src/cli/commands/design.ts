import { at } from '../../core/errors.js';
import { writeFile } from '../../files/write.js';
import { UNUSED_BY_DESIGN } from '../../hedgeem/design/brief.js';
import { DESIGN_CLAIM, designPayTable } from '../../hedgeem/design/design.js';
import { PRICE_SETTINGS } from '../../hedgeem/design/prices.js';
import { scenarioToDesign } from '../../hedgeem/design/scenario.js';
import { designParts, designView } from '../../hedgeem/design/view.js';
import { payTableWriter } from '../../hedgeem/pay-table/file.js';
import { settingsBut } from '../../hedgeem/settings/all-settings.js';
import { option } from '../../settings/options.js';
import { WORKERS } from '../../settings/run-options.js';
import { declareCommand } from '../command.js';
import { SCENARIO_ARGUMENT, VERDICT_FLAGS } from '../flags.js';
import { claimFile } from '../outputs.js';
import { withRunner } from '../running.js';

export const define = declareCommand({
  description:
    'Design a pay table: for each stage, the fewest prices that put the RTP of backing every ' +
    'open hand on target, with every bet within the limits at every permitted stake. It takes ' +
    "the place of a scenario's margin, rounding and pay table. To keep a rounding and move " +
    'only the margin, use solve.',
  claims: [DESIGN_CLAIM],
  arguments: SCENARIO_ARGUMENT,
  options: {
    write: option('--write <file>', 'save the pay table as .csv or .xlsx, for --pay-table'),
    ...PRICE_SETTINGS,
    ...VERDICT_FLAGS,
    workers: WORKERS,
  },
  settings: settingsBut(UNUSED_BY_DESIGN),
  help: {
    name: 'names the design (default: the file name)',
    tolerance: 'how far RTP may be from the target (default: 0.01%)',
    lowestReturn: 'the least that any bet may return, or none (default: the target less 12 points)',
    highestReturn:
      'the most that any bet may return, or none (default: the target plus 3 points, up to 100%)',
    maxOdds: 'the longest price that the table may have; or by stage',
    rounds: 'for 5 and 6 hands, the deals in each of the two samples',
  },
  examples: [
    'design --hands 3 --stages PRE-FLOP+POST-FLOP+TURN --target 97% --write pay-table.csv',
    'design game.yaml --write pay-table.csv',
    'design --stages TURN --max-odds 30 --digits 3 --lowest-return 90%',
  ],
  async run({ args: [given], options, flags, sourceOf }) {
    const scenario = scenarioToDesign(sourceOf(given), flags);
    const file = options.write;
    const contentOf = at('--write', () => payTableWriter(file ?? ''));
    await claimFile(file, '--write');
    const result = await designPayTable(scenario, options, (work) => withRunner(options, work));
    const isWritten = file !== undefined && result.verdict !== 'FAIL';
    if (isWritten)
      await writeFile(file, await contentOf(result.stages.flatMap(({ rows }) => rows)));
    const saved = isWritten
      ? `The pay table is in ${file}. Other commands take it as --pay-table.`
      : `Nothing was written to ${file}`;
    return {
      title: `design ${result.name}`,
      result,
      checks: result.checks,
      view: () => designView(result, !file),
      lastLine: file && saved,
      parts: () => designParts(result),
    };
  },
});

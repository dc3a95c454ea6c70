import { join } from 'node:path';
import { at, InputError } from '../../core/errors.js';
import type { LendRunner } from '../../core/job.js';
import { writeFile, writeStream } from '../../files/write.js';
import { RTP_CLAIM } from '../../hedgeem/checks.js';
import { cellParts } from '../../hedgeem/returns/wording.js';
import { recountCheck, tablesOf } from '../../hedgeem/rtp/recount.js';
import type { RtpResult } from '../../hedgeem/rtp/result.js';
import { MAX_DRIFT, rtpOf } from '../../hedgeem/rtp/rtp.js';
import { rtpView } from '../../hedgeem/rtp/view.js';
import { ALL_SETTINGS } from '../../hedgeem/settings/all-settings.js';
import type { Scenario } from '../../hedgeem/settings/scenario.js';
import { warningsOfCells } from '../../render/verdicts.js';
import { option, switchOption } from '../../settings/options.js';
import { declareCommand } from '../command.js';
import { LONG_RUN_FLAGS, outFolderFlag, SCENARIO_ARGUMENT, VERDICT_FLAGS } from '../flags.js';
import { claimFile, defaultFolder } from '../outputs.js';
import { withRunner } from '../running.js';

/** Loaded only when needed, since most answers take less time than loading these would. */
const csv = () => import('../../hedgeem/rtp/csv.js');

/**
 * Refuses at once what cannot be written.
 * @returns What writes the table, and says what it wrote.
 */
async function payTableSaver(
  path: string,
  { cells }: Scenario,
  lendRunner: LendRunner,
): Promise<(result: RtpResult) => Promise<string>> {
  const flag = '--write-pay-table';
  const { payTableLines, stagesToWrite } = await import('../../hedgeem/pay-table/of-cells.js');
  const { payTableWriter } = await import('../../hedgeem/pay-table/file.js');
  const contentOf = at(flag, () => payTableWriter(path));
  const stages = at(flag, () => stagesToWrite(cells));
  await claimFile(path, flag);
  return async (result) => {
    const sample = { seed: result.seed ?? '', rounds: result.rounds ?? 0 };
    await writeFile(path, await contentOf(await payTableLines(stages, sample, lendRunner)));
    const isSampled = result.cells.some(({ tables }) => tables.length === 0);
    return isSampled ? `${path} (past four hands, its shares are sampled)` : path;
  };
}

/** As `payTableSaver`, for the PAR workbook. */
async function workbookSaver(
  path: string,
  { cells }: Scenario,
): Promise<(result: RtpResult) => Promise<string>> {
  const flag = '--workbook';
  if (!/\.xlsx$/i.test(path)) throw new InputError('it writes xlsx. Name a .xlsx file.', flag);
  await claimFile(path, flag);
  const { stagesToSheet } = await import('../../hedgeem/workbook/bands.js');
  const sheets = at(flag, () => stagesToSheet(cells));
  return async (result) => {
    const { parWorkbook } = await import('../../hedgeem/workbook/workbook.js');
    await writeFile(path, await parWorkbook(result, sheets));
    return path;
  };
}

export const define = declareCommand({
  description:
    "Give each cell's theoretical RTP with no play, and judge it against the target. It is " +
    'exact for 2 to 4 hands and strategies that look at each hand alone. Other cells are ' +
    'sampled from --rounds deals. A comma list in a setting is a sweep. To play the game, ' +
    'for its volatility and a PAR sheet, use simulate.',
  claims: [RTP_CLAIM],
  arguments: SCENARIO_ARGUMENT,
  options: {
    out: outFolderFlag('write rtp.csv there, with a row for each cell and stage'),
    workbook: option(
      '--workbook <file>',
      'write a .xlsx that compares the cells, with live formulas for each exact stage',
    ),
    writeChances: option('--write-chances <file>', 'write the exact tables as CSV'),
    writePayTable: option(
      '--write-pay-table <file>',
      'write the prices as .csv or .xlsx, by range of board counts',
    ),
    baseline: option(
      '--baseline <file>',
      'fail a cell whose RTP has moved since this output of rtp --json',
    ),
    maxDrift: { ...MAX_DRIFT, needs: 'baseline' },
    recount: switchOption(
      '--recount',
      'count the exact tables afresh, into --out or reports/<name>, and compare them: minutes for ' +
        '3 hands, and up to two hours of one core for 4',
    ),
    ...VERDICT_FLAGS,
    ...LONG_RUN_FLAGS,
    resume: { ...LONG_RUN_FLAGS.resume, needs: 'recount' },
    restart: { ...LONG_RUN_FLAGS.restart, needs: 'recount' },
  },
  settings: ALL_SETTINGS,
  examples: [
    'rtp --rounding ladder',
    'rtp --hands 2,3,4 --stages PRE-FLOP,POST-FLOP,TURN --rounding floor:0.1',
    'rtp game.yaml --baseline rtp.json --max-drift 0.01%',
    'rtp --rounding ladder --margin 0%,3%,5% --workbook par.xlsx',
    'rtp --rounding floor:0.1 --write-pay-table pay.csv',
    'rtp --pay-table pay.csv --lowest-return 85% --highest-return 100%',
    'rtp --hands 2 --recount',
  ],
  async run({ args: [given], options, scenarioOf }) {
    const { out, writeChances, writePayTable, workbook, baseline, maxDrift } = options;
    const scenario = scenarioOf(given);
    const checkDrift =
      baseline !== undefined &&
      (await import('../../hedgeem/rtp/baseline.js')).driftCheck(baseline, maxDrift);
    const toRecount = options.recount && tablesOf(scenario.cells, '--recount');
    const toWrite = writeChances !== undefined && tablesOf(scenario.cells, '--write-chances');
    const report = out && join(out, 'rtp.csv');
    await claimFile(report, '--out');
    await claimFile(writeChances, '--write-chances');
    const lendRunner: LendRunner = (work) => withRunner(options, work);
    const savePayTable =
      writePayTable !== undefined && (await payTableSaver(writePayTable, scenario, lendRunner));
    const saveWorkbook = workbook !== undefined && (await workbookSaver(workbook, scenario));

    const further = checkDrift ? [checkDrift] : [];
    if (toRecount) {
      const { countAfresh } = await import('../recounting.js');
      const folder = out ?? defaultFolder(scenario.name);
      further.push(recountCheck(await countAfresh(toRecount, folder, options)));
    }
    const result = await rtpOf(scenario, lendRunner, further);
    if (report) await writeFile(report, (await csv()).rtpCsv(result));
    if (toWrite) await writeStream(writeChances, (await csv()).chancesCsv(toWrite));
    const payTable = savePayTable && (await savePayTable(result));
    const book = saveWorkbook && (await saveWorkbook(result));

    const written = [report, writeChances, payTable, book].filter(Boolean).join(' and ');
    return {
      title: `rtp ${result.name}`,
      result,
      checks: result.checks,
      view: () => rtpView(result),
      lastLine: written && `Wrote ${written}`,
      parts: () => cellParts(result),
      warnings: warningsOfCells(result.cells),
    };
  },
});

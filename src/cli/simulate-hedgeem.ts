import { printable } from '../core/text.js';
import { jsonText } from '../report/json.js';
import { junitReport } from '../report/junit.js';
import { runPlan } from '../report/result.js';
import { simulationCsvFiles } from '../report/simulation-csv.js';
import { simulationTestCases, simulationText } from '../report/simulation-terminal.js';
import { notesByCell } from '../report/verdicts.js';
import { writeFile, writeStream } from '../run/files.js';
import { planOf, readScenario } from '../scenario/scenario.js';
import type { Flags } from '../scenario/settings.js';
import type { ScenarioSource } from '../scenario/source.js';
import { exitCodeFor } from './exit-codes.js';
import { defaultFolder } from './out-folder.js';
import { printResult, warn } from './print.js';
import { withSavedRun } from './running.js';
import { onlyCell } from './scenario-flags.js';
import type { SimulateFlags } from './simulate-flags.js';

export async function simulateHedgeem(
  source: ScenarioSource,
  settings: Flags,
  flags: SimulateFlags,
): Promise<void> {
  const scenario = readScenario(source, settings);
  if (flags.log !== undefined) onlyCell(scenario, '--log');
  const out = flags.out ?? defaultFolder(scenario.name);

  const result = await withSavedRun(flags, out, async (run) => {
    const plan = await planOf(scenario, run.runner, run.recordedSeed);
    const result = await runPlan(plan, run.saved);
    if (flags.junit)
      await writeFile(flags.junit, junitReport(plan.name, simulationTestCases(result)));
    if (flags.log) {
      const { betLogChunks } = await import('../audit/bet-log-writer.js');
      await writeStream(flags.log, betLogChunks(plan, run.runner));
    }
    const { htmlReport } = await import('../report/html/index.js');
    await run.writeFiles({
      ...simulationCsvFiles(result),
      'result.json': jsonText(result),
      'report.html': htmlReport(result),
    });
    return result;
  });

  printResult(flags, result, () => `${simulationText(result)}\nReports are in ${printable(out)}`);
  for (const warning of notesByCell(result.cells, (cell) => cell.warnings.join(' '))) warn(warning);
  process.exitCode = exitCodeFor(result.verdict);
}

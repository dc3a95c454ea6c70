// Counts tables one after another in one folder, which keeps each finished table and the checkpoint
// of the one under way.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { noteInput, noteOutput } from '../files/guard.js';
import { countSpecOf, countTable } from '../hedgeem/exact/count/job.js';
import {
  TABLE_FOLDER,
  type TableHash,
  tableFileName,
  tableFiles,
} from '../hedgeem/exact/tables.js';
import { CHECKPOINT_FILE } from '../runner/checkpoint.js';
import { type RunFlags, withSavedRun } from './running.js';

export async function countAfresh(
  tables: readonly TableHash[],
  folder: string,
  flags: RunFlags,
): Promise<Map<TableHash, Buffer>> {
  const names = tables.map(tableFileName);
  for (const name of names) noteInput(join(TABLE_FOLDER, name));
  for (const name of [...names, CHECKPOINT_FILE])
    noteOutput({ path: join(folder, name), flag: '--out' });
  const counted = new Map<TableHash, Buffer>();
  let { resume } = flags;
  for (const table of tables) {
    const path = join(folder, tableFileName(table));
    const bytes = await withSavedRun(
      { ...flags, resume },
      { folder, names, outdated: [] },
      async (run) => {
        const { recordedSpec } = run;
        const isPast = recordedSpec && !isDeepStrictEqual(recordedSpec, countSpecOf(table));
        if (isPast && existsSync(path)) return readFileSync(path);
        const fresh = await countTable(table, run.saved);
        await run.writeFiles(tableFiles(table, fresh));
        resume = false;
        return fresh;
      },
    );
    counted.set(table, bytes);
  }
  return counted;
}

// Holds a job that came over the network to the rules for a scenario. Only a cluster loads this.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { attempt } from '../core/errors.js';
import { MAX_CELLS } from '../core/job.js';
import { RUN_SETTINGS } from './common-settings.js';
import { mapSettings, reread, type Setting, type Settings } from './setting.js';

/** A value is valid if it is one that the setting could have read. */
function schemaOf(setting: Setting): z.ZodType {
  const readsBack = (value: unknown): boolean =>
    isDeepStrictEqual(reread(setting, value, setting.flag), value);
  // Writing a value of the wrong type may throw anything.
  return z.custom((value) => attempt(() => readsBack(value)), 'not a value of this setting');
}

/** The spec of a job that plays cells with these settings. */
export function simulationSchema(settings: Settings): z.ZodType {
  const cell = z.strictObject(mapSettings(settings, schemaOf));
  return z.object({
    seed: z.string(),
    rounds: schemaOf(RUN_SETTINGS.rounds),
    cells: z.array(cell).min(1).max(MAX_CELLS),
    netFromRound: z.int().min(0).optional(),
    spreadFromRound: z.int().min(0).optional(),
    stream: z.string().optional(),
  });
}

import type { JsonFlag } from './print.js';
import type { RunFlags } from './running.js';

/** What `simulate` takes beside the scenario's settings, for either game. */
export interface SimulateFlags extends RunFlags, JsonFlag {
  out?: string;
  junit?: string;
  log?: string;
}

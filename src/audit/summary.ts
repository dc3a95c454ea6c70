import type { Blocks } from '../render/blocks.js';
import { verdictBlocks } from '../render/verdicts.js';
import { type Check, STATUS_OF, verdictOf } from '../stats/checks.js';

/** Ends a view with its verdict, and what was found by the checks that decided it. */
export function summaryBlocks(checks: readonly Check[]): Blocks {
  const deciding = checks.filter(({ status }) => status === STATUS_OF[verdictOf(checks)]);
  return verdictBlocks(checks, [...new Set(deciding.flatMap(({ details }) => details))].join(' '));
}

import { InputError } from '../core/errors.js';
import type { Block } from '../core/job.js';

/** What a thread is handed. The spec is JSON text, which is quick to copy and to compare. */
export interface Task {
  kind: string;
  spec: string;
  block: Block;
}

/** What it hands back. An error loses its class between threads, so each kind has a field. */
export type TaskReply =
  { result: unknown } | { badInput: { reason: string; place?: string } } | { bug: unknown };

export function resultOf(outcome: TaskReply): unknown {
  if ('result' in outcome) return outcome.result;
  if ('bug' in outcome) throw outcome.bug;
  throw new InputError(outcome.badInput.reason, outcome.badInput.place);
}

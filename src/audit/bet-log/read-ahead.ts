// Reading a log takes about as long as judging it, so a long one is read on a second thread. Its
// bets still come in order, and so the result is the same.

import { on } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { InputError } from '../../core/errors.js';
import { packagePath } from '../../core/package.js';
import { BYTES_READ, MEGABYTE } from '../../files/bytes.js';
import { formatOf } from '../../files/row-file.js';
import { hasAddressLimit } from '../../runner/address-space.js';
import { unpack } from './bet-batch.js';
import type { FaultNotes } from './bet-judge.js';
import type { BetLog } from './bet-log.js';
import type { RowsRead } from './log-rows.js';
import type { LoggedBet } from './logged-bets.js';
import type { ReaderMessage, ReaderTask } from './reader-thread.js';

/** A shorter log does not repay the time that a thread takes to start and warm up. */
const LEAST_BYTES = 24 * MEGABYTE;

export interface Threading {
  /** The most threads to use. */
  workers?: number;
  /** The least size of log that gets a second one. */
  leastBytes?: number;
}

/**
 * Not for a pipe, which can be read only once, nor for a workbook or a ledger, since the second
 * thread would have to open or survey it again.
 */
export function isWorthAThread(
  { files, ledger }: BetLog,
  { workers = availableParallelism(), leastBytes = LEAST_BYTES }: Threading,
): boolean {
  const bytes = files.sources.reduce((sum, { size }) => sum + (size ?? Number.NaN), 0);
  if (workers === 1 || ledger || !(bytes >= leastBytes) || hasAddressLimit()) return false;
  return files.sources.every((source) => formatOf(source) !== 'xlsx');
}

/** As a pass of `LogRows` does, it gives each bet to `take` and each other fault to `notes`. */
export async function readAhead(
  log: BetLog,
  take: (bet: LoggedBet) => void,
  notes: Pick<FaultNotes, 'note'>,
): Promise<RowsRead> {
  const task: ReaderTask = {
    paths: log.files.sources.map(({ path }) => path),
    options: JSON.parse(JSON.stringify(log.options)),
    waiting: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)),
  };
  const entry = packagePath('dist', 'audit', 'bet-log', 'reader-thread.js');
  const thread = new Worker(entry, {
    workerData: task,
    execArgv: [],
  });
  try {
    const messages = on(thread, 'message', { close: ['exit'] });
    // The report needs these, and there is nothing else to do while the thread starts.
    for (const source of log.files.sources) source.sha256();
    for await (const [message] of messages as AsyncIterable<ReaderMessage[]>) {
      if ('read' in message) return message.read;
      if ('badInput' in message)
        throw new InputError(message.badInput.reason, message.badInput.place);
      if (message.progress) BYTES_READ.publish(message.progress);
      Object.assign(log.starts, message.starts);
      unpack(message.batch, take, notes);
      Atomics.sub(task.waiting, 0, 1);
      Atomics.notify(task.waiting, 0);
    }
    throw new Error('the thread that read the log ended early');
  } finally {
    void thread.terminate();
  }
}

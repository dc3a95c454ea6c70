// The entry point of the thread that reads a long log, while the main one judges its bets.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { InputError } from '../../core/errors.js';
import { BYTES_READ } from '../../files/bytes.js';
import { type RowFileOptions, withRowFiles } from '../../files/row-file.js';
import { BatchPacker, type BetBatch } from './bet-batch.js';
import { BetLog, type LogOptions } from './bet-log.js';
import { LOG_LAYOUT } from './log-columns.js';
import { LogRows, type RowsRead, UNHEARD } from './log-rows.js';

export interface ReaderTask {
  paths: string[];
  options: RowFileOptions & LogOptions;
  /** One shared count: the batches that were sent and are not yet judged. */
  waiting: Int32Array;
}

export type ReaderMessage =
  | { batch: BetBatch; starts: number[]; progress: unknown }
  | { read: RowsRead }
  | { badInput: Pick<InputError, 'reason' | 'place'> };

/** A reader that ran far ahead would fill the memory. */
const MOST_WAITING = 64;

const port = parentPort as MessagePort;
const post = (message: ReaderMessage, moved: ArrayBuffer[] = []) =>
  port.postMessage(message, moved);
const { paths, options, waiting } = workerData as ReaderTask;

function readAll(log: BetLog): RowsRead {
  let packer = new BatchPacker();
  const send = (progress?: unknown): void => {
    const { batch } = packer;
    Atomics.wait(waiting, 0, MOST_WAITING);
    Atomics.add(waiting, 0, 1);
    post({ batch, starts: log.starts, progress }, [batch.numbers.buffer, batch.cards.buffer]);
    packer = new BatchPacker();
  };
  // A batch also ends with each chunk of the file, so that long rows cannot make it large.
  BYTES_READ.subscribe(send);
  const rows = new LogRows(log, {
    ...UNHEARD,
    note(line, found, id) {
      packer.addNote({ line, found, id });
      if (packer.isFull) send();
    },
  });
  try {
    for (const bet of rows.bets()) {
      packer.addBet(bet);
      if (packer.isFull) send();
    }
  } finally {
    // The rows before a bad one may hold an error of their own, which comes first.
    send();
  }
  return rows.whatWasRead();
}

try {
  const read = await withRowFiles(paths, LOG_LAYOUT, options, (files) =>
    readAll(new BetLog(files, options)),
  );
  post({ read });
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  post({ badInput: { reason: error.reason, place: error.place } });
}

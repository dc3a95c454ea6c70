import type { Command } from 'commander';
import { InputError } from '../../core/errors.js';
import { parseAddress } from '../../run/cluster/address.js';
import { withStopSignal } from '../../run/signals.js';
import { ThreadPool } from '../../run/threads.js';
import { notify } from '../progress.js';
import { addClusterFlag, addWorkersFlag, type RunFlags } from '../running.js';

const EXAMPLE = `
Example:
  hedgeem-rtp worker --cluster redis://queue.example:6379

It serves every run on that server until it is stopped. A run joins in with:
  hedgeem-rtp simulate rtp-97 --cluster redis://queue.example:6379`;

async function work({ cluster, workers }: RunFlags): Promise<void> {
  if (!cluster) {
    throw new InputError('give --cluster redis://host:port, or set HEDGEEM_RTP_CLUSTER.');
  }
  const address = parseAddress(cluster);
  const pool = new ThreadPool(workers);
  await withStopSignal(async (signal) => {
    try {
      const { workForCluster } = await import('../../run/cluster/worker.js');
      await workForCluster(address, pool, signal, notify);
      signal.throwIfAborted();
    } finally {
      await pool.close();
    }
  });
}

export function define(command: Command): void {
  command.description('Take work from a queue, and run it on this machine');
  addWorkersFlag(addClusterFlag(command)).addHelpText('after', EXAMPLE).action(work);
}

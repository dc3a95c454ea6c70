import { InputError } from '../../core/errors.js';
import { withStopSignal } from '../../core/signals.js';
import { specSchemas } from '../../jobs.js';
import { parseAddress } from '../../runner/cluster/address.js';
import { ThreadPool } from '../../runner/threads.js';
import { WORKERS } from '../../settings/run-options.js';
import { declareCommand } from '../command.js';
import { CLUSTER_FLAG } from '../flags.js';
import { notify } from '../progress.js';

export const define = declareCommand({
  description:
    "Run blocks of rounds on this machine's threads, for every run that is given the same " +
    '--cluster, until stopped.',
  options: { cluster: CLUSTER_FLAG, workers: WORKERS },
  examples: ['worker --cluster redis://queue.example:6379'],
  async run({ options: { cluster, workers } }): Promise<undefined> {
    if (!cluster) {
      throw new InputError('give --cluster redis://host:port, or set HEDGEEM_RTP_CLUSTER.');
    }
    const address = parseAddress(cluster);
    const pool = new ThreadPool(workers);
    await withStopSignal(async (signal) => {
      try {
        const { workForCluster } = await import('../../runner/cluster/worker.js');
        await workForCluster(address, pool, await specSchemas(), signal, notify);
        signal.throwIfAborted();
      } finally {
        await pool.close();
      }
    });
  },
});

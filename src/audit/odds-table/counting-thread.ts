// The entry point of the thread that counts a large table's pre-flop deals.
import { parentPort } from 'node:worker_threads';
import { SharedCounts } from './shared-counts.js';

parentPort?.on('message', (words: Int32Array) => new SharedCounts(words).countFromTheLast());

import type { Battery, JudgedTest } from './battery.js';
import type { Part } from './stored-order.js';

export interface DealsTested extends Omit<Battery, 'tests'> {
  /** Fewer can fail, but cannot pass. */
  dealsNeeded: number;
  /** The parts that the file may store sorted, and whose inner order was not tested. */
  orderIgnored: Part[];
  /** Deals drawn at random from a pool of up to this many would have failed, 19 times in 20. */
  detectablePool: number;
  /** When too many deals repeat: the size of a pool that would repeat as often. */
  estimatedPool: number | null;
  tests: (JudgedTest & { name: string })[];
}

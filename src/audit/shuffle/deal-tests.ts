// The battery, on someone else's deals: a file of them, or a pool.
import { countTest } from '../../stats/significance.js';
import { type Battery, BatteryRun, type JudgedTest } from './battery.js';
import { MOST_DEALS_COMPARED } from './repeats.js';
import { type Part, putInRandomOrder, sortedParts } from './stored-order.js';

/**
 * Each card is then due 100 times in each position. Every test can fail, at any size of deal, and
 * a card that never comes in one position does fail.
 */
const DEALS_NEEDED = 5_200;
/** The first chunk shows whether hands and flops are stored sorted. */
const CHUNK_DEALS = 4096;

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
/** Takes deals of one size, one at a time. */
export class DealTests {
  private readonly chunk: Uint8Array;
  private filled = 0;
  private dealsRun = 0;
  private run?: BatteryRun;
  private orderIgnored: Part[] = [];

  /** @param boardCards How many of a deal's cards are its board, if that is known. */
  constructor(
    readonly size: number,
    private readonly boardCards?: number,
    private readonly isNumbered = false,
  ) {
    this.chunk = new Uint8Array(CHUNK_DEALS * size);
  }

  add(cards: ArrayLike<number>): void {
    for (let at = 0; at < this.size; at++) this.chunk[this.filled++] = cards[at];
    if (this.filled === this.chunk.length) this.runChunk();
  }

  finish(): DealsTested {
    const { tests, ...battery } = this.runChunk().finish();
    return {
      ...battery,
      dealsNeeded: DEALS_NEEDED,
      orderIgnored: this.orderIgnored,
      ...poolSizes({ ...battery, tests }),
      tests: tests.map((test) => ({ name: `${test.family}: ${test.subject}`, ...test })),
    };
  }

  private runChunk(): BatteryRun {
    const { size, isNumbered } = this;
    const cards = this.chunk.subarray(0, this.filled);
    if (!this.run) {
      const sorted = sortedParts(cards, size, this.boardCards);
      this.orderIgnored = sorted.map(([part]) => part);
      this.run = new BatteryRun({
        size,
        unordered: sorted.flatMap(([, runs]) => runs),
        isNumbered,
      });
    }
    putInRandomOrder(cards, this.run.shape, this.dealsRun);
    this.run.add(cards);
    this.dealsRun += cards.length / size;
    this.filled = 0;
    return this.run;
  }
}

/**
 * Two deals drawn from a pool of N, or dealt from one of N seeds, are alike 1 time in N. So the
 * number of repeats tells N.
 */
function poolSizes({
  tests,
  deals,
  confidence,
}: Battery): Pick<DealsTested, 'detectablePool' | 'estimatedPool'> {
  const longest = tests.findLast(({ family }) => family === 'duplicates');
  if (!longest) return { detectablePool: 0, estimatedPool: null };
  const [repeats, byChance] = [longest.statistic, longest.parameter as number];
  const compared = Math.min(deals, MOST_DEALS_COMPARED);
  const pairs = (compared * (compared - 1)) / 2;
  let failing = Math.floor(byChance) + 1;
  while (countTest(failing, byChance).p * tests.length > 1 - confidence) {
    failing += Math.ceil(Math.sqrt(failing) / 10);
  }
  // A Poisson count of mean k + 2√k reaches k at least 19 times in 20.
  const detectablePool = Math.floor(pairs / (failing + 2 * Math.sqrt(failing) - byChance));
  const pooled = longest.rejected && repeats > byChance;
  return {
    detectablePool,
    estimatedPool: pooled ? Math.round(pairs / (repeats - byChance)) : null,
  };
}

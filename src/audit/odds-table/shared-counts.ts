// Pre-flop deals in memory that two threads share. The checker takes them from the first, while a
// second thread counts from the last. Neither waits: the checker itself counts what is not ready.
import { MAX_HANDS } from '../../poker/equity/kernel.js';
import { countsOf, type DealtCards, type SpotCounts } from './counts.js';

// The first words say how many deals the checker has taken, and how many the other has counted.
const [TAKEN, COUNTED, NEEDS_OUTRIGHT, FIRST_DEAL] = [0, 1, 2, 3];
// Each deal then has its number of hands, their cards, and both kinds of count.
const [CARDS, COUNTS, OUTRIGHT] = [1, 1 + 2 * MAX_HANDS, 1 + 3 * MAX_HANDS];
const DEAL_WORDS = OUTRIGHT + MAX_HANDS;

export class SharedCounts {
  private readonly length: number;

  constructor(readonly words: Int32Array) {
    this.length = (words.length - FIRST_DEAL) / DEAL_WORDS;
  }

  static of(deals: readonly DealtCards[], needsOutright: boolean): SharedCounts {
    const words = new Int32Array(
      new SharedArrayBuffer(4 * (FIRST_DEAL + deals.length * DEAL_WORDS)),
    );
    words[NEEDS_OUTRIGHT] = Number(needsOutright);
    deals.forEach(({ hands, cards }, index) => {
      const start = FIRST_DEAL + index * DEAL_WORDS;
      words[start] = hands;
      for (let at = 0; at < 2 * hands; at++) words[start + CARDS + at] = cards[at];
    });
    return new SharedCounts(words);
  }

  /** For the second thread. It stops where it meets the checker. */
  countFromTheLast(): void {
    const { words, length } = this;
    for (let index = length - 1; index >= Atomics.load(words, TAKEN); index--) {
      const start = FIRST_DEAL + index * DEAL_WORDS;
      const hands = words[start];
      const cards = new Uint8Array(words.subarray(start + CARDS, start + COUNTS));
      const { counts, outright = [] } = countsOf(
        'PRE-FLOP',
        { hands, cards },
        words[NEEDS_OUTRIGHT] === 1,
      );
      words.set(counts, start + COUNTS);
      words.set(outright, start + OUTRIGHT);
      Atomics.add(words, COUNTED, 1);
    }
  }

  /** For the checker: the counts of the next deal, if they are ready. */
  take(): SpotCounts | undefined {
    const { words, length } = this;
    const index = Atomics.add(words, TAKEN, 1);
    if (index < length - Atomics.load(words, COUNTED)) return undefined;
    const start = FIRST_DEAL + index * DEAL_WORDS;
    const [counts, outright]: number[][] = [[], []];
    for (let hand = 0; hand < words[start]; hand++) {
      counts.push(words[start + COUNTS + hand]);
      outright.push(words[start + OUTRIGHT + hand]);
    }
    return { counts, outright: words[NEEDS_OUTRIGHT] ? outright : undefined };
  }
}

import type { Block } from '../../core/job.js';
import { BYTES_PER_ROUND, RandomStream } from '../../poker/cards/random-stream.js';
import type { Chance } from './bots/turn.js';

const WORDS_PER_PAGE = BYTES_PER_ROUND / 4;
const WORD_VALUES = 2 ** 32;

/**
 * Random numbers for each hand of a block. A hand has no bound on its turns, but a stream gives a
 * round only 16 words, so word N comes from the stream `label-<N / 16>`, made when first needed.
 */
export class Draws implements Chance {
  private readonly pages: Buffer[] = [];
  private offset = 0;
  private used = 0;

  constructor(
    private readonly seed: string,
    private readonly label: string,
    private readonly block: Block,
  ) {}

  startRound(round: number): void {
    this.offset = (round - this.block.first) * BYTES_PER_ROUND;
    this.used = 0;
  }

  /** @param bound At most 2^31. */
  below(bound: number): number {
    // Skip the top WORD_VALUES % `bound` values of a word, which would favour small numbers.
    const limit = WORD_VALUES - (WORD_VALUES % bound);
    for (;;) {
      const word = this.nextWord();
      // `| 0` keeps chips small integers to V8, which would box every stack as a double.
      if (word < limit) return (word % bound) | 0;
    }
  }

  private nextWord(): number {
    const page = Math.floor(this.used / WORDS_PER_PAGE);
    this.pages[page] ??= new RandomStream(this.seed, `${this.label}-${page}`).bytes(this.block);
    return this.pages[page].readUInt32LE(this.offset + 4 * (this.used++ % WORDS_PER_PAGE));
  }
}

import { BOARD_SIZE, DECK_SIZE } from '../../poker/cards/notation.js';
import { boardsLeft, MAX_HANDS } from '../../poker/equity/kernel.js';
import { poissonTail } from '../../stats/distributions.js';
import { boardNames, type Deal, handNames } from '../deal.js';
import type { DealCheck, Place, RepeatedDeal } from './log-audit.js';

/** The chance that an honest log fails this check. */
const FALSE_ALARM = 1e-4;
const MOST_NAMED = 1000;
const BUCKETS = 2 ** 17;
const BUCKET_SIZE = 8;
const REMEMBERED = BUCKETS * BUCKET_SIZE;
/** Two words of hash, and the line. No deal is on line 0, which marks an empty entry. */
const ENTRY_WORDS = 3;
const DEALS_AT_ONCE = 64;

interface NotedDeal {
  deal: Deal;
  line: number;
  /** The two words of its hash. */
  low: number;
  high: number;
}

const bucketOf = (low: number): number => (low & (BUCKETS - 1)) * BUCKET_SIZE;

/**
 * Finds deals that come up again, whatever the order of their seats and board cards. Memory is
 * fixed at 12 MB: a table holds the hashes of a million deals, and a new one may push out an old.
 */
export class RepeatedDeals {
  private readonly entries = new Int32Array(REMEMBERED * ENTRY_WORDS);
  /** By number of hands. */
  private readonly rounds = new Float64Array(MAX_HANDS + 1);
  private readonly pairs = new Float64Array(MAX_HANDS + 1);
  /** By first line. */
  private readonly named = new Map<number, Omit<RepeatedDeal, 'files'>>();
  private repeats = 0;
  private readonly waiting: NotedDeal[] = [];
  /** Only so that the reading ahead is not optimised away. */
  readAhead = 0;

  note(deal: Deal, line: number): void {
    this.pairs[deal.hands] += Math.min(REMEMBERED, this.rounds[deal.hands]++);
    const noted = { deal, line, low: hashOf(deal, 0), high: hashOf(deal, 1) };
    if (this.waiting.push(noted) === DEALS_AT_ONCE) this.lookUpWaiting();
  }

  /** The table is too large for the cache. A loop that only reads it lets the misses overlap. */
  private lookUpWaiting(): void {
    const { waiting, entries } = this;
    let read = 0;
    for (const { low } of waiting) read ^= entries[bucketOf(low) * ENTRY_WORDS];
    this.readAhead = read;
    for (const noted of waiting.splice(0)) this.lookUp(noted);
  }

  private lookUp(noted: NotedDeal): void {
    const { deal, line } = noted;
    const firstLine = this.remember(noted);
    if (firstLine === undefined) return;
    this.repeats++;
    const known = this.named.get(firstLine);
    if (known) known.times++;
    else if (this.named.size < MOST_NAMED) {
      const cards = { hands: handNames(deal), board: boardNames(deal) };
      this.named.set(firstLine, { ...cards, times: 2, lines: [firstLine, line] });
    }
  }

  /** Matching pairs are a Poisson count, as in the birthday problem. */
  check(placeOf: (line: number) => Place): DealCheck {
    this.lookUpWaiting();
    const { repeats } = this;
    const expected = this.pairs.reduce(
      (sum, pairs, hands) => sum + (pairs && pairs / distinctDeals(hands)),
      0,
    );
    const deals = [...this.named.values()]
      .sort((a, b) => b.times - a.times)
      .map((deal): RepeatedDeal => {
        const [first, next] = deal.lines.map(placeOf);
        return { ...deal, lines: [first.line, next.line], files: [first.file, next.file] };
      });
    // A long log of two hands has a few chance repeats, but chance gives no deal three times.
    const thrice = deals.length > 0 && deals[0].times > 2;
    const agrees = !thrice && poissonTail(repeats, expected) >= FALSE_ALARM;
    return { repeats, expected, agrees, deals };
  }

  /** Gives the line on which the deal came before, or else stores it. */
  private remember({ low, high, line }: NotedDeal): number | undefined {
    const { entries } = this;
    const bucket = bucketOf(low);
    let free = high & (BUCKET_SIZE - 1);
    for (let place = 0; place < BUCKET_SIZE; place++) {
      const at = (bucket + place) * ENTRY_WORDS;
      if (entries[at + 2] === 0) {
        free = place;
        break;
      }
      if (entries[at] === low && entries[at + 1] === high) return entries[at + 2] >>> 0;
    }
    const at = (bucket + free) * ENTRY_WORDS;
    entries[at] = low;
    entries[at + 1] = high;
    entries[at + 2] = line;
    return undefined;
  }
}

function distinctDeals(hands: number): number {
  let deals = boardsLeft(hands, 0);
  for (let hand = 0, left = DECK_SIZE; hand < hands; hand++, left -= 2)
    deals *= (left * (left - 1)) / 2 / (hand + 1);
  return deals;
}

/** A sum of one scrambled word for each hand and board card, so that their order does not count. */
function hashOf({ hands, cards }: Deal, word: 0 | 1): number {
  let hash = 0;
  for (let at = 0; at < 2 * hands; at += 2)
    hash = (hash + scrambled(word, cards[at], cards[at + 1])) | 0;
  for (let at = 2 * hands; at < 2 * hands + BOARD_SIZE; at++)
    hash = (hash + scrambled(word, cards[at], DECK_SIZE)) | 0;
  return hash;
}

/** Two cards in either order, through the finaliser of Appleby's MurmurHash3. */
function scrambled(word: number, a: number, b: number): number {
  const value = (word << 12) | (Math.max(a, b) << 6) | Math.min(a, b);
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

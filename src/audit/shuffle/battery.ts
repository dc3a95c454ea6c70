// The battery of GLI-19 v3.0, 3.2.2, adapted to cards drawn without replacement, and tests of the
// faults that shuffles have. They are judged together by Holm, "A simple sequentially rejective
// multiple test procedure" (1979).
import { Dealer } from '../../poker/cards/dealer.js';
import { dealSize } from '../../poker/cards/evaluator.js';
import { DECK_SIZE } from '../../poker/cards/notation.js';
import { holmAdjusted } from '../../stats/holm.js';
import { positionCorrelation, runs, serialCorrelation } from './correlations.js';
import {
  type CategoryCount,
  cardByPosition,
  cardCounts,
  handCategories,
  neighbours,
  pairsAndSuits,
  winningSeat,
} from './frequencies.js';
import { couponCollector, duplicates, overlaps } from './repeats.js';
import type { DealShape, ShuffleTest, Tester } from './sample.js';
import { moves, parity, staying, transitions } from './succession.js';

const CERTIFIED_DEALS = 1_000_000;
const CONFIDENCE = 0.99;
/** Every test goes over a batch, so it should stay in the processor's cache. */
const BATCH_CARDS = 2 ** 16;

/**
 * Certificates record the tests in this order, and an earlier release's battery is the start of
 * this one, so a new family goes last. One that a deal's size rules out is absent.
 */
const testersFor = (shape: DealShape) => ({
  'card-by-position': cardByPosition(shape),
  'serial-correlation': serialCorrelation(shape),
  'position-correlation': positionCorrelation(shape),
  runs: runs(shape),
  overlaps: overlaps(shape),
  'coupon-collector': couponCollector(shape),
  duplicates: duplicates(shape),
  'hand-categories': handCategories(shape),
  neighbours: neighbours(shape),
  'pairs-and-suits': pairsAndSuits(shape),
  'winning-seat': winningSeat(shape),
  moves: moves(shape),
  staying: staying(shape),
  transitions: transitions(shape),
  parity: parity(shape),
  'card-counts': cardCounts(shape),
});

export type Family = keyof ReturnType<typeof testersFor>;

/** Every other test holds however the cards are numbered. */
export const NEED_RANKS_AND_SUITS: readonly Family[] = [
  'hand-categories',
  'pairs-and-suits',
  'winning-seat',
];

export interface JudgedTest extends ShuffleTest {
  family: Family;
  /** By Holm's method, over the whole battery. */
  adjustedP: number;
  rejected: boolean;
}

export interface Battery {
  deals: number;
  cardsPerDeal: number;
  confidence: number;
  rejected: boolean;
  tests: JudgedTest[];
  categories: CategoryCount[];
}

export function judged(
  all: readonly (ShuffleTest & { family: Family })[],
): Pick<Battery, 'rejected' | 'tests'> {
  const tests = holmAdjusted(all.map(({ p }) => p)).map((adjustedP, index) => ({
    ...all[index],
    adjustedP,
    rejected: !(adjustedP > 1 - CONFIDENCE),
  }));
  return { rejected: tests.some(({ rejected }) => rejected), tests };
}

/** Judges a stream of deals of 5 to 52 cards. */
export class BatteryRun {
  private readonly testers: ReturnType<typeof testersFor>;
  private readonly running: [Family, Tester][];
  private deals = 0;
  private lastDeal = new Uint8Array(0);

  constructor(readonly shape: DealShape) {
    this.testers = testersFor(shape);
    this.running = (Object.entries(this.testers) as [Family, Tester][]).filter(
      ([family, tester]) => tester && !(shape.isNumbered && NEED_RANKS_AND_SUITS.includes(family)),
    );
  }

  /** @param chunk Whole deals, one after another. */
  add(chunk: Uint8Array): void {
    const { size } = this.shape;
    const step = size * Math.floor(BATCH_CARDS / size);
    for (let at = 0; at < chunk.length; at += step) {
      const fresh = chunk.subarray(at, at + step);
      const start = this.lastDeal.length;
      const cards = new Uint8Array(start + fresh.length);
      cards.set(this.lastDeal);
      cards.set(fresh, start);
      const batch = { cards, start, origins: originsOf(cards, size) };
      for (const [, tester] of this.running) tester.add(batch);
      this.lastDeal = cards.subarray(-size);
    }
    this.deals += chunk.length / size;
  }

  finish(): Battery {
    const { deals, shape } = this;
    const tests = (deals > 0 ? this.running : []).flatMap(([family, tester]) =>
      tester.tests(deals).map((test) => ({ family, ...test })),
    );
    return {
      deals,
      cardsPerDeal: shape.size,
      confidence: CONFIDENCE,
      ...judged(tests),
      categories: shape.isNumbered ? [] : this.testers['hand-categories'].categories(deals),
    };
  }
}

export function runBattery(chunks: Iterable<Uint8Array>, shape: DealShape): Battery {
  const run = new BatteryRun(shape);
  for (const chunk of chunks) run.add(chunk);
  return run.finish();
}

function originsOf(cards: Uint8Array, size: number): Uint8Array {
  const origins = new Uint8Array(cards.length);
  const positions = new Uint8Array(DECK_SIZE).fill(size);
  for (let deal = size; deal < cards.length; deal += size) {
    for (let at = 0; at < size; at++) positions[cards[deal - size + at]] = at;
    for (let at = deal; at < deal + size; at++) origins[at] = positions[cards[at]];
    for (let at = deal - size; at < deal; at++) positions[cards[at]] = size;
  }
  return origins;
}

/** Judges the first million deals of a seed. Those for fewer hands are the start of these. */
export function testShuffle(seed: string, hands: number): Battery {
  const size = dealSize(hands);
  const cards = new Dealer(seed).deal({ first: 0, count: CERTIFIED_DEALS }, size);
  return runBattery([cards], { size, unordered: [] });
}

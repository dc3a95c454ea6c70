// The battery, on a file of someone else's deals.
import { InputError } from '../../core/errors.js';
import type { RowFileOptions } from '../../files/row-file.js';
import type { Reading } from '../../files/rows.js';
import { Source } from '../../files/source.js';
import { type Judged, judge } from '../../stats/checks.js';
import { countTest } from '../../stats/significance.js';
import { type Provenance, provenanceOf } from '../provenance.js';
import { type Battery, type JudgedTest, runBattery } from './battery.js';
import { ofRandomness, SHUFFLE_CLAIM } from './checks.js';
import { type FiledDeal, openDeals } from './deal-file.js';
import type { DealsTested } from './deal-tests.js';
import { MOST_DEALS_COMPARED } from './repeats.js';
import { inRandomOrder, sortedParts } from './stored-order.js';

/**
 * Each card is then due 100 times in each position. Every test can fail, at any size of deal, and
 * a card that never comes in one position does fail.
 */
const DEALS_NEEDED = 5_200;
/** The first chunk shows whether hands and flops are stored sorted. */
const CHUNK_DEALS = 4096;

export interface ShuffleCheck extends Reading, DealsTested, Judged {
  formatVersion: 1;
  provenance: Provenance;
  file: string;
}

export async function checkShuffle(
  path: string,
  options: RowFileOptions = {},
): Promise<ShuffleCheck> {
  const source = new Source(path, options.encoding);
  try {
    const file = await openDeals(source, options);
    const chunks = chunksOf(file.deals);
    const { value: first } = chunks.next();
    if (!first) throw new InputError('it has no deals.', path);
    const size = first.deal.cards.length;
    const sorted = sortedParts(first.cards, size, first.deal.boardCards);
    const shape = { size, unordered: sorted.flatMap(([, runs]) => runs) };
    function* allCards(opening: Uint8Array): Generator<Uint8Array> {
      yield opening;
      for (const { cards } of chunks) yield cards;
    }
    const { tests, ...battery } = runBattery(inRandomOrder(allCards(first.cards), shape), shape);
    const tested = {
      ...battery,
      dealsNeeded: DEALS_NEEDED,
      orderIgnored: sorted.map(([part]) => part),
      ...poolSizes({ ...battery, tests }),
      tests: tests.map((test) => ({ name: `${test.family}: ${test.subject}`, ...test })),
    };
    return {
      formatVersion: 1,
      provenance: provenanceOf('shuffle', [source]),
      file: path,
      ...judge(SHUFFLE_CLAIM, { randomness: ofRandomness(tested) }),
      ...file.reading(battery.deals),
      ...tested,
    };
  } finally {
    source.close();
  }
}

/** Deals laid one after another, with the first of them. */
interface Chunk {
  deal: FiledDeal;
  cards: Uint8Array;
}

function* chunksOf(deals: Iterable<FiledDeal>): Generator<Chunk, undefined> {
  let chunk: Chunk | undefined;
  let filled = 0;
  for (const deal of deals) {
    chunk ??= { deal, cards: new Uint8Array(CHUNK_DEALS * deal.cards.length) };
    for (const card of deal.cards) chunk.cards[filled++] = card;
    if (filled < chunk.cards.length) continue;
    yield chunk;
    [chunk, filled] = [undefined, 0];
  }
  if (chunk) yield { ...chunk, cards: chunk.cards.subarray(0, filled) };
}

/** Of the pairs of deals drawn from a pool of N, one in N is alike. So it is with N seeds. */
function poolSizes({
  tests,
  deals,
  confidence,
}: Battery): Pick<ShuffleCheck, 'detectablePool' | 'estimatedPool'> {
  const longest = tests.findLast(({ family }) => family === 'duplicates') as JudgedTest;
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

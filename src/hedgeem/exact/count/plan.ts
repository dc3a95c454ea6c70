// Lays a pattern's sets and families out as the words that assembly/index.ts follows.
import { type Family, familiesOf, type Pattern } from './families.js';
import { bitCount, factorial, symmetriesOf } from './subsets.js';

const HEADER_WORDS = 6;
const SUIT_WORDS = 4;
const TERM_BYTES = 8;
/** Term 0 adds nothing. Then each suit has a term for every set of hole cards; then come sums. */
const TERMS_PER_SUIT = 256;

const twoTerms = (first: number, second: number): number =>
  (first * TERM_BYTES) | ((second * TERM_BYTES) << 16);

/**
 * Turns a number of suitings into a weight of deals, by dividing out swaps of cards that share a
 * rank. Dividing out swaps of whole hands too could leave a fraction. So every deal weighs
 * `hands!`, and counter.ts divides by that at the end.
 */
function weigher({ hole, board }: Pattern): (suitings: number) => number {
  const hands = Array.from({ length: hole.length / 2 }, (_, hand) =>
    hole.slice(2 * hand, 2 * hand + 2).sort(),
  );
  const swaps = [board, ...hands].reduce((product, cards) => product * symmetriesOf(cards), 1);
  const orders = factorial(hands.length) / symmetriesOf(hands.map(String));
  return (suitings) => (suitings / swaps) * orders;
}

/** Groups families by the commoner of their two terms, so that it is read once for a whole run. */
function runsOf(families: readonly { terms: number[]; weight: number }[]): number[] {
  const uses: number[] = [];
  for (const { terms } of families) for (const term of terms) uses[term] = (uses[term] ?? 0) + 1;
  const runs = new Map<number, number[]>();
  for (const {
    terms: [a, b],
    weight,
  } of families) {
    const [shared, own] = uses[a] > uses[b] ? [a, b] : [b, a];
    if (!runs.has(shared)) runs.set(shared, []);
    runs.get(shared)?.push(own * TERM_BYTES, weight);
  }
  // Runs of one length go together, so that the processor can predict where each ends.
  const byLength = [...runs].sort(([, a], [, b]) => a.length - b.length);
  return byLength.flatMap(([shared, words]) => {
    // Families are added two at a time, so an odd run ends with one that weighs nothing.
    if (words.length % 4 !== 0) words.push(words[0], 0);
    return [shared * TERM_BYTES, 4 * (words.length + 2), ...words];
  });
}

export function planOf(pattern: Pattern): Uint32Array {
  const { sets, families } = familiesOf(pattern);
  const suits = [...new Set(sets.map((set) => set.boardLabels))];
  const terms = sets.map(
    (set) => 1 + suits.indexOf(set.boardLabels) * TERMS_PER_SUIT + set.holeCards,
  );

  // A family adds just two terms, so one of three or four sets needs sums made beforehand.
  const sums = new Map<number, number>();
  const termOf = (some: readonly number[]): number => {
    if (some.length < 2) return terms[some[0]] ?? 0;
    const both = twoTerms(terms[some[0]], terms[some[1]]);
    if (!sums.has(both)) sums.set(both, 1 + suits.length * TERMS_PER_SUIT + sums.size);
    return sums.get(both) as number;
  };
  const weigh = weigher(pattern);
  const isMonotone = ({ sets: [first] }: Family): boolean =>
    bitCount(sets[first]?.boardLabels ?? 0) === pattern.board.length;
  const [mixedRuns, monotoneRuns] = [false, true].map((monotone) =>
    runsOf(
      families
        .filter((family) => isMonotone(family) === monotone)
        .map(({ sets: own, suitings }) => {
          const half = Math.ceil(own.length / 2);
          return {
            terms: [termOf(own.slice(0, half)), termOf(own.slice(half))],
            weight: weigh(suitings),
          };
        }),
    ),
  );

  const sumsAt = HEADER_WORDS + SUIT_WORDS * suits.length;
  const runsAt = sumsAt + sums.size;
  const monotoneAt = runsAt + mixedRuns.length;
  const setsAt = monotoneAt + monotoneRuns.length;
  const setWords: number[] = [];
  const suitWords = suits.flatMap((boardLabels) => {
    const own = sets.filter((set) => set.boardLabels === boardLabels);
    const start = setsAt + setWords.length;
    setWords.push(...own.map(({ holeCards, labels }) => holeCards | (labels << 16)));
    const usable = own.reduce((cards, set) => cards | set.holeCards, 0);
    return [boardLabels, usable, 4 * start, 4 * (start + own.length)];
  });
  const labels = new Set([...pattern.hole, ...pattern.board]).size;
  const starts = [HEADER_WORDS, sumsAt, runsAt, monotoneAt, setsAt].map((word) => 4 * word);
  return new Uint32Array(
    [labels].concat(starts, suitWords, [...sums.keys()], mixedRuns, monotoneRuns, setWords),
  );
}

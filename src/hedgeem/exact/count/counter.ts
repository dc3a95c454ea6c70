// Counts every deal that has given hole ranks, a pattern of shared ranks at a time.
import type { BlockRunner } from '../../../core/job.js';
import { EXACT } from '../../../core/kernels.js';
import { loadWasm, type WasmConstant, type WasmExports } from '../../../core/wasm.js';
import { boardsLeft } from '../../../poker/equity/kernel.js';
import type { CountSpec } from './job.js';
import { planOf } from './plan.js';
import { patternOf, type Shape, shapesOf } from './shapes.js';
import { factorial, RANK_COUNT, SUIT_COUNT, subsetsOf } from './subsets.js';
import { type CountTally, compact } from './tally.js';

interface CounterModule extends WasmExports {
  LABELS: WasmConstant;
  RANKS: WasmConstant;
  PLAN: WasmConstant;
  TABLE: WasmConstant;
  setTable(hands: number, showing: number, counts: number): void;
  rankFlushes(): void;
  readHands(): void;
  countSpot(): void;
  addClasses(): void;
}

/** Boards that share ranks with the hands, and within themselves, in one way. */
interface BoardPattern {
  board: number[];
  /** For its ranks that no hand has: each choice of places among the unused ranks. */
  choices: number[][];
  plan: Uint32Array;
}

const SEATS = 4;

const wasm = loadWasm<CounterModule>(EXACT);
const { buffer } = wasm.memory;
const labelBytes = new Uint8Array(buffer, wasm.LABELS.value);
const rankBytes = new Uint8Array(buffer, wasm.RANKS.value);
const planWords = new Uint32Array(buffer, wasm.PLAN.value);

/** Every board, as rising labels. A label that no card has yet stands for a new, higher rank. */
function* boardsAfter(cards: readonly number[], size: number, lowest = 0): Generator<number[]> {
  if (size === 0) return yield [];
  for (let label = lowest; label <= Math.max(...cards) + 1; label++) {
    if (cards.filter((other) => other === label).length === SUIT_COUNT) continue;
    for (const rest of boardsAfter([...cards, label], size - 1, label)) yield [label, ...rest];
  }
}

function boardPatterns({ labels: hole, places }: Shape, showing: number): BoardPattern[] {
  const unused = [...Array(RANK_COUNT - places.length).keys()];
  return [...boardsAfter(hole, showing)].map((board) => ({
    board,
    choices: subsetsOf(unused, Math.max(...hole, ...board) + 1 - places.length),
    plan: planOf({ hole, board }),
  }));
}

function countShape(
  { labels, places }: Shape,
  rankChoices: Shape['rankChoices'],
  patterns: readonly BoardPattern[],
): void {
  const holes = rankChoices.map((ranks) => ({
    ranks: places.map((place) => ranks[place]),
    unused: [...Array(RANK_COUNT).keys()].filter((rank) => !ranks.includes(rank)),
  }));
  labelBytes.set(labels);
  rankBytes.set(places);
  wasm.rankFlushes();
  for (const { board, choices, plan } of patterns) {
    labelBytes.set(board, labels.length);
    planWords.set(plan);
    for (const { ranks, unused } of holes) {
      for (let label = 0; label < ranks.length; label++) rankBytes[label] = ranks[label];
      wasm.readHands();
      for (const choice of choices) {
        for (let at = 0; at < choice.length; at++)
          rankBytes[ranks.length + at] = unused[choice[at]];
        wasm.countSpot();
      }
    }
    wasm.addClasses();
  }
}

/** Each hand's own table, from that of two hands at once. */
function margins(table: BigUint64Array, counts: number, hands: number): BigUint64Array {
  const single = new BigUint64Array(counts);
  let pairs = 0n;
  for (let entry = 0; entry < table.length; entry++) {
    if (!table[entry]) continue;
    single[entry % counts] += table[entry];
    single[Math.floor(entry / counts)] += table[entry];
    pairs += table[entry];
  }
  // Every deal added two pairs, in which each empty seat counted 0.
  single[0] -= BigInt(SEATS - hands) * (pairs / 2n);
  return single;
}

/** Reads the table and clears it. */
function takeTally({ hands, showing }: CountSpec): CountTally {
  const counts = boardsLeft(hands, showing) + 1;
  const table = new BigUint64Array(buffer, wasm.TABLE.value, showing === 0 ? counts : counts ** 2);
  const weights = showing === 0 ? table : margins(table, counts, hands);
  const orders = BigInt(factorial(hands));
  const tally: CountTally = new Array(counts).fill(0);
  for (let count = 0; count < counts; count++) {
    if (weights[count]) tally[count] = compact(weights[count] / orders);
  }
  table.fill(0n);
  return tally;
}

export function countRunner(spec: CountSpec): BlockRunner<CountTally> {
  const shapes = shapesOf(spec.hands);
  // Shapes of one pattern are adjacent, so only the latest plans are worth keeping.
  let latest = { key: -1, patterns: [] as BoardPattern[] };
  return ({ first, count }) => {
    wasm.setTable(spec.hands, spec.showing, boardsLeft(spec.hands, spec.showing) + 1);
    for (const shape of shapes) {
      const [from, to] = [first, first + count].map((set) => Math.max(0, set - shape.first));
      const rankChoices = shape.rankChoices.slice(from, to);
      if (rankChoices.length === 0) continue;
      const key = patternOf(shape.labels);
      if (key !== latest.key) latest = { key, patterns: boardPatterns(shape, spec.showing) };
      countShape(shape, rankChoices, latest.patterns);
    }
    return takeTally(spec);
  };
}

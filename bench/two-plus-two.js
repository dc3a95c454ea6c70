// poker-evaluator's Two Plus Two table, in loops that reuse every prefix: the fastest on npm.
import { readFileSync } from 'node:fs';

const file = readFileSync(
  new URL('node_modules/poker-evaluator/data/HandRanks.dat', import.meta.url),
);
const TABLE = new Int32Array(file.buffer, file.byteOffset, file.length / 4);
const START = 53;
const deck = new Int32Array(52);

/** Adds each hand's wins and ties on every turn and river from `deck[from]` on. */
function lastTwoCards(a, b, c, d, from, end, counts, at) {
  let [winsA, winsB, winsC, winsD] = [0, 0, 0, 0];
  for (let turn = from; turn < end; turn++) {
    const card = deck[turn];
    const turnA = TABLE[a + card];
    const turnB = TABLE[b + card];
    const turnC = TABLE[c + card];
    const turnD = TABLE[d + card];
    for (let river = turn + 1; river < end; river++) {
      const last = deck[river];
      const valueA = TABLE[turnA + last];
      const valueB = TABLE[turnB + last];
      const valueC = TABLE[turnC + last];
      const valueD = TABLE[turnD + last];
      const best = Math.max(valueA, valueB, valueC, valueD);
      winsA += (valueA === best) | 0;
      winsB += (valueB === best) | 0;
      winsC += (valueC === best) | 0;
      winsD += (valueD === best) | 0;
    }
  }
  counts[at] += winsA;
  counts[at + 1] += winsB;
  counts[at + 2] += winsC;
  counts[at + 3] += winsD;
}

function flopCards(left, a, b, c, d, from, end, counts, at) {
  if (left === 0) {
    lastTwoCards(a, b, c, d, from, end, counts, at);
    return;
  }
  for (let index = from; index < end; index++) {
    const card = deck[index];
    flopCards(
      left - 1,
      TABLE[a + card],
      TABLE[b + card],
      TABLE[c + card],
      TABLE[d + card],
      index + 1,
      end,
      counts,
      at,
    );
  }
}

/** The same counts as the kernel's, for four hands before or on the flop. */
export function countWithTable(deals, showing) {
  const counts = new Int32Array((deals.length / 13) * 4);
  const dealt = new Uint8Array(52);
  for (let first = 0; first < deals.length; first += 13) {
    dealt.fill(0);
    for (let index = 0; index < 8 + showing; index++) dealt[deals[first + index]] = 1;
    let end = 0;
    for (let card = 0; card < 52; card++) if (!dealt[card]) deck[end++] = card + 1;
    const state = (hand) => {
      let node =
        TABLE[TABLE[START + deals[first + 2 * hand] + 1] + deals[first + 2 * hand + 1] + 1];
      for (let index = 0; index < showing; index++)
        node = TABLE[node + deals[first + 8 + index] + 1];
      return node;
    };
    flopCards(
      3 - showing,
      state(0),
      state(1),
      state(2),
      state(3),
      0,
      end,
      counts,
      (first / 13) * 4,
    );
  }
  return counts;
}

// The bytes of an exact table, a stored format: see docs/exact.md.
import { type CountTally, compact } from './count/tally.js';

export const TABLE_FORMAT = 1;

/** The counts that occur, rising, and how many (deal, hand) pairs have each. */
export interface Distribution {
  counts: number[];
  occurrences: CountTally;
}

export interface TableHeading {
  formatVersion: number;
  hands: number;
  stage: string;
  boards: number;
}

const NEWLINE = 10;
const MORE = 128;

export function distributionOf(tally: CountTally): Distribution {
  const counts = [...tally.keys()].filter((count) => tally[count] > 0);
  return { counts, occurrences: counts.map((count) => tally[count]) };
}

/** A line of JSON, then for each count its gap from the last and its occurrences, in LEB128. */
export function encodeTable(
  { hands, stage, boards }: Omit<TableHeading, 'formatVersion'>,
  { counts, occurrences }: Distribution,
): Buffer {
  const bytes: number[] = [];
  const write = (value: bigint): void => {
    let rest = value;
    for (; rest >= MORE; rest >>= 7n) bytes.push(Number(rest & 127n) + MORE);
    bytes.push(Number(rest));
  };
  counts.forEach((count, row) => {
    write(BigInt(count - (counts[row - 1] ?? 0)));
    write(BigInt(occurrences[row]));
  });
  const heading = JSON.stringify({ formatVersion: TABLE_FORMAT, hands, stage, boards });
  return Buffer.concat([Buffer.from(`${heading}\n`), Uint8Array.from(bytes)]);
}

/** Reads the long number that starts at `at`. */
function readBig(bytes: Buffer, at: number): number | bigint {
  const rest = bytes[at] < MORE ? 0n : BigInt(readBig(bytes, at + 1));
  return compact(BigInt(bytes[at] % MORE) + (rest << 7n));
}

/** `total` is of the occurrences. A second pass to add a million of them would take 10 ms. */
export function decodeTable(bytes: Buffer): TableHeading & Distribution & { total: bigint } {
  let at = bytes.indexOf(NEWLINE) + 1;
  const heading: TableHeading = JSON.parse(bytes.toString('utf8', 0, at));
  // Growing these row by row would cost more than reading them.
  const mostRows = Math.min(bytes.length, heading.boards >>> 0);
  const counts: number[] = new Array(mostRows);
  const occurrences: CountTally = new Array(mostRows);
  let numbers = 0;
  let [large, small] = [0n, 0];
  for (let count = 0; at < bytes.length; numbers++) {
    const start = at;
    let value = 0;
    for (let scale = 1, byte = MORE; byte >= MORE; scale *= MORE) {
      byte = bytes[at++];
      value += (byte & 127) * scale;
    }
    if (numbers % 2 === 0) {
      count += value;
      counts[numbers >> 1] = count;
    } else if (at > bytes.length) break;
    else if (small + value <= Number.MAX_SAFE_INTEGER) {
      small += value;
      occurrences[numbers >> 1] = value;
    } else {
      const times = readBig(bytes, start);
      large += BigInt(times);
      occurrences[numbers >> 1] = times;
    }
  }
  counts.length = (numbers + 1) >> 1;
  occurrences.length = numbers >> 1;
  return { ...heading, counts, occurrences, total: large + BigInt(small) };
}

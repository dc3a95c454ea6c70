import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { unpacked } from '../../dist/files/gzip.js';
import { Source } from '../../dist/files/source.js';
import { readTextFile } from '../../dist/files/text-file.js';
import { scratchFiles } from './scratch.js';

const save = scratchFiles();
const hashOf = (at) => createHash('sha256').update(String(at)).digest('hex');
/** It packs to several chunks. */
const TEXT = Array.from({ length: 6000 }, (_, at) => `£${hashOf(at)}\n`).join('');
const PACKED = gzipSync(TEXT);
const read = (bytes) => [...new Source(save(bytes)).text()].join('');

describe('a gzip file', () => {
  it('reads as what it holds, whatever its name, and so do several that were joined', () => {
    expect(read(PACKED)).toBe(TEXT);
    expect(readTextFile(save(PACKED), 2 ** 20)).toBe(TEXT);
    expect(read(Buffer.concat([gzipSync('a\n'), gzipSync(''), PACKED]))).toBe(`a\n${TEXT}`);
    const members = [gzipSync('one'), gzipSync('two')];
    expect(Buffer.concat([...unpacked(members, 'file')]).toString()).toBe('onetwo');
  });

  it('loses no member to the zero bytes before it, wherever they end', () => {
    const first = gzipSync('a\n');
    const toEdges = [16_384, 65_536].flatMap((edge) =>
      [-1, 0, 1].map((by) => edge + by - first.length),
    );
    for (const zeros of [1, 2, 512, ...toEdges, 200_000]) {
      const padding = Buffer.alloc(zeros);
      const joined = Buffer.concat([first, padding, gzipSync('b\n'), padding, PACKED, padding]);
      expect(read(joined) === `a\nb\n${TEXT}`).toBe(true);
    }
  });

  it.each([
    ['has one byte more', Buffer.concat([PACKED, Buffer.from('\n')])],
    ['has rows after its padding', Buffer.concat([PACKED, Buffer.from('\0\0\x001,2\n')])],
    [
      'has half a member after its padding',
      Buffer.concat([PACKED, Buffer.alloc(9), PACKED.subarray(0, 99)]),
    ],
    ['is cut short', PACKED.subarray(0, 100_000)],
    ['lacks only its last byte', PACKED.subarray(0, -1)],
    ['has a wrong checksum', PACKED.with(-6, PACKED.at(-6) ^ 1)],
    ['is followed by rows that are not packed', Buffer.concat([PACKED, Buffer.from('1,2\n')])],
  ])('is refused if it %s', (_, bytes) => {
    expect(() => read(bytes)).toThrow(/file\.txt: .*gzip file that is damaged or cut short/);
  });

  it("is unpacked a little at a time, and held to its reader's limit", () => {
    const member = gzipSync(Buffer.alloc(2 ** 22, 'a'));
    const fourGigabytes = Buffer.concat(Array(1024).fill(member));
    const before = process.memoryUsage().arrayBuffers;
    const chunks = unpacked([fourGigabytes], 'file');
    expect(chunks.next().value).toHaveLength(65_536);
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(50e6);
    chunks.return();
    expect(() => readTextFile(save(fourGigabytes), 2 ** 20)).toThrow('limit of 1 MB');
  });
});

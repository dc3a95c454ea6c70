import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sha256 } from '../../../dist/core/sha256.js';
import { decodeTable, encodeTable } from '../../../dist/hedgeem/exact/table-file.js';
import { exactTable, readTable, TABLE_FOLDER } from '../../../dist/hedgeem/exact/tables.js';
import { scratch } from '../../support/cli.js';

const SHOWING = { 'PRE-FLOP': 0, 'POST-FLOP': 3, TURN: 4 };
/** That a given hand wins or ties before the deal, from a separate program. */
const CHANCES = {
  2: [361813908277n, 695345250600n],
  3: [194669726973n, 553700847700n],
  4: [127094681020357n, 476736429869700n],
};

const choose = (n, k) => (k === 0 ? 1n : (choose(n - 1, k - 1) * BigInt(n)) / BigInt(k));
/** Unordered hands: the cards, times the (2h − 1)!! ways to pair them. */
const holes = (hands) => choose(52, 2 * hands) * { 2: 3n, 3: 15n, 4: 105n }[hands];

const NAMES = [2, 3, 4].flatMap((hands) => Object.keys(SHOWING).map((stage) => ({ hands, stage })));

test.each(NAMES)('$hands hands, $stage: every deal is there, with the right mean', (name) => {
  const { hands, stage } = name;
  const { counts, occurrences, boards } = exactTable(name);
  let [pairs, won] = [0n, 0n];
  for (const [row, count] of counts.entries()) {
    pairs += BigInt(occurrences[row]);
    won += BigInt(occurrences[row]) * BigInt(count);
  }
  const unseen = 52 - 2 * hands;
  expect(BigInt(boards)).toBe(choose(unseen - SHOWING[stage], 5 - SHOWING[stage]));
  expect(pairs).toBe(BigInt(hands) * holes(hands) * choose(unseen, SHOWING[stage]));
  const [top, bottom] = CHANCES[hands];
  expect(won * bottom).toBe(top * pairs * BigInt(boards));
});

test('a table comes back from its bytes, however large its numbers', () => {
  const row = fc.tuple(fc.integer({ min: 1, max: 2e6 }), fc.bigInt(1n, 2n ** 70n));
  fc.assert(
    fc.property(fc.array(row), (rows) => {
      let count = -1;
      const counts = rows.map(([gap]) => (count += gap));
      const occurrences = rows.map(([, times]) => (times < 2n ** 53n ? Number(times) : times));
      const heading = { hands: 2, stage: 'TURN', boards: 44 };
      const table = { counts, occurrences };
      expect(decodeTable(encodeTable(heading, table))).toEqual({
        formatVersion: 1,
        ...heading,
        ...table,
        total: rows.reduce((sum, [, times]) => sum + times, 0n),
      });
    }),
    { seed: 1 },
  );
});

describe('a damaged table is an error that names it', () => {
  const name = { hands: 2, stage: 'TURN' };
  const shipped = (file) => readFileSync(join(TABLE_FOLDER, file));
  const folderWith = (bytes, listed = bytes) =>
    scratch({ '2-TURN.bin': bytes, '2-TURN.bin.sha256': `${sha256(listed)}  2-TURN.bin\n` });
  const good = shipped('2-TURN.bin');

  test.each([
    ['a changed byte', Buffer.from(good).fill(1, 100, 101), good, 'hash'],
    ['a lost end', good.subarray(0, -3), good, 'hash'],
    ['no bytes', Buffer.alloc(0), good, 'hash'],
    ['another table', shipped('3-TURN.bin'), undefined, 'another table'],
    [
      'a later format',
      Buffer.from(good.toString('latin1').replace(':1,', ':2,'), 'latin1'),
      undefined,
      'format 2',
    ],
  ])('%s', (_, bytes, listed, cause) => {
    const read = () => readTable(name, folderWith(bytes, listed));
    expect(read).toThrow(new RegExp(`2-TURN.bin: it is damaged: .*${cause}`));
  });

  test('a table that was cut at any byte, or changed, and then hashed again', () => {
    const folder = folderWith(good);
    const rehashed = (bytes) => () => {
      writeFileSync(join(folder, '2-TURN.bin'), bytes);
      writeFileSync(join(folder, '2-TURN.bin.sha256'), sha256(bytes));
      readTable(name, folder);
    };
    for (let end = 0; end < good.length; end++) {
      expect(rehashed(good.subarray(0, end))).toThrow('it is damaged');
    }
    const table = decodeTable(good);
    const oneMore = table.occurrences.with(5, table.occurrences[5] + 1);
    expect(rehashed(encodeTable(table, { ...table, occurrences: oneMore }))).toThrow('each deal');
    expect(rehashed(encodeTable({ ...table, boards: 45 }, table))).toThrow('number of boards');
    expect(rehashed(good)).not.toThrow();
  });

  test('a spoilt hash, or a missing file', () => {
    const folder = folderWith(good);
    expect(readTable(name, folder).boards).toBe(44);
    writeFileSync(join(folder, '2-TURN.bin.sha256'), '');
    expect(() => readTable(name, folder)).toThrow(/2-TURN.bin: it is damaged: its hash/);
    expect(() => readTable(name, scratch())).toThrow(/2-TURN.bin: it is damaged: .*missing/);
  });
});

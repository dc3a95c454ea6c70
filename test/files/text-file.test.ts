import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeChunks } from '../../dist/files/decoding.js';
import { readTextFile } from '../../dist/files/text-file.js';
import { scratchFiles } from './scratch.js';

const save = scratchFiles();
const MB = 2 ** 20;
const TEXT = 'name: café\nstake: £1 or €1\n';
const LATE_ACCENT = 'a\n'.repeat(50_000) + TEXT;
const utf16 = (text) => Buffer.from(text, 'utf16le');
const ENCODERS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16 LE with a mark': (text) => utf16(`\ufeff${text}`),
  'UTF-16 BE with a mark': (text) => utf16(`\ufeff${text}`).swap16(),
  'Windows-1252': (text) => Buffer.from(text.replaceAll('€', '\x80'), 'latin1'),
};

describe('a text file', () => {
  it.each(Object.keys(ENCODERS))('reads the same in %s, with any line end', (encoding) => {
    for (const end of ['\n', '\r\n', '\r']) {
      expect(readTextFile(save(ENCODERS[encoding](TEXT.replaceAll('\n', end))), MB)).toBe(TEXT);
    }
  });

  it('reads the same wherever its chunks are cut', () => {
    const cuts = fc.uniqueArray(fc.integer({ min: 8, max: 120 }));
    const property = fc.property(
      fc.constantFrom(...Object.keys(ENCODERS)),
      cuts,
      (encoding, at) => {
        // Windows-1252 is known by an accent in the first chunk.
        fc.pre(encoding !== 'Windows-1252' || Math.min(...at) > TEXT.indexOf('\n'));
        const bytes = ENCODERS[encoding](TEXT.repeat(3).replaceAll('\n', '\r\n'));
        const starts = [0, ...at.sort((a, b) => a - b)];
        const chunks = starts.map((start, index) => bytes.subarray(start, starts[index + 1]));
        expect([...decodeChunks(chunks, 'file')].join('')).toBe(TEXT.repeat(3));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('in UTF-16 needs no mark', () => {
    expect(readTextFile(save(utf16(TEXT)), MB)).toBe(TEXT);
    expect(readTextFile(save(utf16(TEXT).swap16()), MB)).toBe(TEXT);
  });

  it('whose start does not show it to be Windows-1252 needs that named', () => {
    const bytes = ENCODERS['Windows-1252'](LATE_ACCENT);
    expect(() => readTextFile(save(bytes), MB)).toThrow('--encoding');
    expect(readTextFile(save(bytes), MB, 'windows-1252')).toBe(LATE_ACCENT);
  });

  it('that is valid UTF-8 is read as that, whatever else it looks like', () => {
    const starts = [
      '\x1b',
      '\x1b[0m',
      '\x1b$B\x1b(B'.repeat(9),
      '~{',
      'the end of the day '.repeat(9),
    ];
    const property = fc.property(
      fc.constantFrom(...starts),
      fc.constantFrom('Müller', '£1', '40×', '山田', 'Иван', LATE_ACCENT),
      (start, rest) => readTextFile(save(start + rest), MB) === start + rest,
    );
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it.each(['40×', 'Niño', 'città', 'Åsa', '£1.00', 'José'])(
    'in Windows-1252 is not taken for another language by %s',
    (word) => {
      for (const rows of [1, 300]) {
        const text = `a;b\n${`1;${word}\n`.repeat(rows)}`;
        expect(readTextFile(save(ENCODERS['Windows-1252'](text)), MB)).toBe(text);
      }
    },
  );

  it('is refused where its bytes do not decode, and never mended', () => {
    const mixed = Buffer.concat([ENCODERS['UTF-8'](TEXT), ENCODERS['Windows-1252'](TEXT)]);
    expect(() => readTextFile(save(mixed), MB)).toThrow('mixes encodings');
    expect(() => readTextFile(save(mixed), MB, 'utf-8')).toThrow('line 3 is not text in utf-8');
    const cutShort = Buffer.from('£1\n€').subarray(0, -1);
    expect(() => readTextFile(save(cutShort), MB, 'utf-8')).toThrow('line 2 is not text');
  });

  it('may hold a replacement character of its own', () => {
    expect(readTextFile(save('Jos\ufffd'), MB)).toBe('Jos\ufffd');
  });

  it('may hold a name that an earlier program garbled', () => {
    expect(readTextFile(save('JosÃ© paid £1'), MB)).toBe('JosÃ© paid £1');
  });

  it('may be empty, or exactly as large as the limit', () => {
    expect(readTextFile(save(''), MB)).toBe('');
    expect(readTextFile(save('a'.repeat(MB)), MB)).toHaveLength(MB);
  });

  it('is refused by name when missing, a folder, binary or too large', () => {
    expect(() => readTextFile('no-such.yaml', MB)).toThrow(/^no-such.yaml: .*no such file/);
    expect(() => readTextFile(tmpdir(), MB)).toThrow('it is a folder');
    expect(() => readTextFile(save('\x89PNG\r\n\x1a\n\0\0\0\rIHDR'), MB)).toThrow('binary');
    expect(() => readTextFile(save('a'.repeat(MB + 1)), MB)).toThrow('limit of 1 MB');
  });

  it.runIf(existsSync('/dev/zero'))('is refused when it is a device that never ends', () => {
    expect(() => readTextFile('/dev/zero', MB)).toThrow('binary');
  });
});

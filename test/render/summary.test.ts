import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { writeCiFiles } from '../../dist/cli/ci-files.js';
import { column, list, paragraph, section, table, verdictBlock } from '../../dist/render/blocks.js';
import { markdownText } from '../../dist/render/markdown.js';
import { summaryText } from '../../dist/render/summary.js';
import { scratch } from '../support/cli.js';

const MIB = 1_048_576;
const faults = (count) => Array.from({ length: count }, (_, at) => `fault ${at} ${'€'.repeat(60)}`);
const view = (count) => [
  section('Faults', table([column('Fault', (text) => text)], faults(count))),
  list(['one', 'two', 'three']),
  verdictBlock('FAIL', 'it has faults.'),
];

test('a result that fits to the byte is whole', () => {
  const whole = markdownText(section('FAIL: audit', view(37)));
  expect(summaryText('FAIL: audit', view(37), Buffer.byteLength(whole))).toBe(whole);
  expect(summaryText('FAIL: audit', view(37), Buffer.byteLength(whole) - 1)).toContain('Left out');
});

test('a long table is cut, counts what it left out, and keeps all that follows it', () => {
  const text = summaryText('FAIL: audit', view(20_000), MIB);
  const leftOut = Number(/\n\nLeft out: ([\d,]+) more rows/.exec(text)[1].replace(',', ''));
  expect(text.match(/^\| fault /gm).length + leftOut).toBe(20_000);
  expect(Buffer.byteLength(text)).toBeGreaterThan(MIB / 4);
  expect(text).toMatch(/- three\n\n\*\*FAIL\*\*: it has faults\.$/);
});

test('where no table is to blame, the verdict stays', () => {
  const text = summaryText('FAIL: audit', [paragraph('word '.repeat(999)), view(1)], 2000);
  expect(text).toMatch(/^## FAIL: audit\n\n.*it has faults\.\n\nLeft out: all but the verdict/);
});

test('a file stays under 1 MiB with what it held, and a full one is named', async () => {
  const warnings = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  for (const held of [0, 900_000, MIB - 1000, MIB - 20]) {
    const markdown = join(scratch({ summary: 'x'.repeat(held) }), 'summary');
    await writeCiFiles(
      { markdown },
      {
        title: 'audit',
        checks: [{ name: 'settlement', status: 'failed', details: [] }],
        view: () => view(9000),
      },
    );
    const bytes = readFileSync(markdown);
    expect(bytes.length).toBeLessThan(MIB);
    expect(bytes.includes('## FAIL: audit')).toBe(held < MIB - 20);
  }
  expect(warnings).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('1 MiB'));
  warnings.mockRestore();
});

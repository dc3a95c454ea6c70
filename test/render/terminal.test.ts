import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import {
  chart,
  code,
  column,
  commaList,
  facts,
  figure,
  group,
  LINE_BREAK,
  list,
  note,
  paragraph,
  section,
  strong,
  table,
  verdictBlock,
  withLastLine,
} from '../../dist/render/blocks.js';
import { terminalText } from '../../dist/render/terminal.js';

const lines = (blocks) => terminalText(blocks).split('\n');
const words = (count) => Array(count).fill('word').join(' ');

describe('blocks in a terminal', () => {
  it('parts blocks by a blank line, but not within a group or under a title', () => {
    const blocks = [
      group(paragraph('a'), note('b')),
      section('T', [code('--x 1'), paragraph('c')]),
    ];
    expect(lines(blocks)).toEqual(['a', 'b', '', 'T', '  --x 1', '', 'c']);
  });

  it('leaves out what is absent or empty, and charts', () => {
    const empty = [false, null, list([false]), facts([]), table([], []), paragraph('')];
    expect(lines([section('T', empty), group(empty), chart('<svg/>'), note('a')])).toEqual(['a']);
  });

  it('gives an item the full width on its first line, and indents the rest', () => {
    expect(lines(list([words(33), [strong('a'), LINE_BREAK, 'b']]))).toEqual([
      words(16),
      `  ${words(15)}`,
      `  ${words(2)}`,
      'a',
      '  b',
    ]);
  });

  it('wraps a value beside its label, and never cuts a path', () => {
    const path = '/x'.repeat(50);
    const blocks = facts([
      ['Long', words(16)],
      ['File', path],
    ]);
    expect(lines(blocks)).toEqual([`Long  ${words(15)}`, '      word', `File  ${path}`]);
  });

  it('breaks a comma list after a comma', () => {
    const text = commaList(`${words(15)}, a b c d, ${words(20)}`);
    expect(lines(paragraph(text))).toEqual([`${words(15)},`, `a b c d, ${words(14)}`, words(6)]);
  });

  it('never breaks a path that has spaces, and puts it straight under the view', () => {
    const line = `Reports are in ${words(20)}`;
    expect(lines(withLastLine([note('a'), note('b')], line))).toEqual(['a', '', 'b', line]);
  });

  it('cuts a word that is too long for its column after a plus sign', () => {
    const stages = { ...column('Stages', commaList), wraps: true };
    const wide = table([column('x'.repeat(58), () => ''), stages], ['ANTE-BET+PRE-FLOP+POST-FLOP']);
    expect(
      lines(wide)
        .slice(2)
        .map((line) => line.trim()),
    ).toEqual(['ANTE-BET+PRE-FLOP+', 'POST-FLOP']);
  });

  it('wraps a column of prose to the room that the others leave', () => {
    const detail = { ...column('Detail', () => words(16)), wraps: true };
    expect(lines(table([figure('Line', String), detail], [7]))).toEqual([
      'Line  Detail',
      `────  ${'─'.repeat(74)}`,
      `   7  ${words(15)}`,
      '      word',
    ]);
  });

  it('aligns a table by the width that its text takes on screen', () => {
    const columns = [column('Name', ([name]) => name), figure('Bets', ([, bets]) => bets)];
    const rows = [
      ['日本語', '7'],
      ['e\u0301', '1,000'],
    ];
    expect(lines(table(columns, rows)).slice(2)).toEqual(['日本語      7', 'e\u0301       1,000']);
  });

  it('takes the wider layout of a table only if it fits', () => {
    const titled = (title) => table([column(title, String)], [1]);
    const first = (title) => lines({ ...titled('narrow'), wider: titled(title) })[0];
    expect(first('w'.repeat(80))).toBe('w'.repeat(80));
    expect(first('w'.repeat(81))).toBe('narrow');
  });

  it('gives a table the whole of a wide terminal, and text 80 columns', () => {
    const stdout = vi.spyOn(process, 'stdout', 'get').mockReturnValue({ columns: 100 });
    const titled = (title) => table([column(title, String)], [1]);
    const first = (title) => lines({ ...titled('narrow'), wider: titled(title) })[0];
    const shown = [first('w'.repeat(100)), first('w'.repeat(101)), ...lines(note(words(17)))];
    stdout.mockRestore();
    expect(shown).toEqual(['w'.repeat(100), 'narrow', words(16), 'word']);
  });

  it("lets no control character of a user's through, wherever it stands", () => {
    const unit = fc.constantFrom('\x1b', '[2J', '\n', '\r', '\x9b', '\u202e', 'a', ' ', ', ');
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 4 }), (text) => {
        const blocks = [
          section(`T${text}`, [paragraph('p', strong(text)), code(`c${text}`)]),
          list([['i', commaList(text)]]),
          facts([[text, text]]),
          table([column(text, String)], [text]),
          verdictBlock('PASS', text),
        ];
        expect(lines(blocks)).toHaveLength(14);
        expect(lines(blocks).join('')).not.toMatch(/[\p{Cc}\u202e]/u);
      }),
      { seed: 1, numRuns: 50 },
    );
  });
});

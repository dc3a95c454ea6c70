// Blocks as text for a terminal. Text takes 80 columns, and a table as many more as there are.
import { createRequire } from 'node:module';
import type { ChalkInstance } from 'chalk';
import { once } from '../core/memo.js';
import { printable } from '../core/text.js';
import {
  type Block,
  type Blocks,
  blocksOf,
  type Fact,
  LINE_BREAK,
  type Span,
  spansOf,
  strong,
  type Table,
  type Text,
  type Tone,
  verdictWord,
} from './blocks.js';

// `import` would first scan each of these for its exports, which `rtp` has no time for.
const load = createRequire(import.meta.url);
const Grid: typeof import('cli-table3') = load('cli-table3');
const stringWidth: typeof import('string-width') = load('string-width');
// Version 7, since later ones start Intl.Segmenter, which takes as long as starting Node.
const wrapAnsi: (text: string, width: number, options: { hard: boolean }) => string =
  load('wrap-ansi');

const WIDTH = 80;
const INDENT = 2;
const GAP = '  ';
const NARROWEST_PROSE = 20;
/** Stands for a space that must not end a line, until the lines are broken. */
const NO_BREAK_SPACE = '\u00a0';

const BORDERS =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid';
/** Laying out a table takes cli-table3 time in the square of its rows. */
const ROWS_AT_ONCE = 50;

const TONES: Record<Tone | 'rule', (chalk: ChalkInstance) => ChalkInstance> = {
  PASS: (chalk) => chalk.green,
  FAIL: (chalk) => chalk.red.bold,
  INCONCLUSIVE: (chalk) => chalk.yellow,
  strong: (chalk) => chalk.bold,
  warning: (chalk) => chalk.yellow,
  rule: (chalk) => chalk.dim,
};

const chalk = once(() => new (load('chalk') as typeof import('chalk')).Chalk({ level: 1 }));

function painted(
  tone: keyof typeof TONES,
  text: string,
  { isTTY }: { isTTY?: boolean } = process.stdout,
): string {
  const hasColour = isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  return hasColour ? TONES[tone](chalk())(text) : text;
}

/** The columns that the widest line takes, without its colour codes. */
function widthOf(text: string): number {
  return text.split('\n').reduce((width, line) => Math.max(width, stringWidth(line)), 0);
}

/** Keeps a span on one line of `room` columns if it asks to be, or else says where to cut it. */
function fitted({ text, unbroken }: Span, room: number): string {
  const safe = printable(text);
  if (!unbroken) return safe;
  if (unbroken === 'always' || widthOf(safe) <= room) return safe.replaceAll(' ', NO_BREAK_SPACE);
  // A word that is too long, such as ANTE-BET+PRE-FLOP+TURN, reads best cut after a + or a /.
  return safe.replace(new RegExp(`(?=\\S{${room + 1}})\\S{1,${room - 1}}[+/]`, 'gu'), '$&\n');
}

function styled(text: Text, room = Number.POSITIVE_INFINITY): string {
  const style = (span: Span): string => {
    if (span === LINE_BREAK) return '\n';
    return span.tone ? painted(span.tone, fitted(span, room)) : fitted(span, room);
  };
  return spansOf(text).map(style).join('');
}

/** @param hard Whether to cut a word that is wider than the line. A path is best left whole. */
function breakLines(text: string, width: number, hard = false): string {
  if (widthOf(text) <= width) return text;
  return wrapAnsi(text, width, { hard });
}

function wrapped(text: Text, width: number, hard = false): string {
  return breakLines(styled(text, width), width, hard);
}

function indented(text: string, indent: number): string {
  return text.replaceAll('\n', `\n${' '.repeat(indent)}`);
}

/** The first line has the full width, and the rest are indented. */
function hanging(text: Text, lead = ''): string {
  const room = WIDTH - INDENT;
  const [opening, ...later] = (lead + styled(text, room)).split('\n');
  const [first, ...overflow] = breakLines(opening, WIDTH).split('\n');
  const rest = [overflow.join(' '), ...later].filter(Boolean);
  return indented([first, ...rest.map((line) => breakLines(line, room))].join('\n'), INDENT);
}

function factsText(facts: readonly Fact[]): string {
  const indent = Math.max(...facts.map(([label]) => widthOf(styled(label)))) + GAP.length;
  const line = ([label, value]: Fact): string =>
    styled(label).padEnd(indent) + indented(wrapped(value, WIDTH - indent), indent);
  return facts.map(line).join('\n');
}

/** The titles and then the rows, with prose wrapped to the room that the other columns leave. */
function tableRows({ columns, rows }: Table, fullWidth: number): string[][] {
  const all = [columns.map(({ title }) => strong(title)), ...rows];
  const unwrapped = all.map((row) => row.map((text) => styled(text)));
  const prose = columns.filter(({ wraps }) => wraps).length;
  if (prose === 0) return unwrapped;
  const others = columnWidths(unwrapped).filter((_, at) => !columns[at].wraps);
  const taken = others.reduce((sum, width) => sum + width, GAP.length * (columns.length - 1));
  const room = Math.max(NARROWEST_PROSE, Math.floor((fullWidth - taken) / prose));
  return all.map((row) =>
    row.map((text, at) => (columns[at].wraps ? wrapped(text, room, true) : styled(text))),
  );
}

function columnWidths(rows: readonly string[][]): number[] {
  return rows[0].map((_, at) => rows.reduce((width, row) => Math.max(width, widthOf(row[at])), 1));
}

function tableText(table: Table): string {
  const fullWidth = Math.max(WIDTH, process.stdout.columns ?? 0);
  const wider = table.wider && tableText(table.wider);
  if (wider && widthOf(wider) <= fullWidth) return wider;
  const rows = tableRows(table, fullWidth);
  const colWidths = columnWidths(rows);
  const rule = colWidths.map((width) => painted('rule', '─'.repeat(width)));
  rows.splice(1, 0, rule);
  const parts: string[] = [];
  for (let first = 0; first < rows.length; first += ROWS_AT_ONCE) {
    const part = new Grid({
      chars: { ...Object.fromEntries(BORDERS.split(' ').map((name) => [name, ''])), middle: GAP },
      style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
      colWidths,
      colAligns: table.columns.map(({ align }) => align ?? 'left'),
    });
    part.push(...rows.slice(first, first + ROWS_AT_ONCE));
    parts.push(part.toString());
  }
  return parts.join('\n').replace(/ +$/gm, '');
}

function blockText(block: Block): string {
  switch (block.kind) {
    case 'paragraph':
    case 'note':
      return wrapped(block.text, WIDTH);
    case 'code':
      return ' '.repeat(INDENT) + styled(block.text);
    case 'verdict':
      return hanging([verdictWord(block.verdict), ': ', block.text]);
    case 'list':
      return block.items.map((item) => hanging(item)).join('\n');
    case 'facts':
      return factsText(block.facts);
    case 'table':
      return tableText(block);
    case 'chart':
      return '';
    case 'section':
      return `${wrapped(strong(block.title), WIDTH)}\n${terminalText(block.blocks)}`;
    case 'group':
      return block.blocks.map(blockText).filter(Boolean).join('\n');
    case 'sideBySide':
      return terminalText(block.blocks);
  }
}

export function terminalText(blocks: Blocks): string {
  const texts = blocksOf(blocks).map(blockText).filter(Boolean);
  return texts.join('\n\n').replaceAll(NO_BREAK_SPACE, ' ');
}

/** For stderr, which may be a terminal when stdout is not. */
export function warningText(message: Text): string {
  return hanging(message, `${painted('warning', 'warning:', process.stderr)} `);
}

// A result is described once, as blocks, and each format has one renderer for them. Strings are
// plain text, whoever wrote them: a renderer escapes them, and alone knows colours and widths.
import type { Verdict } from '../stats/checks.js';

/** A verdict's tone is its colour, and suits any word that means the same: `ok`, `FAILED`. */
export type Tone = Verdict | 'strong' | 'warning';

export interface Span {
  text: string;
  tone?: Tone;
  /** The `id` of the section that it leads to, in formats that have links. */
  link?: string;
  /** When to keep it on one line. */
  unbroken?: 'always' | 'where it fits';
}

/** Starts a new line. A `\n` in a string does not, as it may be a user's: it is spelled out. */
export const LINE_BREAK: Span = { text: '\n' };

export type Text = string | Span | readonly Text[];

export interface Heading {
  title: string;
  align?: 'right';
  /** Prose, which wraps to the room that the other columns leave. */
  wraps?: boolean;
}

export interface Column<Row> extends Heading {
  value(row: Row, index: number): Text;
}

export interface Table {
  kind: 'table';
  columns: readonly Heading[];
  rows: readonly (readonly Text[])[];
  /** The same in more columns, for a format that can tell whether they fit. */
  wider?: Table;
}

export type Fact = readonly [label: string, value: Text];

export type Block =
  | { kind: 'paragraph' | 'note' | 'code'; text: Text }
  | { kind: 'verdict'; verdict: Verdict; text: Text }
  | { kind: 'list'; items: readonly Text[] }
  | { kind: 'facts'; facts: readonly Fact[] }
  | Table
  | { kind: 'chart'; svg: string; caption?: string }
  | { kind: 'section'; title: string; id?: string; blocks: readonly Block[] }
  | { kind: 'group' | 'sideBySide'; blocks: readonly Block[] };

type Absent = false | null | undefined;

/** What a view returns. A part that is absent, or has nothing in it, is left out. */
export type Blocks = Block | Absent | readonly Blocks[];

export function blocksOf(blocks: Blocks): Block[] {
  if (!blocks) return [];
  return 'kind' in blocks ? [blocks] : blocks.flatMap(blocksOf);
}

export function spansOf(text: Text): Span[] {
  if (typeof text === 'string') return [{ text }];
  return 'text' in text ? [text] : text.flatMap(spansOf);
}

/** Without its tones. It is not yet safe to show. */
export function plainText(text: Text): string {
  return spansOf(text)
    .map((span) => span.text)
    .join('');
}

export function toned(tone: Tone, text: string): Span {
  return { text, tone };
}

export function strong(text: string): Span {
  return toned('strong', text);
}

export function verdictWord(verdict: Verdict): Span {
  return toned(verdict, verdict);
}

/** Text that a line break would spoil, such as a path. */
export function unbroken(text: string): Span {
  return { text, unbroken: 'always' };
}

/** Text whose lines are best broken after its commas. */
export function commaList(text: string): Text {
  return text
    .split(/(?<=,) /)
    .map((item, index) => [
      index > 0 ? ' ' : '',
      { text: item, unbroken: 'where it fits' as const },
    ]);
}

export function paragraph(...text: Text[]): Blocks {
  return plainText(text) !== '' && { kind: 'paragraph', text };
}

/** Small print, such as how to read a table. */
export function note(...text: Text[]): Blocks {
  return plainText(text) !== '' && { kind: 'note', text };
}

/** A command or flags to copy, continued from line to line as a shell does. It is never wrapped. */
export function code(...lines: string[]): Block {
  const text = lines.map((line, index) => (index > 0 ? [' \\', LINE_BREAK, line] : line));
  return { kind: 'code', text };
}

/** The conclusion: the verdict's word, then why. */
export function verdictBlock(verdict: Verdict, ...text: Text[]): Block {
  return { kind: 'verdict', verdict, text };
}

/** In a terminal, an item has no bullet, and its later lines are indented. */
export function list(entries: readonly (Text | Absent)[]): Blocks {
  const items = entries.filter((item): item is Text => Boolean(item));
  return items.length > 0 && { kind: 'list', items };
}

/** Labels, with their values beside them. */
export function facts(entries: readonly (Fact | Absent)[]): Blocks {
  const present = entries.filter((fact): fact is Fact => Boolean(fact));
  return present.length > 0 && { kind: 'facts', facts: present };
}

export function table<Row>(columns: readonly Column<Row>[], rows: readonly Row[]): Table | false {
  const texts = rows.map((row, index) => columns.map((column) => column.value(row, index)));
  return rows.length > 0 && { kind: 'table', columns, rows: texts };
}

/** A column of words, on the left. */
export function column<Row>(title: string, value: Column<Row>['value']): Column<Row> {
  return { title, value };
}

/** A column of sentences, which wrap. */
export function prose<Row>(title: string, value: Column<Row>['value']): Column<Row> {
  return { title, value, wraps: true };
}

/** A column of figures, on the right. */
export function figure<Row>(title: string, value: Column<Row>['value']): Column<Row> {
  return { title, value, align: 'right' };
}

/** @param svg From `toSvg`, which escapes its own text. A terminal leaves charts out. */
export function chart(svg: string, caption?: string): Block {
  return { kind: 'chart', svg, caption };
}

/** Sections nest. One with an `id` can be linked to. */
export function section(title: string, content: Blocks, id?: string): Blocks {
  const blocks = blocksOf(content);
  return blocks.length > 0 && { kind: 'section', title, id, blocks };
}

/** Blocks that belong together: no blank line parts them in a terminal, nor a page break in print. */
export function group(...content: Blocks[]): Blocks {
  const blocks = blocksOf(content);
  return blocks.length > 0 && { kind: 'group', blocks };
}

/** A view with one more line, such as where its files are, straight under its last block. */
export function withLastLine(view: Blocks, line: string): Blocks {
  const blocks = blocksOf(view);
  return [blocks.slice(0, -1), group(blocks.at(-1), paragraph(unbroken(line)))];
}

/** Each block is a column of equal width, in formats that have the room. */
export function sideBySide(...content: Blocks[]): Blocks {
  const blocks = blocksOf(content);
  return blocks.length > 0 && { kind: 'sideBySide', blocks };
}

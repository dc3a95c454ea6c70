// What the reports on odds tables and bet logs share.
import { counted, grouped } from '../core/format.js';
import { listOf, printable, quote, shortened } from '../core/text.js';
import type { Reading } from '../files/rows.js';
import { appendTo } from '../files/spill.js';

const LONGEST_LABEL = 18;
const KEPT_AT_START = 6;
const MOST_COLUMNS_NAMED = 40;

/** A file's own text, such as a game's id, made safe and short enough for a column. */
export function label(text: string): string {
  return shortened(printable(text), LONGEST_LABEL);
}

/** Labels for names that may be alike for longer than a label is. Different names get different ones. */
export function distinctLabels(names: readonly string[]): (name: string) => string {
  const labels = new Map([...new Set(names)].map((name) => [name, label(name)]));
  const relabel = (anew: (name: string, place: number) => string): void => {
    const alike = new Map<string, string[]>();
    for (const [name, short] of labels) appendTo(alike, short, name);
    for (const own of [...alike.values()].filter(({ length }) => length > 1))
      for (const [place, name] of own.entries()) labels.set(name, anew(name, place));
  };
  relabel(startAndEnd);
  // These differ only in their middle.
  relabel((name, place) => `${labels.get(name)} (${place + 1})`);
  return (name) => labels.get(name) ?? label(name);
}

function startAndEnd(name: string): string {
  const characters = [...printable(name)];
  if (characters.length > LONGEST_LABEL)
    characters.splice(KEPT_AT_START, characters.length + 1 - LONGEST_LABEL, '…');
  return characters.join('');
}

/** What became of a file's rows, and which of its columns were not used. */
export function readingNotes({ rows, unusedColumns }: Reading): string[] {
  const reasons = rows.leftOut.map((each) => `${grouped(each.rows)} ${each.reason}`);
  const leftOut = reasons.length > 0 ? `; left out: ${listOf(reasons, 'and')}` : ', none left out';
  const names = unusedColumns.slice(0, MOST_COLUMNS_NAMED).map(quote);
  const unnamed = unusedColumns.length - names.length;
  if (unnamed > 0) names.push(counted(unnamed, 'other'));
  return [
    `Rows: ${grouped(rows.read)} read, ${grouped(rows.audited)} checked${leftOut}.`,
    ...(rows.hidden
      ? [`Read, though the workbook does not show it: ${listOf(rows.hidden, 'and')}.`]
      : []),
    ...(names.length > 0 ? [`Columns not used: ${listOf(names, 'and')}.`] : []),
  ];
}

/** Says how many findings a list left out, if any. */
export function moreText(count: number, listed: number): string | undefined {
  return count > listed ? `... and ${grouped(count - listed)} more (see --list).` : undefined;
}

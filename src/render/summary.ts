// A result as Markdown in limited room. GitHub shows none of a step's summary if it is past 1 MiB.
import { counted } from '../core/format.js';
import { type Block, type Blocks, blocksOf, note, section } from './blocks.js';
import { markdownText } from './markdown.js';

export const SUMMARY_BYTES: number = 2 ** 20;
const WHY = "to stay under GitHub's 1 MiB for a summary. The command's own output has everything.";

/** With at most so many rows in each table or list, and a note under one that had more. */
function withRows(blocks: Blocks, most: number): Blocks {
  const rest = ({ length }: readonly unknown[]): Blocks =>
    length > most && note(`Left out: ${counted(length - most, 'more row')}, ${WHY}`);
  return blocksOf(blocks).map((block): Blocks => {
    if ('blocks' in block) return { ...block, blocks: blocksOf(withRows(block.blocks, most)) };
    if (block.kind === 'list')
      return [{ ...block, items: block.items.slice(0, most) }, rest(block.items)];
    if (block.kind !== 'table') return block;
    if (block.wider) return withRows(block.wider, most);
    return [{ ...block, rows: block.rows.slice(0, most) }, rest(block.rows)];
  });
}

function verdictsIn(blocks: Blocks): Block[] {
  return blocksOf(blocks).flatMap((block) =>
    'blocks' in block ? verdictsIn(block.blocks) : block.kind === 'verdict' ? block : [],
  );
}

/**
 * The whole result if it fits. Otherwise it is cut to about half of the room, so that the next
 * command's verdict fits too. Undefined if not even the heading fits.
 */
export function summaryText(title: string, blocks: Blocks, roomBytes: number): string | undefined {
  const textOf = (body: Blocks): string => markdownText(section(title, body));
  let [last, cut]: (string | undefined)[] = [];
  // From a few rows upwards, so that a million are never written out only to be dropped.
  for (let most = 1; ; most *= 2) {
    const text = textOf(withRows(blocks, most));
    if (text === last && Buffer.byteLength(text) <= roomBytes) return text;
    if (text === last || Buffer.byteLength(text) > 2 * SUMMARY_BYTES) break;
    if (Buffer.byteLength(text) <= roomBytes / 2) cut = text;
    last = text;
  }
  const rest = note(`Left out: all but the verdict, ${WHY}`);
  return (
    cut ??
    [textOf([verdictsIn(blocks), rest]), textOf(rest)].find(
      (text) => Buffer.byteLength(text) <= roomBytes,
    )
  );
}

import { percent, points } from '../../core/format.js';
import {
  type Blocks,
  column,
  figure,
  group,
  LINE_BREAK,
  list,
  paragraph,
  type Text,
  table,
} from '../../render/blocks.js';
import { moreText, readingNotes } from '../findings-view.js';
import { summaryBlocks } from '../summary.js';
import { PLACE_COLUMNS, shownText } from './check-view.js';
import type { RowChange, RowPlace, TableDiff } from './diff.js';

const rtpText = (rtp: number | null): string => (rtp === null ? '-' : percent(rtp));

/** In points, with its sign. */
function shift(before: number | null, after: number | null, decimals: number): string {
  if (before === null || after === null) return '';
  return `${after > before ? '+' : ''}${points(after - before, decimals)}`;
}

function changesView({ changes, changeCount }: TableDiff, listed: number): Blocks {
  const shown = changes.slice(0, listed);
  const columns = [
    ...PLACE_COLUMNS,
    column<RowChange>('Field', ({ field }) => field),
    figure<RowChange>('Old', (change) => shownText(change.field, change.old)),
    figure<RowChange>('New', (change) => shownText(change.field, change.new)),
    figure<RowChange>('RTP', ({ field, oldRtp, newRtp }) =>
      field === 'oddsRounded' ? shift(oldRtp, newRtp, 2) : '',
    ),
  ];
  return group(table<RowChange>(columns, shown), list([moreText(changeCount, shown.length)]));
}

function cardsText({ cards }: RowPlace): Text {
  const [hands, board] = cards.split(' on ');
  return board ? [hands, LINE_BREAK, `on ${board}`] : hands;
}

function onlyInView(file: string, shown: readonly RowPlace[], count: number): Blocks {
  return group(
    count > 0 && paragraph(`Only in ${file}:`),
    table<RowPlace>([...PLACE_COLUMNS, column('Cards', cardsText)], shown),
    list([moreText(count, shown.length)]),
  );
}

/** @param listed The most differences of each kind to show. */
export function tableDiffView(diff: TableDiff, listed: number): Blocks {
  const { oldFile, newFile, rows, stages } = diff;
  return [
    list([
      `From ${oldFile} to ${newFile}`,
      `Compared: ${diff.fields.join(', ')}`,
      ...readingNotes(diff.oldReading).map((note) => `Old table. ${note}`),
      ...readingNotes(diff.newReading).map((note) => `New table. ${note}`),
    ]),
    changesView(diff, listed),
    onlyInView(oldFile, diff.removed.slice(0, listed), rows.removed),
    onlyInView(newFile, diff.added.slice(0, listed), rows.added),
    table(
      [
        column('Stage', ({ stage }) => stage),
        figure('Old RTP', ({ oldRtp }) => rtpText(oldRtp)),
        figure('New RTP', ({ newRtp }) => rtpText(newRtp)),
        figure('Points', ({ oldRtp, newRtp }) => shift(oldRtp, newRtp, 3)),
      ],
      stages,
    ),
    summaryBlocks(diff.checks),
  ];
}

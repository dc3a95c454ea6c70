// What the workbook's sheets share.
import { heading, type SheetCell, text } from '../../render/xlsx.js';

export const AS_RTP = { format: '0.0000%' };
export const AS_RETURN = { format: '0.00%' };
export const AS_STAKES = { format: '0.000000' };
export const AS_WHOLE = { format: '#,##0' };

/** A column's heading, its width in characters, and its cell in each row. */
export interface SheetColumn<Row> {
  title: string;
  width: number;
  isText?: boolean;
  cell(row: Row, line: number): SheetCell;
}

const widthOf = (columns: readonly { width: number }[]): number =>
  columns.reduce((sum, { width }) => sum + width, 0);

export const titleRow = (title: string): SheetCell[] => [
  text(title, { fontWeight: 'bold', fontSize: 14 }),
];

const LINE_HEIGHT = 15;

/** A spreadsheet may not fit a row to wrapped text, so this gives its height. */
export function wrapped(words: string, width: number) {
  return { wrap: true, height: LINE_HEIGHT * Math.max(1, Math.ceil(words.length / width)) };
}

export const AS_WORDS = { align: 'left', indent: 1 } as const;

export function headingRow<Row>(columns: readonly SheetColumn<Row>[]): SheetCell[] {
  const style = { wrap: true, height: 2 * LINE_HEIGHT };
  return columns.map(({ title, isText }) => heading(title, { ...style, ...(isText && AS_WORDS) }));
}

/** Words across some columns. */
export function proseRow(words: string, columns: readonly { width: number }[]): SheetCell[] {
  const style = { ...wrapped(words, widthOf(columns)), columnSpan: columns.length };
  return columns.map((_, at) =>
    at === 0 ? text(words, { ...style, alignVertical: 'top' }) : null,
  );
}

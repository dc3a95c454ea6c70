// Writes workbooks. The library is slow to load, so import this only when one is asked for.

import writeExcelFile, {
  type Cell,
  type CellObject,
  type Feature,
  type Image,
  type Sheet,
} from 'write-excel-file/node';
import { shortened } from '../core/text.js';

/** What the library takes as an image, which no sheet of ours has. */
type FileContent = Image['content'];

export type SheetCell = Cell;
export type Worksheet = Sheet<FileContent>;
type Style = Omit<CellObject, 'type' | 'value'>;

/** Excel allows 32,767 characters in a cell. */
const LONGEST_TEXT = 4000;

/** It stays text, even if it starts with `=`. */
export function text(words: string, style: Style = {}): SheetCell {
  // A spreadsheet reads `_x0041_` as `A`, unless its first character is escaped in the same way.
  const value = shortened(words, LONGEST_TEXT).replace(/_(?=x[0-9a-f]{4}_)/gi, '_x005F_');
  return { type: String, value, ...style };
}

export function number(value: number | null | undefined, style: Style = {}): SheetCell {
  return typeof value === 'number' ? { type: Number, value, ...style } : null;
}

/** It is saved with no value, so a spreadsheet works it out on opening. */
export function formula(value: string, style: Style = {}): SheetCell {
  return { type: 'Formula', value, ...style };
}

export function heading(title: string, style: Style = {}): SheetCell {
  return text(title, { fontWeight: 'bold', backgroundColor: '#E3E7ED', align: 'right', ...style });
}

const PRINT_ONE_PAGE_WIDE: Feature<FileContent> = {
  files: {
    transform: {
      'xl/worksheets/sheet{id}.xml': {
        transform: (xml) =>
          xml
            .replace(/<worksheet [^>]*>/, '$&<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>')
            .replace('<pageSetup ', '$&fitToHeight="0" '),
      },
    },
  },
};

export function workbookBytes(sheets: readonly Worksheet[]): Promise<Buffer> {
  return writeExcelFile(
    sheets.map((sheet) => ({ ...sheet, orientation: 'landscape' as const })),
    { fontFamily: 'Calibri', fontSize: 11, features: [PRINT_ONE_PAGE_WIDE] },
  ).toBuffer();
}

import readWorkbook from 'read-excel-file/node';
import { at, InputError } from '../core/errors.js';
import { fold, listOf, printable, quote } from '../core/text.js';
import type { ColumnFinder } from './columns.js';
import { findHeader, gridRows, HEADER_LINES } from './grid.js';
import type { Row, Rows } from './rows.js';
import type { Source } from './source.js';
import { limitedChunks } from './text-file.js';

/** A workbook cannot be streamed, and takes some 40 times its size to hold. */
const MAX_WORKBOOK_BYTES = 50 * 2 ** 20;
/** Excel keeps this many digits; the file shows the noise beyond them. */
const EXCEL_DIGITS = 15;

interface Sheet {
  name: string;
  rows: Row[];
}

/** Reads the sheet that is named, or else the one sheet that has the columns. */
export async function xlsxRows<Column extends string>(
  source: Source,
  finder: ColumnFinder<Column>,
  sheetName?: string,
): Promise<Rows<Column>> {
  const { path } = source;
  const all = await readSheets(source);
  const names = (sheets: Sheet[]): string[] => sheets.map(({ name }) => quote(name));
  const sheets = all.filter(({ name }) => fold(name) === fold(sheetName ?? name));
  if (sheetName !== undefined && sheets.length === 0) {
    throw new InputError(`no sheet is named ${quote(sheetName)}. Use ${listOf(names(all))}.`, path);
  }
  const headed = sheets.flatMap((sheet) => {
    const header = findHeader(sheet.rows.slice(0, HEADER_LINES), finder);
    return header ? [{ ...sheet, header }] : [];
  });
  if (headed.length === 0) throw new InputError('it is empty: no sheet has any rows.', path);
  const fitting = headed.filter(({ header }) => finder.hasRequired(header.cells));
  if (fitting.length > 1) {
    const which = listOf(names(fitting), 'and');
    throw new InputError(`the sheets ${which} each hold such rows. Choose with --sheet.`, path);
  }
  const { header, rows } = fitting[0] ?? headed[0];
  const grid = at(`${path}:${header.line}`, () =>
    gridRows(path, header, finder, () => rows.slice(header.line)),
  );
  return { ...grid, pointByDefault: true };
}

async function readSheets(source: Source): Promise<Sheet[]> {
  const bytes = Buffer.concat([...limitedChunks(source.bytes(), MAX_WORKBOOK_BYTES, source.path)]);
  try {
    return (await readWorkbook(bytes)).map(({ sheet, data }) => ({
      name: String(sheet),
      rows: data.map((cells, index) => ({ line: index + 1, cells: cells.map(cellText) })),
    }));
  } catch (error) {
    const cause = printable(String((error as Error).message).slice(0, 200));
    throw new InputError(`it is damaged, or is not an xlsx workbook (${cause}).`, source.path);
  }
}

function cellText(cell: unknown): string {
  if (typeof cell === 'number') return String(Number(cell.toPrecision(EXCEL_DIGITS)));
  if (!(cell instanceof Date)) return String(cell ?? '');
  // A time is stored as a fraction of a day, and so can come back a millisecond early.
  return new Date(Math.round(cell.getTime() / 1000) * 1000).toISOString();
}

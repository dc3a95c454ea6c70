import { InputError } from '../core/errors.js';
import { counted } from '../core/format.js';
import { fold, listOf, quote } from '../core/text.js';
import { MEGABYTE } from './bytes.js';
import type { ColumnFinder } from './columns.js';
import { findHeader, gridRows, HEADER_LINES, isBlank } from './grid.js';
import { couldBeData, holdsCards } from './lookalikes.js';
import type { Row, RowFormat } from './rows.js';
import type { Source } from './source.js';
import { limitedChunks } from './text-file.js';
import { type Sheet, Workbook } from './workbook.js';
import { ZippedXml } from './zipped-xml.js';

/** The packed file is held in memory, since a zip file's index is at its end. */
const MAX_WORKBOOK_BYTES = 50 * MEGABYTE;

/** Reads the sheet that is named, or else the one sheet that has such rows. */
export function xlsxRows<Column extends string>(
  source: Source,
  finder: ColumnFinder<Column>,
  sheetName?: string,
): RowFormat<Column> {
  const { path } = source;
  const bytes = Buffer.concat([...limitedChunks(source.bytes(), MAX_WORKBOOK_BYTES, path)]);
  const book = new Workbook(new ZippedXml(path, bytes));
  const names = (sheets: Sheet[]): string[] =>
    sheets.map(({ name, isHidden }) => `${quote(name)}${isHidden ? ' (hidden)' : ''}`);
  const sheets = book.sheets.filter(({ name }) => fold(name) === fold(sheetName ?? name));
  if (sheetName !== undefined && sheets.length === 0) {
    const choices = listOf(names(book.sheets));
    throw new InputError(`no sheet is named ${quote(sheetName)}. Use ${choices}.`, path);
  }
  const headed = sheets.flatMap((sheet) => {
    const top = topRows(book.rows(sheet));
    const header = findHeader(top, finder);
    return header ? [{ ...sheet, top, header }] : [];
  });
  if (headed.length === 0) throw new InputError('it is empty: no sheet has any rows.', path);
  const fitting = headed.filter(({ header }) => finder.requiredIn(header.fields) === 'all');
  if (fitting.length > 1) {
    const which = listOf(names(fitting), 'and');
    throw new InputError(`the sheets ${which} each hold such rows. Choose with --sheet.`, path);
  }
  const chosen = fitting[0] ?? headed.find(({ isHidden }) => !isHidden) ?? headed[0];
  if (chosen.isHidden && sheetName === undefined) {
    throw new InputError(
      `its rows are on ${theSheet(chosen)}, and may not be those that it shows. ` +
        `To read them, unhide the sheet or add --sheet ${quote(chosen.name)}.`,
      path,
    );
  }
  let hiddenRows = 0;
  function* below(): Generator<Row> {
    let [passed, hidden] = [0, 0];
    for (const row of book.rows(chosen)) {
      if (passed++ <= headerPlace) continue;
      if (row.isHidden) hidden++;
      yield row;
    }
    hiddenRows = hidden;
  }
  const headerPlace = chosen.top.indexOf(chosen.header);
  const hiddenColumns = book.hiddenColumns.get(chosen.part) ?? [];
  const grid = gridRows({ ...chosen, path, below, ragged: true }, finder);

  const others = book.sheets
    .filter(({ part }) => part !== chosen.part)
    .map((sheet) => ({ ...sheet, ...survey(book.rows(sheet), chosen.header, finder) }));
  const rival = others.find(({ dataLine }) => dataLine !== undefined);
  if (rival && sheetName === undefined) {
    throw new InputError(
      `row ${rival.dataLine} of ${theSheet(rival)} could be more of the rows of ` +
        `${quote(chosen.name)}, and would not be checked. Move such rows under the one header, ` +
        `or leave them unchecked with --sheet ${quote(chosen.name)}.`,
      path,
    );
  }
  return {
    ...grid,
    pointByDefault: true,
    from1904: book.from1904,
    hidden: () => [
      ...(chosen.isHidden ? [theSheet(chosen)] : []),
      ...(hiddenRows > 0 ? [counted(hiddenRows, 'hidden row')] : []),
      ...Object.values<number>(grid.index)
        .filter((place) => hiddenColumns.some(({ first, last }) => first <= place && place <= last))
        .map((place) => `the hidden column ${quote(grid.headers[place])}`),
    ],
    read(leaveOut) {
      for (const other of others) leaveOut(`on ${theSheet(other)}`, other.rows);
      return grid.read(leaveOut);
    },
  };
}

function theSheet({ name, isHidden }: Sheet): string {
  return `the ${isHidden ? 'hidden ' : ''}sheet ${quote(name)}`;
}

function topRows(rows: Iterable<Row>): Row[] {
  const top: Row[] = [];
  for (const row of rows) if (top.push(row) === HEADER_LINES) break;
  return top;
}

/**
 * Counts another sheet's rows, and finds the first that could be data under `header`. A summary is
 * not taken for data. It is known by a heading of another width, with none of the required columns.
 */
function survey(
  sheet: Iterable<Row>,
  header: Row,
  finder: ColumnFinder<string>,
): { rows: number; dataLine?: number } {
  const widthOf = (fields: string[]): number => fields.filter((field) => field.trim()).length;
  let rows = 0;
  let dataLine: number | undefined;
  let inSummary = false;
  for (const { line, fields } of sheet) {
    if (isBlank(fields)) continue;
    rows++;
    if (dataLine !== undefined) continue;
    const width = widthOf(fields);
    const asWide = width === widthOf(header.fields);
    if (couldBeData(fields)) {
      if (!inSummary || asWide || fields.some(holdsCards)) dataLine = line;
    } else if (width > 1 && !fields.some((field) => /^\d/.test(field))) {
      inSummary = !asWide && finder.requiredIn(fields) === 'none';
    }
  }
  return { rows, dataLine };
}

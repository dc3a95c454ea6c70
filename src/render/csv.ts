import { stringify } from 'csv-stringify/sync';
import { Rational } from '../core/rational.js';
import type { Whole } from '../core/whole.js';

/** A number that is already formatted. Unlike text, it may start with a minus sign. */
export interface Figure {
  digits: string;
}

/** Text is escaped so that no spreadsheet takes it for a formula. Null is an empty field. */
export type CsvValue = string | number | bigint | Figure | null;

export type Columns<Row> = Record<string, (row: Row) => CsvValue>;

export function fixed(value: number | null | undefined, decimals: number): Figure | null {
  return typeof value === 'number' ? { digits: Rational.from(value).toFixed(decimals) } : null;
}

/** A result: a fraction to 9 decimals. */
export function fraction(value: number | null | undefined): Figure | null {
  return fixed(value, 9);
}

export function pence(total: Whole): bigint {
  return BigInt(total);
}

export function csvRows(rows: readonly (readonly CsvValue[])[]): string {
  return stringify(rows as CsvValue[][], {
    escape_formulas: true,
    // Some spreadsheets split at these too, and would run what follows as a formula.
    quoted_match: /[;\t]/,
    cast: { object: (figure) => ({ value: String(figure.digits), escape_formulas: false }) },
  });
}

export function csvText<Row>(columns: Columns<Row>, rows: readonly Row[]): string {
  const readers = Object.values(columns);
  return csvRows([Object.keys(columns), ...rows.map((row) => readers.map((read) => read(row)))]);
}

/** Columns that can read a cell, and the row of it that is being written. */
export type CellColumns<Cell, Row> = Record<string, (cell: Cell, row: Row) => CsvValue>;

/**
 * A file with some rows for each cell, such as one for each of its stages.
 * @param around The columns that go before and after those of each row.
 */
export function csvByCell<Cell, Row>(
  cells: readonly Cell[],
  { before, after }: { before: Columns<Cell>; after: CellColumns<Cell, Row> },
  columns: Columns<Row>,
  rowsOf: (cell: Cell) => readonly Row[],
): string {
  const rows = cells.flatMap((cell) =>
    rowsOf(cell).map((row) => [
      ...Object.values(before).map((read) => read(cell)),
      ...Object.values(columns).map((read) => read(row)),
      ...Object.values(after).map((read) => read(cell, row)),
    ]),
  );
  return csvRows([[before, columns, after].flatMap(Object.keys), ...rows]);
}

/** The columns that open every report of a run. */
export function runColumns(run: { name: string; seed: string }): Columns<{ cell: number }> {
  return { cell: ({ cell }) => cell, scenario: () => run.name, seed: () => run.seed };
}

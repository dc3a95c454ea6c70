// The columns of this file are a promise: add new ones at the end, and never rename one.
import { InputError } from '../../core/errors.js';
import type { Content } from '../../files/write.js';
import { type Columns, csvText, fraction } from '../../render/csv.js';
import type { PayLine } from './lines.js';

const COLUMNS: Columns<PayLine> = {
  hands: (line) => line.hands,
  stage: (line) => line.stage,
  boards: (line) => line.boards,
  from_count: (line) => line.fromCount,
  to_count: (line) => line.toCount,
  odds: (line) => line.odds,
  offered: (line) => fraction(line.offered),
  win_chance: (line) => fraction(line.winChance),
  rtp: (line) => fraction(line.rtp),
  rtp_share: (line) => fraction(line.rtpShare),
};

async function payTableWorkbook(lines: readonly PayLine[]): Promise<Content> {
  const { heading, number, text, workbookBytes } = await import('../../render/xlsx.js');
  const rows = lines.map((line) =>
    Object.values(COLUMNS).map((read) => {
      const value = read(line);
      if (typeof value === 'string') return text(value, { align: 'right' });
      if (typeof value !== 'object') return number(Number(value));
      return value && number(Number(value.digits), { format: '0.0000%' });
    }),
  );
  const titles = Object.keys(COLUMNS);
  return workbookBytes([
    {
      sheet: 'Pay table',
      data: [titles.map((title) => heading(title)), ...rows],
      columns: titles.map(() => ({ width: 13 })),
      stickyRowsCount: 1,
    },
  ]);
}

const OTHER_SPREADSHEETS = /\.(xls[bm]?|xlt[mx]?|f?ods|ots|numbers|gnumeric)$/i;

/** Gives what makes a file of this name: a workbook for `.xlsx`, and else CSV. */
export function payTableWriter(path: string): (lines: readonly PayLine[]) => Promise<Content> {
  if (OTHER_SPREADSHEETS.test(path)) {
    throw new InputError('a pay table is written as CSV or xlsx. Name a .csv or .xlsx file.');
  }
  return /\.xlsx$/i.test(path) ? payTableWorkbook : async (lines) => csvText(COLUMNS, lines);
}

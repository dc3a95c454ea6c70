import { InputError } from '../../core/errors.js';
import { counted } from '../../core/format.js';
import { fold, quote } from '../../core/text.js';
import { type Fields, mergedAccounts, type Row, type Rows } from '../../files/rows.js';
import type { FaultNotes } from './bet-judge.js';
import type { BetLog } from './bet-log.js';
import { Condition } from './condition.js';
import { Ledger } from './ledger.js';
import { type LedgerEntry, ledgerReader } from './ledger-rows.js';
import type { LedgerSurvey } from './ledger-survey.js';
import type { Finding, LogFile, RowsReport } from './log-audit.js';
import { isVoid, LOG_COLUMNS, type LogColumn } from './log-columns.js';
import { BetReader, type LoggedBet } from './logged-bets.js';
import {
  amountsIfReadable,
  statedAmounts,
  statedTotals,
  TotalsCheck,
  totalsTest,
} from './totals-rows.js';

import { amountText } from './wording.js';

const OF_TOTALS = 'of totals';
const OUTSIDE_WINDOW = 'outside --from and --to';
export const UNHEARD: FaultNotes = { note: () => undefined, isRepeat: () => false };

/** Reads a row that met every condition, or else leaves it out with a reason. */
type RowReader<Item> = (field: Fields<LogColumn>, row: Row) => Item | undefined;
type ReaderOfFile<Item> = (
  reader: BetReader,
  leaveOut: (reason: string) => undefined,
) => RowReader<Item>;

/** One pass over the rows of all a log's files. It gives the bets, and accounts for every other row. */
export class LogRows {
  private readonly files: LogFile[] = [];
  private readonly conditions: Condition[];
  private readonly totals: TotalsCheck;
  private readonly unusedColumns = new Set<string>();
  private readonly counts = {
    rowsNotMatching: 0,
    emptyPayouts: 0,
    betsOutsideWindow: 0,
    voidBets: 0,
  };
  private readonly ledger: Ledger | undefined;

  /** @param notes Takes the faults that reading finds. Only a ledger calls its `isRepeat`. */
  constructor(
    private readonly log: BetLog,
    private readonly notes: FaultNotes = UNHEARD,
  ) {
    this.conditions = (log.options.where ?? []).map((text) => new Condition(text));
    // An export's totals may leave out its void bets, as if that were one more condition.
    this.totals = new TotalsCheck(this.conditions.length + 1, (line, found) =>
      notes.note(line, found),
    );
    this.ledger = log.ledger && new Ledger(log, log.ledger, notes);
  }

  bets(): Generator<LoggedBet> {
    return this.ledger?.bets(this.entries()) ?? this.read((...file) => this.betReader(...file));
  }

  /** For a glance at how the log is written. Those of a ledger are not yet paid. */
  *firstBets(): Generator<LoggedBet> {
    if (!this.ledger) yield* this.bets();
    else for (const { bet } of this.entries()) if (bet) yield bet;
  }

  private entries(): Generator<LedgerEntry> {
    const { log } = this;
    return this.read((reader) => ledgerReader(reader, log, log.ledger as LedgerSurvey));
  }

  private betReader(
    reader: BetReader,
    leaveOut: (reason: string) => undefined,
  ): RowReader<LoggedBet> {
    const { log, totals, counts } = this;
    return (field, row) => {
      if (reader.mayHaveStatus && isVoid(field('status')))
        return leaveOut(this.voidBet(field, row, reader));
      const bet = reader.bet(field, row);
      totals.add(bet.hadEmptyPayout ? { ...bet, payout: undefined } : bet, 0);
      if (!log.isInWindow(bet.time)) {
        counts.betsOutsideWindow++;
        return leaveOut(OUTSIDE_WINDOW);
      }
      if (bet.hadEmptyPayout) counts.emptyPayouts++;
      return bet;
    };
  }

  /** Checks that a void bet paid nothing or its stake, and has a new id. Gives why it is left out. */
  private voidBet(field: Fields<LogColumn>, row: Row, reader: BetReader): string {
    const { log, notes } = this;
    const stated = statedAmounts(field, reader.anyMoney, field('currency'));
    this.totals.add(stated, 1 << this.conditions.length);
    const hasWindow = (log.options.from ?? log.options.to) !== undefined;
    if (hasWindow && !log.isInWindow(reader.timeOf(field))) return OUTSIDE_WINDOW;
    this.counts.voidBets++;
    const { stake = 0, profit, currency } = stated;
    const { payout = profit === undefined ? 0 : stake + profit } = stated;
    let found: Finding | undefined;
    if (payout !== 0 && payout !== stake) {
      const [paid, staked] = [payout, stake].map((amount) => amountText(amount, currency));
      const detail = `it is ${quote(field('status'))}, but paid ${paid} on a stake of ${staked}`;
      found = { fault: 'void-paid', detail };
    }
    notes.note(reader.lineOf(row), found, reader.idOf(field));
    return 'void, cancelled or refunded';
  }

  private *read<Item>(readerOfFile: ReaderOfFile<Item>): Generator<Item> {
    const { log, files, conditions, totals, counts } = this;
    let line = 0;
    for (const { path, rows } of log.files) {
      const start = line;
      log.starts[files.length] = start;
      if (!rows) {
        files.push({ file: path, rows: mergedAccounts([]) });
        continue;
      }
      const reader = new BetReader(rows, log, start);
      const fields = conditions.map(({ column }) => rows.fieldNamed(column, '--where'));
      log.requireSameColumns(rows);
      const kindOfTotals = totalsTest(rows);
      const leftOut = new Map<string, number>();
      const leaveOut = (reason: string): undefined =>
        void leftOut.set(reason, (leftOut.get(reason) ?? 0) + 1);
      /** A bit for each condition that the row fails. It is left out for the first. */
      const failures = (row: Row): number => {
        let failed = 0;
        for (let at = 0; at < conditions.length; at++) {
          const reason = conditions[at].reasonToLeaveOut(fields[at](row));
          if (reason && !failed) leaveOut(reason);
          if (reason) failed |= 1 << at;
        }
        return failed;
      };

      const readRow = readerOfFile(reader, leaveOut);
      const items = rows.parse((field, row): Item | undefined => {
        line = Math.max(line, start + row.line);
        const kind = kindOfTotals(row);
        if (kind === 'labelled' && log.ledger) return leaveOut(`${OF_TOTALS} (not added up)`);
        if (kind === 'labelled') {
          totals.check(start + row.line, statedTotals(field, row, reader.anyMoney));
          return leaveOut(OF_TOTALS);
        }
        if (kind === 'bare' && totals.addsUpTo(amountsIfReadable(field, reader.anyMoney)))
          return leaveOut(OF_TOTALS);
        const failed = failures(row);
        if (failed) {
          counts.rowsNotMatching++;
          totals.add(amountsIfReadable(field, reader.anyMoney), failed);
          return undefined;
        }
        return readRow(field, row);
      });
      let audited = 0;
      for (const item of items) {
        if (!item) continue;
        audited++;
        yield item;
      }
      totals.endFile();
      for (const name of [...rows.unusedColumns, ...this.unread(rows)])
        this.unusedColumns.add(name);
      const reasons = [...leftOut].map(([reason, rows]) => ({ reason, rows }));
      files.push({ file: path, rows: rows.account(audited, reasons) });
    }
  }

  /** The headers of columns that are known, but that this kind of log has no use for. */
  private unread(rows: Rows<LogColumn>): string[] {
    const { log, conditions } = this;
    const named = [...conditions.map(({ column }) => column), ...log.by].map(fold);
    const isRead = (column: LogColumn): boolean =>
      column === 'odds' ? log.hasPrices : log.has(column) || named.includes(fold(column));
    return LOG_COLUMNS.filter((column) => rows.has(column) && !isRead(column))
      .map((column) => rows.format.headers[rows.format.index[column]])
      .filter((header) => !named.includes(fold(header)));
  }

  /** Once every bet was given. */
  whatWasRead(): RowsRead {
    const { files, conditions, counts } = this;
    const ledger = this.ledger?.account ?? null;
    if (ledger) counts.betsOutsideWindow = ledger.outsideWindow;
    const report = {
      files,
      rows: mergedAccounts(files.map((file) => file.rows)),
      unusedColumns: [...this.unusedColumns],
      ledger,
      where: conditions.map((condition) => condition.result()),
      ...counts,
      totalsChecked: this.totals.checked,
    };
    return { report, whereValues: conditions.map((condition) => condition.valuesText()).join(' ') };
  }
}

export interface RowsRead {
  report: RowsReport;
  /** What the columns of the conditions held, in words. */
  whereValues: string;
}

/** Refuses a log with nothing to judge. A row that was lost is a fault of this program. */
export function requireRows(
  { report, whereValues }: RowsRead,
  judged: number,
  faults: number,
): void {
  const { rows, ledger, betsOutsideWindow, voidBets, rowsNotMatching } = report;
  const placed = Object.values({ ...ledger, bets: judged }).reduce((sum, count) => sum + count);
  if (rows.audited !== placed) throw new Error(`${placed} of ${rows.audited} rows were judged`);
  if (judged + faults > 0) return;
  if (betsOutsideWindow > 0) {
    const bets = counted(betsOutsideWindow, 'bet');
    throw new InputError(`none of its ${bets} is between --from and --to.`);
  }
  if (voidBets > 0 || ledger?.void) throw new InputError('all its bets are void.');
  if (rowsNotMatching === 0) throw new InputError('it has a header, but no rows of bets.');
  throw new InputError(`no row matches. ${whereValues}`, '--where');
}

import { InputError } from '../../core/errors.js';
import { counted } from '../../core/format.js';
import { mergedAccounts, type Row } from '../../files/rows.js';
import type { BetLog } from './bet-log.js';
import { Condition } from './condition.js';
import type { Finding, LogFile, RowsReport } from './log-audit.js';
import { BetReader, type LoggedBet } from './logged-bets.js';
import { amountsIfReadable, statedTotals, TotalsCheck, totalsTest } from './totals-rows.js';

const OF_TOTALS = 'of totals';

/** One pass over the rows of all a log's files. It gives the bets, and accounts for every other row. */
export class LogRows {
  private readonly files: LogFile[] = [];
  private readonly conditions: Condition[];
  private readonly totals: TotalsCheck;
  private readonly unusedColumns = new Set<string>();
  private readonly counts = { rowsNotMatching: 0, emptyPayouts: 0, betsOutsideWindow: 0 };

  constructor(
    private readonly log: BetLog,
    noteFault: (line: number, finding: Finding) => void = () => {},
  ) {
    this.conditions = (log.options.where ?? []).map((text) => new Condition(text));
    this.totals = new TotalsCheck(this.conditions.length, noteFault);
  }

  *bets(): Generator<LoggedBet> {
    const { log, files, conditions, totals, counts } = this;
    const { from = -Infinity, to = Infinity } = log.options;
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

      const bets = rows.parse((field, row): LoggedBet | undefined => {
        line = Math.max(line, start + row.line);
        const kind = kindOfTotals(row);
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
        const bet = reader.bet(field, row);
        totals.add(bet.hadEmptyPayout ? { ...bet, payout: undefined } : bet, 0);
        if (bet.time === undefined || (bet.time >= from && bet.time <= to)) return bet;
        counts.betsOutsideWindow++;
        return leaveOut('outside --from and --to');
      });
      let audited = 0;
      for (const bet of bets) {
        if (!bet) continue;
        audited++;
        if (bet.hadEmptyPayout) counts.emptyPayouts++;
        yield bet;
      }
      totals.endFile();
      for (const name of rows.unusedColumns) this.unusedColumns.add(name);
      const reasons = [...leftOut].map(([reason, rows]) => ({ reason, rows }));
      files.push({ file: path, rows: rows.account(audited, reasons) });
    }
  }

  /** Once every bet was given. A row that was lost is a fault of this program, and ends the audit. */
  report(judged: number): RowsReport {
    const { files, conditions, counts } = this;
    const rows = mergedAccounts(files.map((file) => file.rows));
    if (rows.audited !== judged) throw new Error(`${judged} of ${rows.audited} bets were judged`);
    const where = conditions.map((condition) => condition.result());
    const [unusedColumns, totalsChecked] = [[...this.unusedColumns], this.totals.checked];
    if (judged > 0) return { files, rows, unusedColumns, where, ...counts, totalsChecked };
    if (counts.betsOutsideWindow > 0) {
      const bets = counted(counts.betsOutsideWindow, 'bet');
      throw new InputError(`none of its ${bets} is between --from and --to.`);
    }
    if (counts.rowsNotMatching === 0) throw new InputError('it has a header, but no rows of bets.');
    const values = conditions.map((condition) => condition.valuesText()).join(' ');
    throw new InputError(`no row matches. ${values}`, '--where');
  }
}

import { resolve } from 'node:path';
import { InputError } from '../../core/errors.js';
import { fold, listOf, printable } from '../../core/text.js';
import { idCheck } from '../../files/ids.js';
import type { MoneyUnit } from '../../files/money.js';
import type { DecimalMark } from '../../files/numbers.js';
import type { OddsFormat } from '../../files/odds-notation.js';
import type { RowFiles } from '../../files/row-file.js';
import type { Rows } from '../../files/rows.js';
import { type DateEvidence, dateEvidence, type TimeStyle } from '../../files/times.js';
import { type LedgerSurvey, NOTHING_TO_MATCH_BY, surveyLedger } from './ledger-survey.js';
import type { Place } from './log-audit.js';
import { columnsOf, isLedger, LEDGER_NAMES, type LogColumn } from './log-columns.js';

/** How to read a log, which of its rows to audit, and how to group them. */
export interface LogOptions extends TimeStyle {
  money?: MoneyUnit;
  decimalMark?: DecimalMark;
  oddsFormat?: OddsFormat;
  /** With `zero`, a blank, null or `NA` payout is a loss. Otherwise it is refused. */
  emptyPayout?: 'zero';
  /** Milliseconds since 1970, both included. */
  from?: number;
  to?: number;
  /** Conditions that a row must all meet, such as `status=SETTLED` or `type!=FREE`. */
  where?: readonly string[];
  /** More columns to group by. */
  by?: readonly string[];
}

/** Each `--where` takes one bit of a 32-bit integer, and one more bit marks a void bet. */
const MOST_CONDITIONS = 30;
const CARD_COLUMNS = ['hands', 'board', 'stage', 'hand_index'] as const;
/** A file that lacked one of these would be checked less than the report says. */
const SAME_IN_ALL = [
  ...CARD_COLUMNS,
  'time',
  'round_id',
  'bet_id',
  'transaction_id',
  'channel',
  'odds',
] as const;

/** Files that are read as one log. Its lines are counted through them all, as if they were one. */
export class BetLog {
  /** The first file's columns and path. The file itself is not kept, as a workbook fills memory. */
  private readonly columns: LogColumn[];
  private readonly firstPath: string;
  /** Whether bets can be re-priced. */
  readonly hasCards: boolean;
  /** The user's columns to group by, less those that every audit groups by. */
  readonly by: string[];
  /** By file: the lines before it. Reading the log fills it in. */
  readonly starts: number[] = [];
  readonly dates: DateEvidence;
  /** Each refuses an id that a spreadsheet cut short. */
  readonly roundId: (id: string) => string;
  readonly betId: (id: string) => string;
  readonly transactionId: (id: string) => string;
  readonly entryId: (id: string) => string;
  readonly reference: (id: string) => string;
  /** Undefined for a log that has a row for each bet. */
  readonly ledger: LedgerSurvey | undefined;

  constructor(
    readonly files: RowFiles<LogColumn>,
    readonly options: LogOptions,
  ) {
    const first = files.first();
    this.columns = columnsOf(first);
    this.firstPath = first.path;
    this.hasCards = this.has('hands') || this.has('board');
    const missing = CARD_COLUMNS.filter((column) => !this.has(column));
    if (this.hasCards && missing.length > 0) {
      throw new InputError(
        `it has cards, but no ${listOf(missing)} column to check them by. ` +
          `Name yours with --column ${missing[0]}=HEADER.`,
        this.firstPath,
      );
    }
    if ((options.from ?? options.to) !== undefined && !this.has('time')) {
      throw new InputError(
        '--from and --to need a time column. Name yours with --column time=HEADER.',
      );
    }
    if ((options.where?.length ?? 0) > MOST_CONDITIONS)
      throw new InputError(`the limit is ${MOST_CONDITIONS} conditions.`, '--where');
    if (!this.hasIds) requireDistinct(files.sources.map(({ path }) => path));
    const asked = new Map((options.by ?? []).map((name) => [fold(name), name]));
    const ofColumns = (['currency', 'stage', 'channel'] as const).filter((by) => this.has(by));
    for (const usual of ['overall', 'chance', 'stake', ...ofColumns]) asked.delete(usual);
    if (this.has('time')) asked.delete('day');
    this.by = [...asked.values()];
    this.dates = dateEvidence(files);
    this.roundId = idCheck(files, 'round_id');
    this.betId = idCheck(files, 'bet_id');
    this.transactionId = idCheck(files, 'transaction_id');
    this.entryId = idCheck(files, 'id');
    this.reference = idCheck(files, 'reference');
    this.ledger = isLedger(first) ? this.surveyLedger() : undefined;
  }

  /** Whether a bet that came twice would be seen. */
  get hasIds(): boolean {
    return this.has('bet_id') || this.has('transaction_id') || this.has('id');
  }

  /** Without cards, a price is of no use unless each win shows which bet it paid. */
  get hasPrices(): boolean {
    return this.has('odds') && (this.hasCards || !this.ledger?.paysByRound);
  }

  isInWindow(time: number | undefined): boolean {
    const { from = -Infinity, to = Infinity } = this.options;
    return time === undefined || (time >= from && time <= to);
  }

  private surveyLedger(): LedgerSurvey {
    if (this.has('round_id') || this.hasIds) return surveyLedger(this.files);
    throw new InputError(NOTHING_TO_MATCH_BY, this.firstPath);
  }

  has(column: LogColumn): boolean {
    return this.columns.includes(column);
  }

  requireSameColumns(file: Rows<LogColumn>): void {
    const own = columnsOf(file);
    const odd = [...SAME_IN_ALL, ...LEDGER_NAMES].find(
      (column) => own.includes(column) !== this.has(column),
    );
    if (!odd) return;
    const other = printable(this.firstPath);
    const difference = this.has(odd)
      ? `it has no ${odd} column, and ${other} has one`
      : `it has a ${odd} column, and ${other} has none`;
    throw new InputError(
      `${difference}. Audit them apart, or leave it unread with --ignore-column HEADER.`,
      file.path,
    );
  }

  placeOf(line: number): Place {
    const at = this.starts.findLastIndex((start) => start < line);
    return { file: this.files.sources[at].path, line: line - this.starts[at] };
  }

  /** Another line, as it is named on line `from`: with its file, if that is not the same. */
  lineText(other: number, from: number): string {
    const { file, line } = this.placeOf(other);
    const isSameFile = other - line === from - this.placeOf(from).line;
    return isSameFile ? `line ${line}` : `line ${line} of ${printable(file)}`;
  }
}

function requireDistinct(paths: readonly string[]): void {
  const seen = new Set<string>();
  const twice = paths.find((path) => seen.size === seen.add(resolve(path)).size);
  if (twice) throw new InputError('it is named twice, and its bets would count twice.', twice);
}

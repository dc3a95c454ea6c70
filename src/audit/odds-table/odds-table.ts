import { InputError } from '../../core/errors.js';
import { type DecimalMark, type Figure, NumberReader } from '../../files/numbers.js';
import type { OddsFormat, Price } from '../../files/odds-notation.js';
import { type RowFileOptions, withRowFiles, withRows } from '../../files/row-file.js';
import type { Reading, Rows } from '../../files/rows.js';
import type { Source } from '../../files/source.js';
import { FIELD, FIELDS, type Field } from './fields.js';
import { type Game, gameOf } from './game.js';
import type { MismatchField } from './mismatch.js';
import { Survey } from './survey.js';
import {
  figureOn,
  TABLE_LAYOUT,
  type TableColumn,
  type TableRow,
  tableRows,
} from './table-rows.js';

export interface TableFileOptions extends RowFileOptions {
  decimalMark?: DecimalMark;
  oddsFormat?: OddsFormat;
}

/**
 * However few decimals a file shows, figures are compared at this many. Else prices that were
 * rounded to 0.01 would pass for unrounded ones, and a column of zeros for any small chances.
 */
function fewestDecimals(field: Field): number {
  if (field === FIELD.oddsRounded) return 4;
  return field.kind === 'price' ? 1 : 2;
}

/** Enough rows for nearly every table to show how it writes its figures and games. */
export const OPENING_ROWS = 4096;

class UnlikeItsOpening extends Error {}

export function withOddsTables<Result>(
  paths: readonly string[],
  options: TableFileOptions,
  work: (tables: OddsTable[]) => Result,
): Promise<Result> {
  return withRowFiles(paths, TABLE_LAYOUT, options, (files) =>
    work(files.all().map((rows) => new OddsTable(rows, options))),
  );
}

/**
 * Reads most tables just once, by assuming that later rows are written like the first ones. If they
 * are not, `work` is broken off and run again, so it must have no side effects.
 */
export function inOneReading<Result>(
  path: string,
  options: TableFileOptions,
  work: (table: OddsTable, source: Source) => Result,
): Promise<Result> {
  return withRows(path, TABLE_LAYOUT, options, (rows, source) => {
    try {
      return work(new OddsTable(rows, options, OPENING_ROWS), source);
    } catch (error) {
      if (!(error instanceof UnlikeItsOpening)) throw error;
      return work(new OddsTable(rows, options), source);
    }
  });
}

/** An odds table, which is first surveyed, and then read game by game. */
export class OddsTable {
  readonly path: string;
  /** Those that the file gives. */
  readonly fields: Field[];
  /** 100 when chances are percentages, and 1 when they are fractions. */
  readonly chanceScale: number;
  readonly hasWinners: boolean;

  private readonly numbers: NumberReader;
  private survey: Survey;
  private readonly isSurveyWhole: boolean;

  /** @param opening The survey stops after this many rows, if they are in order. */
  constructor(
    private readonly rows: Rows<TableColumn>,
    private readonly options: TableFileOptions,
    opening = Infinity,
  ) {
    this.path = rows.path;
    this.survey = new Survey(rows.path);
    const columns = FIELDS.map(({ column }) => column);
    this.numbers = NumberReader.of(rows, columns, options.decimalMark);
    this.isSurveyWhole = this.takeSurvey(opening);
    if (!this.survey.hasPrices) throw this.onlyRivers();
    this.chanceScale = this.survey.chanceScale;
    this.hasWinners = this.survey.hasWinners;
    this.fields = FIELDS.filter(
      (field) => field === FIELD.oddsRounded || this.survey.shown[field.place],
    );
  }

  /**
   * The decimals to compare at: the most that a field shows anywhere, counting a chance as a fraction.
   * @param price A fraction or American odds has only its own.
   */
  decimals(field: Field, price?: Price): number {
    const fewest = fewestDecimals(field);
    if (price?.written) return Math.max(price.decimals, fewest);
    const { plain = 0, signed = 0 } = this.survey.shown[field.place] ?? {};
    return Math.max(plain + (this.scaleOf(field) === 100 ? 2 : 0), signed, fewest);
  }

  /** Its fields, and its winners if it marks any. */
  get given(): MismatchField[] {
    const names = this.fields.map(({ name }) => name);
    return this.hasWinners ? [...names, 'statusIsWinner'] : names;
  }

  /** Once every game has been read. A column that was compared with nothing was not used either. */
  reading(rowsJudged: number, compared: ReadonlySet<string>): Reading {
    const { rows } = this;
    const unused = [...FIELDS, { name: 'statusIsWinner', column: 'status_is_winner' } as const]
      .filter(({ name, column }) => rows.has(column) && !compared.has(name))
      .map(({ column }) => column);
    return { rows: rows.account(rowsJudged), unusedColumns: [...rows.unusedColumns, ...unused] };
  }

  /** What a figure of this field is multiplied by in the file. */
  scaleOf(field: Field, figure?: Figure): number {
    if (figure?.percent) return 100;
    return field.kind === 'chance' ? this.chanceScale : 1;
  }

  /** A row's figure, with a chance as a fraction. */
  valueOf(row: TableRow, field: Field): number | undefined {
    const figure = figureOn(row, field);
    return figure && (figure.percent ? figure.value : figure.value / this.scaleOf(field));
  }

  /** Call it once. A game whose rows are scattered is held until the last of them. */
  *games(): Generator<Game> {
    let count = 0;
    const groups = this.isSurveyWhole ? this.gatheredRows() : this.runsLikeTheOpening();
    for (const rows of groups) yield gameOf(rows, ++count);
  }

  private everyRow(): Generator<TableRow> {
    return tableRows(this.rows, this.numbers, this.options.oddsFormat);
  }

  /** Says whether it went to the end. */
  private takeSurvey(opening: number): boolean {
    const { survey } = this;
    for (const row of this.everyRow()) {
      if (survey.rows === opening && survey.hasPrices && !survey.isOutOfOrder) return false;
      survey.add(row);
      if (!survey.hasCrowdedId) continue;
      this.survey = new Survey(this.path, true);
      return this.takeSurvey(Infinity);
    }
    return true;
  }

  private gatheredRows(): Generator<TableRow[]> {
    const { survey } = this;
    survey.scattered.settle();
    return survey.scattered.gather(this.everyRow(), (row) => survey.groupOf(row));
  }

  /** Takes each run of rows for a whole game, and finishes the survey on the way. */
  private *runsLikeTheOpening(): Generator<TableRow[]> {
    const { survey } = this;
    const { discoveries } = survey;
    let count = 0;
    let run: TableRow[] = [];
    for (const row of this.everyRow()) {
      if (++count > survey.rows) survey.add(row);
      if (survey.discoveries > discoveries) throw new UnlikeItsOpening();
      if (run.length > 0 && row.group !== run[0].group) {
        yield run;
        run = [];
      }
      run.push(row);
    }
    yield run;
    if (survey.scattered.settle() || survey.chanceScale !== this.chanceScale) {
      throw new UnlikeItsOpening();
    }
  }

  private onlyRivers(): InputError {
    const staged = this.rows.has('stage') || this.rows.has('enum_game_state');
    const fix = staged ? '' : ' Add a stage column, or name yours with --column stage=HEADER.';
    return new InputError(`every row is at the river, where there are no prices.${fix}`, this.path);
  }
}

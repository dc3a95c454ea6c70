import type { Stage } from '../../hedgeem/rules/stages.js';
import { atDecimals, showsAs } from '../pricers.js';
import { CHANCE_FIELDS, FIELD, FIELDS, type Field } from './fields.js';
import type { MismatchField, Shown } from './mismatch.js';
import type { OddsTable } from './odds-table.js';
import { figureOn, type TableRow } from './table-rows.js';

export interface ComparedRow {
  stage: Stage;
  /** From `RowComparer.figuresOf`. */
  figures: (number | null)[];
  /** From `RowComparer.leewayOf`. */
  leeway?: number[];
  /** All five cards, if the row gives them. */
  board?: string;
  winner: boolean;
  blankRiver: boolean;
  earlyWinners: boolean;
}

/** Chances are fractions, and a closed hand's price is null. */
export interface FieldChange {
  field: MismatchField;
  old: Shown;
  new: Shown;
}

const COUNT_FIELDS: readonly Field[] = [FIELD.boards, FIELD.wins, FIELD.ties];
/** A chance worked out from counts is as exact as a double. */
const COUNTED_DECIMALS = 15;

const hasCounts = ({ fields }: OddsTable): boolean =>
  COUNT_FIELDS.every((field) => fields.includes(field));

/** Compares a row of one table with a row of another, leaving out differences of mere style. */
export class RowComparer {
  readonly fields: MismatchField[];
  private readonly figures: Field[];

  constructor(
    private readonly before: OddsTable,
    private readonly after: OddsTable,
  ) {
    const gives = (table: OddsTable, field: Field): boolean =>
      table.fields.includes(field) || (field.kind === 'chance' && hasCounts(table));
    this.figures = FIELDS.filter(
      (field) =>
        gives(before, field) &&
        gives(after, field) &&
        [before, after].some(({ fields }) => fields.includes(field)),
    );
    const names = this.figures.map(({ name }) => name);
    this.fields = before.hasWinners && after.hasWinners ? [...names, 'statusIsWinner'] : names;
  }

  /** The fields of one table that the other gives something to compare with. */
  comparedIn(table: OddsTable): Set<MismatchField> {
    const fromCounts = CHANCE_FIELDS.some(
      (field) => this.figures.includes(field) && !table.fields.includes(field),
    );
    return new Set([...this.fields, ...(fromCounts ? COUNT_FIELDS : []).map(({ name }) => name)]);
  }

  /** All that is compared of a row's figures, the price first. */
  figuresOf(table: OddsTable, row: TableRow): (number | null)[] {
    return this.figures.map((field) => figureOf(table, row, field));
  }

  /**
   * For each of `figuresOf`, how far it may be from the price that it stands for. Undefined unless
   * the row has fractional or American odds, which are rounded.
   */
  leewayOf(row: TableRow): number[] | undefined {
    if (!row.figures.some((figure) => figure?.written)) return undefined;
    return this.figures.map((field) => {
      const { value = 0, written } = figureOn(row, field) ?? {};
      return written ? Math.max(written.high - value, value - written.low) : 0;
    });
  }

  changes(old: ComparedRow, now: ComparedRow): FieldChange[] {
    const changes: FieldChange[] = [];
    const closed = old.figures[0] === null && now.figures[0] === null;
    for (const [at, field] of this.figures.entries()) {
      if (field.kind === 'chance' && (old.blankRiver || now.blankRiver)) continue;
      const [was, is] = [old.figures[at], now.figures[at]];
      const leeway = Math.max(old.leeway?.[at] ?? 0, now.leeway?.[at] ?? 0);
      if (was && is && Math.abs(was - is) <= leeway) continue;
      if (!this.same(field, was, is, closed))
        changes.push({ field: field.name, old: was, new: is });
    }
    // Cards still to come change no price, but decide who wins if the game deals from the table.
    if (old.board && now.board && old.board !== now.board) {
      changes.push({ field: 'cards', old: old.board, new: now.board });
    }
    const comparable = old.stage === 'RIVER' || old.earlyWinners === now.earlyWinners;
    const [won, wins] = [old.winner, now.winner];
    if (won !== wins && comparable && this.fields.includes('statusIsWinner')) {
      changes.push({ field: 'statusIsWinner', old: won, new: wins });
    }
    return changes;
  }

  private same(field: Field, was: number | null, is: number | null, closed: boolean): boolean {
    if (was === is) return true;
    // A closed hand may carry its fair price, or 0.
    if (was === null || is === null) return closed && field.kind === 'price';
    if (field.kind === 'count' || field === FIELD.oddsRounded) return false;
    const decimals = [this.before, this.after].map((table) =>
      table.fields.includes(field) ? table.decimals(field) : COUNTED_DECIMALS,
    );
    return showsAs(was, is, Math.min(...decimals));
  }
}

function figureOf(table: OddsTable, row: TableRow, field: Field): number | null {
  const value = table.fields.includes(field)
    ? table.valueOf(row, field)
    : countedChance(row, field);
  if (value === undefined || (field.kind === 'price' && value <= 1)) return null;
  return field.kind === 'chance' ? atDecimals(value, COUNTED_DECIMALS) : value;
}

function countedChance(row: TableRow, field: Field): number | undefined {
  const [boards, wins, ties] = COUNT_FIELDS.map((each) => figureOn(row, each));
  if (!boards?.value || !wins || !ties) return undefined;
  const counted =
    (field === FIELD.percentDraw ? 0 : wins.value) + (field === FIELD.percentWin ? 0 : ties.value);
  return counted / boards.value;
}

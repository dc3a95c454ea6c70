// Compares the figures of a row with what its cards and the pricing give.

import { printable } from '../../core/text.js';
import type { Price } from '../../files/odds-notation.js';
import { ANTE_TABLE } from '../../hedgeem/rules/ante-table.js';
import type { GameRules, StageRules } from '../../hedgeem/rules/stage-rules.js';
import {
  ANTE_ERRORS,
  outrightCounts,
  type Stage,
  winOrTieCounts,
} from '../../hedgeem/rules/stages.js';
import { BOARD_SIZE } from '../../poker/cards/notation.js';
import type { Deal } from '../deal.js';
import { atDecimals, isPrice, showsAs } from '../pricers.js';
import { anteTieChance } from './ante-ties.js';
import type { PlacedRow, TableSpot } from './game.js';
import type { MismatchField, Report, Shown } from './mismatch.js';
import type { OddsTable } from './odds-table.js';
import { CHANCE_FIELDS, type Field, PRICE_FIELDS, priceOn } from './table-rows.js';
import { isTolerated } from './tolerance.js';

const OUTRIGHT_FIELDS: readonly Field[] = ['wins', 'ties', 'percentWin', 'percentDraw'];

/** The shipped records have nothing but zeros at the river. */
export function isBlankRiver({ stage, rows }: TableSpot): boolean {
  return (
    stage === 'RIVER' &&
    rows.every(({ figures }) => CHANCE_FIELDS.every((field) => !figures[field]?.value))
  );
}

/** American odds are rounded, so -333 is how 1.3 is written. */
function standsFor(price: Price | undefined, exact: number): boolean {
  return price?.written !== undefined && price.written.low <= exact && exact <= price.written.high;
}

/** A price in another notation is shown as written, and then as the decimal that it is. */
function asWritten({ written, value }: Price): Shown {
  return written ? `${printable(written.text)} (${atDecimals(value, 4)})` : value;
}

export class FigureChecker {
  /** A field may be only on rows where there is nothing to compare it with. */
  readonly compared: Set<MismatchField> = new Set(['oddsRounded']);
  private readonly needsOutright: boolean;
  private lastWinners?: { deal: Deal; winners: Int32Array };

  constructor(
    private readonly table: OddsTable,
    private readonly rules: GameRules,
    /** Any other stage takes no bets, so its hands may be shown as closed. */
    private readonly enabled: readonly Stage[],
    private readonly tolerance: number,
  ) {
    this.needsOutright = table.fields.some((field) => OUTRIGHT_FIELDS.includes(field));
  }

  /** @param counts By hand, the boards that it wins or ties. */
  check(spot: TableSpot, counts: Int32Array, earlyWinners: boolean, report: Report): void {
    const { stage, deal, rows } = spot;
    const rules = this.rules.at(stage, deal.hands);
    const outright =
      this.needsOutright && stage !== 'ANTE-BET'
        ? outrightCounts(stage, deal.cards, deal.hands)
        : undefined;
    const blankRiver = isBlankRiver(spot);
    for (const row of rows) {
      const count = counts[row.handIndex];
      const exact = this.exactFigures(row, rules, count, outright?.[row.handIndex]);
      this.checkOffer(row, rules, count, report);
      for (const field of this.table.fields) {
        const value = exact[field];
        if (value === undefined || (blankRiver && CHANCE_FIELDS.includes(field))) continue;
        this.compared.add(field);
        if (!this.agrees(row, field, value, rules, count))
          this.reportFigure(row, field, value, report);
      }
      if (this.table.hasWinners) this.checkWinner(row, earlyWinners, report);
    }
  }

  /** Before the deal there are no boards to count, so a row's own `boards` are the deals it sampled. */
  private exactFigures(
    row: PlacedRow,
    { boards, pricing, hands }: StageRules,
    count: number,
    outright?: number,
  ): Partial<Record<Field, number>> {
    const ante = row.stage === 'ANTE-BET';
    const wins =
      ante && this.needsOutright ? count - boards * anteTieChance(hands).chance : outright;
    const fair = count === 0 ? 0 : boards / count;
    const ties = wins === undefined ? undefined : count - wins;
    const scale = ante ? (row.figures.boards?.value || boards) / boards : 1;
    return {
      oddsActual: fair,
      oddsMargin: pricing.payTable ? undefined : fair * (1 - pricing.houseMargin),
      percentWin: wins && wins / boards,
      percentDraw: ties && ties / boards,
      percentWinOrDraw: count / boards,
      boards: ante ? undefined : boards,
      wins: wins && Math.round(wins * scale),
      ties: ties && Math.round(ties * scale),
      numberOfHands: row.figures.numberOfHands && row.deal.hands,
    };
  }

  private agrees(
    row: PlacedRow,
    field: Field,
    exact: number,
    rules: StageRules,
    count: number,
  ): boolean {
    const found = this.table.valueOf(row, field);
    const ofPrice = PRICE_FIELDS.includes(field);
    const mayClose = this.tolerance > 0 || !this.enabled.includes(row.stage);
    const closed = !rules.isOpen(count) || (mayClose && priceOn(row) === 0);
    if (ofPrice && closed && (found ?? 0) <= 1) return true;
    if (standsFor(row.figures[field], exact)) return true;
    const ofCount = !ofPrice && !CHANCE_FIELDS.includes(field);
    const ante = row.stage === 'ANTE-BET';
    if (found === undefined)
      return row.stage === 'RIVER' || (ante && OUTRIGHT_FIELDS.includes(field));
    if (ofCount && !(ante && OUTRIGHT_FIELDS.includes(field))) return found === exact;
    const chance = count / rules.boards;
    // Wins and ties are parts of the hand's chance, so each may be out by a share of all of it.
    const error = this.errorOf(row, field, chance);
    const boards = ofCount ? row.figures.boards?.value || rules.boards : 1;
    const slack = ofPrice ? error && (exact * error) / (chance - error) : error * boards;
    const nearest = Math.min(exact + slack, Math.max(exact - slack, found));
    return showsAs(nearest, found, ofCount ? 0 : this.table.decimals(field, row.figures[field]));
  }

  /** How far out the chance behind a figure may be. */
  private errorOf({ stage, deal: { hands } }: PlacedRow, field: Field, chance: number): number {
    if (stage !== 'ANTE-BET') return chance < 1 ? this.tolerance * chance : 0;
    const { standardError } = OUTRIGHT_FIELDS.includes(field)
      ? anteTieChance(hands)
      : ANTE_TABLE[hands];
    return this.tolerance * chance + ANTE_ERRORS * standardError;
  }

  /** Both values are given as the file would write them. */
  private reportFigure(row: PlacedRow, field: Field, exact: number, report: Report): void {
    const figure = row.figures[field];
    const scale = this.table.scaleOf(field, figure);
    const decimals = this.table.decimals(field, figure) - (scale === 100 ? 2 : 0);
    const written = (value: number): number => atDecimals(value * scale, decimals);
    const found = this.table.valueOf(row, field);
    const plain = found === undefined ? null : written(found);
    report(row, field, figure?.written ? asWritten(figure) : plain, written(exact));
  }

  private checkOffer(row: PlacedRow, rules: StageRules, count: number, report: Report): void {
    const price = row.figures.oddsRounded;
    const open = rules.isOpen(count);
    if (price && open && standsFor(price, rules.odds(count))) {
      // From here on, the row is worth the price that it stands for.
      row.figures.oddsRounded = { ...price, value: rules.odds(count) };
      return;
    }
    const decimals = this.table.decimals('oddsRounded', price);
    const right = open ? isPrice(rules, count, price?.value ?? 0, decimals) : priceOn(row) === 0;
    if (right || isTolerated(rules, count, priceOn(row), this.tolerance)) return;
    if (priceOn(row) === 0 && !this.enabled.includes(row.stage)) return;
    const odds = rules.odds(count);
    const expected = rules.units(count) === 0 ? atDecimals(odds, decimals) : odds;
    report(row, 'oddsRounded', price ? asWritten(price) : null, open ? expected : null);
  }

  private checkWinner(row: PlacedRow, earlyWinners: boolean, report: Report): void {
    const { deal, winner } = row;
    if (deal.boardCards < BOARD_SIZE) return;
    this.compared.add('statusIsWinner');
    if (this.lastWinners?.deal !== deal) {
      this.lastWinners = { deal, winners: winOrTieCounts('RIVER', deal.cards, deal.hands) };
    }
    const shown = earlyWinners || row.stage === 'RIVER';
    const expected = shown && this.lastWinners.winners[row.handIndex] === 1;
    if ((winner ?? false) !== expected) report(row, 'statusIsWinner', winner ?? null, expected);
  }
}

// Compares the figures of a row with what its cards and the pricing give.

import { printable } from '../../core/text.js';
import type { Price } from '../../files/odds-notation.js';
import { ANTE_TABLE } from '../../hedgeem/rules/ante-table.js';
import type { GameRules, StageRules } from '../../hedgeem/rules/stage-rules.js';
import { ANTE_ERRORS, type Stage } from '../../hedgeem/rules/stages.js';
import { winnersOfDeal } from '../../poker/cards/evaluator.js';
import { BOARD_SIZE } from '../../poker/cards/notation.js';
import { atDecimals, isPrice, showsAs } from '../pricers.js';
import { anteTieChance } from './ante-ties.js';
import type { SpotCounts } from './counts.js';
import { CHANCE_FIELDS, FIELD, FIELDS, type Field } from './fields.js';
import type { PlacedRow, TableSpot } from './game.js';
import type { MismatchField, Report, Shown } from './mismatch.js';
import type { OddsTable } from './odds-table.js';
import { figureOn, priceOn } from './table-rows.js';
import { isTolerated } from './tolerance.js';

const OUTRIGHT_FIELDS: readonly Field[] = [
  FIELD.wins,
  FIELD.ties,
  FIELD.percentWin,
  FIELD.percentDraw,
];

/** The shipped records have nothing but zeros at the river. */
export function isBlankRiver({ stage, rows }: TableSpot): boolean {
  return (
    stage === 'RIVER' &&
    rows.every((row) => CHANCE_FIELDS.every((field) => !figureOn(row, field)?.value))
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

/**
 * Undefined if there is nothing to compare the field with. Before the deal there are no boards to
 * count, so a row's own `boards` are the deals that it sampled.
 * @param wins Those of the `count` boards that the hand wins alone.
 */
function exactFigure(
  { name }: Field,
  row: PlacedRow,
  { boards, pricing }: StageRules,
  count: number,
  wins: number,
): number | undefined {
  const ante = row.stage === 'ANTE-BET';
  const fair = count === 0 ? 0 : boards / count;
  const scale = ante ? (figureOn(row, FIELD.boards)?.value || boards) / boards : 1;
  switch (name) {
    case 'oddsRounded':
      return undefined;
    case 'oddsActual':
      return fair;
    case 'oddsMargin':
      return pricing.payTable ? undefined : fair * (1 - pricing.houseMargin);
    case 'percentWin':
      return wins / boards;
    case 'percentDraw':
      return (count - wins) / boards;
    case 'percentWinOrDraw':
      return count / boards;
    case 'boards':
      return ante ? undefined : boards;
    case 'wins':
      return Math.round(wins * scale);
    case 'ties':
      return Math.round((count - wins) * scale);
    case 'numberOfHands':
      return figureOn(row, FIELD.numberOfHands) && row.deal.hands;
  }
}

export class FigureChecker {
  readonly needsOutright: boolean;
  /** By a field's `place`. A field is never compared if no row that has it gives an exact figure. */
  private readonly wasCompared = FIELDS.map((field) => field === FIELD.oddsRounded);
  private comparedWinners = false;

  constructor(
    private readonly table: OddsTable,
    private readonly rules: GameRules,
    /** Any other stage takes no bets, so its hands may be shown as closed. */
    private readonly enabled: readonly Stage[],
    private readonly tolerance: number,
  ) {
    this.needsOutright = table.fields.some((field) => OUTRIGHT_FIELDS.includes(field));
  }

  get compared(): Set<MismatchField> {
    const names = FIELDS.filter(({ place }) => this.wasCompared[place]).map(({ name }) => name);
    return new Set<MismatchField>(this.comparedWinners ? [...names, 'statusIsWinner'] : names);
  }

  check(
    spot: TableSpot,
    { counts, outright }: SpotCounts,
    earlyWinners: boolean,
    report: Report,
  ): void {
    const { stage, deal, rows } = spot;
    const rules = this.rules.at(stage, deal.hands);
    const sampledTies =
      stage === 'ANTE-BET' && this.needsOutright
        ? rules.boards * anteTieChance(deal.hands).chance
        : 0;
    const blankRiver = isBlankRiver(spot);
    for (const row of rows) {
      const count = counts[row.handIndex];
      const wins = outright ? outright[row.handIndex] : count - sampledTies;
      this.checkOffer(row, rules, count, report);
      for (const field of this.table.fields) {
        const exact = exactFigure(field, row, rules, count, wins);
        if (exact === undefined || (blankRiver && field.kind === 'chance')) continue;
        this.wasCompared[field.place] = true;
        if (!this.agrees(row, field, exact, rules, count))
          this.reportFigure(row, field, exact, report);
      }
      if (this.table.hasWinners) this.checkWinner(row, earlyWinners, report);
    }
  }

  private agrees(
    row: PlacedRow,
    field: Field,
    exact: number,
    rules: StageRules,
    count: number,
  ): boolean {
    const found = this.table.valueOf(row, field);
    if (found === exact) return true;
    const ofPrice = field.kind === 'price';
    const mayClose = this.tolerance > 0 || !this.enabled.includes(row.stage);
    const closed = !rules.isOpen(count) || (mayClose && priceOn(row) === 0);
    if (ofPrice && closed && (found ?? 0) <= 1) return true;
    if (standsFor(figureOn(row, field), exact)) return true;
    const ofCount = field.kind === 'count';
    const ante = row.stage === 'ANTE-BET';
    if (found === undefined)
      return row.stage === 'RIVER' || (ante && OUTRIGHT_FIELDS.includes(field));
    if (ofCount && !(ante && OUTRIGHT_FIELDS.includes(field))) return found === exact;
    const chance = count / rules.boards;
    // Wins and ties are parts of the hand's chance, so each may be out by a share of all of it.
    const error = this.errorOf(row, field, chance);
    const boards = ofCount ? figureOn(row, FIELD.boards)?.value || rules.boards : 1;
    const slack = ofPrice ? error && (exact * error) / (chance - error) : error * boards;
    const nearest = Math.min(exact + slack, Math.max(exact - slack, found));
    return showsAs(nearest, found, ofCount ? 0 : this.table.decimals(field, figureOn(row, field)));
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
    const figure = figureOn(row, field);
    const scale = this.table.scaleOf(field, figure);
    const decimals = this.table.decimals(field, figure) - (scale === 100 ? 2 : 0);
    const written = (value: number): number => atDecimals(value * scale, decimals);
    const found = this.table.valueOf(row, field);
    const plain = found === undefined ? null : written(found);
    report(row, field.name, figure?.written ? asWritten(figure) : plain, written(exact));
  }

  private checkOffer(row: PlacedRow, rules: StageRules, count: number, report: Report): void {
    const price = figureOn(row, FIELD.oddsRounded);
    const open = rules.isOpen(count);
    if (price && open && standsFor(price, rules.odds(count))) {
      // From here on, the row is worth the price that it stands for.
      row.figures[FIELD.oddsRounded.place] = { ...price, value: rules.odds(count) };
      return;
    }
    const decimals = this.table.decimals(FIELD.oddsRounded, price);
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
    this.comparedWinners = true;
    const shown = earlyWinners || row.stage === 'RIVER';
    const expected = shown && ((winnersOfDeal(deal.cards, deal.hands) >> row.handIndex) & 1) === 1;
    if ((winner ?? false) !== expected) report(row, 'statusIsWinner', winner ?? null, expected);
  }
}

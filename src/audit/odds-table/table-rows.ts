import { InputError } from '../../core/errors.js';
import { requireKnownFormat } from '../../core/stored-format.js';
import { quote } from '../../core/text.js';
import type { Layout } from '../../files/columns.js';
import { digitsValue } from '../../files/digits.js';
import { idCheck } from '../../files/ids.js';
import type { NumberReader } from '../../files/numbers.js';
import {
  isPriceNote,
  type OddsFormat,
  PRICE_HEADERS,
  type Price,
  priceColumn,
} from '../../files/odds-notation.js';
import { detached, type Fields, type Row, type Rows } from '../../files/rows.js';
import { TABLE_FORMAT_VERSION } from '../../hedgeem/rules/game-record.js';
import { type Stage, stageShowing } from '../../hedgeem/rules/stages.js';
import { type Deal, dealOf, readCards, readHandIndex, readStage } from '../deal.js';
import { FIELD, FIELDS, type Field } from './fields.js';

const COLUMNS = {
  format_version: [],
  game: ['game_id', 'game_number', 'deal', 'round_id'],
  hands: ['hole_cards'],
  board: ['community_cards', 'board_cards'],
  bc1: ['flop_card1'],
  bc2: ['flop_card2'],
  bc3: ['flop_card3'],
  bc4: ['turn_card'],
  bc5: ['river_card'],
  stage: ['game_state', 'betting_stage', 'street'],
  enum_game_state: [],
  hand_index: ['hand'],
  number_of_hands: [],
  boards: [],
  wins: [],
  ties: [],
  percent_win: ['win_percentage'],
  percent_draw: ['draw_percentage'],
  percent_win_or_draw: ['probability'],
  odds_actual: ['fair_odds'],
  odds_margin: [],
  odds_rounded: ['odds', 'price', ...PRICE_HEADERS],
  status_is_winner: ['is_winner', 'winner'],
} as const;

export type TableColumn = keyof typeof COLUMNS;

const isPercentNote = (note: string): boolean => /^(?:%|per ?cent)$/i.test(note);

export const TABLE_LAYOUT: Layout<TableColumn> = {
  columns: COLUMNS,
  required: ['hands', 'odds_rounded'],
  notes: {
    odds_rounded: isPriceNote,
    odds_actual: isPriceNote,
    odds_margin: isPriceNote,
    percent_win: isPercentNote,
    percent_draw: isPercentNote,
    percent_win_or_draw: isPercentNote,
  },
  nestedList: ['handStageInfoList', 'handOdds'],
};

export interface TableRow {
  line: number;
  /** Empty when the table has no ids. */
  game: string;
  /** The same for all rows of a game, and for games that share an id. */
  group: string;
  deal: Deal;
  stage: Stage;
  /** Absent when the table goes by the order of its rows. */
  handIndex?: number;
  /** By each field's `place`. */
  figures: (Price | undefined)[];
  winner?: boolean;
}

export function figureOn({ figures }: TableRow, { place }: Field): Price | undefined {
  return figures[place];
}

/** The row's price, or 0 if it is closed, as a blank or a price of 1 or less is. */
export function priceOn(row: TableRow): number {
  const price = figureOn(row, FIELD.oddsRounded);
  return price && price.value > 1 ? price.value : 0;
}

export const BOARD_COLUMNS = ['bc1', 'bc2', 'bc3', 'bc4', 'bc5'] as const;
const GAME_COLUMNS = ['game', 'hands', 'board', ...BOARD_COLUMNS] as const;
/** Every finding keeps its game's id. */
const LONGEST_ID = 200;
const NO_FIGURE = /^(?:[-–—]|closed|null)$/i;

export function tableRows(
  rows: Rows<TableColumn>,
  numbers: NumberReader,
  oddsFormat?: OddsFormat,
): Generator<TableRow> {
  const isGiven = (column: TableColumn): boolean => rows.format.index[column] >= 0;
  const fields = FIELDS.filter(({ column }) => isGiven(column)).map(({ place, column, kind }) => ({
    place,
    column,
    readPrice: kind === 'price' ? priceColumn(rows, column, numbers, oddsFormat) : undefined,
  }));
  const staged = rows.has('stage') || rows.has('enum_game_state');
  // A game's rows repeat its id and cards, which are read only when they change.
  const places = GAME_COLUMNS.map((column) => rows.format.index[column]).filter((at) => at >= 0);
  let last: { row: Row; deal: Deal; game: string; group: string } | undefined;
  function isAsLast({ fields, record }: Row): boolean {
    if (!last || record !== last.row.record) return false;
    for (const at of places) if (fields[at] !== last.row.fields[at]) return false;
    return true;
  }
  const gameId = idCheck(rows, 'game');
  return rows.parse((textOf, row): TableRow => {
    const { line, record } = row;
    if (!last || !isAsLast(row)) {
      const game = detached(gameId(textOf('game')));
      if (game.length > LONGEST_ID) {
        throw new InputError(`it is past the limit of ${LONGEST_ID} characters.`);
      }
      checkFormat(textOf('format_version'), numbers);
      const deal = readDeal(textOf);
      const group = game
        ? `id ${game.normalize('NFKC')}`
        : `cards ${deal.cards.subarray(0, 2 * deal.hands)}`;
      last = { row, deal, game, group: record === undefined ? group : `record ${record}` };
    }
    const { deal, game, group } = last;
    const hand = textOf('hand_index');
    const handIndex =
      hand || rows.has('hand_index') ? readHandIndex(hand, deal, numbers) : undefined;
    const figures: TableRow['figures'] = new Array(FIELDS.length);
    for (const { place, column, readPrice } of fields) {
      const figure = textOf(column);
      if (isNoFigure(figure)) continue;
      figures[place] = readPrice ? readPrice(textOf) : numbers.read(figure);
    }
    const stage = stageOf(textOf, staged ? undefined : deal);
    const winner = readFlag(textOf('status_is_winner'));
    return { line, game, group, deal, stage, handIndex, figures, winner };
  });
}

function isNoFigure(text: string): boolean {
  return text === '' || (!(digitsValue(text, 0, 1) >= 0) && NO_FIGURE.test(text));
}

/** A table that states none is of format 1, as the CSV layout and the game's own records are. */
function checkFormat(text: string, numbers: NumberReader): void {
  if (text !== '') requireKnownFormat(numbers.read(text).value, TABLE_FORMAT_VERSION);
}

function readDeal(textOf: Fields<TableColumn>): Deal {
  const hole = readCards(textOf('hands'));
  if (hole.length === 0) throw new InputError('it is empty, and should be cards.');
  const board = textOf('board')
    ? readCards(textOf('board'))
    : BOARD_COLUMNS.flatMap((column) => readCards(textOf(column)));
  return dealOf(hole, board);
}

/** @param deal Given if the table has no stages, and so shows just the cards that are face up. */
function stageOf(textOf: Fields<TableColumn>, deal?: Deal): Stage {
  const name = textOf('stage');
  const named = name ? readStage(name) : undefined;
  const number = textOf('enum_game_state');
  const numbered = number ? readStage(number) : undefined;
  if (named && numbered && named !== numbered) {
    throw new InputError(`it stands for ${numbered}, but the row's stage is ${named}.`);
  }
  return named ?? numbered ?? (deal ? stageShowing(deal.boardCards) : readStage(textOf('stage')));
}

function readFlag(text: string): boolean | undefined {
  if (text === '') return undefined;
  if (/^(?:true|t|yes|y|1)$/i.test(text)) return true;
  if (/^(?:false|f|no|n|0)$/i.test(text)) return false;
  throw new InputError(`${quote(text)} is neither true nor false.`);
}

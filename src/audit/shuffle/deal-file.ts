// Reads the deals of a file: a deal on each line, or games in rows as an odds table has them.
import { InputError } from '../../core/errors.js';
import { counted, grouped } from '../../core/format.js';
import { ColumnFinder, type Layout } from '../../files/columns.js';
import { HEADER_LINES } from '../../files/grid.js';
import { CARDS, holdsCards } from '../../files/lookalikes.js';
import { isPacked, type RowFileOptions, rowsOf } from '../../files/row-file.js';
import type { Rows } from '../../files/rows.js';
import { isScript } from '../../files/script.js';
import type { Source } from '../../files/source.js';
import { BOARD_SIZE, DECK_SIZE } from '../../poker/cards/notation.js';
import { BOARD_COLUMNS, TABLE_LAYOUT } from '../odds-table/table-rows.js';
import { cardReader } from './card-notation.js';
import {
  type DealFile,
  type DealFileOptions,
  dealsOnLines,
  FEWEST_CARDS,
  type FiledDeal,
  isDeal,
} from './deal-lines.js';

/** Far more rows than a game of six hands has at five stages. */
const MOST_PLACES = 100;

const { hands, board, bc1, bc2, bc3, bc4, bc5, stage, hand_index, odds_rounded } =
  TABLE_LAYOUT.columns;
const COLUMNS = {
  hands: [...hands, 'cards', 'deck'],
  board: [...board, 'bc1', ...bc1, 'remaining_deck'],
  ...{ bc1, bc2, bc3, bc4, bc5 },
  stage: [...stage, 'enum_game_state'],
  hand_index,
  odds_rounded,
};
type Column = keyof typeof COLUMNS;
const LAYOUT: Layout<Column> = {
  columns: COLUMNS,
  required: ['hands'],
  nestedList: TABLE_LAYOUT.nestedList,
  notes: { odds_rounded: () => true },
  telltales: { board: CARDS },
};

export async function openDeals(source: Source, options: DealFileOptions): Promise<DealFile> {
  const file = hasColumns(source, options)
    ? dealsInRows(await rowsOf(source, LAYOUT, options), options)
    : dealsOnLines(source, options);
  return { ...file, deals: checked(file.deals, source.path) };
}

/** A header that only numbers the cards, as `deck,card1,card2` does, is no more than a title. */
function hasColumns(source: Source, { columns = [] }: RowFileOptions): boolean {
  if (columns.length > 0 || isPacked(source)) return true;
  const [text = ''] = source.text();
  const lines = text.split('\n', HEADER_LINES);
  const finder = new ColumnFinder(LAYOUT);
  const named = lines.map((line) => finder.found(line.split(/[,;\t|"]/)));
  const hasRecords = isScript(text) ? text.includes('{') : /^[\s[]*\{/.test(text);
  if (hasRecords || named.some(({ length }) => length > 1)) return true;
  return named.flat().includes('hands') && !lines.some(isDeal);
}

/**
 * A table repeats a game's cards on the row of each hand at each stage. Only the rows of one hand
 * and stage are taken as deals. So a game counts once however the rows are sorted, and twice if the
 * table has it twice.
 */
function dealsInRows(rows: Rows<Column>, { cardOrder }: DealFileOptions): DealFile {
  const { read: readCards, firstNumber } = cardReader(
    rows.parse((textOf) => textOf('hands')),
    cardOrder,
  );
  const ofGames = rows.has('board') || rows.has('odds_rounded');
  const read = () =>
    rows.parse((textOf, { line }) => {
      const hole = readCards(textOf('hands'));
      const parts = textOf('bc1') ? BOARD_COLUMNS : (['board'] as const);
      const board = parts.flatMap((part) => readCards(textOf(part)));
      const hand = textOf('hand_index');
      const seat = holdsCards(hand) ? hole.indexOf(readCards(hand)[0]) >> 1 : hand;
      const place = ofGames ? `${board.length} ${textOf('stage')} ${seat}` : '';
      return { line, cards: [...hole, ...board], boardCards: board.length, place };
    });
  let fullest = { place: '', boardCards: -1 };
  for (const row of read()) {
    if (row.boardCards > fullest.boardCards) fullest = row;
    if (!ofGames || row.boardCards >= BOARD_SIZE) break;
  }
  // Prices with no hand's number are in the order of the hands.
  const rowForEachHand = rows.has('odds_rounded') && !rows.has('hand_index');
  const byPlace = new Map<string, { rows: number; line: number }>();
  let rowsRead = 0;
  function* deals(): Generator<FiledDeal> {
    let copies = { cards: '', left: 0 };
    for (const row of read()) {
      const { line, place, cards, boardCards } = row;
      const seen = byPlace.get(place) ?? { rows: 0, line };
      if (seen.rows++ === 0 && byPlace.set(place, seen).size > MOST_PLACES) break;
      rowsRead++;
      if (place !== fullest.place) continue;
      if (rowForEachHand) {
        if (copies.left-- > 0 && copies.cards === String(cards)) continue;
        copies = { cards: String(cards), left: (cards.length - boardCards) / 2 - 1 };
      }
      yield ofGames ? row : { line, cards };
    }
    requireEvenRows([...byPlace.values()], rows.path);
  }
  return {
    deals: deals(),
    firstNumber,
    reading: (deals) => ({
      rows: rows.account(deals, [{ reason: 'of games already counted', rows: rowsRead - deals }]),
      unusedColumns: rows.unusedColumns,
    }),
  };
}

/**
 * Refuses a file whose games do not all have the same rows, such as a bet log. Its games would be
 * missed or counted twice.
 */
function requireEvenRows(places: { rows: number; line: number }[], path: string): void {
  const odd = places.find(({ rows }) => rows !== places[0].rows);
  if (!odd && places.length <= MOST_PLACES) return;
  const { rows, line } = odd ?? places[MOST_PLACES];
  throw new InputError(
    `its games do not all have the same rows. This row's stage, hand and size of board come ` +
      `${counted(rows, 'time')}, and those of line ${places[0].line} come ` +
      `${grouped(places[0].rows)}. Give each game one row, or one for every hand and stage.`,
    `${path}:${line}`,
  );
}

function* checked(deals: Iterable<FiledDeal>, path: string): Generator<FiledDeal> {
  let first: FiledDeal | undefined;
  for (const deal of deals) {
    first ??= deal;
    const { length } = deal.cards;
    const wanted = first.cards.length;
    const problem =
      length !== wanted
        ? `but line ${first.line} has ${wanted}. Test deals of each size in a file of their own`
        : (length < FEWEST_CARDS || length > DECK_SIZE) &&
          `and needs ${FEWEST_CARDS} to ${DECK_SIZE}`;
    if (problem) {
      const place = `${path}:${deal.line}`;
      throw new InputError(`this deal has ${counted(length, 'card')}, ${problem}.`, place);
    }
    yield deal;
  }
}

import { appendTo } from '../../files/spill.js';
import { SHOWING, type Stage } from '../../hedgeem/rules/stages.js';
import { boardNames, type Deal, handNames } from '../deal.js';
import type { SpotCounts } from './counts.js';
import type { TableRow } from './table-rows.js';

export type PlacedRow = TableRow & { handIndex: number };

/** The rows of a game that are at one stage and show the same cards. */
export interface TableSpot {
  stage: Stage;
  deal: Deal;
  rows: PlacedRow[];
  /** If another thread has counted its boards. */
  counted?: SpotCounts;
}

/** One record, or all the rows with one id, which may be several games since ids can repeat. */
export interface Game {
  name: string;
  spots: TableSpot[];
  /** Whether winners are marked before the river too, as in the shipped records. */
  earlyWinners: boolean;
}

/** @param number Names the game if the table does not. */
export function gameOf(rows: readonly TableRow[], number: number): Game {
  const byCards = new Map<string, TableSpot>();
  const hasOneDeal = rows.every(({ deal }) => deal === rows[0].deal);
  let spot: TableSpot | undefined;
  for (const row of rows) {
    const { stage, deal } = row;
    if (spot?.stage !== stage || spot.deal !== deal) {
      const key = hasOneDeal ? stage : `${stage} ${cardsOf(row)} ${deal.problem}`;
      spot = byCards.get(key) ?? { stage, deal, rows: [], counted: undefined };
      byCards.set(key, spot);
    }
    row.handIndex ??= spot.rows.length % deal.hands;
    spot.rows.push(row as PlacedRow);
  }
  const spots = [...byCards.values()];
  const early = spots.filter(({ stage }) => stage !== 'RIVER');
  const marked = early.filter((each) => each.rows.some(({ winner }) => winner));
  const earlyWinners = marked.length > 0 && 2 * marked.length >= early.length;
  return { name: rows[0].game || String(number), spots, earlyWinners };
}

/** Those that are face up, such as `AsKd QhQc on 2h 7d 9c`. */
export function cardsOf({ stage, deal }: Pick<TableSpot, 'stage' | 'deal'>): string {
  const board = boardNames(deal, Math.min(SHOWING[stage], deal.boardCards));
  return [...handNames(deal), ...(board.length > 0 ? ['on', ...board] : [])].join(' ');
}

/** The spots of each game, among those that share an id. */
export function byHoleCards(spots: readonly TableSpot[]): (readonly TableSpot[])[] {
  if (spots.length > 0 && spots.every(({ deal }) => deal === spots[0].deal)) return [spots];
  const games = new Map<string, TableSpot[]>();
  for (const spot of spots) appendTo(games, handNames(spot.deal).join(), spot);
  return [...games.values()];
}

/** Why a spot cannot be priced, if it cannot. */
export function cardsProblem({ stage, deal }: TableSpot): string | undefined {
  if (deal.problem || deal.boardCards >= SHOWING[stage]) return deal.problem;
  return `${stage} shows ${SHOWING[stage]} board cards, but the row has ${deal.boardCards}.`;
}

// Whether each game has the rows that it should: one for every hand at every stage.
import { STAGES, type Stage } from '../../hedgeem/rules/stages.js';
import { MOST_FINDINGS_KEPT } from '../findings.js';
import { byHoleCards, cardsOf, cardsProblem, type Game, type TableSpot } from './game.js';
import type { Mismatch, Report } from './mismatch.js';

/** Past this, the spots under one id are not one game with a few slips in it. */
const MOST_SPOTS_PAIRED = 50;

/**
 * Any game may turn out to lack a stage, and need naming. So the first MOST_FINDINGS_KEPT games are
 * kept, and at least this many with each set of stages.
 */
const FEWEST_KEPT_OF_A_KIND = 10_000;

export interface CompleteGame {
  /** How many games the rows make. */
  games: number;
  /** The spots that can be priced, with only the rows of hands that exist. */
  spots: TableSpot[];
}

/** Reports rows that are missing, repeated, or on cards that cannot be right. */
export function checkRows(game: Game, report: Report): CompleteGame {
  const meant = findMisprints(game.spots);
  const gamesByStage = new Map<Stage, number>();
  const spots: TableSpot[] = [];
  for (const spot of game.spots) {
    const problem = cardsProblem(spot);
    const intended = meant.get(spot);
    if (problem || intended) {
      const expected = problem ? `possible cards, but ${problem}` : cardsOf(intended as TableSpot);
      const found = cardsOf(spot);
      for (const row of spot.rows) report(row, 'cards', found, expected);
      continue;
    }
    const isWhole = hasEachHandOnce(spot);
    const copies = isWhole ? 1 : checkHands(withMisprints(spot, meant), report);
    gamesByStage.set(spot.stage, (gamesByStage.get(spot.stage) ?? 0) + copies);
    spots.push(
      isWhole ? spot : { ...spot, rows: spot.rows.filter((row) => isDealt(spot, row.handIndex)) },
    );
  }
  return { games: Math.max(1, ...gamesByStage.values()), spots };
}

/** In order, as nearly every spot has them. */
function hasEachHandOnce({ deal, rows }: TableSpot): boolean {
  return rows.length === deal.hands && rows.every(({ handIndex }, at) => handIndex === at);
}

function withMisprints(spot: TableSpot, meant: Map<TableSpot, TableSpot>): TableSpot {
  const misprinted = [...meant].flatMap(([wrong, right]) => (right === spot ? wrong.rows : []));
  return { ...spot, rows: [...spot.rows, ...misprinted] };
}

function isDealt({ deal }: TableSpot, handIndex: number): boolean {
  return handIndex >= 0 && handIndex < deal.hands;
}

/** Gives how many times the spot is in the table: a whole game may be there twice. */
function checkHands(spot: TableSpot, report: Report): number {
  const { stage, deal, rows } = spot;
  for (const row of rows.filter(({ handIndex }) => !isDealt(spot, handIndex))) {
    report(row, 'row', `hand ${row.handIndex}`, `hands 0 to ${deal.hands - 1}`);
  }
  const byHand = Array.from({ length: deal.hands }, (_, hand) =>
    rows.filter(({ handIndex }) => handIndex === hand),
  );
  const sizes = byHand.map(({ length }) => length).sort((a, b) => a - b);
  const copies = Math.max(1, sizes[(deal.hands - 1) >> 1]);
  byHand.forEach((own, handIndex) => {
    for (const row of own.slice(copies)) report(row, 'row', 'repeated', 'one row');
    if (own.length < copies)
      report({ line: rows[0].line, stage, handIndex }, 'row', 'missing', 'one row');
  });
  return copies;
}

/**
 * A row with misprinted cards makes a spot of its own, and leaves a gap in the one that was meant.
 * Maps the first to the second, so that one slip is one finding.
 */
function findMisprints(spots: readonly TableSpot[]): Map<TableSpot, TableSpot> {
  const meant = new Map<TableSpot, TableSpot>();
  const partial = spots.filter(({ rows, deal }) => rows.length < deal.hands);
  if (partial.length < 2 || spots.length > MOST_SPOTS_PAIRED) return meant;
  // Of two spots with as many rows, the one that the game's other stages agree with was meant.
  const shown = spots.map((spot) => ({ cards: cardsOf(spot), rows: spot.rows.length }));
  const support = (spot: TableSpot): number => {
    const { cards } = shown[spots.indexOf(spot)];
    return spot.deal.problem
      ? 0
      : shown
          .filter((other) => other.cards.startsWith(cards) || cards.startsWith(other.cards))
          .reduce((sum, { rows }) => sum + rows, 0);
  };
  const ranked = partial.sort((a, b) => b.rows.length - a.rows.length || support(b) - support(a));
  ranked.forEach((spot, rank) => {
    const fills = (other: TableSpot): boolean =>
      other.stage === spot.stage &&
      !meant.has(other) &&
      !spot.rows.some(({ handIndex }) => other.rows.some((row) => row.handIndex === handIndex));
    const intended = ranked.slice(0, rank).find(fills);
    if (intended) meant.set(spot, intended);
  });
  return meant;
}

/** Finds games that lack a stage that another game has, as when a file is cut short. */
export class StageCensus {
  /** By a bit for each stage that a game has. */
  private readonly byStages = new Map<
    number,
    { stages: Stage[]; count: number; games: Pick<Mismatch, 'game' | 'line'>[] }
  >();

  private gamesMet = 0;

  /** @param soundCards Whether other hole cards under one id are another game, and no misprint. */
  add({ name, spots }: Game, soundCards: boolean): void {
    for (const own of soundCards ? byHoleCards(spots) : [spots]) this.count(name, own);
  }

  private count(name: string, spots: readonly TableSpot[]): void {
    const bits = spots.reduce((all, { stage }) => all | (1 << STAGES.indexOf(stage)), 0);
    let kind = this.byStages.get(bits);
    if (!kind) {
      kind = { stages: STAGES.filter((_, at) => (bits >> at) & 1), count: 0, games: [] };
      this.byStages.set(bits, kind);
    }
    kind.count++;
    if (++this.gamesMet <= MOST_FINDINGS_KEPT || kind.count <= FEWEST_KEPT_OF_A_KIND)
      kind.games.push({ game: name, line: spots[0].rows[0].line });
  }

  /**
   * @param mayBeSpots Whether a table with one stage to each game is a list of spots, and whole.
   * @returns How many more stages are missing, from games that were not kept.
   */
  reportMissing(mayBeSpots: boolean, add: (mismatch: Mismatch) => void): number {
    const kinds = [...this.byStages.values()];
    if (mayBeSpots && kinds.every(({ stages }) => stages.length === 1)) return 0;
    const all = STAGES.filter((stage) => kinds.some(({ stages }) => stages.includes(stage)));
    const gap = {
      handIndex: null,
      field: 'row',
      found: 'missing',
      expected: 'a row for each hand',
    } as const;
    let unlisted = 0;
    for (const { stages, games, count } of kinds) {
      const lacking = all.filter((stage) => !stages.includes(stage));
      for (const game of games) for (const stage of lacking) add({ ...game, stage, ...gap });
      unlisted += (count - games.length) * lacking.length;
    }
    return unlisted;
  }
}

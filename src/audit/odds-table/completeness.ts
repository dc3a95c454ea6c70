// Whether each game has the rows that it should: one for every hand at every stage.
import { STAGES, type Stage } from '../../hedgeem/rules/stages.js';
import { MOST_FINDINGS_KEPT } from '../findings.js';
import { byHoleCards, cardsProblem, type Game, type TableSpot } from './game.js';
import type { Mismatch, Report } from './mismatch.js';

/** Past this, the spots under one id are not one game with a few slips in it. */
const MOST_SPOTS_PAIRED = 50;

/** Games are kept in case they lack a stage: the first that can be listed, and some of each kind. */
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
      const expected = problem ? `possible cards, but ${problem}` : (intended as TableSpot).cards;
      for (const row of spot.rows) report(row, 'cards', spot.cards, expected);
      continue;
    }
    const misprinted = [...meant].flatMap(([wrong, right]) => (right === spot ? wrong.rows : []));
    const copies = checkHands({ ...spot, rows: [...spot.rows, ...misprinted] }, report);
    gamesByStage.set(spot.stage, (gamesByStage.get(spot.stage) ?? 0) + copies);
    spots.push({ ...spot, rows: spot.rows.filter(({ handIndex }) => isDealt(spot, handIndex)) });
  }
  return { games: Math.max(1, ...gamesByStage.values()), spots };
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
  const support = ({ cards, deal }: TableSpot): number =>
    deal.problem
      ? 0
      : spots
          .filter((other) => other.cards.startsWith(cards) || cards.startsWith(other.cards))
          .reduce((sum, { rows }) => sum + rows.length, 0);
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
  private readonly byStages = new Map<
    string,
    { stages: Stage[]; count: number; games: Pick<Mismatch, 'game' | 'line'>[] }
  >();

  private gamesMet = 0;

  /** @param soundCards Whether other hole cards under one id are another game, and no misprint. */
  add({ name, spots }: Game, soundCards: boolean): void {
    for (const own of soundCards ? byHoleCards(spots) : [spots]) this.count(name, own);
  }

  private count(name: string, spots: readonly TableSpot[]): void {
    const stages = STAGES.filter((stage) => spots.some((spot) => spot.stage === stage));
    const kind = this.byStages.get(stages.join()) ?? { stages, count: 0, games: [] };
    this.byStages.set(stages.join(), kind);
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

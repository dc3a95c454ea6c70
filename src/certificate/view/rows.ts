// The rows of a certificate's tables: each cell, after its game if no cell plays that game itself.
import { inWords } from '../../hedgeem/reasons.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { describeStrategy } from '../../hedgeem/rules/strategy.js';
import { GAME_LABELS, LABELS } from '../../hedgeem/settings/labels.js';
import { namingColumns } from '../../hedgeem/simulate/cell-names.js';
import type { CellResult } from '../../hedgeem/simulate/cell-result.js';
import { type Column, prose } from '../../render/blocks.js';
import { varying } from '../../render/cell-table.js';
import { backingEveryHand, gameOf, type Measurements, playsItsGame } from '../measurements.js';

/** Whether the figures are the game's own, or those of another strategy in it. */
export type Row = CellResult & { isGame: boolean };

export function rowsOf(certificate: Measurements): Row[] {
  return certificate.cells.flatMap((cell) => {
    const own = { ...cell, isGame: playsItsGame(cell) };
    const game = gameOf(certificate, cell.cell);
    return !own.isGame && game.cell === cell.cell ? [{ ...game, isGame: true }, own] : [own];
  });
}

/** Whose figures these are. A strategy's name is the issuer's to choose, so its rule is given too. */
export function playerOf({ isGame, strategy }: Row): string {
  if (isGame) return 'the game';
  if (strategy === 'all-hands') return 'strategy all-hands, as far as the stake limit allows';
  if (typeof strategy === 'string') return `strategy ${strategy}`;
  const rule = describeStrategy({ ...strategy, name: undefined });
  return strategy.name === undefined ? `strategy ${rule}` : `strategy “${strategy.name}” (${rule})`;
}

/** The settings of the game, without those of its player's strategy. */
export const TABLE_LABELS = GAME_LABELS.filter((label) => label !== LABELS.strategy);

/** The cell with its game's strategy and stake, for labels. `playerOf` names the cell's own strategy. */
export function asItsGame(cell: CellResult): CellResult {
  return { ...cell, strategy: 'all-hands', stake: backingEveryHand(cell).stake };
}

/** What every cell says, or nothing if they differ. */
export function common<Subject>(
  cells: readonly Subject[],
  text: (cell: Subject) => string,
): string | undefined {
  const [first, ...others] = new Set(cells.map(text));
  return others.length === 0 ? first : undefined;
}

/** The columns that say which cell a row is about: none if there is only one. */
export function cellColumns(cells: readonly CellResult[]): Column<{ cell: number }>[] {
  if (cells.length === 1) return [];
  const games = cells.map(asItsGame);
  const [number, name] = namingColumns(games);
  return varying<Cell>(games, TABLE_LABELS).length > 0 ? [number, name] : [number];
}

export function rowColumns({ cells }: Measurements): Column<Row>[] {
  const needed = cells.length === 1 || !cells.every(playsItsGame);
  return [...cellColumns(cells), ...(needed ? [prose('RTP of', playerOf)] : [])];
}

export function reasonsForReader({ reasonCodes }: CellResult): string {
  return reasonCodes.map((reason) => inWords(reason, 'reader')).join(' ');
}

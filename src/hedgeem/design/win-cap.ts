// Bets at every stage of a round share its `maxWin`. So where backing every open hand can reach that
// cap, a stage cannot be judged alone.

import { InputError } from '../../core/errors.js';
import { mostForfeited } from '../exact/cap-reach.js';
import type { Cell } from '../rules/cell.js';
import type { StageDesign } from './stage.js';

/**
 * The whole game that a stage is part of, with the designed prices, if its bets can reach the cap.
 * @param played The scenario's cells.
 */
export function cappedGameOf(
  { cell, stage }: StageDesign,
  designs: readonly StageDesign[],
  played: readonly Cell[],
): Cell | undefined {
  const games = played
    .filter((game) => game.hands === cell.hands && game.activeBettingStages.includes(stage))
    .map(({ activeBettingStages }): Cell => {
      const own = designs.filter(
        (each) => each.cell.hands === cell.hands && activeBettingStages.includes(each.stage),
      );
      return {
        ...cell,
        activeBettingStages,
        payTable: own.flatMap((each) => each.cell.payTable ?? []),
      };
    });
  if (!games.some((game) => mostForfeited(game) > 0)) return undefined;
  if (new Set(games.map((game) => game.activeBettingStages.join())).size === 1) return games[0];
  throw new InputError(
    'backing every open hand can reach it, so what a stage must return depends on the others. ' +
      'Design one set of stages at a time.',
    'maxWin',
  );
}

import { InputError } from '../../core/errors.js';
import type { RowFileOptions } from '../../files/row-file.js';
import type { Source } from '../../files/source.js';
import { BOARD_SIZE } from '../../poker/cards/notation.js';
import { type Deal, dealOf } from '../deal.js';
import { openDeals } from './deal-file.js';

/**
 * The deals of a pool, in any form that `shuffle` reads; one that is there twice comes twice.
 * A deal on a line of its own is the hands, and then the board.
 */
export async function poolDeals(
  source: Source,
  options: RowFileOptions = {},
): Promise<Iterable<Deal>> {
  const { deals, firstNumber } = await openDeals(source, options);
  if (firstNumber !== undefined) {
    throw new InputError(
      'a pool must name its cards, such as As, and not number them.',
      source.path,
    );
  }
  function* whole(): Generator<Deal> {
    for (const { line, cards, boardCards = BOARD_SIZE } of deals) {
      const hole = cards.length - boardCards;
      const deal = dealOf(cards.slice(0, hole), cards.slice(hole));
      const problem =
        boardCards < BOARD_SIZE ? 'a pool needs all five board cards of each deal.' : deal.problem;
      if (problem) throw new InputError(problem, `${source.path}:${line}`);
      yield deal;
    }
  }
  return whole();
}

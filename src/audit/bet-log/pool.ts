// A stored pool from which a game serves its deals, and whether a log drew from it evenly.
import { InputError } from '../../core/errors.js';
import { grouped } from '../../core/format.js';
import { Source } from '../../files/source.js';
import type { Pricing } from '../../hedgeem/rules/pricing.js';
import { GameRules } from '../../hedgeem/rules/stage-rules.js';
import { type BettingStage, countsOfDealAt } from '../../hedgeem/rules/stages.js';
import { BOARD_SIZE } from '../../poker/cards/notation.js';
import { detectableShift } from '../../stats/agreement.js';
import type { Deal } from '../deal.js';
import type { PoolDraws } from './log-audit.js';

/** Each takes about 100 bytes. */
const MOST_DEALS = 3_000_000;
/** Even draws pass this 1,999 times in 2,000. */
const EVEN_Z = 3.29;
const FLOP_SIZE = 3;

/** Equal for deals that differ only in the order of the cards within a hand or the flop. */
function keyOf({ hands, cards }: Deal): string {
  const own = cards.slice();
  for (let at = 0; at < 2 * hands; at += 2) own.subarray(at, at + 2).sort();
  own.subarray(2 * hands, 2 * hands + FLOP_SIZE).sort();
  return String.fromCharCode(...own);
}

function dealOfKey(key: string): Deal {
  const cards = Uint8Array.from(key, (card) => card.charCodeAt(0));
  return { hands: (cards.length - BOARD_SIZE) / 2, cards, boardCards: BOARD_SIZE };
}

/** Gives a test of whether some hand of a deal is open at one of these stages. */
export function offersABet(
  pricing: Pricing,
  stages: readonly BettingStage[],
): (deal: Deal) => boolean {
  const game = new GameRules(pricing);
  // A later stage has fewer boards to count.
  const quickestFirst = stages.toReversed();
  return ({ hands, cards }) =>
    quickestFirst.some((stage) =>
      countsOfDealAt(stage, cards, hands).some((count) => game.at(stage, hands).isOpen(count)),
    );
}

export class Pool {
  private readonly places = new Map<string, number>();
  /** By place: how often the pool holds that deal. */
  private readonly copies: number[] = [];
  private size = 0;

  constructor(
    readonly file: string,
    readonly sha256: string,
    deals: Iterable<Deal>,
  ) {
    for (const deal of deals) {
      if (++this.size > MOST_DEALS)
        throw new InputError(`it has more deals than the limit of ${grouped(MOST_DEALS)}.`, file);
      const key = keyOf(deal);
      if (!this.places.has(key)) this.places.set(key, this.copies.push(0) - 1);
      this.copies[this.places.get(key) as number]++;
    }
    if (this.size === 0) throw new InputError('it holds no deals.', file);
  }

  static async read(path: string): Promise<Pool> {
    const { poolDeals } = await import('../shuffle/read-pool.js');
    const source = new Source(path);
    try {
      return new Pool(path, source.sha256(), await poolDeals(source));
    } finally {
      source.close();
    }
  }

  get distinctDeals(): number {
    return this.copies.length;
  }

  *deals(): Generator<{ deal: Deal; place: number; copies: number }> {
    for (const [key, place] of this.places)
      yield { deal: dealOfKey(key), place, copies: this.copies[place] };
  }

  /** A count for each place, for a reading of the log to fill in. */
  noDraws(): Uint32Array {
    return new Uint32Array(this.copies.length);
  }

  /** -1 for a deal that is not in the pool. */
  placeOf(deal: Deal): number {
    return this.places.get(keyOf(deal)) ?? -1;
  }

  /**
   * Pearson's chi-square. Its mean and variance hold even if most deals were never drawn.
   * @param takesBets A deal that takes none is in no log, however often it is served.
   */
  check(everyDrawn: Uint32Array, takesBets: (deal: Deal) => boolean): PoolDraws {
    const { file, sha256 } = this;
    const [copies, drawn]: number[][] = [[], []];
    for (const [key, place] of this.places) {
      if (everyDrawn[place] === 0 && !takesBets(dealOfKey(key))) continue;
      copies.push(this.copies[place]);
      drawn.push(everyDrawn[place]);
    }
    const size = copies.reduce((sum, held) => sum + held, 0);
    const draws = drawn.reduce((sum, times) => sum + times, 0);
    const chiSquare = copies.reduce((sum, held, place) => {
      const due = (draws * held) / size;
      return sum + (due && (drawn[place] - due) ** 2 / due);
    }, 0);
    const degrees = Math.max(0, copies.length - 1);
    const [least, limit] = [-EVEN_Z, EVEN_Z].map((z) => degrees && chiSquareAt(z, degrees));
    const shift = degrees && shiftCaught(degrees, limit);
    const isInTurn = chiSquare < least;
    const neverDrawn = copies.reduce((sum, held, place) => sum + (drawn[place] ? 0 : held), 0);
    // Random draws that avoid a share f of the pool raise the chi-square by draws × f / (1 − f).
    const detectableShare =
      draws === 0 ? 1 : isInTurn ? neverDrawn / size : shift / (shift + draws);
    const test = { chiSquare, degrees, limit, isEven: chiSquare <= limit, isInTurn };
    return { file, sha256, deals: this.size, dealsWithBets: size, draws, ...test, detectableShare };
  }
}

/** Wilson and Hilferty (1931): the cube root of a chi-square is very nearly normal. */
function chiSquareAt(z: number, degrees: number): number {
  const variance = 2 / (9 * degrees);
  return degrees * (1 - variance + z * Math.sqrt(variance)) ** 3;
}

/** The rise that is caught 19 times in 20. It adds to the variance, so it is found by iteration. */
function shiftCaught(degrees: number, limit: number): number {
  let shift = 0;
  for (let step = 0; step < 20; step++)
    shift = detectableShift(limit - degrees, Math.sqrt(2 * degrees + 4 * shift));
  return shift;
}

// Seeded choices of deals, hands and stakes, from which an aim builds its case.

import type { GameSettings } from '../../hedgeem/rules/cell.js';
import { DEFAULT_CREDITS } from '../../hedgeem/rules/round.js';
import { STAGES, type Stage, stageId } from '../../hedgeem/rules/stages.js';
import {
  type BetMove,
  bet,
  type Move,
  type Position,
  type PricedDeal,
  priceAt,
  rowAt,
  type Script,
  wins,
} from './script.js';

/** Thrown by a choice that this deal or game does not allow, so that another deal is tried. */
const NO_FIT = new Error('The deal does not fit the aim');

type Filter = (position: Position) => boolean;

/** More than a round can stake, with room for an engine that counts stakes twice. */
export function ampleCredits({ hands, maxStakePerHand }: GameSettings): number {
  return Math.max(DEFAULT_CREDITS, 4 * hands * maxStakePerHand);
}

export class Chooser {
  credits = 0;
  private deal: PricedDeal;
  private readonly positions: Position[];

  /** @param state Any 32 bits. */
  constructor(
    readonly game: GameSettings,
    private readonly deals: readonly PricedDeal[],
    private state: number,
  ) {
    this.deal = deals[0];
    this.positions = STAGES.flatMap((stage) =>
      Array.from({ length: game.hands }, (_, handIndex) => ({ stage, handIndex })),
    );
  }

  /** Goes round the deals from a random one until `moves` fits, or `laps` times. */
  script(moves: (choose: Chooser) => Move[], laps = Infinity): Script | undefined {
    const { deals } = this;
    const first = this.below(deals.length);
    for (let tried = 0; tried < laps * deals.length; tried++) {
      this.deal = deals[(first + tried) % deals.length];
      this.credits = ampleCredits(this.game);
      try {
        const inOrder = moves(this).sort((a, b) => stageId(a.stage) - stageId(b.stage));
        return { moves: inOrder, deal: this.deal, credits: this.credits };
      } catch (error) {
        if (error !== NO_FIT) throw error;
      }
    }
    return undefined;
  }

  /** The linear congruential generator of Numerical Recipes: enough to vary cases. */
  below(limit: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }

  only<T>(fits: boolean, value: T): T {
    if (!fits) throw NO_FIT;
    return value;
  }

  oneOf<T>(items: readonly T[]): T {
    return this.only(items.length > 0, items[this.below(items.length)]);
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.below(left.length), 1));
  }

  price = (position: Position): number => priceAt(this.deal, position);
  wins: Filter = (position) => wins(this.deal, position);
  isDead: Filter = (position) => rowAt(this.deal, position)?.oddsActual === 0;
  cannotLose: Filter = (position) => rowAt(this.deal, position)?.statusCantLose === true;

  winners(): number {
    return this.positions.slice(0, this.game.hands).filter(this.wins).length;
  }

  anywhere(): Position {
    return this.oneOf(this.positions);
  }

  enabled(suits: Filter): Position {
    return this.oneOf(this.allEnabled().filter(suits));
  }

  allOpen(): Position[] {
    return this.allEnabled().filter((position) => this.price(position) > 0);
  }

  open(suits: Filter = () => true): Position {
    return this.oneOf(this.allOpen().filter(suits));
  }

  winner(suits: Filter = () => true): Position {
    return this.open((position) => this.wins(position) && suits(position));
  }

  /**
   * Requires a deal that prices this position, if any deal does. Otherwise an engine could refuse
   * the bet merely because it has no price.
   */
  pricedIfEver(position: Position): Position {
    const isPriced = (deal: PricedDeal): boolean => priceAt(deal, position) > 0;
    return this.only(isPriced(this.deal) || !this.deals.some(isPriced), position);
  }

  /** The largest permitted stake, perhaps up to an amount. */
  largestStake(upTo = Infinity): number {
    const { minStake, stakeStep, maxStakePerHand } = this.game;
    const most = Math.min(upTo, maxStakePerHand);
    return this.only(most >= minStake, most - ((most - minStake) % stakeStep));
  }

  /** A permitted stake up to `most`. Small ones are the likelier. */
  stake(most?: number): number {
    const { minStake, stakeStep } = this.game;
    const steps = (this.largestStake(most) - minStake) / stakeStep;
    return minStake + stakeStep * this.below(this.below(steps + 1) + 1);
  }

  /** The largest stake that wins less than the cap, or a share of it. Failing that, the least. */
  stakeUnderCap(position: Position, shares = 1): number {
    const most = Math.floor(((this.game.maxWin ?? Infinity) - 1) / shares / this.price(position));
    return this.largestStake(Math.max(this.game.minStake, most));
  }

  /** A bet at each position, within every hand's limit, and under the cap, which would hide a fault. */
  bets(...positions: Position[]): BetMove[] {
    return positions.map((position) => {
      const sharing = positions.filter(({ handIndex }) => handIndex === position.handIndex).length;
      const room = Math.floor(this.game.maxStakePerHand / sharing);
      const most = this.wins(position) ? this.stakeUnderCap(position, positions.length) : room;
      return bet(position, this.stake(Math.min(room, most)));
    });
  }

  private allEnabled(): Position[] {
    const stages: readonly Stage[] = this.game.activeBettingStages;
    return this.positions.filter(({ stage }) => stages.includes(stage));
  }
}

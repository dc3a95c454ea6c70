import { InputError } from '../../core/errors.js';
import type { GameSettings } from '../../hedgeem/rules/cell.js';
import { RandomStream } from '../../poker/cards/random-stream.js';
import { type Aim, aimsOf, FREE_PLAY } from './aims.js';
import { Chooser } from './chooser.js';
import { type PricedDeal, pricedDeals, type Script } from './script.js';

export const DEALS = 1000;
/** An aim that fits no deal in this many tries of each, with new hands and stakes, does not arise. */
const LAPS = 10;

/** A game's cases. Case N depends on the seed and the settings alone, so it can be played again. */
export class Suite {
  readonly deals: PricedDeal[];
  readonly aims: Aim[];
  readonly arising: Aim[];
  private readonly stream: RandomStream;
  private readonly rota: Aim[];

  constructor(
    readonly game: GameSettings,
    readonly seed: string,
  ) {
    this.stream = new RandomStream(seed, 'conform');
    this.deals = pricedDeals(game, seed, DEALS);
    this.aims = aimsOf(game);
    const arises = (aim: Aim): boolean => Boolean(this.chooser(0).script(aim.moves, LAPS));
    if (!arises(this.aims[0])) {
      throw new InputError(
        'these settings permit no bet: no hand is open, or no stake is allowed.',
      );
    }
    this.arising = this.aims.filter(arises);
    this.rota = [...this.arising, ...Array(this.arising.length >> 1).fill(FREE_PLAY)];
  }

  /** @param id From 1. */
  at(id: number): { aim: Aim; script: Script } {
    const aim = this.rota[(id - 1) % this.rota.length];
    return { aim, script: this.chooser(id).script(aim.moves) as Script };
  }

  chooser(id: number): Chooser {
    const state = this.stream.bytes({ first: id, count: 1 }).readUInt32LE();
    return new Chooser(this.game, this.deals, state);
  }
}

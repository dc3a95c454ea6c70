import { InputError } from '../../core/errors.js';
import type { GameSettings } from '../../hedgeem/rules/cell.js';
import { RandomStream } from '../../poker/cards/random-stream.js';
import { type Aim, aimsOf, FREE_PLAY } from './aims.js';
import { Chooser } from './chooser.js';
import { dealsOfSeed, extremesOf } from './deals.js';
import { extremeAimsOf } from './extreme-aims.js';
import type { PricedDeal, Script } from './script.js';

/** An aim that fits no deal in this many tries of each, with new hands and stakes, does not arise. */
const LAPS = 10;

/** A game's cases. Case N depends on the seed and the settings alone, so it can be played again. */
export class Suite {
  readonly deals: PricedDeal[];
  readonly aims: Aim[];
  readonly arising: Aim[];
  private readonly stream: RandomStream;
  /** Each aim that arises gets one case first. Later cases cycle through these aims. */
  private readonly rota: Aim[];

  constructor(
    readonly game: GameSettings,
    readonly seed: string,
  ) {
    this.stream = new RandomStream(seed, 'conform');
    this.deals = dealsOfSeed(game, seed);
    const extremes = extremesOf(game, this.chooser(0));
    const { largest, topPrices, ties } = extremes;
    this.deals.push(
      largest.deal,
      ...topPrices.map(({ deal }) => deal),
      ...ties.flatMap(({ deals }) => deals),
    );
    this.aims = [...aimsOf(game), ...extremeAimsOf(game, extremes)];
    const arises = (aim: Aim): boolean =>
      Boolean(this.chooser(0, aim.deals).script(aim.moves, LAPS));
    if (!arises(this.aims[0])) {
      throw new InputError(
        'these settings permit no bet: no hand is open, or no stake is allowed.',
      );
    }
    this.arising = this.aims.filter(arises);
    const short = this.arising.filter(({ isLong }) => !isLong);
    this.rota = [...Array(short.length >> 1).fill(FREE_PLAY), ...short];
  }

  /** @param id From 1. */
  at(id: number): { aim: Aim; script: Script } {
    const { arising, rota } = this;
    const aim = arising[id - 1] ?? rota[(id - 1 - arising.length) % rota.length];
    return { aim, script: this.chooser(id, aim.deals).script(aim.moves) as Script };
  }

  chooser(id: number, deals = this.deals): Chooser {
    const state = this.stream.bytes({ first: id, count: 1 }).readUInt32LE();
    return new Chooser(this.game, deals, state);
  }
}

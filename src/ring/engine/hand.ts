import { InputError } from '../../core/errors.js';
import { DECK_SIZE, formatCard } from '../../poker/cards/notation.js';
import type { HoldemAction, LegalAction, RefusalReason } from './actions.js';
import { Betting, BOARD_CARDS, NOBODY, type PlayerState, STREETS } from './betting.js';
import { dealOf, type HoldemOptions, rakeRuleOf, tableOf } from './hand-options.js';
import { type RakeTaker, rakeTaker } from './rake.js';
import { describeRefusal } from './refusals.js';
import { type HandResult, rankHands, settleHand } from './showdown.js';

export type ActionOutcome =
  { accepted: true } | { accepted: false; reason: RefusalReason; message: string };

/** A copy of what the player in turn may know. It holds no other player's cards. */
export interface PlayerView {
  seat: number;
  button: number;
  cards: string[];
  board: string[];
  street: (typeof STREETS)[number];
  pot: number;
  toCall: number;
  players: PlayerState[];
  legalActions: LegalAction[];
}

export type HoldemPlayer = (view: PlayerView) => HoldemAction | PromiseLike<HoldemAction>;

const seatOrNull = (seat: number): number | null => (seat === NOBODY ? null : seat);

function isPromise<Value>(value: Value | PromiseLike<Value>): value is PromiseLike<Value> {
  return typeof (value as PromiseLike<Value> | undefined)?.then === 'function';
}

const CARD_NAMES = Array.from({ length: DECK_SIZE }, (_, card) => formatCard(card));

/** One hand of no-limit Hold'em, with the antes and blinds already posted. */
export class HoldemHand {
  private readonly betting: Betting;
  private readonly deal: Uint8Array;
  private readonly takeRake: RakeTaker;
  private settled: HandResult | null = null;
  private pending = false;

  constructor(options: HoldemOptions) {
    this.betting = new Betting(tableOf(options), options.stacks);
    this.takeRake = rakeTaker(rakeRuleOf(options));
    this.deal = dealOf(options);
  }

  get street(): PlayerView['street'] {
    return STREETS[this.betting.street];
  }

  /** The seat to act. Null when the betting round is complete, and `advance` is due. */
  get turn(): number | null {
    return seatOrNull(this.betting.turn);
  }

  /** The last seat to bet or raise on this street. A blind is neither. */
  get lastAggressor(): number | null {
    return seatOrNull(this.betting.lastAggressor);
  }

  get players(): PlayerState[] {
    return this.betting.seats.map(({ status, chips, currentBet, betMatched }, seat) => ({
      status,
      chips: this.settled?.stacks[seat] ?? chips,
      currentBet,
      betMatched,
    }));
  }

  /** Every chip put in and not yet paid out, this street's bets included. */
  get pot(): number {
    return this.settled ? 0 : this.betting.pot;
  }

  /** The board cards that are face up. */
  get board(): string[] {
    return this.cardsAt(2 * this.betting.seats.length, BOARD_CARDS[this.betting.street]);
  }

  /** Null until `advance` has paid the pots. */
  get result(): HandResult | null {
    return this.settled;
  }

  holeCards(seat: number): string[] {
    if (!this.betting.seats[seat]) throw new InputError(`there is no seat ${seat}.`);
    return this.cardsAt(2 * seat, 2);
  }

  /** What the player in turn may do. */
  legalActions(): LegalAction[] {
    return this.betting.legalActions();
  }

  /** Plays an action. A refused one says why and changes nothing. */
  act(seat: number, action: HoldemAction): ActionOutcome {
    return this.outcome(this.pending ? 'action-pending' : this.betting.act(seat, action), seat);
  }

  /**
   * Asks `player` for the action of the seat in turn. Until it answers, all others are refused.
   * The outcome is a promise only if the answer is.
   */
  takeTurn(player: HoldemPlayer): ActionOutcome | Promise<ActionOutcome> {
    const seat = this.betting.turn;
    const refusal = this.pending ? 'action-pending' : this.betting.turnRefusal(seat);
    if (refusal) return this.outcome(refusal, seat);
    let answer: ReturnType<HoldemPlayer>;
    this.pending = true;
    try {
      answer = player(this.view(seat));
    } finally {
      this.pending = false;
    }
    return isPromise(answer) ? this.actLater(seat, answer) : this.act(seat, answer);
  }

  /** After a complete betting round: deals the next street, or pays the pots if there is none. */
  advance(): ActionOutcome {
    if (this.settled) return this.outcome('hand-is-over', NOBODY);
    if (this.betting.turn !== NOBODY) return this.outcome('round-not-finished', NOBODY);
    if (!this.betting.nextStreet()) {
      this.settled = settleHand(this.betting, rankHands(this.betting, this.deal, 0), this.takeRake);
    }
    return { accepted: true };
  }

  private async actLater(seat: number, answer: PromiseLike<HoldemAction>): Promise<ActionOutcome> {
    this.pending = true;
    try {
      return this.outcome(this.betting.act(seat, await answer), seat);
    } finally {
      this.pending = false;
    }
  }

  private view(seat: number): PlayerView {
    return {
      seat,
      button: this.betting.table.button,
      cards: this.holeCards(seat),
      board: this.board,
      street: this.street,
      pot: this.pot,
      toCall: this.betting.toCall,
      players: this.players,
      legalActions: this.legalActions(),
    };
  }

  private cardsAt(start: number, count: number): string[] {
    const cards = new Array<string>(count);
    for (let index = 0; index < count; index++) cards[index] = CARD_NAMES[this.deal[start + index]];
    return cards;
  }

  private outcome(reason: RefusalReason | undefined, seat: number): ActionOutcome {
    if (!reason) return { accepted: true };
    return { accepted: false, reason, message: describeRefusal(reason, this.betting, seat) };
  }
}

/**
 * Plays a hand to its end, a turn at a time, with one player for each seat. If a player throws or
 * answers illegally, the promise rejects and the hand stays at that turn, so play can go on.
 */
export async function playHand(
  hand: HoldemHand,
  players: readonly HoldemPlayer[],
): Promise<HandResult> {
  if (!(hand instanceof HoldemHand && Array.isArray(players))) {
    throw new InputError('expected a HoldemHand, and a list of players.');
  }
  const seats = hand.players.length;
  if (players.length !== seats) {
    throw new InputError(`${seats} seats need as many players, not ${players.length}.`);
  }
  while (!hand.result) {
    const seat = hand.turn;
    const step = seat === null ? hand.advance() : hand.takeTurn(players[seat]);
    const outcome = isPromise(step) ? await step : step;
    if (!outcome.accepted) throw new InputError(`${outcome.message}.`, outcome.reason);
  }
  return hand.result;
}

import { counted } from '../../core/format.js';
import { evaluate } from '../../poker/cards/evaluator.js';
import {
  BOARD_SIZE,
  type Card,
  DECK_SIZE,
  formatCard,
  repeatedCard,
} from '../../poker/cards/notation.js';
import { betOrRaise, checkOrCall, FOLD, type RefusalReason } from '../engine/actions.js';
import { Betting, BOARD_CARDS, NOBODY, RIVER, STREETS } from '../engine/betting.js';
import { settlePots } from '../engine/pots.js';
import { describeRefusal } from '../engine/refusals.js';
import type { Runs } from './amounts.js';
import { formatChips } from './chips.js';
import { playerName, type Step, UNKNOWN_CARD } from './notation.js';
import type { HandRecord } from './record.js';

export interface Foul {
  reason:
    | RefusalReason
    | 'no-such-player'
    | 'cards-not-dealt'
    | 'already-dealt'
    | 'wrong-card-count'
    | 'duplicate-card'
    | 'wrong-cards-shown'
    | 'already-mucked';
  message: string;
}

/** Below every real hand. A mucked hand is lower still. */
const UNKNOWN_STRENGTH = -1;

const HOLE_CARDS = 2;

const isKnown = (card: Card): boolean => card !== UNKNOWN_CARD;
const isUndealt = (hole: Card[]): boolean => hole.length < HOLE_CARDS;

/** Follows a hand history step by step: `Betting` rules on the chips, and this on the cards. */
export class Referee {
  readonly betting: Betting;
  private readonly holes: Card[][];
  /** More than one if players who are all-in have the rest of the board dealt again. */
  private readonly boards: Card[][] = [[]];
  /** How many board cards were out when no more could be bet. */
  private sharedCards = BOARD_SIZE;
  private readonly mucked: number[] = [];
  private anyShown = false;
  private idleCheckOn = NOBODY;

  constructor(private readonly record: HandRecord) {
    this.betting = new Betting(record.table, record.stacks);
    this.holes = record.stacks.map(() => []);
  }

  /** @param action Its position in the record. */
  play(action: number): Foul | undefined {
    const step = this.record.steps[action];
    if (step.verb === 'nothing') return undefined;
    if (step.verb !== 'db' && !this.betting.seats[step.seat]) {
      return { reason: 'no-such-player', message: `there is no ${playerName(step.seat)}` };
    }
    if (step.verb === 'dh') return this.dealHole(step.seat, step.cards, action);
    const undealt = this.holes.findIndex(isUndealt);
    if (undealt >= 0) {
      return { reason: 'cards-not-dealt', message: `${playerName(undealt)} has no cards yet` };
    }
    switch (step.verb) {
      case 'db':
        return this.dealBoard(step.cards, action);
      case 'f':
        return this.foul(this.betting.act(step.seat, FOLD), step.seat);
      case 'cc':
        return this.checkOrCall(step.seat);
      case 'cbr': {
        const action = betOrRaise(this.betting.highestBet, step.to);
        return this.foul(this.betting.act(step.seat, action), step.seat);
      }
      case 'show':
        return this.earlyShow(step.seat) ?? this.show(step.seat, step.cards);
      case 'muck':
        return this.earlyShow(step.seat) ?? this.muck(step.seat);
      case 'other-variant':
        return { reason: 'unknown-action', message: "Hold'em has no bring-in and no draw" };
    }
  }

  /**
   * Collects the last bets and ranks the hands, by board and then by seat. Gives undefined if the
   * history stops before every pot has a winner.
   */
  finish(): Runs | undefined {
    if (this.holes.some(isUndealt) || !this.bettingIsDone) return undefined;
    while (this.betting.nextStreet());
    const runs = this.boards.map((board) => this.holes.map((_, seat) => this.rank(seat, board)));
    return runs.every((strengths) => this.decides(strengths)) ? runs : undefined;
  }

  private decides(strengths: number[]): boolean {
    const showdownBegan = this.anyShown || this.mucked.length > 0;
    const isRanked = (seat: number): boolean => strengths[seat] > UNKNOWN_STRENGTH;
    return settlePots(this.betting, strengths, 0).every(({ eligible }) => {
      const claims = eligible.filter((seat) => !this.mucked.includes(seat));
      const allKnown = claims.every((seat) => this.holes[seat].every(isKnown));
      return claims.length < 2 || (claims.some(isRanked) && (allKnown || showdownBegan));
    });
  }

  /**
   * A hand with one known card is ranked by that card. If all players muck, the last to do so wins,
   * as theirs was the only claim left.
   */
  private rank(seat: number, board: Card[]): number {
    const muckedAt = this.mucked.indexOf(seat);
    if (muckedAt >= 0) return UNKNOWN_STRENGTH - this.mucked.length + muckedAt;
    const hole = this.holes[seat].filter(isKnown);
    const plays = hole.length > 0 && board.filter(isKnown).length === BOARD_SIZE;
    return plays ? evaluate([...hole, ...board]) : UNKNOWN_STRENGTH;
  }

  get bettingIsDone(): boolean {
    const { turn, active, street } = this.betting;
    return turn === NOBODY && (active < 2 || street === RIVER);
  }

  private dealHole(seat: number, cards: Card[], action: number): Foul | undefined {
    const hole = this.holes[seat];
    if (!isUndealt(hole)) {
      return { reason: 'already-dealt', message: `${playerName(seat)} already has cards` };
    }
    const dealt = hole.length + cards.length;
    const isPart =
      cards.length > 0 &&
      dealt < HOLE_CARDS &&
      this.dealGoesOn(action, (step) => step.verb === 'dh' && step.seat === seat);
    const foul =
      (isPart ? undefined : miscount('a hand', HOLE_CARDS, dealt)) ?? this.duplicate(cards);
    if (!foul) hole.push(...cards);
    return foul;
  }

  private dealBoard(cards: Card[], action: number): Foul | undefined {
    const { betting, boards } = this;
    if (betting.turn !== NOBODY) return this.foul('round-not-finished', NOBODY);
    if (betting.isOver && !this.isRunAgain) return this.foul('hand-is-over', NOBODY);
    if (betting.active < 2) this.sharedCards = Math.min(this.sharedCards, boards[0].length);
    if (boards.at(-1)?.length === BOARD_SIZE) boards.push(boards[0].slice(0, this.sharedCards));
    const board = boards[boards.length - 1];
    const street = BOARD_CARDS.findIndex((shown) => shown > board.length);
    const due = BOARD_CARDS[street] - BOARD_CARDS[street - 1];
    const dealt = board.length + cards.length - BOARD_CARDS[street - 1];
    const isPart =
      cards.length > 0 && dealt < due && this.dealGoesOn(action, ({ verb }) => verb === 'db');
    const foul =
      (isPart ? undefined : miscount(`the ${STREETS[street]}`, due, dealt)) ??
      this.duplicate(cards);
    if (foul) return foul;
    board.push(...cards);
    if (!isPart) betting.nextStreet();
    return undefined;
  }

  /** Cards may come one at a time, if the rest come before anyone bets or the history stops. */
  private dealGoesOn(action: number, isMore: (step: Step) => boolean): boolean {
    const next = this.record.steps.find(
      (step, later) => later > action && (isMore(step) || ['f', 'cc', 'cbr'].includes(step.verb)),
    );
    return !next || isMore(next);
  }

  /** Whether the cards after the river are whole further runs, and not a card too many. */
  private get isRunAgain(): boolean {
    const cards = this.record.steps.flatMap((step) => (step.verb === 'db' ? step.cards : []));
    return (
      (cards.length - BOARD_SIZE) % (BOARD_SIZE - this.sharedCards) === 0 &&
      cards.length + HOLE_CARDS * this.holes.length <= DECK_SIZE
    );
  }

  private checkOrCall(seat: number): Foul | undefined {
    const { betting } = this;
    if (betting.turn !== NOBODY) {
      return this.foul(betting.act(seat, checkOrCall(betting.toCall)), seat);
    }
    // Some rooms give a turn to a lone player who owes nothing. It changes nothing.
    const { status, betMatched } = betting.seats[seat];
    const isIdle = status === 'active' && !betMatched && betting.contenders > 1;
    if (!isIdle || this.idleCheckOn === betting.street) {
      return this.foul(betting.turnRefusal(seat), seat);
    }
    this.idleCheckOn = betting.street;
    return undefined;
  }

  private earlyShow(seat: number): Foul | undefined {
    if (this.bettingIsDone) return undefined;
    return this.foul(this.betting.turn === NOBODY ? 'round-is-over' : 'round-not-finished', seat);
  }

  private show(seat: number, cards: Card[]): Foul | undefined {
    const who = playerName(seat);
    if (this.mucked.includes(seat))
      return { reason: 'already-mucked', message: `${who} has mucked` };
    const held = this.holes[seat].filter(isKnown);
    const revealed = cards.filter((card) => isKnown(card) && !held.includes(card));
    // A player may show just one card.
    const count = Math.max(cards.length, HOLE_CARDS);
    const foul = miscount('a hand', HOLE_CARDS, count) ?? repeat(cards) ?? this.duplicate(revealed);
    if (foul) return foul;
    if (held.length + revealed.length > HOLE_CARDS) {
      const message = `${who} was not dealt ${formatCard(revealed[revealed.length - 1])}`;
      return { reason: 'wrong-cards-shown', message };
    }
    this.holes[seat] = [...held, ...revealed, UNKNOWN_CARD, UNKNOWN_CARD].slice(0, HOLE_CARDS);
    this.anyShown = true;
    return undefined;
  }

  private muck(seat: number): undefined {
    if (!this.mucked.includes(seat)) this.mucked.push(seat);
  }

  private duplicate(cards: Card[]): Foul | undefined {
    return repeat([...this.holes.flat(), ...new Set(this.boards.flat()), ...cards]);
  }

  private foul(reason: RefusalReason | undefined, seat: number): Foul | undefined {
    if (!reason) return undefined;
    const amount = (chips: number): string => formatChips(chips, this.record.scale);
    const message = describeRefusal(reason, this.betting, seat, { player: playerName, amount });
    return { reason, message };
  }
}

function miscount(what: string, wanted: number, dealt: number): Foul | undefined {
  if (dealt === wanted) return undefined;
  const message = `${what} is ${counted(wanted, 'card')}, not ${dealt}`;
  return { reason: 'wrong-card-count', message };
}

function repeat(cards: readonly Card[]): Foul | undefined {
  const card = repeatedCard(cards.filter(isKnown));
  if (card === undefined) return undefined;
  return { reason: 'duplicate-card', message: `${formatCard(card)} is already dealt` };
}

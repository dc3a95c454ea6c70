import type { Card } from '../../cards/notation.js';
import type { HoldemAction } from '../actions.js';

/** All that a bot knows: its own cards, the board so far and the betting. */
export interface Turn {
  first: Card;
  second: Card;
  board: readonly Card[];
  bigBlind: number;
  pot: number;
  highestBet: number;
  toCall: number;
  mayRaise: boolean;
  minRaiseTo: number;
  maxRaiseTo: number;
}

export interface Chance {
  /** A whole number from 0 to `bound` - 1, each as likely. */
  below(bound: number): number;
}

export type Bot = (turn: Turn, chance: Chance) => HoldemAction;

export type { HoldemAction } from './actions.js';
export { type ActionOutcome, HoldemHand, type HoldemPlayer, playHand } from './hand.js';
export type { HoldemOptions } from './hand-options.js';
export type { HandResult } from './showdown.js';

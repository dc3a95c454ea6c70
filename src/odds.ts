// `hedgeem-rtp/odds`: the rules for the game's own client and server. It runs in a browser too, so
// nothing that it imports may need Node. test/layers.test.ts holds it to that.

export { InputError } from './core/errors.js';
export type { ByStage } from './hedgeem/rules/by-stage.js';
export {
  type GameRecord,
  type GameRecordOptions,
  gameRecord,
  type HandStageInfo,
} from './hedgeem/rules/game-record.js';
export { type HandOdds, type OddsOptions, odds, type SpotOdds } from './hedgeem/rules/odds.js';
export type { PayRow } from './hedgeem/rules/pay-table.js';
export type { PricingOptions } from './hedgeem/rules/pricing.js';
export {
  type Bet,
  type Offer,
  type Placement,
  Round,
  type RoundOptions,
  type Settlement,
} from './hedgeem/rules/round.js';
export type { Rounding } from './hedgeem/rules/rounding.js';
export type { BettingStage, Stage } from './hedgeem/rules/stages.js';
export { type Evaluation, evaluate, type HandCategory } from './poker/cards/best-hand.js';

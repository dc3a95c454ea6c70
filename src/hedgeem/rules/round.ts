import { requireKnownKeys, shown } from '../../core/arguments.js';
import { at, InputError } from '../../core/errors.js';
import { winnersOfDeal } from '../../poker/cards/evaluator.js';
import {
  BOARD_SIZE,
  type CardsGiven,
  formatCard,
  formatCards,
} from '../../poker/cards/notation.js';
import { entryOfValue, itemsOf, textOf } from '../../settings/entry.js';
import { LIMIT_KEYS, LIMIT_SETTINGS, type Limits, limitsOf, stakeFault } from './limits.js';
import { parseDeal } from './odds.js';
import { payoutOf, type Quote, quoteOf, roundPayout } from './payout.js';
import {
  checkedPricing,
  PRICING_KEYS,
  type Pricing,
  type PricingOptions,
  priceOf,
  pricingAt,
  requirePriced,
  type StagePricing,
  whyClosed,
} from './pricing.js';
import {
  type BettingStage,
  boardsAt,
  countsOfDealAt,
  DEFAULT_STAGES,
  parseStageSet,
  SHOWING,
  STAGES,
  type Stage,
  stageId,
} from './stages.js';

export const DEFAULT_CREDITS = 10_000;

/** Without `minStake` and `stakeStep`, a stake may be any whole number of pence. */
export interface RoundOptions extends PricingOptions, Partial<Limits> {
  /** Such as `['AsKd', 'QhQc']`. */
  hands: readonly string[];
  /** All five cards; each stage shows its share. */
  board: CardsGiven;
  activeBettingStages?: readonly BettingStage[];
  /** Pence. */
  credits?: number;
}

const OPTION_KEYS = [
  'hands',
  'board',
  'activeBettingStages',
  'credits',
  ...PRICING_KEYS,
  ...LIMIT_KEYS,
];

export interface Bet {
  /** The stage's id: -1 ANTE-BET, 0 PRE-FLOP, 1 POST-FLOP, 2 TURN. */
  readonly stage: number;
  readonly handIndex: number;
  readonly stakeAmount: number;
  readonly oddsAtBet: number;
}

/** A hand as the current stage shows it. It wins or ties on `count` of `boards`. */
export interface Offer {
  handIndex: number;
  count: number;
  boards: number;
  /** Null when the hand is closed. */
  odds: number | null;
}

export type Placement = { accepted: true; bet: Bet } | { accepted: false; reason: string };

export interface Settlement {
  winners: number[];
  /** In the order of `bets`, and before any `maxWin`. */
  payouts: number[];
  /** Their sum, up to `maxWin`. */
  winAmount: number;
}

/** An offer at its exact price. */
type ExactOffer = Omit<Offer, 'odds'> & { quote: Quote | null };

/** One round of Texas HedgeEm, from ANTE-BET to the river. Money is in whole pence. */
export class Round {
  readonly initialCredits: number;
  readonly activeBettingStages: readonly BettingStage[];
  readonly maxStakePerHand: number;

  private readonly pricing: Pricing;
  private readonly limits: Limits;
  private readonly handCount: number;
  private readonly deal: Uint8Array;
  private current: Stage = 'ANTE-BET';
  private onOffer: ExactOffer[] | undefined;
  private placed: { bet: Bet; quote: Quote }[] = [];
  private paid = 0;

  constructor(options: RoundOptions) {
    requireKnownKeys(options, OPTION_KEYS, 'options');
    this.deal = parseDeal(options.hands, options.board);
    // Left out of JSON.stringify, so that a server which sends a round sends no unseen card.
    Object.defineProperty(this, 'deal', { enumerable: false });
    this.handCount = options.hands.length;
    this.pricing = checkedPricing(options);
    this.activeBettingStages = checkedStages(options.activeBettingStages ?? DEFAULT_STAGES);
    requirePriced(this.pricing, this.activeBettingStages, this.handCount);
    this.initialCredits = pence(options.credits ?? DEFAULT_CREDITS, 'credits');
    this.limits = checkedLimits(options);
    this.maxStakePerHand = this.limits.maxStakePerHand;
  }

  get stage(): Stage {
    return this.current;
  }

  /** The current stage's id. */
  get dealStatus(): number {
    return stageId(this.current);
  }

  /** The hands that are face up: none at ANTE-BET. */
  get hands(): string[] {
    return Array.from({ length: this.current === 'ANTE-BET' ? 0 : this.handCount }, (_, hand) =>
      formatCards(this.deal.subarray(2 * hand, 2 * hand + 2)),
    );
  }

  /** The board cards that are face up. */
  get board(): string[] {
    return Array.from(this.deal.subarray(-BOARD_SIZE), formatCard).slice(0, SHOWING[this.current]);
  }

  get bets(): Bet[] {
    return this.placed.map(({ bet }) => bet);
  }

  get totalBet(): number {
    return totalStake(this.bets);
  }

  /** The round's payout: 0 until the river. */
  get winAmount(): number {
    return this.paid;
  }

  get credits(): number {
    return this.initialCredits - this.totalBet + this.winAmount;
  }

  /** Every hand's chance and price. Empty when this stage takes no bets. */
  offers(): Offer[] {
    return this.exactOffers().map(({ quote, ...offer }) => ({
      ...offer,
      odds: quote?.odds ?? null,
    }));
  }

  /** What a stake on this hand would pay if it won, before any `maxWin`; 0 if the hand takes no bets now. */
  payoutIfWon(handIndex: number, stakeAmount: number): number {
    requireHandIndex(handIndex);
    pence(stakeAmount, 'stake');
    const quote = this.exactOffers()[handIndex]?.quote;
    return quote ? payoutOf(stakeAmount, quote) : 0;
  }

  /** Places a bet at the current price. A refused bet says why and changes nothing. */
  place(handIndex: number, stakeAmount: number): Placement {
    const reason = this.refusal(handIndex, stakeAmount);
    if (reason) return { accepted: false, reason };
    const quote = this.exactOffers()[handIndex].quote as Quote;
    const bet = { stage: this.dealStatus, handIndex, stakeAmount, oddsAtBet: quote.odds };
    this.placed.push({ bet: Object.freeze(bet), quote });
    return { accepted: true, bet };
  }

  /** Takes back this stage's bets, on one hand or on all, and returns them. */
  cancel(handIndex?: number): Bet[] {
    requireHandIndex(handIndex ?? 0);
    const cancelled = this.bets.filter(
      (bet) => bet.stage === this.dealStatus && (handIndex ?? bet.handIndex) === bet.handIndex,
    );
    this.placed = this.placed.filter(({ bet }) => !cancelled.includes(bet));
    return cancelled;
  }

  /** Shows the next stage's cards. Reaching the river pays the bets, and the round stays there. */
  advance(): Stage {
    if (this.current === 'RIVER') return this.current;
    this.current = STAGES[STAGES.indexOf(this.current) + 1];
    this.onOffer = undefined;
    if (this.current === 'RIVER') this.paid = this.settlement().winAmount;
    return this.current;
  }

  /** Deals on to the river, and gives the result. Calling it again pays nothing more. */
  settle(): Settlement {
    while (this.advance() !== 'RIVER');
    return this.settlement();
  }

  private settlement(): Settlement {
    const mask = winnersOfDeal(this.deal, this.handCount);
    const winners = [...Array(this.handCount).keys()].filter((hand) => (mask >> hand) & 1);
    const payouts = this.placed.map(({ bet, quote }) =>
      winners.includes(bet.handIndex) ? payoutOf(bet.stakeAmount, quote) : 0,
    );
    const won = payouts.reduce((sum, payout) => sum + payout, 0);
    return { winners, payouts, winAmount: roundPayout(won, this.limits) };
  }

  private refusal(handIndex: number, stake: number): string | undefined {
    if (this.exactOffers().length === 0) return `${this.current} takes no bets`;
    // The text '0' would find the hand, and then match neither its other bets nor the winners.
    const offer = Number.isInteger(handIndex) && this.exactOffers()[handIndex];
    if (!offer) return `there is no hand ${shown(handIndex)}`;
    if (!offer.quote)
      return `hand ${handIndex} ${whyClosed(offer.count, offer.boards, this.stagePricing())}`;
    if (!Number.isSafeInteger(stake) || stake < 1) return 'a stake is whole pence, at least 1';
    if (stake > this.credits) return `the stake is more than the ${this.credits}p of credits`;
    const onHand = totalStake(this.bets.filter((bet) => bet.handIndex === handIndex));
    const { minStake, stakeStep, maxStakePerHand } = this.limits;
    const fault = stakeFault(this.limits, stake, onHand);
    if (fault === 'over-limit')
      return `hand ${handIndex} would pass the limit of ${maxStakePerHand}p a hand`;
    return fault && `stakes run from ${minStake}p in steps of ${stakeStep}p`;
  }

  private stagePricing(): StagePricing {
    return pricingAt(this.pricing, this.current, this.handCount);
  }

  private exactOffers(): ExactOffer[] {
    const stage = this.activeBettingStages.find((active) => active === this.current);
    if (!stage) return [];
    const boards = boardsAt(stage, this.handCount);
    this.onOffer ??= countsOfDealAt(stage, this.deal, this.handCount).map((count, handIndex) => {
      const price = priceOf(count, boards, this.stagePricing());
      return { handIndex, count, boards, quote: price?.open ? quoteOf(price.oddsRounded) : null };
    });
    return this.onOffer;
  }
}

function totalStake(bets: readonly Bet[]): number {
  return bets.reduce((sum, bet) => sum + bet.stakeAmount, 0);
}

function requireHandIndex(handIndex: number): void {
  if (Number.isInteger(handIndex)) return;
  throw new InputError(`must be a hand's number, from 0, not ${shown(handIndex)}.`, 'hand');
}

function checkedStages(stages: readonly BettingStage[]): BettingStage[] {
  const place = 'activeBettingStages';
  return at(place, () => parseStageSet(itemsOf(entryOfValue(stages, place)).map(textOf)));
}

function pence(amount: number, name: string, least = 0): number {
  if (Number.isSafeInteger(amount) && amount >= least) return amount;
  const floor = least > 0 ? `, at least ${least}` : '';
  throw new InputError(`must be a whole number of pence${floor}, not ${shown(amount)}.`, name);
}

function checkedLimits(given: Partial<Limits>): Limits {
  const maxStakePerHand = given.maxStakePerHand ?? LIMIT_SETTINGS.maxStakePerHand.default;
  const limits = limitsOf({ ...given, maxStakePerHand });
  for (const key of LIMIT_KEYS) {
    const limit = limits[key];
    if (limit !== null) pence(limit, key, key === 'maxStakePerHand' ? 0 : 1);
  }
  return limits;
}

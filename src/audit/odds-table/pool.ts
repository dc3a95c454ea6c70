// Plays each deal of a pool once. A game that serves those deals returns just that, whatever the
// chances say.
import { Rational } from '../../core/rational.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { LEAST_CHIP, type Limits, limitsOf, stakeFault } from '../../hedgeem/rules/limits.js';
import { expectedPayout, payoutOf, roundPayout } from '../../hedgeem/rules/payout.js';
import { PRICE_UNITS } from '../../hedgeem/rules/rounding.js';
import { GameRules } from '../../hedgeem/rules/stage-rules.js';
import { BETTING_STAGES, type BettingStage, boardsAt } from '../../hedgeem/rules/stages.js';
import { CELL_SETTINGS } from '../../hedgeem/settings/cell-settings.js';
import type { DeclaredGame } from '../../hedgeem/settings/declared-game.js';
import { dealSize, winnersOfDeal } from '../../poker/cards/evaluator.js';
import { BOARD_SIZE } from '../../poker/cards/notation.js';
import { estimateRatio, PairAdder } from '../../stats/ratio.js';
import type { Target } from '../../stats/verdict.js';
import { type DealsTested, DealTests } from '../shuffle/deal-tests.js';
import { byHoleCards, type TableSpot } from './game.js';
import { type PoolDeal, poolDealsOf } from './pool-deals.js';
import { type GroupOfWins, type OpenHand, PoolWins } from './pool-wins.js';

/** The settings beside the game's own that only a pool is held to. */
export const POOL_KEYS = ['stake', 'targetRtp', 'tolerance'] as const;

export type PoolTerms = DeclaredGame & Partial<Pick<Cell, (typeof POOL_KEYS)[number]>>;

/** What some bets paid, beside what their chances made due. */
export interface AsDealt {
  rtp: number;
  dueRtp: number;
  /** Whether fair boards often leave the two as far apart. */
  isChance: boolean;
}

export interface SeatReturn extends AsDealt {
  stage: BettingStage;
  handIndex: number;
  bets: number;
  /** The least permitted stake or the pool's own, whichever returns more. */
  stake: number;
}

/** Its `rtp` is of `stake` on every open hand at each of `stages`, in whole pence and under `maxWin`. */
export interface PoolReturn extends Target, Omit<AsDealt, 'rtp' | 'dueRtp'> {
  deals: number;
  /** Games that could not be played, such as for want of a river card. */
  gamesLeftOut: number;
  stages: BettingStage[];
  stake: number;
  maxWin: number | null;
  /** These four are null if no bet was placed. */
  rtp: number | null;
  dueRtp: number | null;
  /** How much each varies among fair pools of this size. */
  standardError: number | null;
  dueStandardError: number | null;
  seats: SeatReturn[];
  wins: GroupOfWins[];
  /** Null unless every deal has the same number of hands. */
  cards: DealsTested | null;
}

/** A gap of up to so many standard errors is put down to chance. */
export const CHANCE_Z = 3;

/** In pence. */
class Takings {
  staked = 0;
  paid = 0;
  due = 0;
  variance = 0;

  add(stake: number, payout: number, { chance, won }: OpenHand): void {
    this.staked += stake;
    this.paid += won ? payout : 0;
    this.due += expectedPayout(chance, 1, payout);
    this.variance += chance * (1 - chance) * payout ** 2;
  }

  result(): AsDealt {
    const { staked, paid, due, variance } = this;
    const isChance = (paid - due) ** 2 <= CHANCE_Z ** 2 * variance;
    return { rtp: paid / staked, dueRtp: due / staked, isChance };
  }
}

function payoutAt(stake: number, odds: number): number {
  const units = Math.round(odds * PRICE_UNITS);
  const exact = (): Rational => Rational.from(odds);
  return payoutOf(stake, { odds, units: units / PRICE_UNITS === odds ? units : 0, exact });
}

export class Pool {
  private readonly rules: GameRules;
  private readonly limits: Limits;
  private readonly stake: number;
  /** Penny rounding and `maxWin` favour small stakes, so a seat is tried at the least one too. */
  private readonly seatStakes: number[];
  /** By stage, by hand, and by each of those stakes. */
  private readonly seats: Takings[][][] = BETTING_STAGES.map(() => []);
  private readonly stagesMet = new Set<BettingStage>();
  private readonly wins = new PoolWins();
  /** Each deal's stakes, with what it paid and with what it was due to. */
  private readonly paid = new PairAdder();
  private readonly due = new PairAdder();
  private readonly variance = { ofDeals: 0, ofBets: 0, atLeast: 0 };
  private cards?: DealTests;
  private hasOneSize = true;
  private gamesLeftOut = 0;

  constructor(private readonly terms: PoolTerms) {
    this.rules = new GameRules(terms);
    this.limits = limitsOf(terms);
    this.stake = terms.stake ?? CELL_SETTINGS.stake.default;
    this.seatStakes = [this.stake, terms.minStake ?? terms.stakeStep ?? LEAST_CHIP];
  }

  /** @param counts For each spot of a game, the boards that each hand wins or ties. */
  add(counts: ReadonlyMap<TableSpot, number[]>): void {
    for (const spots of byHoleCards([...counts.keys()])) {
      const deals = poolDealsOf(spots, counts, this.rules, this.terms.activeBettingStages);
      if (!deals) this.gamesLeftOut++;
      for (const deal of deals ?? []) this.play(deal);
    }
  }

  result(): PoolReturn {
    const { terms, variance } = this;
    const [paid, due] = [this.paid, this.due].map((sums) =>
      sums.x > 0 ? estimateRatio(sums) : null,
    );
    // What was really paid allows for bets that share a board, but varies too little if no long
    // shot won. So each spread has a floor, from the chances.
    const spread = Math.sqrt(Math.max(variance.ofDeals, variance.ofBets));
    return {
      deals: this.paid.n,
      gamesLeftOut: this.gamesLeftOut,
      stages: BETTING_STAGES.filter((stage) => this.stagesMet.has(stage)),
      stake: this.stake,
      maxWin: this.limits.maxWin,
      targetRtp: terms.targetRtp ?? (CELL_SETTINGS.targetRtp.default as number),
      tolerance: terms.tolerance ?? CELL_SETTINGS.tolerance.default,
      rtp: paid?.value ?? null,
      dueRtp: due?.value ?? null,
      standardError:
        paid && Math.max(paid.standardError, Math.sqrt(variance.atLeast) / this.paid.x),
      dueStandardError: due?.standardError ?? null,
      isChance: Math.abs(this.paid.y - this.due.y) <= CHANCE_Z * spread,
      seats: this.seatReturns(),
      wins: this.wins.results(),
      cards: this.cards && this.hasOneSize ? this.cards.finish() : null,
    };
  }

  private play({ deal, offers }: PoolDeal): void {
    const { stake, limits } = this;
    const winners = winnersOfDeal(deal.cards, deal.hands);
    const round = new Takings();
    const onHand = new Array(deal.hands).fill(0);
    const open: OpenHand[] = [];
    for (const { stage, counts, prices } of offers) {
      this.stagesMet.add(stage);
      let [mean, squares] = [0, 0];
      prices.forEach((odds, handIndex) => {
        if (odds === 0) return;
        const chance = counts[handIndex] / boardsAt(stage, deal.hands);
        const hand = { stage, chance, won: ((winners >> handIndex) & 1) === 1 };
        open.push(hand);
        this.backSeat(handIndex, odds, hand);
        if (stakeFault(limits, stake, onHand[handIndex])) return;
        onHand[handIndex] += stake;
        const payout = payoutAt(stake, odds);
        round.add(stake, payout, hand);
        mean += chance * roundPayout(payout, limits);
        squares += chance * roundPayout(payout, limits) ** 2;
      });
      // The variance if at most one hand won at each stage, and the stages were independent. Ties
      // and a shared board only add to it.
      this.variance.atLeast += Math.max(0, squares - mean ** 2);
    }
    const forfeited = round.paid - roundPayout(round.paid, limits);
    this.paid.add(round.staked, round.paid - forfeited);
    this.due.add(round.staked, round.due - forfeited);
    this.variance.ofDeals += (round.paid - round.due) ** 2;
    this.variance.ofBets += round.variance;
    this.wins.add(open);
    this.cards ??= new DealTests(dealSize(deal.hands), BOARD_SIZE);
    if (this.cards.size === dealSize(deal.hands)) this.cards.add(deal.cards);
    else this.hasOneSize = false;
  }

  private backSeat(handIndex: number, odds: number, hand: OpenHand): void {
    const seats = this.seats[BETTING_STAGES.indexOf(hand.stage)];
    seats[handIndex] ??= this.seatStakes.map(() => new Takings());
    this.seatStakes.forEach((stake, index) => {
      seats[handIndex][index].add(stake, roundPayout(payoutAt(stake, odds), this.limits), hand);
    });
  }

  private seatReturns(): SeatReturn[] {
    return BETTING_STAGES.flatMap((stage, index) =>
      this.seats[index].flatMap((byStake, handIndex) =>
        this.seatStakes
          .map((stake, at) => ({
            stage,
            handIndex,
            bets: byStake[at].staked / stake,
            stake,
            ...byStake[at].result(),
          }))
          .reduce((best, other) => (other.rtp > best.rtp ? other : best)),
      ),
    );
  }
}

// The one fast statement of how a cell's bets are picked, limited and settled. Simulation, bankroll,
// solve and the log writer all play through it, and a test holds it equal to `playRound`.
import { LEAF_ROUNDS } from '../../core/job.js';
import { bettingRules, type Cell } from '../rules/cell.js';
import type { Deals } from '../rules/deals.js';
import { rulesOf } from '../rules/stage-rules.js';
import type { BetRule } from '../rules/strategy.js';
import {
  betLoop,
  HANDS_IN_LEAF,
  memory,
  type OrderedSums,
  type PlayedRounds,
  playOneBets,
  sumRounds,
} from './bet-loop.js';
import { Book } from './book.js';

const PICK_CODES: Partial<Record<BetRule['pick'], number>> = { 'all-hands': 0, random: 2 };
const HIGHEST_SCORE = 1;

/** Up to this payout, a leaf's sum of squares is exact in a double, so its order does not matter. */
const EXACTLY_SQUARED = Math.sqrt(Number.MAX_SAFE_INTEGER / LEAF_ROUNDS);

/** Limited credits, in pence. Play goes on while they are at least `least` and under `goal`. */
export interface Purse {
  credits: number;
  least: number;
  goal: number;
}

export interface SettledBet {
  /** From 0, within the deals. */
  round: number;
  book: Book;
  handIndex: number;
  count: number;
  /** Before `maxWin`, which is a rule of the round. */
  payout: number;
}

/** Plays one cell's strategy, on at most `LEAF_ROUNDS` deals at a time. */
export class Player {
  /** For each stage at which it could bet, in the order of play. */
  readonly books: Book[];
  private readonly picks: number[];
  private readonly canReachLimit: boolean;

  constructor(readonly cell: Cell) {
    this.books = bettingRules(cell).map(
      ({ stage, rule }) => new Book(stage, rulesOf(cell, stage), rule),
    );
    this.picks = this.books.map(({ rule }) => PICK_CODES[rule.pick] ?? HIGHEST_SCORE);
    const mostOnHand = this.books.reduce((sum, { rule }) => sum + rule.stake, 0);
    this.canReachLimit = mostOnHand > cell.maxStakePerHand;
  }

  /**
   * Plays every round, with unlimited credits.
   * @param held Which of the `LEAVES_HELD` these deals are.
   */
  play(deals: Deals, held = 0): PlayedRounds {
    const { hands, maxStakePerHand } = this.cell;
    const rounds = this.load(deals, held);
    betLoop.playAll(this.books.length, rounds, hands, this.canReachLimit ? maxStakePerHand : 0);
    return sumRounds(rounds, this.cell.maxWin);
  }

  /**
   * Prepares for `playOneBets`, and gives the one book that it plays. Undefined unless each round
   * has at most one bet, whose result the book's counts of wins and losses fully give.
   */
  readyOneBets(): Book | undefined {
    const [book, another] = this.books;
    if (!book || another || book.isRewritten || book.rule.pick === 'all-hands') return undefined;
    const most = Math.min(EXACTLY_SQUARED, this.cell.maxWin ?? Infinity);
    if (book.largestPayout() > most) return undefined;
    if (book.rule.pick !== 'random') book.rank();
    return book;
  }

  /** Half the work of `play`, for a caller that takes the other sums from the book. */
  playOneBets(deals: Deals, held: number): OrderedSums {
    return playOneBets(this.load(deals, held), this.cell.hands, this.books[0].rule.stake);
  }

  /** Plays from a purse, which it updates, and says how many rounds that lasted. */
  playFrom(purse: Purse, deals: Deals): number {
    const { hands, maxStakePerHand } = this.cell;
    const rounds = this.load(deals, 0);
    memory.purse[0] = purse.credits;
    memory.purse[1] = purse.least;
    memory.purse[2] = purse.goal;
    memory.purse[3] = this.cell.maxWin ?? Infinity;
    const played = betLoop.playSession(this.books.length, rounds, hands, maxStakePerHand);
    purse.credits = memory.purse[0];
    return played;
  }

  /** Plays every round, and lists the bets in the order in which they were placed. */
  listBets(
    deals: Deals,
    purse: Purse = { credits: 2 ** 52, least: 0, goal: Infinity },
  ): SettledBet[] {
    memory.receipts.fill(0);
    const rounds = this.playFrom(purse, deals);
    const { hands } = this.cell;
    const bets: SettledBet[] = [];
    for (let round = 0; round < rounds; round++) {
      for (const book of this.books) {
        for (let handIndex = 0; handIndex < hands; handIndex++) {
          const at = round * hands + handIndex;
          const payout = memory.receipts[book.stageIndex * HANDS_IN_LEAF + at] - 1;
          if (payout < 0) continue;
          bets.push({ round, book, handIndex, count: deals.counts(book.stage)[at], payout });
        }
      }
    }
    return bets;
  }

  private load(deals: Deals, held: number): number {
    for (let step = 0; step < this.books.length; step++) {
      memory.plan[2 * step] = this.books[step].load(deals, held);
      memory.plan[2 * step + 1] = this.picks[step];
    }
    return deals.winners().length;
  }
}

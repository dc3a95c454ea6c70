// The one fast statement of how a cell's bets are picked, limited and settled. Simulation, bankroll,
// solve and the log writer all play through it, and a test holds it equal to `playRound`.
import { bettingRules, type Cell } from '../rules/cell.js';
import type { Deals } from '../rules/deals.js';
import { rulesOf } from '../rules/stage-rules.js';
import type { BetRule } from '../rules/strategy.js';
import { betLoop, HANDS_IN_LEAF, memory, type RoundSums, sumRounds } from './bet-loop.js';
import { Book } from './book.js';

const PICK_CODES: Partial<Record<BetRule['pick'], number>> = { 'all-hands': 0, random: 2 };
const HIGHEST_SCORE = 1;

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
  private readonly plan: Int32Array;
  private readonly canReachLimit: boolean;

  constructor(readonly cell: Cell) {
    this.books = bettingRules(cell).map(
      ({ stage, rule }) => new Book(stage, rulesOf(cell, stage), rule),
    );
    this.plan = Int32Array.from(
      this.books.flatMap(({ stageIndex, rule }) => [
        stageIndex,
        PICK_CODES[rule.pick] ?? HIGHEST_SCORE,
      ]),
    );
    const mostOnHand = this.books.reduce((sum, { rule }) => sum + rule.stake, 0);
    this.canReachLimit = mostOnHand > cell.maxStakePerHand;
  }

  /** Plays every round, with unlimited credits. */
  play(deals: Deals): RoundSums<number> {
    const { hands, maxStakePerHand } = this.cell;
    const rounds = this.load(deals);
    betLoop.playAll(this.books.length, rounds, hands, this.canReachLimit ? maxStakePerHand : 0);
    return sumRounds(rounds, this.cell.maxWin);
  }

  /** Plays from a purse, which it updates, and says how many rounds that lasted. */
  playFrom(purse: Purse, deals: Deals): number {
    const { hands, maxStakePerHand } = this.cell;
    const rounds = this.load(deals);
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

  private load(deals: Deals): number {
    for (const book of this.books) book.load(deals);
    memory.plan.set(this.plan);
    return deals.winners().length;
  }
}

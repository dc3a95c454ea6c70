import { detached } from '../../files/rows.js';
import type { ScatteredKeys } from '../../files/scattered-keys.js';
import { MOST_ROWS_HELD, regrouped } from '../../files/spill.js';
import { DAY_MILLISECONDS } from '../../files/times.js';
import type { BetJudge } from './bet-judge.js';
import type { BetLog } from './bet-log.js';
import { cappedRounds } from './capped-rounds.js';
import { DealTally } from './chosen-deals.js';
import { BETS_AT_ONCE, countAhead } from './count-ahead.js';
import { Groups } from './groups.js';
import { LazyMap } from './lazy-map.js';
import type { LoggedBet } from './logged-bets.js';
import type { LoggedRound, RoundCards } from './logged-round.js';
import { BackedHands } from './pool-wins.js';
import { RepeatedDeals } from './repeated-deals.js';
import { Takings } from './sums.js';

const HOUR_MILLISECONDS = 3_600_000;
/** A log in order of time mixes the rounds that were in play together, but seldom more than these. */
const RECENT_ROUNDS = 200;

type RoundsById = Map<string, LoggedRound>;

/**
 * One reading of a log. A round's rows may be far apart, but only recent rounds are kept in memory.
 * A "run" is the rows of a round that come while it is still recent.
 *
 * The first reading takes each run for a whole round. If some round had several, a second reading
 * holds it open until its last run. With too many held, the rest of the log is sorted on disk.
 */
export class LogReading {
  bets = 0;
  rounds = 0;
  betsWithoutId = 0;
  firstTime = Number.POSITIVE_INFINITY;
  lastTime = Number.NEGATIVE_INFINITY;
  /** By currency, of every bet, with a price or without. */
  readonly takings = new LazyMap<string, Takings>(() => new Takings());
  readonly groups: Groups;
  readonly repeats = new RepeatedDeals();
  readonly deals = new DealTally();
  /** By place in the pool, if there is one. */
  readonly draws: Uint32Array | undefined;
  readonly backed: BackedHands | undefined;
  /** The recent rounds. `older` is dropped whole, as a Map is slow to free deleted entries. */
  private newer: RoundsById = new Map();
  private older: RoundsById = new Map();
  private readonly held: RoundsById = new Map();
  private pending: LoggedBet[] = [];
  private capped?: Set<string | undefined>;

  constructor(
    private readonly log: BetLog,
    private readonly judge: BetJudge,
    private readonly scattered: ScatteredKeys,
    private readonly turn: 'first' | 'second',
  ) {
    this.groups = new Groups(log.by);
    const { pool } = judge.game;
    this.draws = pool?.noDraws();
    this.backed = pool && new BackedHands(pool);
  }

  read(bets: Generator<LoggedBet>): void {
    for (const bet of bets) {
      this.take(bet);
      // `held` grows only in `judgePending`, so no bet is pending when it passes the limit.
      if (this.held.size > MOST_ROWS_HELD) this.readByRound(bets);
    }
  }

  /** Only a first reading may be fed through this in place of `read`, as it holds no rounds open. */
  take(bet: LoggedBet): void {
    if (this.joinsRound(bet) && this.pending.push(bet) === BETS_AT_ONCE) this.judgePending();
  }

  end(): void {
    this.judgePending();
    for (const rounds of [this.older, this.newer, this.held])
      for (const unfinished of rounds.values()) this.endRound(unfinished);
  }

  private judgePending(): void {
    const bets = this.pending;
    this.pending = [];
    const counts = countAhead(bets);
    let round: LoggedRound | undefined;
    for (let at = 0; at < bets.length; at++) {
      const bet = bets[at];
      const id = bet.round as string;
      if (id !== round?.id) round = this.newer.get(id) ?? this.older.get(id) ?? this.startRun(bet);
      this.add(bet, round, counts[at]);
    }
  }

  /** Reads all the bets that remain, a round at a time. */
  private readByRound(bets: Iterable<LoggedBet>): void {
    for (const own of regrouped(this.thoseInRounds(bets), (bet) => bet.round as string)) {
      const id = own[0].round as string;
      const open = this.held.get(id) ?? this.older.get(id) ?? this.newer.get(id);
      const round = open ?? this.startRound(own[0]);
      for (const bet of own) this.add(bet, round);
      if (!open) this.endRound(round);
    }
  }

  private *thoseInRounds(bets: Iterable<LoggedBet>): Generator<LoggedBet> {
    for (const bet of bets) if (this.joinsRound(bet)) yield bet;
  }

  /** Counts a bet, and is done with it if it is a repeat or a round by itself. */
  private joinsRound(bet: LoggedBet): boolean {
    const { id, line, time } = bet;
    this.bets++;
    this.takings.at(bet.currency ?? '').add(bet);
    if (time !== undefined) {
      this.firstTime = Math.min(this.firstTime, time);
      this.lastTime = Math.max(this.lastTime, time);
    }
    if (id === '') this.betsWithoutId++;
    // A repeat joins no round, where it would bring faults of its own.
    if (id && this.judge.isRepeat(id, line)) return false;
    if (bet.round === undefined) this.endRound(this.add(bet, this.startRound(bet)));
    return bet.round !== undefined;
  }

  private add(bet: LoggedBet, round: LoggedRound, count?: number): LoggedRound {
    if (this.isDealtAgain(bet, round)) {
      this.endRound(round);
      Object.assign(round, this.startRound(bet));
    }
    const expectation = this.judge.judge(bet, round, count);
    if (expectation) this.groups.add(bet, expectation, round.parts);
    return round;
  }

  /** The same cards much later are another round, even under one id, which may be a stored deal's. */
  private isDealtAgain({ time = 0, deal }: LoggedBet, round: LoggedRound): boolean {
    const gap = Math.abs(time - (round.time ?? 0));
    // In a log of dates alone, a round that crosses midnight takes exactly a day.
    if (gap <= HOUR_MILLISECONDS || gap === DAY_MILLISECONDS) return false;
    const isLate = gap > DAY_MILLISECONDS || !this.log.has('round_id');
    return isLate && !!deal && !!round.cards?.matches(deal);
  }

  private startRun(bet: LoggedBet): LoggedRound {
    const id = bet.round as string;
    if (this.newer.size === RECENT_ROUNDS) {
      for (const round of this.older.values()) this.endRun(round);
      [this.older, this.newer] = [this.newer, new Map()];
    }
    if (this.turn === 'first') this.scattered.noteRun(id);
    const held = this.turn === 'second' && this.held.get(id);
    if (held) this.held.delete(id);
    const round = held || this.startRound(bet);
    this.newer.set(id, round);
    return round;
  }

  private endRun(round: LoggedRound): void {
    if (this.turn === 'second' && this.scattered.comesAgain(round.id as string)) {
      round.id = detached(round.id as string);
      this.held.set(round.id, round);
    } else {
      this.endRound(round);
    }
  }

  private startRound({ round: id, time }: LoggedBet): LoggedRound {
    this.rounds++;
    return { id, time, cards: undefined, stakedByHand: undefined, total: undefined, parts: [] };
  }

  private endRound({ id, cards, total, parts }: LoggedRound): void {
    if (cards) this.noteDeal(cards);
    if (total) {
      for (const { bet, expectation } of total.settle(
        (line, fault) => this.judge.note(line, fault),
        () => this.isPartOfCappedRound(id),
      ))
        this.groups.add(bet, expectation, parts);
      if (total.mayHideWins) for (const part of parts) part.group.allowForHiddenWins(part);
    }
    for (const part of parts) part.group.endRound(part);
  }

  private isPartOfCappedRound(id: string | undefined): boolean {
    const { where = [], from, to } = this.log.options;
    const { maxWin } = this.judge.game.limits;
    if (!maxWin || (where.length === 0 && (from ?? to) === undefined)) return false;
    this.capped ??= cappedRounds(this.log, maxWin);
    return this.capped.has(id);
  }

  private noteDeal(cards: RoundCards): void {
    const { deal, line, poolPlace = -1 } = cards;
    this.deals.note(cards);
    if (!this.draws) this.repeats.note(deal, line);
    if (!this.draws || poolPlace < 0) return;
    this.draws[poolPlace]++;
    this.backed?.note(poolPlace, cards.handBits);
  }
}

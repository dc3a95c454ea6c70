// Makes bets of a ledger's entries. They are sorted by round on disk, so that a win may come any
// time after its bet, and memory need hold only a few rounds.
import { InputError } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import { appendTo, regrouped } from '../../files/spill.js';
import type { FaultNotes } from './bet-judge.js';
import type { BetLog } from './bet-log.js';
import type { LedgerEntry } from './ledger-rows.js';
import { type LedgerSurvey, NOTHING_TO_MATCH_BY } from './ledger-survey.js';
import type { FaultName, LedgerAccount } from './log-audit.js';
import type { LoggedBet } from './logged-bets.js';
import { amountText } from './wording.js';

export class Ledger {
  readonly account: LedgerAccount = { bets: 0, wins: 0, void: 0, outsideWindow: 0, unmatched: 0 };

  constructor(
    private readonly log: BetLog,
    private readonly survey: LedgerSurvey,
    private readonly notes: FaultNotes,
  ) {}

  *bets(entries: Iterable<LedgerEntry>): Generator<LoggedBet> {
    let rest: Iterable<LedgerEntry> = this.withoutRepeats(entries);
    if (this.log.has('round_id') && this.survey.lacksRounds) rest = this.withRounds(rest);
    const keyOf = (entry: LedgerEntry): string => entry.round || this.betKey(entry);
    for (const own of regrouped(rest, keyOf))
      yield* this.betsOf(own.sort((a, b) => a.line - b.line));
    // With no round, reference or bet id, a win matches only if it repeats its bet's transaction id.
    const { log, account } = this;
    const hasLinks = log.has('round_id') || log.has('reference') || log.has('bet_id');
    if (hasLinks || account.wins + account.void > 0 || account.unmatched === 0) return;
    throw new InputError(NOTHING_TO_MATCH_BY);
  }

  private *withoutRepeats(entries: Iterable<LedgerEntry>): Generator<LedgerEntry> {
    for (const entry of entries) {
      const { kind, id, reference, spot, line } = entry;
      const name = id || (kind === 'debit' ? reference : '');
      // One transaction may carry several bets, or pay several.
      const key = name && `${kind} ${name} ${reference} ${spot.stage} ${spot.hand}`;
      const isJudged = key !== '' && this.log.isInWindow(entry.time);
      if (isJudged && this.notes.isRepeat(key, line, `${kind} ${quote(name)}`))
        this.account.unmatched++;
      else yield entry;
    }
  }

  /** The same for a debit and for the rows that name it. */
  private betKey({ kind, id, reference, line }: LedgerEntry): string {
    const byId = kind === 'debit' && this.log.has('reference');
    return `bet ${(byId ? id || reference : reference || id) || `on line ${line}`}`;
  }

  /** A row that names its bet may leave its round blank. */
  private *withRounds(entries: Iterable<LedgerEntry>): Generator<LedgerEntry> {
    for (const own of regrouped(entries, (entry) => this.betKey(entry))) {
      const round = own.find(({ kind }) => kind === 'debit')?.round ?? '';
      for (const entry of own) yield entry.round ? entry : { ...entry, round };
    }
  }

  /** @param entries Those of one round, or of one bet where there are no rounds. */
  private betsOf(entries: readonly LedgerEntry[]): LoggedBet[] {
    const { account, log } = this;
    const round = new LedgerRound(entries, log, (entry, fault, detail) => {
      if (log.isInWindow(entry.time)) this.notes.note(entry.line, { fault, detail });
    });
    account.wins += round.wins;
    account.void += round.voided;
    account.unmatched += round.unmatched;
    const all = round.bets();
    // A sum that paid several bets cannot be split between those inside the window and outside.
    const sharedTime = all.find(({ sharesPayout }) => sharesPayout)?.time;
    const bets = all.filter((bet) => log.isInWindow(bet.sharesPayout ? sharedTime : bet.time));
    account.bets += bets.length;
    account.outsideWindow += all.length - bets.length;
    return bets;
  }
}

type NoteFault = (entry: LedgerEntry, fault: FaultName, detail: string) => void;

/** Matches the rollbacks and credits of one round to its debits. */
class LedgerRound {
  /** Counts of rows. Each row is in one of these, or is a bet. */
  wins = 0;
  voided = 0;
  unmatched = 0;
  private readonly debits: LedgerEntry[];
  private readonly credits: Set<LedgerEntry>;
  private readonly byName = new Map<string, LedgerEntry[]>();
  private readonly refunded = new Set<LedgerEntry>();

  constructor(
    entries: readonly LedgerEntry[],
    private readonly log: BetLog,
    private readonly noteFault: NoteFault,
  ) {
    this.debits = entries.filter(({ kind }) => kind === 'debit');
    this.credits = new Set(entries.filter(({ kind }) => kind === 'credit'));
    for (const debit of this.debits) {
      if (debit.id) appendTo(this.byName, debit.id, debit);
      if (debit.reference && debit.reference !== debit.id)
        appendTo(this.byName, debit.reference, debit);
    }
    this.requireOneCurrency(entries);
    for (const entry of entries) if (entry.kind === 'rollback') this.rollBack(entry);
    this.payAll();
    this.voided += this.debits.filter(({ bet }) => !bet).length;
  }

  bets(): LoggedBet[] {
    return this.debits.flatMap(({ bet }) => bet ?? []);
  }

  private requireOneCurrency(entries: readonly LedgerEntry[]): void {
    for (const entry of entries) {
      const [debit] = entry.kind === 'debit' ? [] : (this.byName.get(entry.reference) ?? []);
      if (debit && debit.currency !== entry.currency)
        throw this.doubt(entry, `it is in ${entry.currency}, and its bet in ${debit.currency}.`);
    }
  }

  /**
   * The debits that a credit or rollback may be for: those that it names, or else all of its round,
   * narrowed by currency, hand and stage.
   */
  private debitsOf({ id, reference, spot, currency }: LedgerEntry): LedgerEntry[] {
    const named = reference
      ? (this.byName.get(reference) ?? [])
      : (this.byName.get(id) ?? this.debits);
    const agrees = (own: string, other: string): boolean => !own || !other || own === other;
    // A win's own stage may be the river, where it was paid.
    const onHand = named.filter(
      (each) => each.currency === currency && agrees(spot.hand, each.spot.hand),
    );
    const atStage = onHand.filter((each) => agrees(spot.stage, each.spot.stage));
    return atStage.length > 0 ? atStage : onHand;
  }

  private rollBack(rollback: LedgerEntry): undefined {
    const { amount, reference } = rollback;
    const debits = this.debitsOf(rollback);
    const open = debits.filter((debit) => !this.refunded.has(debit));
    const undone = this.undoneBy(rollback, open);
    const isUndoneWin = ({ id, amount: paid }: LedgerEntry): boolean =>
      reference ? id === reference && debits.length === 0 : paid === amount;
    const win = undone.length > 0 ? undefined : [...this.credits].findLast(isUndoneWin);
    if (win) {
      this.credits.delete(win);
      this.voided += 2;
      return;
    }
    if (debits.length === 0) return this.reject(rollback, 'win-without-bet', this.noBet(rollback));
    if (open.length === 0)
      return this.reject(rollback, 'repeated-bet', 'its bet was already refunded');
    for (const debit of undone.length === 0 && open.length === 1 ? open : undone) {
      this.refunded.add(debit);
      debit.bet = undefined;
    }
    if (undone.length > 0) this.voided++;
    else
      this.reject(
        rollback,
        'void-paid',
        `it returned ${this.money(rollback)}, which was not the stake`,
      );
  }

  /** The debits that a rollback undoes: all that are open, or one whose stake it returns. */
  private undoneBy(rollback: LedgerEntry, open: LedgerEntry[]): LedgerEntry[] {
    const { amount } = rollback;
    if (amount === 0 || amount === open.reduce((sum, debit) => sum + debit.amount, 0)) return open;
    const fitting = open.filter((debit) => debit.amount === amount);
    const spots = fitting.map(({ spot, bet }) => `${spot.stage} ${spot.hand} ${bet?.odds?.value}`);
    if (new Set(spots).size <= 1) return fitting.slice(-1);
    throw this.doubt(
      rollback,
      'this rollback fits several different bets of its round. Give its bet in a reference column, as with --column reference=HEADER.',
    );
  }

  private payAll(): void {
    const byTarget = new Map<string, LedgerEntry[]>();
    for (const credit of this.credits) {
      const { id, reference, spot, currency } = credit;
      const name = reference || (this.byName.has(id) ? id : '');
      appendTo(byTarget, `${name}\n${spot.stage}\n${spot.hand}\n${currency}`, credit);
    }
    const targets = [...byTarget.values()].map((credits) => ({
      credits,
      debits: this.debitsOf(credits[0]),
    }));
    // A win that names its bet comes before one that might be for any.
    targets.sort((a, b) => a.debits.length - b.debits.length);
    for (const { credits, debits } of targets) this.pay(credits, debits);
  }

  /** @param credits All for the same debits, each of which may be paid once. */
  private pay(credits: readonly LedgerEntry[], debits: readonly LedgerEntry[]): void {
    const standing = debits.flatMap(({ bet }) => bet ?? []);
    const unpaid = standing.filter(({ payout }) => payout === 0);
    let paidOut = 0;
    for (const credit of credits) {
      if (debits.length === 0) this.reject(credit, 'win-without-bet', this.noBet(credit));
      else if (standing.length === 0) this.payVoid(credit, debits);
      else if (credit.amount > 0 && ++paidOut > unpaid.length) {
        const bet = this.log.lineText(standing[0].line, credit.line);
        this.reject(
          credit,
          'repeated-bet',
          `it pays ${this.money(credit)} for the bet on ${bet}, which was already paid`,
        );
      } else {
        this.wins++;
        if (credit.amount > 0) unpaid[0].payout += credit.amount;
      }
    }
    if (paidOut > 0 && unpaid.length > 1) for (const bet of unpaid) bet.sharesPayout = true;
  }

  private payVoid(credit: LedgerEntry, debits: readonly LedgerEntry[]): void {
    const refund = debits.find((each) => each.amount === credit.amount && !this.refunded.has(each));
    if (refund) this.refunded.add(refund);
    if (refund || credit.amount === 0) this.voided++;
    else this.reject(credit, 'void-paid', `its bet was void, but it paid ${this.money(credit)}`);
  }

  /** A row that moved no money is no fault. Wallets roll back bets that never reached them. */
  private reject(entry: LedgerEntry, fault: FaultName, detail: string): undefined {
    this.unmatched++;
    if (entry.amount > 0) this.noteFault(entry, fault, detail);
  }

  private noBet(entry: LedgerEntry): string {
    const { kind, reference, round } = entry;
    const bet = reference ? `no bet ${quote(reference)}` : 'no bet for it';
    return `this ${kind} paid ${this.money(entry)}, but ${round ? `round ${quote(round)}` : 'the log'} has ${bet}`;
  }

  private money({ amount, currency }: LedgerEntry): string {
    return amountText(amount, currency);
  }

  private doubt({ line }: LedgerEntry, reason: string): InputError {
    const place = this.log.placeOf(line);
    return new InputError(reason, `${place.file}:${place.line}`);
  }
}

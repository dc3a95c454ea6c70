import { InputError } from '../../core/errors.js';
import { pounds } from '../../core/format.js';
import { fold, quote } from '../../core/text.js';
import { digitsValue } from '../../files/digits.js';
import { type Amount, MoneyReader } from '../../files/money.js';
import { agreedCurrency, ofCurrencyField } from '../../files/money-units.js';
import { NumberReader } from '../../files/numbers.js';
import { type Price, priceColumn } from '../../files/odds-notation.js';
import { detached, type Fields, type Row, type Rows } from '../../files/rows.js';
import { TimeReader } from '../../files/times.js';
import type { Stage } from '../../hedgeem/rules/stages.js';
import { type Deal, dealOf, readCards, readHandIndex, readStage } from '../deal.js';
import type { BetLog } from './bet-log.js';
import { LEDGER_NAMES, LOG_COLUMNS, type LogColumn } from './log-columns.js';

/** At the longest price, a payout is then still an exact integer. */
const MAX_LOGGED_STAKE = 10 ** 9;
/** A record of JSON may well leave these out. */
const SPARSE: readonly LogColumn[] = ['status', ...LEDGER_NAMES];
const UNSETTLED = 'Leave out free or open bets with --where, as in status=SETTLED.';

/** What the log has no column for is undefined. Money is in its currency's smallest unit. */
export interface LoggedBet {
  /** Counted through all the files. */
  line: number;
  id: string | undefined;
  /** Without ids, the cards tell rounds apart. With neither, each bet is a round. */
  round: string | undefined;
  time: number | undefined;
  channel: string | undefined;
  /** Undefined if the log names none. */
  currency: string | undefined;
  deal: Deal | undefined;
  stage: Stage | undefined;
  /** From 0, or -1 if the log does not give it. */
  handIndex: number;
  /** As the log writes it, if that gives no index. */
  handName: string;
  stake: number;
  odds: Price | undefined;
  payout: number;
  hadEmptyPayout: boolean;
  /** Whether one sum paid it and other bets of its round. The first of them has it all as `payout`. */
  sharesPayout: boolean;
  /** Its value in each of the user's own columns to group by. */
  by: string[] | undefined;
}

/** A copy to keep, with just the text that its groups need. */
export function detachedBet(bet: LoggedBet): LoggedBet {
  const texts = { channel: bet.channel && detached(bet.channel), by: bet.by?.map(detached) };
  return { ...bet, ...texts, id: undefined, round: undefined, handName: '', odds: undefined };
}

/** As spreadsheets, R, pandas and databases write a missing value. */
export function isEmptyAmount(text: string): boolean {
  const startsWithDigit = digitsValue(text, 0, 1) >= 0;
  return !startsWithDigit && /^(?:|n\/?a|<na>|null|nan|none|\\n)$/i.test(text);
}

/** A row's stage and hand, each in one spelling. One that the row leaves out is empty. */
export function spotOf(field: Fields<LogColumn>): { stage: string; hand: string } {
  const [stage, hand] = [field('stage') && readStage(field('stage')), field('hand_index')];
  return { stage, hand: seatOf(hand) < 0 ? fold(hand) : String(seatOf(hand)) };
}

/** Reads one file's bets. The rows of a round repeat its time and cards, which are parsed once. */
export class BetReader {
  /** For totals, and rows that are left out. These must not affect how bets' amounts are read. */
  readonly anyMoney: MoneyReader;
  readonly mayHaveStatus: boolean;
  /** Without a currency column, the whole file is in the currency of its first bet. */
  private first?: { currency: string | undefined };
  private readonly numbers: NumberReader;
  private readonly money: MoneyReader;
  private readonly price: (field: Fields<LogColumn>) => Price;
  private readonly times: TimeReader;
  private readonly has: Partial<Record<LogColumn, boolean>>;
  /** In JSON, the columns that the first records lack, and a later one may bring. */
  private readonly latecomers: LogColumn[];
  private readonly byFields: ((row: Row) => string)[];
  private readonly hasPrices: boolean;
  private lastDeal?: { hands: string; board: string; deal: Deal };

  /** @param start The lines of the log before this file. */
  constructor(
    rows: Rows<LogColumn>,
    private readonly log: BetLog,
    private readonly start: number,
  ) {
    const { options } = log;
    const { titles } = rows.format;
    this.numbers = NumberReader.of(
      rows,
      log.ledger ? ['odds', 'amount', 'debit', 'credit'] : ['odds', 'stake', 'payout', 'profit'],
      options.decimalMark,
    );
    this.money = new MoneyReader(this.numbers, options.money, titles);
    this.anyMoney = new MoneyReader(this.numbers, options.money, titles, this.money);
    this.price = priceColumn(rows, 'odds', this.numbers, options.oddsFormat);
    this.mayHaveStatus = rows.format.index.status >= 0;
    this.hasPrices = log.hasPrices;
    this.times = new TimeReader(options, log.dates, rows.format);
    this.byFields = log.by.map((name) => rows.fieldNamed(name, '--by'));
    this.has = Object.fromEntries(LOG_COLUMNS.map((column) => [column, rows.has(column)]));
    this.latecomers = LOG_COLUMNS.filter(
      (column) => rows.format.index[column] >= 0 && !rows.has(column) && !SPARSE.includes(column),
    );
  }

  bet(field: Fields<LogColumn>, row: Row): LoggedBet {
    const stake = this.amount(field, 'stake');
    if (stake.pence === 0) requireStake(field, 'stake', stake);
    // A negative stake is a fault, and what it paid may be negative too.
    const isSigned = stake.pence < 0 && !isEmptyAmount(field('payout'));
    const payout = isSigned ? this.amount(field, 'payout') : this.payout(field, stake.pence);
    return this.betOf(field, row, stake, payout);
  }

  /** With its sign. */
  amount(field: Fields<LogColumn>, column: LogColumn): Amount {
    return this.money.readSigned(field, column, this.namedCurrency(field));
  }

  lineOf(row: Row): number {
    return this.start + row.line;
  }

  timeOf(field: Fields<LogColumn>): number | undefined {
    return this.has.time || this.has.date ? this.times.ofRow(field) : undefined;
  }

  currencyOf(field: Fields<LogColumn>, stake: Amount, payout?: Amount): string | undefined {
    if (!this.has.currency) return this.onlyCurrency(stake.currency, payout?.currency);
    return (
      stake.currency ??
      payout?.currency ??
      agreedCurrency([ofCurrencyField(this.namedCurrency(field))])
    );
  }

  /** Empty if the row leaves it blank. One transaction may carry bets on several hands. */
  idOf(field: Fields<LogColumn>): string | undefined {
    const { has, log } = this;
    const own = has.bet_id ? log.betId(field('bet_id')) : undefined;
    if (own || !has.transaction_id) return own;
    const transaction = log.transactionId(field('transaction_id'));
    const { stage, hand } = spotOf(field);
    return transaction && `${transaction}${stage && ` ${stage}`}${hand && ` hand ${hand}`}`;
  }

  /** @param payout Undefined if it is empty, and taken for a loss. */
  betOf(field: Fields<LogColumn>, row: Row, stake: Amount, payout: Amount | undefined): LoggedBet {
    const { has, numbers, log, byFields } = this;
    requireStake(field, log.ledger ? (has.debit ? 'debit' : 'amount') : 'stake', stake);
    for (const column of this.latecomers) {
      if (field(column)) throw new InputError('the first records lack it. Give it in all or none.');
    }
    const currency = this.currencyOf(field, stake, payout);
    const deal = has.hands ? this.deal(field) : undefined;
    const hand = field('hand_index');
    const handIndex = deal ? readHandIndex(hand, deal, numbers) : seatOf(hand);
    return {
      line: this.lineOf(row),
      handName: handIndex < 0 ? hand : '',
      handIndex,
      id: log.ledger ? undefined : this.idOf(field),
      round: has.round_id ? log.roundId(filled(field('round_id'))) : deal?.cards.join(),
      time: this.timeOf(field),
      channel: has.channel ? field('channel') : undefined,
      currency,
      deal,
      stage: has.stage ? readStage(field('stage')) : undefined,
      stake: stake.pence,
      odds: this.hasPrices ? this.price(field) : undefined,
      payout: payout?.pence ?? 0,
      hadEmptyPayout: !payout,
      sharesPayout: false,
      by: byFields.length > 0 ? byFields.map((read) => read(row)) : undefined,
    };
  }

  private deal(field: Fields<LogColumn>): Deal {
    const { lastDeal } = this;
    const hands = filled(field('hands'));
    if (hands === lastDeal?.hands && field('board') === lastDeal.board) return lastDeal.deal;
    const hole = readCards(hands);
    const board = filled(field('board'));
    this.lastDeal = { hands, board, deal: dealOf(hole, readCards(board)) };
    return this.lastDeal.deal;
  }

  private namedCurrency(field: Fields<LogColumn>): string {
    return this.has.currency ? filled(field('currency')) : '';
  }

  /** Undefined if it is empty, and the user says that this is a loss. */
  private payout(field: Fields<LogColumn>, stake: number): Amount | undefined {
    const { has, money } = this;
    const currency = this.namedCurrency(field);
    const payout = has.payout ? field('payout') : '';
    const profit = has.profit ? field('profit') : '';
    const isBareDash = payout === '-' && !money.hasWholeUnits(field, 'payout', currency);
    const hasPayout = !isEmptyAmount(payout) && !isBareDash;
    const hasProfit = has.profit && !isEmptyAmount(profit);
    if (!hasPayout && !hasProfit) {
      if (this.log.options.emptyPayout === 'zero') return undefined;
      const text = field(has.payout ? 'payout' : 'profit');
      throw new InputError(
        `it is ${text ? quote(text) : 'empty'}, and should be a number. If that means a loss, add --empty-payout zero. ${UNSETTLED}`,
      );
    }
    const paid = hasPayout ? money.read(field, 'payout', currency) : undefined;
    if (!hasProfit) return paid;
    const net = money.readSigned(field, 'profit', currency);
    if (!paid && (stake < 0 || stake + net.pence >= 0)) return { ...net, pence: stake + net.pence };
    // Beside a payout, the profit may be the player's or the house's, so its sign is ignored.
    if (paid && Math.abs(paid.pence - stake) === Math.abs(net.pence)) return paid;
    throw new InputError(
      paid
        ? `${quote(profit)} is not the payout less the stake. If it is something else, add --ignore-column HEADER.`
        : `${quote(profit)} loses more than the stake. It must be the player's profit, not the house's.`,
    );
  }

  private onlyCurrency(ofStake?: string, ofPayout?: string): string | undefined {
    this.first ??= { currency: ofStake ?? ofPayout };
    const expected = this.first.currency ?? 'GBP';
    const other = (ofStake ?? expected) === expected ? (ofPayout ?? expected) : ofStake;
    if (other === expected) return this.first.currency;
    throw new InputError(
      `the bet has an amount in ${other}, but the log began in ${this.first.currency ?? 'no named currency'}. ` +
        'Add a currency column, or audit each currency apart.',
    );
  }
}

function requireStake(field: Fields<LogColumn>, column: LogColumn, { pence }: Amount): void {
  if (pence !== 0 && Math.abs(pence) <= MAX_LOGGED_STAKE) return;
  throw new InputError(
    `${quote(field(column))} is not from 1p to the limit of ${pounds(MAX_LOGGED_STAKE)}. ${UNSETTLED}`,
  );
}

/** With no cards to match it to, a hand is known only by its number. */
function seatOf(text: string): number {
  return /^\d+([.,]0+)?$/.test(text) ? Number.parseInt(text, 10) : -1;
}

function filled(text: string): string {
  if (text === '') throw new InputError('it is empty.');
  return text;
}

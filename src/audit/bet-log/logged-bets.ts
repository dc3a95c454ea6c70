import { InputError } from '../../core/errors.js';
import { pounds } from '../../core/format.js';
import { quote } from '../../core/text.js';
import { type Amount, MoneyReader } from '../../files/money.js';
import { NumberReader } from '../../files/numbers.js';
import { type Price, priceColumn } from '../../files/odds-notation.js';
import { detached, type Fields, type Row, type Rows } from '../../files/rows.js';
import { TimeReader } from '../../files/times.js';
import type { Stage } from '../../hedgeem/rules/stages.js';
import { type Deal, dealOf, readCards, readHandIndex, readStage } from '../deal.js';
import { type BetLog, LOG_COLUMNS, type LogColumn } from './bet-log.js';

/** At the longest price, a payout is then still an exact integer. */
const MAX_LOGGED_STAKE = 10 ** 9;
const UNSETTLED = 'Leave out void, free or open bets with --where, as in status=SETTLED.';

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
  /** From 0, or -1 if `handName` does not give it. */
  handIndex: number;
  /** As the log writes it; empty if it does not. */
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
  const startsWithDigit = text[0] >= '0' && text[0] <= '9';
  return !startsWithDigit && /^(?:|n\/?a|<na>|null|nan|none|\\n)$/i.test(text);
}

/** Reads one file's bets. The rows of a round repeat its time and cards, which are parsed once. */
export class BetReader {
  /** For amounts that are no bet's, and so have no say in how those are read. */
  readonly anyMoney: MoneyReader;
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
      ['odds', 'stake', 'payout', 'profit'],
      options.decimalMark,
    );
    this.money = new MoneyReader(this.numbers, options.money, titles);
    this.anyMoney = new MoneyReader(this.numbers, options.money, titles, this.money);
    this.price = priceColumn(rows, 'odds', this.numbers, options.oddsFormat);
    this.times = new TimeReader(options, log.dates, rows.format);
    this.byFields = log.by.map((name) => rows.fieldNamed(name, '--by'));
    this.has = Object.fromEntries(LOG_COLUMNS.map((column) => [column, rows.has(column)]));
    this.latecomers = LOG_COLUMNS.filter(
      (column) => rows.format.index[column] >= 0 && !rows.has(column),
    );
  }

  bet(field: Fields<LogColumn>, row: Row): LoggedBet {
    const { has, numbers, log, byFields } = this;
    for (const column of this.latecomers) {
      if (field(column)) throw new InputError('the first records lack it. Give it in all or none.');
    }
    const deal = has.hands ? this.deal(field) : undefined;
    const named = has.currency ? filled(field('currency')) : '';
    const stake = this.stake(field, named);
    const payout = this.payout(field, stake.pence, named);
    const currency = named ? stake.currency : this.onlyCurrency(stake.currency, payout?.currency);
    const handName = field('hand_index');
    return {
      line: this.start + row.line,
      handName,
      handIndex: deal ? readHandIndex(handName, deal, numbers) : seatOf(handName),
      id: has.bet_id ? log.betId(field('bet_id')) : undefined,
      round: has.round_id ? log.roundId(filled(field('round_id'))) : deal?.cards.join(),
      time: has.time || has.date ? this.times.ofRow(field) : undefined,
      channel: has.channel ? field('channel') : undefined,
      currency,
      deal,
      stage: has.stage ? readStage(field('stage')) : undefined,
      stake: stake.pence,
      odds: has.odds ? this.price(field) : undefined,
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

  private stake(field: Fields<LogColumn>, currency: string): Amount {
    const stake = this.money.read(field, 'stake', currency);
    if (stake.pence > 0 && stake.pence <= MAX_LOGGED_STAKE) return stake;
    throw new InputError(
      `${quote(field('stake'))} is not from 1p to the limit of ${pounds(MAX_LOGGED_STAKE)}. ${UNSETTLED}`,
    );
  }

  /** Undefined if it is empty, and the user says that this is a loss. */
  private payout(field: Fields<LogColumn>, stake: number, currency: string): Amount | undefined {
    const { has, money } = this;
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
    if (!paid && stake + net.pence >= 0) return { ...net, pence: stake + net.pence };
    // Beside a payout, it may as well be the house's profit.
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

/** With no cards to match it to, a hand is known only by its number. */
function seatOf(text: string): number {
  return /^\d+([.,]0+)?$/.test(text) ? Number.parseInt(text, 10) : -1;
}

function filled(text: string): string {
  if (text === '') throw new InputError('it is empty.');
  return text;
}

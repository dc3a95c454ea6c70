// An export's own totals are no bets. They are checked, as they show whether rows were lost.
import { InputError } from '../../core/errors.js';
import { listOf } from '../../core/text.js';
import { decimalsOf, formatMoney, isCurrencyCode, isEverydayWord } from '../../files/currency.js';
import { isBlank } from '../../files/grid.js';
import type { MoneyReader } from '../../files/money.js';
import { type Fields, fieldOf, type Row, type Rows } from '../../files/rows.js';
import type { Finding } from './log-audit.js';
import { isVoid, type LogColumn } from './log-columns.js';
import { isEmptyAmount } from './logged-bets.js';

const WORD =
  '^\\s*(?:[a-z]{3} )?(?:(?:grand|sub|daily)[- ]?)?(?:totals?|sum|summe|gesamt|totale|totaal)';
/** `Total for 1 November`, which a brand's name may resemble. */
const LABEL = new RegExp(`${WORD}(?![^\\s:(])`, 'i');
/** `Total`, `GBP total` or `Subtotal (EUR):`. */
const PLAIN_LABEL = new RegExp(`${WORD}(?: \\(?[a-z]{3}\\)?)?\\s*:?\\s*$`, 'i');
const AMOUNTS = ['stake', 'payout', 'profit'] as const;
/** No bet leaves these blank. */
const NEEDED: readonly LogColumn[] = ['time', 'date', 'round_id', 'hands'];

/** What a row states, in its currency's smallest unit. */
export type Stated = Partial<Record<(typeof AMOUNTS)[number], number>> & { currency?: string };

/** Gives a test of a file's rows: a row of totals has a label, or else nothing but amounts. */
export function totalsTest(rows: Rows<LogColumn>): (row: Row) => 'labelled' | 'bare' | undefined {
  const { index } = rows.format;
  const placesOf = (columns: readonly LogColumn[]): number[] =>
    columns.filter((column) => rows.has(column)).map((column) => index[column]);
  const [needed, ids] = [placesOf(NEEDED), placesOf(['round_id', 'bet_id'])];
  return (row) => {
    const hands = fieldOf(row, index.hands);
    if (hands.length > 1 && !LABEL.test(hands)) return undefined;
    const at = row.fields.findIndex((field) => LABEL.test(field));
    const isBare = (place: number): boolean => place === at || fieldOf(row, place) === '';
    if (at < 0) return needed.length > 0 && needed.every(isBare) ? 'bare' : undefined;
    if ([...needed, ...ids].some(isBare)) return 'labelled';
    // Beside an id, the word may be a player's name, unless it stands where labels do.
    const isLabel =
      ids.length === 0 || isBlank(row.fields.slice(0, at)) || Object.values(index).includes(at);
    return isLabel && PLAIN_LABEL.test(row.fields[at]) ? 'labelled' : undefined;
  };
}

/** Whichever amounts a row of totals gives. Its label may name their currency. */
export function statedTotals(field: Fields<LogColumn>, row: Row, money: MoneyReader): Stated {
  const label = row.fields.find((each) => LABEL.test(each)) ?? '';
  const inLabel = label.split(/\W+/).find((word) => isCurrencyCode(word) && !isEverydayWord(word));
  const own = field('currency');
  return statedAmounts(field, money, inLabel ?? (LABEL.test(own) || /^all$/i.test(own) ? '' : own));
}

/** A row that is not audited need not be readable, and then adds nothing to a total. */
export function amountsIfReadable(field: Fields<LogColumn>, money: MoneyReader): Stated {
  try {
    return statedAmounts(field, money, field('currency'));
  } catch (error) {
    if (error instanceof InputError) return {};
    throw error;
  }
}

export function statedAmounts(
  field: Fields<LogColumn>,
  money: MoneyReader,
  currency: string,
): Stated {
  const stated: Stated = {};
  for (const column of AMOUNTS) {
    if (isEmptyAmount(field(column)) || field(column) === '-' || isVoid(field(column))) continue;
    const amount = money.readSigned(field, column, currency);
    stated[column] = amount.pence;
    stated.currency ??= amount.currency;
  }
  return stated;
}

/** What the rows in one currency that failed the same conditions add up to. */
interface Subtotal extends Required<Stated> {
  /** A bit for each condition. */
  failed: number;
  rows: number;
}

/** Adds up a log's rows in each way that an export may total them, and checks its totals. */
export class TotalsCheck {
  /** The rows of totals that gave an amount. */
  checked = 0;
  /** A total may be of the rows since the last one, of its file, or of the whole log so far. */
  private spans: [section: Subtotal[], file: Subtotal[], log: Subtotal[]] = [[], [], []];
  private sectionIsOver = false;
  /** Totals that head a file wait for its rows. */
  private readonly leading: [line: number, stated: Stated][] = [];

  /** @param conditions How many may leave a row out. */
  constructor(
    private readonly conditions: number,
    private readonly noteFault: (line: number, finding: Finding) => void,
  ) {}

  /** An empty amount adds nothing, as in a spreadsheet. */
  add({ currency = '', stake = 0, profit = 0, payout }: Stated, failed: number): void {
    if (this.sectionIsOver) this.spans[0] = [];
    this.sectionIsOver = false;
    for (const span of this.spans) {
      let own = span.find((each) => each.currency === currency && each.failed === failed);
      if (!own) {
        own = { currency, failed, rows: 0, stake: 0, payout: 0, profit: 0 };
        span.push(own);
      }
      own.rows++;
      own.stake += stake;
      own.payout += payout ?? 0;
      own.profit += payout === undefined ? profit : payout - stake;
    }
  }

  /** Of a row that is labelled as totals. */
  check(line: number, stated: Stated): void {
    if (this.spans[1].length === 0) this.leading.push([line, stated]);
    else this.compare(line, stated);
  }

  /** With no label, only its sums tell a row of totals from a bet that lacks its time or round. */
  addsUpTo(stated: Stated): boolean {
    if (!stated.stake || !this.agreesWith(stated, 2)) return false;
    this.endSection();
    return true;
  }

  endFile(): void {
    for (const [line, stated] of this.leading.splice(0)) this.compare(line, stated);
    this.spans = [[], [], this.spans[2]];
  }

  private endSection(): void {
    this.checked++;
    this.sectionIsOver = true;
  }

  private compare(line: number, stated: Stated): void {
    const given = AMOUNTS.filter((column) => stated[column] !== undefined);
    if (given.length === 0) return;
    this.endSection();
    if (this.agreesWith(stated)) return;
    const [says, sums] = [stated, sumOf(this.spans[0], stated.currency)].map((amounts) =>
      given.map((column) => `${column} ${formatMoney(amounts[column] ?? 0, stated.currency)}`),
    );
    const detail = `it gives ${listOf(says, 'and')}, but the rows add up to ${listOf(sums, 'and')}`;
    this.noteFault(line, { fault: 'wrong-total', detail });
  }

  /** An export may total all its rows, or those that meet one of the user's conditions, or all. */
  private agreesWith(stated: Stated, fewestRows = 0): boolean {
    const each = Array.from({ length: this.conditions }, (_, at) => 1 << at);
    return [0, ...each, -1]
      .flatMap((met) => this.spans.map((span) => span.filter(({ failed }) => !(failed & met))))
      .flatMap((parts) => [false, true].map((asShown) => sumOf(parts, stated.currency, asShown)))
      .some(
        ({ rows, stake, payout, profit }) =>
          rows >= fewestRows &&
          stake === (stated.stake ?? stake) &&
          payout === (stated.payout ?? payout) &&
          // A stated profit may be the player's or the house's, so its sign is ignored.
          Math.abs(profit) === Math.abs(stated.profit ?? profit),
      );
  }
}

/** @param asShown Whether to add yen to pounds figure by figure, as a spreadsheet does. */
function sumOf(parts: readonly Subtotal[], currency?: string, asShown = false) {
  const sum = { rows: 0, stake: 0, payout: 0, profit: 0 };
  for (const part of parts) {
    const own = part.currency;
    if (currency && own && own !== currency) continue;
    const scale = asShown && !currency && own ? 10 ** (decimalsOf() - decimalsOf(own)) : 1;
    sum.rows += part.rows;
    for (const column of AMOUNTS) sum[column] += scale * part[column];
  }
  return sum;
}

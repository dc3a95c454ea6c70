// The answers of `priceOf`, fast enough for a simulation. No margin, cap or limit is
// restated here: the exact rule is asked, and its answer remembered by run of board counts.

import { isDeepStrictEqual } from 'node:util';
import { remembered } from '../../core/memo.js';
import type { Rational } from '../../core/rational.js';
import { nearWhole, payoutOf, unitsOf } from './payout.js';
import { type Price, priceOf, type StagePricing } from './pricing.js';
import { PRICE_UNITS, rungAt } from './rounding.js';

/**
 * The counts are cut into at most this many windows, and `priceOf` is asked at both ends of each.
 * After the flop that is every count. Pre-flop has over a million, so within a window two counts
 * with the same formula are taken to share it with those between. A rule that could leave a formula
 * and come back to it must tell the two runs apart by a field of `Price`, such as a table's row.
 */
const WINDOWS = 1024;

/** How a run of counts is priced. */
interface Formula {
  /**
   * - `fixed`: one price, of `units` millionths;
   * - `plain`: `scale` / count, which is `oddsMargin`;
   * - `stepped`: that, plus `bias` steps, rounded down to a step of `units` millionths;
   * - `exact`: none of these, so that `priceOf` is asked each time.
   */
  kind: 'closed' | 'fixed' | 'plain' | 'stepped' | 'exact';
  capped: boolean;
  units: number;
  scale: number;
  bias: number;
}

/** A window's runs in order: each gives its last count. */
type Run = { last: number; formula: Formula; next?: Run };

function formula(kind: Formula['kind'], capped = false, units = 0, scale = 0, bias = 0): Formula {
  return { kind, capped, units, scale, bias };
}

const CLOSED = formula('closed');

const PAST_EVERY_COUNT = 2 ** 30;

/**
 * The run of a window that has one formula throughout. Windows and price lists share it: every
 * thread holds a list for each stage of each cell, and runs of their own would take 120 KB a list.
 */
const wholeWindow = remembered(
  (...parts: Required<Parameters<typeof formula>>): Run => ({
    last: PAST_EVERY_COUNT,
    formula: formula(...parts),
    next: undefined,
  }),
);

/** One stage's prices for a hand that wins or ties on `count` of `boards`. */
export class PriceList {
  private readonly windowBits: number;
  /** Each is filled in when first used. */
  private readonly windows: (Run | undefined)[];
  /** Callers ask several things of one count in turn, so the latest is kept. */
  private readonly latest = {
    count: 0,
    formula: CLOSED,
    odds: 0,
    units: 0,
    exact: (): Rational => this.exactOdds(this.latest.count),
  };

  constructor(
    readonly pricing: StagePricing,
    readonly boards: number,
  ) {
    this.windowBits = Math.max(0, Math.ceil(Math.log2((boards + 1) / WINDOWS)));
    this.windows = new Array((boards >> this.windowBits) + 1).fill(undefined);
  }

  /** Whether the hand takes bets. */
  isOpen(count: number): boolean {
    return this.at(count).odds > 0;
  }

  /** The price on offer, or 0 if the hand is closed. */
  odds(count: number): number {
    return this.at(count).odds;
  }

  /** The price in millionths, or 0 if it is unrounded, and so can be written only approximately. */
  units(count: number): number {
    return this.at(count).units;
  }

  isCapped(count: number): boolean {
    return this.at(count).formula.capped;
  }

  /** Whether the price is the fair one less the margin, with nothing more done to it. */
  isPlain(count: number): boolean {
    return this.at(count).formula.kind === 'plain';
  }

  /** What a winning stake pays, stake included, or 0 if the hand is closed. */
  payout(count: number, stake: number): number {
    return payoutOf(stake, this.at(count));
  }

  /** Up to this count the formula is that of `count`, so the price never rises. */
  formulaEnd(count: number): number {
    return Math.min(this.runAt(count).last, this.windowEnd(count));
  }

  private windowEnd(count: number): number {
    return Math.min(this.boards, count | ((1 << this.windowBits) - 1));
  }

  private at(count: number): PriceList['latest'] {
    if (count !== this.latest.count) this.lookUp(count);
    return this.latest;
  }

  private runAt(count: number): Run {
    const window = count >> this.windowBits;
    let run = this.windows[window] ?? this.fill(window);
    while (run.last < count) run = run.next as Run;
    return run;
  }

  private lookUp(count: number): void {
    const { formula } = this.runAt(count);
    const { kind, scale } = formula;
    const units = kind === 'stepped' ? this.steppedUnits(count, formula) : formula.units;
    const { latest } = this;
    latest.count = count;
    latest.formula = formula;
    latest.units = units;
    if (kind === 'plain') latest.odds = scale / count;
    else latest.odds = kind === 'exact' ? this.exactOdds(count).toNumber() : units / PRICE_UNITS;
  }

  private steppedUnits(count: number, { scale, units, bias }: Formula): number {
    const steps = (scale * PRICE_UNITS) / (count * units) + bias;
    const floor = Math.floor(steps);
    return nearWhole(steps, floor) ? unitsOf(this.exactOdds(count)) : floor * units;
  }

  private exactOdds(count: number): Rational {
    return (priceOf(count, this.boards, this.pricing) as Price).oddsRounded;
  }

  private fill(window: number): Run {
    const first = window << this.windowBits;
    const own = this.runsFrom(first, this.windowEnd(first));
    const { kind, capped, units, scale, bias } = own.formula;
    const run = own.next ? own : wholeWindow(kind, capped, units, scale, bias);
    this.windows[window] = run;
    return run;
  }

  /** Finds by bisection how far each formula reaches. */
  private runsFrom(first: number, end: number): Run {
    const start = this.ask(first);
    let last = first;
    for (let probe = end, beyond = end + 1; probe > last; probe = (last + beyond) >> 1) {
      if (isDeepStrictEqual(this.ask(probe), start)) last = probe;
      else beyond = probe;
    }
    const next = last < end ? this.runsFrom(last + 1, end) : undefined;
    return { last, formula: start.formula, next };
  }

  /** A count's formula, and whatever else tells its run from another with that formula. */
  private ask(count: number): { formula: Formula; traits?: object } {
    const price = priceOf(count, this.boards, this.pricing);
    if (!price) return { formula: CLOSED };
    if (this.windowBits === 0) return { formula: formulaOf(price, count) };
    const rung = rungAt(price.oddsMargin, this.pricing.rounding);
    const traits = { ...price, oddsActual: 0, oddsMargin: 0, oddsRounded: 0, rung };
    return { formula: formulaOf(price, count, rung), traits };
  }
}

/** A formula is used only where it gives, in exact arithmetic, what `priceOf` gave. */
function formulaOf(price: Price, count: number, rung?: ReturnType<typeof rungAt>): Formula {
  const { oddsMargin, oddsRounded, capped } = price;
  if (!price.open) return CLOSED;
  const scale = (): number => oddsMargin.times(count).toNumber();
  if (oddsRounded === oddsMargin) return formula('plain', capped, 0, scale());
  if (rung) {
    const bias = rung.nearest ? 0.5 : 0;
    const steps = oddsMargin.over(rung.step).plus(bias).floor();
    if (oddsRounded.over(rung.step).compare(steps) === 0) {
      return formula('stepped', capped, Math.round(rung.step * PRICE_UNITS), scale(), bias);
    }
  }
  const units = unitsOf(oddsRounded);
  return formula(units > 0 ? 'fixed' : 'exact', capped, units);
}

// The answers of `priceOf`, fast enough for a simulation. No margin, cap or limit is
// restated here: the exact rule is asked, and its answer remembered by run of board counts.

import { Rational } from '../../core/rational.js';
import { nearWhole, payoutOf, unitsOf } from './payout.js';
import { type Price, priceOf, type StagePricing } from './pricing.js';
import { PRICE_UNITS, rungAt } from './rounding.js';

/** The counts are cut into at most this many windows, each of which points to its first run. */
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

/**
 * Counts with one formula, up to `last`. Two counts with the same formula are taken to share it with
 * those between. So a rule that could leave a formula and come back to it must tell the two runs
 * apart by a field of `Price`, such as a table's row.
 */
type Run = { last: number; formula: Formula; next?: Run };

function formula(kind: Formula['kind'], capped = false, units = 0, scale = 0, bias = 0): Formula {
  return { kind, capped, units, scale, bias };
}

const CLOSED = formula('closed');

/** A count's formula, and all that tells its run from another. */
type Answer = { formula: Formula; traits: unknown[] };

const isSame = ({ traits }: Answer, other: Answer): boolean =>
  traits.length === other.traits.length && traits.every((trait, at) => trait === other.traits[at]);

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
    return this.runAt(count).last;
  }

  private at(count: number): PriceList['latest'] {
    if (count !== this.latest.count) this.lookUp(count);
    return this.latest;
  }

  private runAt(count: number): Run {
    const window = count >> this.windowBits;
    let run = this.windows[window] ?? this.fill(window);
    for (; run.last < count; run = run.next) run.next ??= this.runFrom(run.last + 1);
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
    const count = window << this.windowBits;
    return this.runFrom(this.reach(count, -1, this.ask(count)));
  }

  /** Finds the run that starts at `first`, and gives it the windows that start in it. */
  private runFrom(first: number): Run {
    const start = this.ask(first);
    const run = { last: this.reach(first, 1, start), formula: start.formula, next: undefined };
    const windowAfter = (count: number): number => (count >> this.windowBits) + 1;
    this.windows.fill(run, windowAfter(first - 1), windowAfter(run.last));
    return run;
  }

  /** How far the run of `from` goes, by bisection. A pay table's runs are short, so it looks near first. */
  private reach(from: number, direction: 1 | -1, start: Answer): number {
    let within = from;
    let beyond = direction > 0 ? this.boards + 1 : -1;
    let probe = from + direction * 2 ** this.windowBits;
    for (; Math.abs(beyond - within) > 1; probe = (within + beyond) >> 1) {
      if (probe < 0 || probe > this.boards) continue;
      if (isSame(this.ask(probe), start)) within = probe;
      else beyond = probe;
    }
    return within;
  }

  private ask(count: number): Answer {
    const price = priceOf(count, this.boards, this.pricing);
    if (!price) return { formula: CLOSED, traits: [] };
    const rung = rungAt(price.oddsMargin, this.pricing.rounding);
    const formula = formulaOf(price, count, rung);
    const traits: unknown[] = [rung?.index, formula.kind, formula.units, formula.scale];
    for (const field of Object.values(price)) if (!(field instanceof Rational)) traits.push(field);
    return { formula, traits };
  }
}

/** A formula is used only where it gives, in exact arithmetic, what `priceOf` gave. */
function formulaOf(price: Price, count: number, rung: ReturnType<typeof rungAt>): Formula {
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

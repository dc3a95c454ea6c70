// Gives each band of counts a price, so that RTP lands on the target with the fewest prices.
//
// Dynamic programming finds the least and most that the later bands can return, given a band's
// price and the changes of price left. A depth-first search then picks prices band by band, and
// turns back where the target has left that range (branch and bound).
import { InputError } from '../../core/errors.js';

/** Counts that may take the same prices. Bands rise by count, and prices fall by index. */
export interface Band {
  /** What a price of 1 on this band adds to RTP. */
  weight: number;
  /** The indexes of the longest and shortest price within the limits. */
  first: number;
  last: number;
}

export interface Brief {
  bands: readonly Band[];
  /** By price: what a winning bet pays, over its stake. */
  multiples: readonly number[];
  target: number;
  tolerance: number;
}

export interface Choice {
  /** By band, a price's index. */
  prices: number[];
  rtp: number;
}

export interface Found extends Choice {
  /** What keeps RTP from the target, if anything. The choice is then the nearest found. */
  binds: 'highestReturn' | 'lowestReturn' | 'tolerance' | null;
  /** Whether every table with fewer prices, or every nearer one, was ruled out. */
  isProved: boolean;
}

/** By band and price: the range of what that band and the later ones return. */
interface Bounds {
  low: Float64Array;
  high: Float64Array;
  /** Those that hold after a change of price, if one is left. */
  afterChange?: Bounds;
}

/** A price for a band, after some prices for the bands before it. */
interface Option {
  band: number;
  price: number;
  bounds: Bounds;
  /** How far the target is inside the range that is left. */
  room: number;
  /** Of the bands so far. */
  rtp: number;
}

/** A search is given up after this many steps, which is some tens of milliseconds. */
const MOST_STEPS = 300_000;
/** Polishing a table that already meets the brief gets fewer. */
const POLISHING_STEPS = 20_000;
const MOST_BOUNDS = 20_000_000;
/** Wider than the error of these sums, so that the exact RTP is within tolerance too. */
const SLACK = 1e-12;

class Search {
  /** A `Bounds` holds a band's figure for a price at `starts[band] + price`. */
  private readonly starts: number[] = [];
  private readonly size: number;
  private boundsKept = 0;
  /** Whether the latest search ran out of steps. */
  gaveUp = false;

  constructor(private readonly brief: Brief) {
    let size = 0;
    for (const { first, last } of brief.bands) {
      this.starts.push(size - first);
      size += last - first + 1;
    }
    this.size = size;
  }

  /** @param afterChange `itself` allows any number of changes. */
  bounds(afterChange?: Bounds | 'itself'): Bounds {
    const { bands, multiples } = this.brief;
    this.boundsKept += this.size;
    if (this.boundsKept > MOST_BOUNDS) {
      throw new InputError(
        'there are too many prices to search. Allow fewer, or narrow the limits.',
      );
    }
    const bounds: Bounds = { low: new Float64Array(this.size), high: new Float64Array(this.size) };
    const { low, high } = bounds;
    const changed = afterChange === 'itself' ? bounds : afterChange;
    for (let band = bands.length - 1; band >= 0; band--) {
      const { weight, first, last } = bands[band];
      const next = bands[band + 1];
      const [here, there] = [this.starts[band], this.starts[band + 1]];
      // The range that a change to any shorter price gives.
      let [least, most] = next ? [Infinity, -Infinity] : [0, 0];
      for (let price = next?.last ?? last; price >= first; price--) {
        const fitsNext = next !== undefined && price >= next.first;
        if (price <= last) {
          const own = weight * multiples[price];
          low[here + price] = own + (fitsNext ? Math.min(least, low[there + price]) : least);
          high[here + price] = own + (fitsNext ? Math.max(most, high[there + price]) : most);
        }
        if (!fitsNext || !changed) continue;
        least = Math.min(least, changed.low[there + price]);
        most = Math.max(most, changed.high[there + price]);
      }
    }
    bounds.afterChange = changed;
    return bounds;
  }

  /** The prices for a band that keep the target within `distance`, with the likeliest last. */
  private optionsAt(band: number, before: Option, distance: number): Option[] {
    const { bands, multiples, target } = this.brief;
    const { weight, first, last } = bands[band];
    const options: Option[] = [];
    for (let price = last; price >= Math.max(first, before.price); price--) {
      const bounds =
        band === 0 || price === before.price ? before.bounds : before.bounds.afterChange;
      if (!bounds) continue;
      const at = this.starts[band] + price;
      const { rtp } = before;
      const room = Math.min(target - rtp - bounds.low[at], rtp + bounds.high[at] - target);
      if (room < -distance) continue;
      options.push({ band, price, bounds, room, rtp: rtp + weight * multiples[price] });
    }
    // The more room on both sides, the likelier that some choice lands.
    return options.sort((a, b) => a.room - b.room);
  }

  /** Any choice that is at most `distance` from the target. */
  within(distance: number, bounds: Bounds, steps: number): Choice | undefined {
    const prices: number[] = [];
    // Thousands of bands are too deep for recursion, so the options not yet tried wait here.
    const waiting = this.optionsAt(0, { band: -1, price: 0, bounds, room: 0, rtp: 0 }, distance);
    this.gaveUp = false;
    for (let step = 1, option = waiting.pop(); option; step++, option = waiting.pop()) {
      prices[option.band] = option.price;
      if (option.band === this.brief.bands.length - 1) return { prices, rtp: option.rtp };
      this.gaveUp = step >= steps;
      if (this.gaveUp) break;
      for (const next of this.optionsAt(option.band + 1, option, distance)) waiting.push(next);
    }
    return undefined;
  }

  /** Looks for choices that are nearer by `factor`, until one is `nearEnough` or none is found. */
  nearer(first: Choice, bounds: Bounds, factor: number, nearEnough: number, steps: number): Choice {
    for (let choice = first; ; ) {
      const distance = Math.abs(choice.rtp - this.brief.target);
      const next = distance > nearEnough && this.within(distance * factor - SLACK, bounds, steps);
      if (!next) return choice;
      choice = next;
    }
  }
}

const distinct = ({ prices }: Choice): number => new Set(prices).size;

/** @param brief With at least one band. */
export function fewestPrices(brief: Brief): Found {
  const { bands, multiples, target } = brief;
  const tolerance = brief.tolerance - SLACK;
  const extreme = (end: 'first' | 'last'): Choice => ({
    prices: bands.map((band) => band[end]),
    rtp: bands.reduce((rtp, band) => rtp + band.weight * multiples[band[end]], 0),
  });
  const [most, least] = [extreme('first'), extreme('last')];
  if (most.rtp < target - tolerance) return { ...most, binds: 'highestReturn', isProved: true };
  if (least.rtp > target + tolerance) return { ...least, binds: 'lowestReturn', isProved: true };

  const search = new Search(brief);
  const free = search.bounds('itself');
  let best =
    search.within(tolerance, free, MOST_STEPS) ??
    search.nearer(most, free, 1, tolerance, MOST_STEPS);
  if (Math.abs(best.rtp - target) > tolerance) {
    return { ...best, binds: 'tolerance', isProved: !search.gaveUp };
  }
  let isProved = true;
  let bounds = search.bounds();
  for (let prices = 1; prices < distinct(best); prices++) {
    const found = search.within(tolerance, bounds, MOST_STEPS);
    if (found) best = found;
    else [isProved, bounds] = [isProved && !search.gaveUp, search.bounds(bounds)];
  }
  return {
    ...search.nearer(best, bounds, 0.5, tolerance / 100, POLISHING_STEPS),
    binds: null,
    isProved,
  };
}

// Works out which margin and rounding a table was priced with.
import { rememberedFor } from '../../core/memo.js';
import { isByStage } from '../../hedgeem/rules/by-stage.js';
import {
  MAX_MARGIN,
  MIN_MARGIN,
  type Pricing,
  REPLACED_KEYS,
} from '../../hedgeem/rules/pricing.js';
import { ladderOf, PRICE_UNITS, type Rounding } from '../../hedgeem/rules/rounding.js';
import { GameRules, type StageRules } from '../../hedgeem/rules/stage-rules.js';
import { BETTING_STAGES, type Stage } from '../../hedgeem/rules/stages.js';
import { atDecimals, isPrice } from '../pricers.js';

interface QuotedPrice {
  stage: Stage;
  hands: number;
  count: number;
  boards: number;
  /** 0 when closed. */
  price: number;
}

const MOST_OFFERS = 50_000;
const STEPS = [1, 0.5, 0.25, 0.2, 0.1, 0.05, 0.02, 0.01, 0.001];
/** The game's own come first, since a small table may fit several. */
const ROUNDINGS: readonly Rounding[] = [
  'ladder',
  ...STEPS.flatMap((step): Rounding[] => [`floor:${step}`, `nearest:${step}`]),
  'none',
];
/** A margin of 3% is a likelier setting than 2.987%, even under a less likely rounding. */
const MARGIN_DECIMALS = [2, 3, 4, 5, 6];
const MARGINS_TRIED = 5;

/** Gathers a table's distinct prices, up to a number that leaves no doubt about the pricing. */
export class PricingFinder {
  private readonly offers: QuotedPrice[] = [];
  /** By a stage's rules, and then by count: the price that was last met there, or -1 for closed. */
  private readonly lastPrices = rememberedFor(
    ({ lowestCount, highestCount }: StageRules) => new Float64Array(highestCount - lowestCount + 2),
  );

  /** @param price 0 when closed. */
  add(rules: StageRules, count: number, price: number): void {
    if (this.offers.length >= MOST_OFFERS) return;
    const lastPrices = this.lastPrices(rules);
    const place = count - rules.lowestCount + 1;
    if (lastPrices[place] === (price || -1)) return;
    lastPrices[place] = price || -1;
    const { stage, hands, boards } = rules;
    this.offers.push({ stage, hands, count, boards, price });
  }

  /** The simplest pricing that gives every price gathered, if any does. */
  find(given: Pricing, decimals: number): Pricing | null {
    const { offers } = this;
    return fitOne(offers, given, decimals) ?? fitByStage(offers, given, decimals);
  }
}

/** One margin, rounding and cap for all of the offers. */
function fitOne(offers: QuotedPrice[], given: Pricing, decimals: number): Pricing | null {
  const top = offers.reduce((highest, { price }) => Math.max(highest, price), 0);
  if (top === 0) return null;
  // What the user gave is tried first, if it is one value.
  const givenCap = isByStage(given.maxOdds) ? null : given.maxOdds;
  const givenRounding =
    isByStage(given.rounding) || given.rounding === 'pay-table' ? [] : [given.rounding];
  const caps = new Set([givenCap, null, Math.round(top * PRICE_UNITS) / PRICE_UNITS]);
  const candidates = [...caps].flatMap((maxOdds) => {
    const ranges = [...new Set([...givenRounding, ...ROUNDINGS])].map((rounding) => ({
      rounding,
      range: marginRange(offers, rounding, maxOdds, decimals),
    }));
    return MARGIN_DECIMALS.flatMap((places) =>
      ranges.flatMap(({ rounding, range }) =>
        marginsIn(range, places).map((houseMargin) => ({
          ...given,
          houseMargin,
          rounding,
          maxOdds,
          payTable: null,
        })),
      ),
    );
  });
  return candidates.find((pricing) => fits(offers, pricing, decimals)) ?? null;
}

/** A stage with no open hand is left out, which closes it. */
function fitByStage(offers: QuotedPrice[], given: Pricing, decimals: number): Pricing | null {
  const found: [Stage, Pricing][] = [];
  for (const stage of BETTING_STAGES) {
    const own = offers.filter((offer) => offer.stage === stage);
    if (own.every(({ price }) => price === 0)) continue;
    const pricing = fitOne(own, given, decimals);
    if (!pricing) return null;
    found.push([stage, pricing]);
  }
  if (found.length === 0) return null;
  const [[, first]] = found;
  const differing = REPLACED_KEYS.filter(
    (key) => key === 'houseMargin' || found.some(([, own]) => own[key] !== first[key]),
  ).map((key) => [key, Object.fromEntries(found.map(([stage, own]) => [stage, own[key]]))]);
  const pricing = { ...first, ...Object.fromEntries(differing) };
  return fits(offers, pricing, decimals) ? pricing : null;
}

/** Each price pins the margin to an interval, from the prices that round to it. */
function marginRange(
  offers: QuotedPrice[],
  rounding: Rounding,
  cap: number | null,
  decimals: number,
): [number, number] {
  const { rungs, nearest } = ladderOf(rounding);
  let [low, high] = [MIN_MARGIN, MAX_MARGIN];
  for (const { count, boards, price } of offers) {
    if (price === 0 || price >= (cap ?? Number.POSITIVE_INFINITY)) continue;
    const rung = rungs.find(({ below }) => below === undefined || price < below);
    const step = rung?.step ?? 10 ** -decimals;
    const least = rung && !nearest ? price : price - step / 2;
    low = Math.max(low, 1 - ((least + step) * count) / boards);
    high = Math.min(high, 1 - (least * count) / boards);
  }
  return [low, high];
}

/** The edges are only doubles, so they are widened a little, and `fits` has the last word. */
function marginsIn([low, high]: [number, number], places: number): number[] {
  const scale = 10 ** places;
  const [first, last] = [Math.ceil(low * scale - 1e-6), Math.floor(high * scale + 1e-6)];
  const length = Math.min(MARGINS_TRIED, Math.max(0, last - first + 1));
  return Array.from({ length }, (_, index) => atDecimals((last - index) / scale, places) || 0);
}

function fits(offers: readonly QuotedPrice[], pricing: Pricing, decimals: number): boolean {
  const game = new GameRules(pricing);
  return offers.every(({ stage, hands, count, price }) => {
    const rules = game.at(stage, hands);
    return rules.isOpen(count) ? isPrice(rules, count, price || 1, decimals) : price === 0;
  });
}

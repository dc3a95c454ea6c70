// The rules for prices, in exact arithmetic. Everything else answers to these.
import { InputError } from '../../core/errors.js';
import { Rational } from '../../core/rational.js';
import { fold, listOf } from '../../core/text.js';
import type { Entry } from '../../settings/entry.js';
import {
  defaultsOf,
  fromText,
  inputSetting,
  mapSettings,
  orNone,
  readValue,
  reread,
  share,
  type ValuesOf,
} from '../../settings/setting.js';
import { parseDecimal, parseSmallShare, within } from '../../settings/values.js';
import { type AtStage, byStage, isByStage, valueAt } from './by-stage.js';
import { isCheckedTable, readPayRows } from './pay-rows.js';
import { payRowsAt, rowBefore } from './pay-table.js';
import {
  describeRounding,
  ROUNDING_SCHEMA,
  type RoundingUsed,
  readRounding,
  requirePrice,
  roundOdds,
} from './rounding.js';
import { BETTING_STAGES, type BettingStage, type Stage } from './stages.js';

export const MIN_MARGIN = -0.1;
export const MAX_MARGIN = 0.25;

/** Every setting that shapes a price. A new one is declared here, and applied in `priceOf`. */
export const PRICING_SETTINGS = {
  /** A fraction: 0.03 is 3%. Null under a pay table. */
  houseMargin: byStage({
    role: 'game',
    flag: '--margin <share>',
    help: 'house margin, from -10% to 25%',
    ...orNone(share(within(parseSmallShare, { from: MIN_MARGIN, to: MAX_MARGIN })), null),
    default: 0.03,
    defaultHelp: '100% less the target, else 3%',
    label: { title: 'Margin', phrase: 'margin #' },
    column: 'house_margin',
  }),
  rounding: byStage({
    role: 'game',
    flag: '--rounding <mode>',
    help: 'none, ladder, floor:STEP or nearest:STEP',
    read: (entry: Entry): RoundingUsed =>
      entry.kind === 'text' && fold(entry.text) === 'paytable' ? 'pay-table' : readRounding(entry),
    schema: ROUNDING_SCHEMA,
    takesList: true,
    default: 'none',
    label: { title: 'Rounding', phrase: 'rounding #', show: describeRounding },
    column: { rounding: describeRounding },
  }),
  maxOdds: byStage({
    role: 'game',
    flag: '--max-odds <price>',
    help: 'cap on prices',
    ...orNone(fromText(parseCap), null),
    default: null,
    label: { title: 'Cap', phrase: 'odds cap #' },
    column: 'max_odds',
  }),
  /** Its file and its hash need Node, so `CELL_SETTINGS` adds how it is opened and shown. */
  payTable: inputSetting({
    flag: '--pay-table <file>',
    help: 'prices from a CSV file or workbook, in place of margin, rounding and cap',
    ...orNone({ read: (entry) => readPayRows(entry) }, null),
    takesList: true,
    default: null,
  }),
};

export interface Pricing extends ValuesOf<typeof PRICING_SETTINGS> {}

/** The pricing of one stage. Under a pay table, it has that stage's rows and a margin of 0. */
export type StagePricing = { [Key in keyof Pricing]: AtStage<Pricing[Key]> } & {
  houseMargin: number;
};

export const PRICING_KEYS = Object.keys(PRICING_SETTINGS) as readonly (keyof Pricing)[];
export const DEFAULT_PRICING: Readonly<Pricing> = defaultsOf(PRICING_SETTINGS);

/** The values that margin, rounding and cap take in a cell that has a pay table. */
export const UNDER_PAY_TABLE = { houseMargin: null, rounding: 'pay-table', maxOdds: null } as const;
export const REPLACED_KEYS = Object.keys(UNDER_PAY_TABLE) as (keyof typeof UNDER_PAY_TABLE)[];

export interface Price {
  oddsActual: Rational;
  oddsMargin: Rational;
  oddsRounded: Rational;
  capped: boolean;
  /** Whether the hand takes bets at this price. */
  open: boolean;
  /** Under a pay table, the row that holds the count, or else the row before it. */
  row?: number;
}

function parseCap(text: string): number {
  const cap = parseDecimal(text);
  if (cap <= 1) throw new InputError(`a cap of ${cap} closes every hand. Use one above 1.`);
  return requirePrice(cap, 'a cap');
}

/** Just the pricing of a cell, such as for a cache's key or a job's spec. */
export function pricingOf(cell: Pricing): Pricing {
  return mapSettings(PRICING_SETTINGS, (_, key) => cell[key]) as Pricing;
}

/** Whether all the other pricing settings are at their defaults, as a short cut may require. */
export function usesOnly(pricing: Pricing, keys: readonly (keyof Pricing)[]): boolean {
  return PRICING_KEYS.every((key) => keys.includes(key) || pricing[key] === DEFAULT_PRICING[key]);
}

type Places = Partial<Record<keyof Pricing, string>>;

/**
 * Makes a pay table take the place of margin, rounding and cap, and refuses a pricing with both or
 * neither.
 * @param places Of the settings that were stated.
 */
export function settledPricing<Given extends Pricing>(given: Given, places: Places): Given {
  if (given.payTable) {
    const rival = REPLACED_KEYS.find((key) => places[key] && given[key] !== UNDER_PAY_TABLE[key]);
    if (!rival) return { ...given, ...UNDER_PAY_TABLE };
    throw new InputError(
      `a pay table takes the place of margin, rounding and cap, and ${places.payTable} gives one. ` +
        'Leave this out, or set the pay table to none.',
      places[rival],
    );
  }
  const missing = (['houseMargin', 'rounding'] as const).find((key) =>
    BETTING_STAGES.some((stage) => valueAt(given[key], stage) === UNDER_PAY_TABLE[key]),
  );
  if (!missing) return given;
  throw new InputError(
    'expected a value, as there is no pay table, but found nothing.',
    places[missing],
  );
}

/** A pricing as a program passes it. */
export interface PricingOptions extends Partial<Pricing> {}

/** Fills in and checks a pricing that a program passed. */
export function checkedPricing(given: PricingOptions): Pricing {
  const places: Places = {};
  const pricing = mapSettings(PRICING_SETTINGS, (setting, key) => {
    const value = given[key];
    if (value === undefined || value === null) return setting.default;
    places[key] = key;
    if (value === setting.default || isCheckedTable(value)) return value;
    const read = (typeof value === 'string' ? readValue : reread)(setting, value, key);
    // Reading keeps 12 decimals, and a program's number may have more.
    return typeof value === 'number' ? value : read;
  }) as Pricing;
  return settledPricing(pricing, places);
}

/** The setting that leaves a stage out, if one does. */
function leftOutBy(pricing: Pricing, stage: Stage, hands: number): keyof Pricing | undefined {
  if (pricing.payTable && payRowsAt(pricing.payTable, stage, hands).length === 0) return 'payTable';
  return PRICING_KEYS.find((key) => isByStage(pricing[key]) && !(stage in pricing[key]));
}

export function pricedStages(pricing: Pricing, hands: number): BettingStage[] {
  return BETTING_STAGES.filter((stage) => !leftOutBy(pricing, stage, hands));
}

/** Refuses a pricing that leaves out a stage that takes bets. */
export function requirePriced(
  pricing: Pricing,
  stages: readonly BettingStage[],
  hands: number,
  places: Places = {},
): void {
  for (const stage of stages) {
    const key = leftOutBy(pricing, stage, hands);
    if (!key) continue;
    const held = [...new Set(pricing.payTable?.map((row) => row.hands))].map(
      (each) => `${each} hands at ${pricedStages(pricing, each).join('+')}`,
    );
    throw new InputError(
      key === 'payTable'
        ? `the pay table has no rows for ${hands} hands at ${stage}, only for ${listOf(held, 'and')}. Add them, or change the hands or stages.`
        : `it has no value for ${stage}, which takes bets. Give one, or change the stages.`,
      places[key] ?? key,
    );
  }
}

/** A stage that the pricing leaves out takes no bets, as under a pay table with no rows. */
export function pricingAt(pricing: Pricing, stage: Stage, hands: number): StagePricing {
  const own = mapSettings(PRICING_SETTINGS, (_, key) => valueAt(pricing[key], stage));
  if (!pricing.payTable && !leftOutBy(pricing, stage, hands)) return own as StagePricing;
  const payTable = pricing.payTable ? payRowsAt(pricing.payTable, stage, hands) : [];
  return { ...own, ...UNDER_PAY_TABLE, houseMargin: 0, payTable } as StagePricing;
}

/** The price of a hand that wins or ties on `count` of `boards`. A dead hand has none. */
export function priceOf(count: number, boards: number, pricing: StagePricing): Price | null {
  if (count === 0) return null;
  const { houseMargin, rounding, maxOdds, payTable } = pricing;
  const oddsActual = new Rational(BigInt(boards), BigInt(count));
  const oddsMargin = oddsActual.times(Rational.from(1).minus(houseMargin));
  const capped = maxOdds !== null && oddsMargin.compare(maxOdds) > 0;
  const row = payTable ? rowBefore(payTable, count) : undefined;
  const listed = row === undefined ? undefined : payTable?.[row];
  const oddsRounded = payTable
    ? Rational.from(listed && count <= listed.toCount ? listed.odds : 0)
    : roundOdds(capped ? Rational.from(maxOdds) : oddsMargin, rounding);
  const open = count < boards && oddsRounded.compare(1) > 0;
  return { oddsActual, oddsMargin, oddsRounded, capped, open, ...(payTable && { row }) };
}

/** Why a hand that takes no bets does not, in words that follow its name. */
export function whyClosed(count: number, boards: number, pricing: StagePricing): string {
  const price = priceOf(count, boards, pricing);
  if (!price) return 'is dead';
  if (count === boards) return 'cannot lose';
  if (pricing.payTable && price.oddsRounded.compare(0) === 0)
    return 'is closed: it is in no row of the pay table';
  return price.oddsRounded.compare(1) > 0 ? 'is closed' : 'is closed: its price is 1 or less';
}

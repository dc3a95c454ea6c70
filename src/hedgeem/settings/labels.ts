// A HedgeEm cell's settings as reports show them. A new setting joins these lists by itself.
import { exactPercent } from '../../core/format.js';
import { describeCell, type ShownSetting } from '../../render/cell-table.js';
import { columnsOf, labelsOf, splitColumns } from '../../settings/labels.js';
import { flagName } from '../../settings/setting.js';
import type { Cell } from '../rules/cell.js';
import { PRICING_KEYS, PRICING_SETTINGS, type Pricing } from '../rules/pricing.js';
import { CELL_SETTINGS } from './cell-settings.js';

export const LABELS = labelsOf(CELL_SETTINGS);
// Under a pay table the rounding has no phrase, since the pay table's own phrase says as much.
const roundingPhrase = LABELS.rounding.phrase;
LABELS.rounding.phrase = (cell) => (cell.payTable ? '' : roundingPhrase(cell));

const { minStake, targetRtp, confidence, lowestReturn, highestReturn, ...gameLabels } = LABELS;

/** The limits on what a single bet may return. */
export const GATE_LABELS = [lowestReturn, highestReturn];

/** What is played, as against the stakes that are permitted and how the result is judged. */
export const GAME_LABELS = Object.values(gameLabels);

const pricingLabels = LABELS as Record<keyof Pricing, ShownSetting<Pricing>>;

/** Such as `margin 3%, rounding ladder`. */
export function pricingText(pricing: Pricing): string {
  return describeCell(
    pricing,
    PRICING_KEYS.map((key) => pricingLabels[key]),
  );
}

/** Such as `--margin 3% --rounding ladder`, as a shell takes them. A pay table has no such form. */
export function pricingFlags(pricing: Pricing): string {
  return PRICING_KEYS.filter((key) => pricing[key] !== null)
    .flatMap((key) => [flagName(PRICING_SETTINGS[key]), pricingLabels[key].value(pricing)])
    .map((word) => (/[ <]/.test(word) ? `'${word}'` : word))
    .join(' ');
}

export const SETTING_COLUMNS = columnsOf(CELL_SETTINGS);

const LEADING = ['hands', 'stages', 'house_margin', 'rounding', 'max_odds', 'strategy', 'stake'];
/** Columns that each CSV file puts in a place of its own, or leaves out. */
const PLACED = [
  'min_stake',
  'stake_step',
  'max_stake_per_hand',
  'target_rtp',
  'tolerance',
  'confidence',
];
const TRAILING = ['pay_table', 'lowest_return', 'highest_return'];

/** They follow a cell's number in every row. */
export const [LEADING_COLUMNS] = splitColumns(SETTING_COLUMNS, LEADING);
const [TRAILING_COLUMNS] = splitColumns(SETTING_COLUMNS, TRAILING);
const [, UNLISTED_COLUMNS] = splitColumns(SETTING_COLUMNS, [...LEADING, ...PLACED, ...TRAILING]);

/**
 * They end every row. A new setting's column comes last, since no released column may move.
 * @param own Those that a file has after the trailing settings.
 */
export function lastColumns<Own extends object>(own?: Own) {
  return { ...TRAILING_COLUMNS, ...own, ...UNLISTED_COLUMNS };
}

const followsMargin = (cell: Cell): boolean =>
  typeof cell.houseMargin === 'number' && Math.abs(cell.targetRtp + cell.houseMargin - 1) < 1e-13;

/** What is played, and the target that it is judged by. */
export function judgedLabels(cells: readonly Cell[]): ShownSetting<Cell>[] {
  // A column of targets would only repeat the column of margins.
  const implied =
    cells.every(followsMargin) && cells.some((cell) => cell.targetRtp !== cells[0].targetRtp);
  const band = (cell: Cell): string => `100% - margin ± ${exactPercent(cell.tolerance)}`;
  const target = implied
    ? { title: 'Target', value: band, phrase: (cell: Cell) => `target ${band(cell)}` }
    : LABELS.targetRtp;
  return [...GAME_LABELS, LABELS.minStake, target, ...GATE_LABELS];
}

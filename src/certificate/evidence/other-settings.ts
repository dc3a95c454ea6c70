// Whether a test held its subject to the whole of the game that is certified.
import { isDeepStrictEqual } from 'node:util';
import { listOf, printable } from '../../core/text.js';
import { payRowsOf } from '../../hedgeem/pay-table/lines.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { LIMIT_KEYS } from '../../hedgeem/rules/limits.js';
import { type Pricing, pricingAt } from '../../hedgeem/rules/pricing.js';
import type { BettingStage } from '../../hedgeem/rules/stages.js';
import { pricingText } from '../../hedgeem/settings/labels.js';
import type { TestResult } from './results.js';

/** A pay table matches the margin and rounding that it was written from. */
function pricesAlike(pricing: Pricing, cell: Cell, stage: BettingStage): boolean {
  const cells = [cell, { ...cell, ...pricing }];
  const [ours, theirs] = cells.map((each) => pricingAt(each, stage, cell.hands));
  if (isDeepStrictEqual(ours, theirs)) return true;
  if (!ours.payTable && !theirs.payTable) return false;
  return isDeepStrictEqual(payRowsOf(cells[0], stage), payRowsOf(cells[1], stage));
}

const shown = (value: unknown): string => printable(String(value ?? 'none')).slice(0, 40);

/** A game is its hands, its stages, its prices and its limits: `GAME_KEYS` allows nothing else. */
export function otherSettings({ software, command, settings }: TestResult, cell: Cell): string[] {
  if (software === 'decks') return [];
  const { pricing, hands, stages } = settings;
  // A table prices the stages with cards showing, whether or not they take bets, and holds no bet.
  const isTable = command === 'table check';
  const enabled = cell.activeBettingStages;
  const wanted = enabled.filter(
    (stage) => !isTable || stage !== 'ANTE-BET' || enabled.length === 1,
  );
  const held = stages?.filter((stage) => !isTable || wanted.includes(stage));
  const limits = LIMIT_KEYS.filter((key) => !isTable || key in settings);
  const differences = [
    hands &&
      !(hands.includes(cell.hands) && (isTable || hands.length === 1)) &&
      `${listOf(hands.map(String), 'and') || 'no'} hands, not ${cell.hands}`,
    stages && `${held}` !== `${wanted}` && `stages ${stages.join('+')}, not ${enabled.join('+')}`,
    pricing &&
      !wanted.every((stage) => pricesAlike(pricing, cell, stage)) &&
      `${pricingText(pricing)}, not ${pricingText(cell)}`,
    ...limits.map(
      (key) =>
        key in settings &&
        !isDeepStrictEqual(settings[key], cell[key]) &&
        `${key} ${shown(settings[key])}, not ${shown(cell[key])}`,
    ),
  ].filter(Boolean);
  const unheld = [
    ...Object.entries({ prices: pricing, hands, stages }).flatMap(([name, value]) =>
      value ? [] : name,
    ),
    // A limit that the game does not have cannot have been broken.
    ...limits.filter((key) => !(key in settings) && cell[key] !== null),
  ];
  return [
    ...(differences.length > 0 ? [`It is for other settings: ${differences.join('; ')}.`] : []),
    ...(unheld.length > 0 ? [`It was not held to the game’s ${listOf(unheld, 'and')}.`] : []),
  ];
}

// The game that a command holds a log, a table or an engine to.
import { agreedCell } from '../../settings/one-cell.js';
import type { Cell, GameSettings } from '../rules/cell.js';
import { type Pricing, pricingOf } from '../rules/pricing.js';
import { GAME_KEYS } from './cell-settings.js';
import type { Scenario } from './scenario.js';

/** Prices, and whichever other rules are known. A rule that is left out refuses nothing. */
export type DeclaredGame = Pricing & Partial<GameSettings>;

/** Just the rules of a cell, without its player or its target. */
export function gameOf(cell: GameSettings): GameSettings {
  return Object.fromEntries(GAME_KEYS.map((key) => [key, cell[key]])) as GameSettings;
}

/**
 * A scenario declares the whole game, its defaults included. Flags alone declare only the prices
 * and what they state. The cells of a sweep may differ in anything but the game.
 * @returns The game, and a cell of it.
 */
export function declaredGame(
  scenario: Scenario,
  place: string,
): { game: DeclaredGame; cell: Cell } {
  const cell = agreedCell(scenario, GAME_KEYS, place);
  const known = GAME_KEYS.filter((key) => scenario.isGiven || !scenario.unstated.includes(key));
  const game = { ...Object.fromEntries(known.map((key) => [key, cell[key]])), ...pricingOf(cell) };
  return { game, cell };
}

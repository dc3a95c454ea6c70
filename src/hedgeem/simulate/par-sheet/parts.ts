import { type Blocks, type Fact, facts, sideBySide } from '../../../render/blocks.js';
import { varying } from '../../../render/cell-table.js';
import type { Cell } from '../../rules/cell.js';
import { GAME_LABELS, GATE_LABELS, LABELS } from '../../settings/labels.js';

/** What a PAR sheet's sections hold, beyond the text that every sheet has. */
export type SheetParts = Partial<
  Record<'game' | 'rtp' | 'payTable' | 'risk' | 'evidence' | 'details', Blocks>
>;

/** The settings that all the cells share, in two columns. */
export function sharedFacts(cells: readonly Cell[], ...more: Fact[]): Blocks {
  const stakes = { ...LABELS.minStake, title: 'Permitted stakes' };
  const settings = [...GAME_LABELS, stakes, ...GATE_LABELS];
  const differing = varying(cells, settings);
  const shared = settings
    .filter((setting) => !differing.includes(setting) && setting.phrase(cells[0]) !== '')
    .map(({ title, value }): Fact => [title, value(cells[0])]);
  const half = Math.ceil(shared.length / 2);
  return sideBySide(facts(shared.slice(0, half)), facts([...shared.slice(half), ...more]));
}

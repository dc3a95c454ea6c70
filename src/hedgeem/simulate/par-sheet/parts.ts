import type { Blocks, Fact } from '../../../render/blocks.js';
import { varying } from '../../../render/cell-table.js';
import type { Cell } from '../../rules/cell.js';
import { GAME_LABELS, GATE_LABELS, LABELS } from '../../settings/labels.js';

/** What a PAR sheet's sections hold, beyond the text that every sheet has. */
export type SheetParts = Partial<
  Record<'game' | 'rtp' | 'payTable' | 'risk' | 'evidence' | 'details', Blocks>
>;

/** The settings that all the cells share. */
export function sharedFacts(cells: readonly Cell[]): Fact[] {
  const stakes = { ...LABELS.minStake, title: 'Permitted stakes' };
  const settings = [...GAME_LABELS, stakes, ...GATE_LABELS];
  const differing = varying(cells, settings);
  return settings
    .filter((setting) => !differing.includes(setting) && setting.phrase(cells[0]) !== '')
    .map(({ title, value }) => [title, value(cells[0])]);
}

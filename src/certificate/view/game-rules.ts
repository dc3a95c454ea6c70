import { isByStage } from '../../hedgeem/rules/by-stage.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { ladderOf } from '../../hedgeem/rules/rounding.js';
import { describeStrategy, type Pick, type Strategy } from '../../hedgeem/rules/strategy.js';
import { LABELS } from '../../hedgeem/settings/labels.js';
import { RULES } from '../../hedgeem/simulate/wording.js';
import {
  type Blocks,
  type Fact,
  facts,
  list,
  paragraph,
  prose,
  section,
  table,
} from '../../render/blocks.js';
import { CELL_COLUMN, type ShownSetting, varying } from '../../render/cell-table.js';
import type { Draft } from '../certificate.js';

const PICKS: Record<Pick, string> = {
  'all-hands': 'every open hand',
  favourite: 'the open hand most likely to win',
  longshot: 'the open hand least likely to win',
  'best-value': 'the open hand with the highest expected return',
  'worst-value': 'the open hand with the lowest expected return',
  random: 'one open hand at random',
};

function explainRounding(rounding: Cell['rounding']): string {
  if (rounding === 'pay-table') return 'Prices are those of the pay table.';
  if (isByStage(rounding)) {
    const stages = Object.entries(rounding);
    return stages.map(([stage, own]) => `${stage}: ${explainRounding(own)}`).join(' ');
  }
  const { rungs, nearest } = ladderOf(rounding);
  if (rungs.length === 0) return 'Prices are not rounded.';
  if (nearest) return `Prices go to the nearest multiple of ${rungs[0].step}, halves up.`;
  const above = rungs.length > 1 ? ' above that' : '';
  const steps = rungs.map(({ step, below }) => `${step}${below ? ` below ${below}` : above}`);
  return `Prices go down to a multiple of ${steps.join(', of ')}.`;
}

function explainStrategy(strategy: Strategy): string {
  if (typeof strategy === 'string') return `At each stage, the player bets on ${PICKS[strategy]}.`;
  if (strategy.name === undefined) return 'It is the scenario’s own rule.';
  return `The scenario’s own rule: ${describeStrategy({ ...strategy, name: undefined })}.`;
}

/** What a value means, for the settings whose values are names. */
const MEANINGS = new Map<ShownSetting<Cell>, (cell: Cell) => string>([
  [LABELS.rounding, (cell) => explainRounding(cell.rounding)],
  [LABELS.strategy, (cell) => explainStrategy(cell.strategy)],
]);

/** A setting that all cells share, or what each of its values means. */
function settingFacts(label: ShownSetting<Cell>, cells: readonly Cell[]): Fact[] {
  const meaning = MEANINGS.get(label);
  const texts = new Set(
    cells.map((cell) => label.value(cell) + (meaning ? `. ${meaning(cell)}` : '')),
  );
  if (texts.size > 1 && !meaning) return [];
  return [...texts].map((text, index) => [index === 0 ? label.title : '', text]);
}

export function gameRules({ cells, pool }: Draft): Blocks {
  const labels = Object.values(LABELS).filter((label) => cells.some((cell) => label.phrase(cell)));
  const differing = varying<Cell>(cells, labels);
  const settingsOf = (cell: Cell): string =>
    differing.map(({ title, value }) => `${title}: ${value(cell)}.`).join(' ');
  const columns = [CELL_COLUMN, prose('Settings', settingsOf)];
  return [
    pool !== null &&
      paragraph(
        'The real game serves its deals from a pool. This section and those after it are of the model, which deals afresh.',
      ),
    list(RULES),
    section('Configuration', [
      cells.length > 1 && paragraph('A cell is one configuration of the game and its player.'),
      facts(labels.flatMap((label) => settingFacts(label, cells))),
      differing.length > 0 && table<Draft['cells'][number]>(columns, cells),
    ]),
  ];
}

import * as Plot from '@observablehq/plot';
import { points } from '../../core/format.js';
import {
  type CellResult,
  type HouseEdge,
  wasPlayed,
} from '../../hedgeem/simulation/cell-result.js';
import { cellRows, type Page } from './cell-rows.js';
import { COLOURS, legend, toSvg } from './svg.js';

export const EDGE_PARTS: readonly { key: keyof HouseEdge; label: string; colour: string }[] = [
  { key: 'margin', label: 'house margin', colour: COLOURS.blue },
  { key: 'oddsCap', label: 'odds cap', colour: COLOURS.purple },
  { key: 'oddsRounding', label: 'odds rounding', colour: COLOURS.orange },
  { key: 'pennyRounding', label: 'penny rounding', colour: COLOURS.green },
];

/** Points of RTP on one side of zero: kept by the house, or given back to the player. */
function extent(cells: readonly CellResult[], side: (a: number, b: number) => number): number {
  const totals = cells
    .filter(wasPlayed)
    .map(({ houseEdge }) => EDGE_PARTS.reduce((sum, { key }) => sum + side(0, houseEdge[key]), 0));
  return 100 * totals.reduce((far, total) => side(far, total), 0);
}

/** Where each cell's RTP goes. A part that favours the player lies left of zero. */
export function houseEdgeChart(cells: readonly CellResult[], page?: Page): string {
  const { shown, frame, names } = cellRows(cells, page);
  const parts = shown
    .filter(wasPlayed)
    .flatMap(({ cell, houseEdge }) =>
      EDGE_PARTS.map(({ key, colour }) => ({ cell, colour, size: 100 * houseEdge[key] })),
    )
    .filter(({ size }) => size !== 0);

  return toSvg("Where each cell's RTP goes", {
    ...frame,
    color: { type: 'identity' },
    x: {
      domain: [extent(cells, Math.min), Math.max(0.1, extent(cells, Math.max))],
      label: 'Points of RTP kept by the house',
      labelAnchor: 'center',
      labelArrow: 'none',
      grid: true,
    },
    marks: [
      Plot.barX(parts, { y: 'cell', x: 'size', fill: 'colour', insetTop: 3, insetBottom: 3 }),
      Plot.ruleX([0]),
      names((cell) => (wasPlayed(cell) ? `${points(1 - cell.theoreticalRtp)} in all` : 'no bets')),
      legend(EDGE_PARTS),
    ],
  });
}

import * as Plot from '@observablehq/plot';
import { axisLabel, COLOURS, legend, toSvg } from '../../../render/svg.js';
import { EDGE_PARTS } from '../../returns/house-edge.js';
import { bestKnown, wasPlayed } from '../cell-result.js';
import { type Cells, cellRows } from './cell-rows.js';

const PART_COLOURS = [COLOURS.blue, COLOURS.purple, COLOURS.orange, COLOURS.green, COLOURS.sky];
const PARTS = EDGE_PARTS.map(({ key, name }, at) => ({
  key,
  label: name,
  colour: PART_COLOURS[at],
}));

/** Points of RTP on one side of zero: kept by the house, or given back to the player. */
function extent(cells: Cells, side: (a: number, b: number) => number): number {
  const totals = cells
    .filter(wasPlayed)
    .map(bestKnown)
    .map(({ houseEdge }) => PARTS.reduce((sum, { key }) => sum + side(0, houseEdge[key]), 0));
  return 100 * totals.reduce((far, total) => side(far, total), 0);
}

/** Where each cell's RTP goes. A part that favours the player lies left of zero. */
export function houseEdgeChart(cells: Cells, shown = cells): string {
  const { frame, stripes, names } = cellRows(cells, shown);
  const parts = shown
    .filter(wasPlayed)
    .flatMap((played) =>
      PARTS.map(({ key, colour }) => ({
        cell: played.cell,
        colour,
        size: 100 * bestKnown(played).houseEdge[key],
      })),
    )
    .filter(({ size }) => size !== 0);

  return toSvg("Where each cell's RTP goes", {
    ...frame,
    color: { type: 'identity' },
    x: {
      domain: [extent(cells, Math.min), Math.max(0.1, extent(cells, Math.max))],
      ...axisLabel('Points of RTP kept by the house'),
      grid: true,
    },
    marks: [
      stripes,
      Plot.barX(parts, { y: 'cell', x: 'size', fill: 'colour', insetTop: 3, insetBottom: 3 }),
      Plot.ruleX([0]),
      names((cell) => (wasPlayed(cell) ? '' : 'no bets')),
      legend(PARTS.filter(({ colour }) => parts.some((part) => part.colour === colour))),
    ],
  });
}

import * as Plot from '@observablehq/plot';
import { grouped, percent } from '../../../core/format.js';
import { COLOURS, ONE_CELL, toSvg } from '../../../render/svg.js';
import { roughlyOneIn } from '../../returns/sampled-figures.js';
import type { PayoutBand, PlayedCell } from '../cell-result.js';

const TALLEST_ROW = 24;

function describeBand({ fromOdds, belowOdds }: PayoutBand): string {
  return `${grouped(fromOdds)}${belowOdds === null ? '+' : `–${grouped(belowOdds)}`}`;
}

/** Wins by price: each band's share of the RTP, and how often a bet wins in it. */
export function payoutChart(cell: PlayedCell): string {
  const bands = cell.payouts.filter(({ wins }) => wins > 0);
  const { marginTop, height } = ONE_CELL;
  const bottom = Math.min(height - 8, marginTop + TALLEST_ROW * bands.length);
  const row = { y: describeBand, textAnchor: 'start' } as const;

  return toSvg('Wins by price', {
    ...ONE_CELL,
    marginLeft: 76,
    marginRight: 92,
    x: {
      domain: [0, 1.45 * Math.max(0.01, ...bands.map(({ rtp }) => rtp))],
      axis: null,
    },
    y: {
      type: 'band',
      domain: bands.map(describeBand),
      range: [marginTop, bottom],
      label: null,
      tickSize: 0,
    },
    marks: [
      Plot.barX(bands, { y: describeBand, x: 'rtp', fill: COLOURS.blue }),
      Plot.text(bands, { ...row, x: 'rtp', text: ({ rtp }) => percent(rtp, 1), dx: 4 }),
      Plot.text(bands, {
        ...row,
        text: ({ frequency }) => roughlyOneIn(1 / frequency),
        frameAnchor: 'right',
        dx: 6,
      }),
      Plot.text(['Price'], { frameAnchor: 'top-left', textAnchor: 'end', dx: -9, dy: -20 }),
      Plot.text(['Share of RTP'], { frameAnchor: 'top-left', dy: -20 }),
      Plot.text(['Bets that win it'], {
        frameAnchor: 'top-right',
        textAnchor: 'start',
        dx: 6,
        dy: -20,
      }),
    ],
  });
}

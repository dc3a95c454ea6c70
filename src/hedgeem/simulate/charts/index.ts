// Each chart is a standalone SVG, the same for the same figures, that a page or a PDF can hold.
import { type Block, type Blocks, chart } from '../../../render/blocks.js';
import type { PlayedCell } from '../cell-result.js';
import { convergenceChart } from './convergence.js';
import { payoutChart } from './payouts.js';
import { sawToothChart } from './saw-tooth.js';

export { houseEdgeChart } from './house-edge.js';
export { intervalChart } from './intervals.js';
export { convergenceChart, payoutChart, sawToothChart };

export const DASHED_LINES = 'The dashed lines mark 100% (red) and the target (green).';

export const convergenceFigure = (cell: PlayedCell): Block =>
  chart(convergenceChart(cell), 'Observed RTP as rounds add up');

export const sawToothFigure = (cell: PlayedCell): Block =>
  chart(sawToothChart(cell), 'What one bet returns');

/** A chart of one row would say nothing. */
export function payoutFigure(cell: PlayedCell): Blocks {
  const rows = cell.payouts.filter(({ wins }) => wins > 0).length;
  const cap = cell.maxWin === null ? '' : ', before the cap';
  return rows > 1 && chart(payoutChart(cell), `Wins by price, as observed${cap}`);
}

export function cellCharts(cell: PlayedCell): Blocks[] {
  return [convergenceFigure(cell), sawToothFigure(cell), payoutFigure(cell)];
}

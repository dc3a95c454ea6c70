// The frame of a chart that has one row for each cell.

import * as Plot from '@observablehq/plot';
import { rememberedFor } from '../../../core/memo.js';
import { shortened } from '../../../core/text.js';
import { CHARACTER_WIDTH, COLOURS, WIDE } from '../../../render/svg.js';
import { cellNames } from '../cell-names.js';
import type { CellResult } from '../cell-result.js';

const ROW_HEIGHT = 18;
const LONGEST_LABEL = 58;
const MARGINS = { marginTop: 28, marginBottom: 38, marginRight: 100 } as const;

export type Cells = readonly CellResult[];

interface CellRows {
  frame: Plot.PlotOptions;
  /** Shading on every other row, to lead the eye across. */
  stripes: Plot.Markish;
  /** The cells' names on the left, and `note` on the right. */
  names(note: (cell: CellResult) => string, colour?: (cell: CellResult) => string): Plot.Markish[];
}

/** A long run is drawn as many charts, and naming its cells for each would take seconds. */
const labelsOfRun = rememberedFor((cells: Cells) =>
  cellNames(cells).map((name, at) => shortened(`${cells[at].cell}: ${name}`, LONGEST_LABEL)),
);

/** @param shown Those of the run's cells that this chart draws. */
export function cellRows(cells: Cells, shown: Cells): CellRows {
  const labels = labelsOfRun(cells);
  const marginLeft = 12 + CHARACTER_WIDTH * Math.max(...labels.map((label) => label.length));
  const row = { y: 'cell', lineAnchor: 'middle', textAnchor: 'start' } as const;
  return {
    frame: {
      ...MARGINS,
      marginLeft,
      width: WIDE,
      height: MARGINS.marginTop + MARGINS.marginBottom + ROW_HEIGHT * shown.length,
      y: { type: 'band', domain: shown.map(({ cell }) => cell), axis: null, padding: 0 },
    },
    stripes: Plot.cell(
      shown.filter((_, index) => index % 2 === 1),
      {
        y: 'cell',
        insetLeft: -marginLeft,
        insetRight: -MARGINS.marginRight,
        fill: COLOURS.ink,
        fillOpacity: 0.045,
      },
    ),
    names: (note, fill) => [
      Plot.text(shown, {
        ...row,
        text: (cell) => labels[cells.indexOf(cell)],
        frameAnchor: 'left',
        dx: 2 - marginLeft,
      }),
      Plot.text(shown, { ...row, text: note, fill, frameAnchor: 'right', dx: 10 }),
    ],
  };
}

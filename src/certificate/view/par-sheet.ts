// A page for each row: the mathematician's summary of it.
import { exactPercent } from '../../core/format.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { type PlayedCell, wasPlayed } from '../../hedgeem/simulate/cell-result.js';
import { cellCharts, DASHED_LINES } from '../../hedgeem/simulate/charts/index.js';
import { houseNetView } from '../../hedgeem/simulate/house-net-view.js';
import { explainVolatility, volatilityTable } from '../../hedgeem/simulate/risk-view.js';
import { houseEdgeTable, keyFigures } from '../../hedgeem/simulate/wording.js';
import {
  type Blocks,
  facts,
  group,
  note,
  paragraph,
  section,
  sideBySide,
  strong,
} from '../../render/blocks.js';
import { describeCell } from '../../render/cell-table.js';
import type { Draft } from '../certificate.js';
import { oddsToShow } from '../jurisdictions/judge.js';
import { gameOf } from '../measurements.js';
import { playerStatement } from '../player-statement.js';
import { NO_STATEMENT } from './front-page.js';
import { asItsGame, playerOf, type Row, reasonsForReader, rowsOf, TABLE_LABELS } from './rows.js';

function figures(row: PlayedCell): Blocks {
  const [convergence, singleBet, wins] = cellCharts(row);
  const expected = `What to expect, at ${exactPercent(row.volatility.confidence)}`;
  const tables = group(
    section(expected, volatilityTable(row)),
    section('The house edge', houseEdgeTable(row)),
  );
  return [
    facts(keyFigures(row)),
    sideBySide(tables, wins),
    sideBySide(convergence, singleBet),
    note(DASHED_LINES, ' ', explainVolatility(row.volatility)),
    houseNetView(row),
  ];
}

function parSheet(row: Row, certificate: Draft): Blocks {
  const { cells } = certificate;
  const several = cells.length > 1;
  const title = `Appendix: PAR sheet${several ? ` for cell ${row.cell} of ${cells.length}` : ''}`;
  const rulings = certificate.rulings.map((ruling) => ({
    ...ruling,
    cells: [ruling.cells[row.cell - 1]],
  }));
  const statement = playerStatement(
    [gameOf(certificate, row.cell)],
    [cells[row.cell - 1]],
    oddsToShow(rulings),
  );
  const player = row.isGame
    ? 'the game, backing every open hand'
    : `${playerOf(row)}, not of the game`;
  return section(title, [
    paragraph(
      strong(
        `Figures of ${player}${certificate.pool ? ', on fair deals and not the pool’s' : ''}. `,
      ),
      describeCell<Cell>(asItsGame(row), TABLE_LABELS),
      '.',
    ),
    several &&
      row.isGame &&
      !certificate.pool &&
      note(strong('For players. '), statement ?? NO_STATEMENT),
    note(reasonsForReader(row)),
    wasPlayed(row) && figures(row),
  ]);
}

export function parSheets(certificate: Draft): Blocks {
  return rowsOf(certificate).map((row) => parSheet(row, certificate));
}

// The sections of a PAR sheet that has one cell.
import { percent, targetBand } from '../../../core/format.js';
import {
  type Blocks,
  facts,
  group,
  note,
  section,
  sideBySide,
  strong,
} from '../../../render/blocks.js';
import { describeWhySampled } from '../../exact/theory.js';
import { sampledPercent } from '../../returns/sampled-figures.js';
import { type CellResult, type PlayedCell, wasPlayed } from '../cell-result.js';
import { convergenceFigure, DASHED_LINES, payoutFigure, sawToothFigure } from '../charts/index.js';
import { houseNetView } from '../house-net-view.js';
import { explainVolatility, roundFacts, volatilityTable } from '../risk-view.js';
import {
  agreementFact,
  describeHouseEdge,
  extremeFacts,
  namedStrategyFact,
  playFact,
  sampledRtpFact,
  stageTable,
  topFacts,
} from '../wording.js';
import { type SheetParts, sharedFacts } from './parts.js';
import { payTables } from './pay-tables.js';

function rtp(cell: PlayedCell): Blocks {
  const { exactRtp, whySampled, theoreticalRtp, theoreticalHigh } = cell;
  const sampled = strong(sampledPercent(theoreticalRtp, theoreticalHigh, 3));
  const figures = facts([
    exactRtp !== null && ['Exact RTP', [strong(percent(exactRtp, 4)), ', over every deal']],
    whySampled && ['Theoretical RTP', [sampled, `, sampled, as ${describeWhySampled(whySampled)}`]],
    ['Target', targetBand(cell)],
    ['House keeps', describeHouseEdge(cell)],
    ...extremeFacts(cell),
  ]);
  // Where each stage is exact, the pay table gives these shares exactly.
  const isSampled = cell.stages.some((stage) => stage.exactRtp === null);
  const charts = group(sawToothFigure(cell), note(DASHED_LINES), isSampled && payoutFigure(cell));
  return sideBySide(group(figures, cell.stages.length > 1 && stageTable(cell)), charts);
}

function risk(cell: PlayedCell): Blocks {
  const ranges = section('RTP after so many rounds', [
    volatilityTable(cell),
    note(explainVolatility(cell.volatility)),
  ]);
  return [facts([...topFacts(cell), ...roundFacts(cell)]), sideBySide(ranges, houseNetView(cell))];
}

function evidence(cell: PlayedCell): Blocks {
  const figures = facts([
    playFact(cell),
    cell.exact && sampledRtpFact(cell, 'theoretical'),
    sampledRtpFact(cell, 'observed'),
    agreementFact(cell),
    cell.exact && ['Exact fraction', cell.exact.fraction.replace('/', ' / ')],
  ]);
  return section('What the run showed', sideBySide(figures, convergenceFigure(cell)));
}

export function oneCellParts(cell: CellResult): SheetParts {
  const named = namedStrategyFact(cell);
  return {
    game: named ? sharedFacts([cell], ['Strategy’s rule', named[1]]) : sharedFacts([cell]),
    payTable: payTables([cell], false),
    ...(wasPlayed(cell) && { rtp: rtp(cell), risk: risk(cell), evidence: evidence(cell) }),
  };
}

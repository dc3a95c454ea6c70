import { counted, exactPercent, percent, percentOrDash } from '../../core/format.js';
import {
  type Blocks,
  column,
  type Fact,
  facts,
  figure,
  list,
  paragraph,
  table,
  toned,
  unbroken,
} from '../../render/blocks.js';
import { cellTable, runHeading, sharedSettings } from '../../render/cell-table.js';
import {
  reasonsList,
  VERDICT_COLUMN,
  verdictBlocks,
  verdictCounts,
  warningsOfCells,
} from '../../render/verdicts.js';
import { describeWhySampled } from '../exact/theory.js';
import { describeMove } from '../reasons.js';
import { describeEdge } from '../returns/house-edge.js';
import { decimalsEarned, sampledPercent } from '../returns/sampled-figures.js';
import { describeBet, formatOdds, type SingleBet } from '../returns/single-bet.js';
import { awardFacts, betReturn, describeOneBet } from '../returns/wording.js';
import { judgedLabels } from '../settings/labels.js';
import type { RtpCell, RtpFigure, RtpResult } from './result.js';

function rtpText({ exact, rtp, high }: RtpCell): string {
  return exact ? percentOrDash(rtp, 4) : sampledPercent(rtp, high, 3);
}

function stageTable({ stages, maxWin }: RtpCell): Blocks {
  const kind = ({ exact, rtp, fraction }: RtpFigure): string =>
    rtp === null ? 'no bet' : exact ? `${fraction}` : 'sampled';
  return table<RtpCell['stages'][number]>(
    [
      column('Stage', ({ stage }) => stage),
      figure(maxWin === null ? 'RTP' : 'RTP before the cap', ({ exact, rtp }) =>
        percentOrDash(rtp, exact ? 7 : 1),
      ),
      column('Exactly', kind),
    ],
    stages,
  );
}

function oneBetFacts({ stages, maxWin }: RtpCell): (Fact | null)[] {
  const label = (stage: string): string => (stages.length > 1 ? `One ${stage} bet` : 'One bet');
  return stages.map(
    ({ stage, singleBet }) =>
      singleBet && [label(stage), describeOneBet(singleBet, maxWin !== null)],
  );
}

function details(cell: RtpCell): Blocks {
  const { rtp, fraction, houseEdge, topAward, worstBet, bestBet, tables } = cell;
  if (rtp === null || !houseEdge || !topAward) return false;
  const decimals = decimalsEarned(100 * ((cell.high ?? rtp) - rtp), 3);
  const extreme = (bet: SingleBet): string =>
    describeBet(bet) + (tables.length > 0 ? '' : ', if any cards give that count');
  return [
    cell.stages.length > 1 && stageTable(cell),
    facts([
      fraction !== null && ['Exact RTP', [`${percent(rtp, 7)}, or `, unbroken(fraction)]],
      ['House keeps', describeEdge(rtp, houseEdge, cell.payTable !== null, decimals)],
      ...oneBetFacts(cell),
      ...awardFacts(topAward, cell.exact, cell.maxRoundWin),
      worstBet && ['Worst bet', extreme(worstBet)],
      bestBet && ['Best bet', extreme(bestBet)],
    ]),
  ];
}

/** Why cells are sampled. */
function remarks({ cells }: RtpResult): Blocks {
  const remarksOn = ({ whySampled, confidence, tables }: RtpCell): string[] => [
    ...(whySampled
      ? [
          `Sampled, with a ${exactPercent(confidence)} interval, as ${describeWhySampled(whySampled)}.`,
        ]
      : []),
    ...(tables.length > 0
      ? []
      : ['The worst and best bets are bounds, and the top price is the largest seen.']),
  ];
  return list(warningsOfCells(cells.map((cell) => ({ ...cell, warnings: remarksOn(cell) }))));
}

function baselineBlocks({ cells, baseline }: RtpResult): Blocks {
  if (!baseline) return false;
  const moves = cells.flatMap(({ cell, drift }) =>
    (drift?.stages ?? []).filter(({ from, to }) => from !== to).map((move) => ({ cell, ...move })),
  );
  const { cellsNotCompared } = baseline;
  return [
    table<(typeof moves)[number]>(
      [
        figure('Cell', ({ cell }) => `${cell}`),
        column('Stage', ({ stage }) => stage),
        column('Since the baseline', describeMove),
      ],
      moves,
    ) || paragraph('No stage that is in the baseline has moved.'),
    cellsNotCompared > 0 &&
      paragraph(`The baseline has ${counted(cellsNotCompared, 'cell')} more, not compared.`),
  ];
}

function recountTable({ recount = [] }: RtpResult): Blocks {
  return table<(typeof recount)[number]>(
    [
      column('Counted afresh', ({ hands, stage }) => `${hands} hands, ${stage}`),
      column('SHA-256', ({ recounted }) => recounted.slice(0, 16)),
      column('Shipped table', ({ equal }) =>
        equal ? toned('PASS', 'the same to the byte') : toned('FAIL', 'differs'),
      ),
    ],
    recount,
  );
}

export function rtpView(result: RtpResult): Blocks {
  const { name, seed, rounds, cells, checks } = result;
  const settings = judgedLabels(cells);
  const sample = `sampled from ${counted(rounds ?? 0, 'deal')}, seed ${seed}`;
  const mixed = cells.some((cell) => cell.exact) ? 'exact or ' : '';
  const about = rounds === null ? 'exact RTP, over every deal' : `RTP, ${mixed}${sample}`;
  return [
    runHeading(name, about, sharedSettings(cells, settings)),
    cellTable<RtpCell>(cells, settings, [
      figure('RTP', rtpText),
      figure('Worst bet', (cell) => betReturn(cell.minBetRtp)),
      figure('Best bet', (cell) => betReturn(cell.maxBetRtp)),
      figure('Top price', ({ topOdds }) => (topOdds === null ? '-' : formatOdds(topOdds, 2))),
      VERDICT_COLUMN,
    ]),
    cells.length === 1 && details(cells[0]),
    remarks(result),
    baselineBlocks(result),
    recountTable(result),
    reasonsList(cells),
    verdictBlocks(checks, verdictCounts(cells)),
  ];
}

import {
  counted,
  grouped,
  percentOrDash,
  pounds,
  sharePercent,
  targetBand,
} from '../../core/format.js';
import { listOf } from '../../core/text.js';
import {
  type Blocks,
  column,
  figure,
  list,
  note,
  section,
  table,
  verdictWord,
} from '../../render/blocks.js';
import { runHeading } from '../../render/cell-table.js';
import {
  VERDICT_COLUMN,
  verdictBlocks,
  verdictCounts,
  withInterval,
} from '../../render/verdicts.js';
import type { Part } from '../../stats/checks.js';
import { MOST_COUNTED_HANDS } from '../exact/tables.js';
import { describeCounts, everyLineView, PAY_TABLE_NOTE, payTableView } from '../pay-table/view.js';
import { betReturn } from '../returns/wording.js';
import { boardsAt } from '../rules/stages.js';
import { BEST_VALUE_DEALS, type DesignedStage, type DesignResult, nameOf } from './design.js';
import { describeLimits } from './reasons.js';

const MOST_GAPS_SHOWN = 12;

const BEST_VALUE_NOTE =
  'Skilled play is the strategy best-value, which backs only the hand that returns the most. ' +
  `A figure with ± is from a sample, of ${grouped(BEST_VALUE_DEALS)} deals for skilled play.`;

function briefOf(stage: DesignedStage): string {
  const { stake, minStake, stakeStep, maxStakePerHand, maxOdds, maxWin } = stage;
  const stakes = `${grouped(minStake)}p to ${grouped(maxStakePerHand)}p by ${grouped(stakeStep)}p`;
  const limits = describeLimits(stage);
  return [
    `target ${targetBand(stage)} for ${grouped(stake)}p on every open hand`,
    limits && `every bet ${limits} at stakes of ${stakes}`,
    maxOdds && `no price over ${maxOdds}`,
    maxWin && `wins capped at ${pounds(maxWin)}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function describeClosed(designed: DesignedStage): string | false {
  const { closed, stage, hands } = designed;
  if (closed.length === 0 || designed.rows.length === 0) return false;
  const ranges = closed.slice(0, MOST_GAPS_SHOWN).map(describeCounts);
  const more = closed.length - ranges.length;
  if (more > 0) ranges.push(`${counted(more, 'more range')} (see --json)`);
  const share = closed.reduce((sum, { offered }) => sum + offered, 0);
  return (
    `${nameOf(designed)}: no allowed price fits a hand with ${listOf(ranges)} of ` +
    `${grouped(boardsAt(stage, hands))} boards, so ${hands > MOST_COUNTED_HANDS ? 'about ' : ''}${sharePercent(share)} of ` +
    'hands are closed.'
  );
}

/** @param showsPrices For when no file has them. */
export function designView(result: DesignResult, showsPrices: boolean): Blocks {
  const { name, seed, rounds, stages, checks } = result;
  const isSampled = ({ hands }: DesignedStage): boolean => hands > MOST_COUNTED_HANDS;
  const sample = `a sample of ${counted(rounds ?? 0, 'deal')}`;
  const about = stages.some(isSampled)
    ? `a pay table. For 5 and 6 hands it was designed on ${sample}, and confirmed on as many others, seed ${seed}`
    : 'a pay table, designed over every deal';
  const capped =
    'Backing every open hand can reach the cap on wins. So the prices make up for what it took ' +
    `from ${sample}, and were confirmed on as many others, seed ${seed}. Where a game reaches it, RTP ` +
    'and the worst and best bet are of all its stages together, after the cap.';
  const tables = stages.map((stage) =>
    section(nameOf(stage), (isSampled(stage) ? everyLineView : payTableView)(stage.rows)),
  );
  return [
    runHeading(name, about, ...new Set(stages.map(briefOf))),
    showsPrices && [tables, note(PAY_TABLE_NOTE)],
    table<DesignedStage>(
      [
        figure('Hands', ({ hands }) => `${hands}`),
        column('Stage', ({ stage }) => stage),
        figure('Prices', ({ prices }) => `${prices}`),
        figure('RTP', ({ exact, rtp, high }) =>
          exact ? percentOrDash(rtp, 4) : withInterval(rtp, high, 3),
        ),
        figure('Skilled play', ({ bestValueRtp: rtp, bestValueHigh: high }) =>
          rtp === high ? percentOrDash(rtp, 2) : withInterval(rtp, high, 2),
        ),
        figure('Worst bet', ({ minBetRtp }) => betReturn(minBetRtp)),
        figure('Best bet', ({ maxBetRtp }) => betReturn(maxBetRtp)),
        VERDICT_COLUMN,
      ],
      stages,
    ),
    note(BEST_VALUE_NOTE),
    stages.some(({ reachesCap }) => reachesCap) && note(capped),
    list(stages.map(describeClosed)),
    list(
      stages.map((stage) =>
        stage.verdict === 'PASS'
          ? !stage.isFewest && `${nameOf(stage)}: a table with fewer prices was not ruled out.`
          : [`${nameOf(stage)}: `, verdictWord(stage.verdict), `. ${stage.reasons.join(' ')}`],
      ),
    ),
    verdictBlocks(checks, verdictCounts(stages, 'stage')),
  ];
}

export function designParts({ stages }: DesignResult): Part[] {
  return stages.map((stage) => ({ name: nameOf(stage), checks: stage.checks }));
}

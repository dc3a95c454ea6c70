// The PAR sheet: a game's probability and accounting report, as one HTML page. It runs in its
// reader's order: the game, RTP, pay table, volatility and risk, and then the checks.

import { counted, exactPercent } from '../../../core/format.js';
import { listOf } from '../../../core/text.js';
import {
  type Blocks,
  column,
  list,
  paragraph,
  prose,
  section,
  type Text,
  table,
  toned,
  verdictBlock,
} from '../../../render/blocks.js';
import { htmlPage } from '../../../render/html/page.js';
import { verdictCounts, warningsOfCells } from '../../../render/verdicts.js';
import type { Check, Status } from '../../../stats/checks.js';
import { type CellCheck, PLAY_CLAIM } from '../../checks.js';
import { isCounted } from '../../exact/offer.js';
import { favoursPlayer } from '../../returns/wording.js';
import type { CellResult } from '../cell-result.js';
import type { Result } from '../result.js';
import { METHOD, RULES, tableHashes } from '../wording.js';
import { oneCellParts } from './one-cell.js';
import { sweepParts } from './sweep.js';

/** With no table, a bound over 100% is only a possibility until cards that give it are dealt. */
function playerAdvantage(cells: readonly CellResult[]): string {
  const over = cells.filter((cell) => favoursPlayer(cell.maxBetRtp));
  const dealt = over.filter(
    (cell) => isCounted(cell) || favoursPlayer(cell.bestBetDealt?.rtp),
  ).length;
  const sentence = (count: number, verb: string): string => {
    const subject = cells.length > 1 ? `In ${counted(count, 'cell')} a` : 'A';
    return count > 0 ? ` ${subject} bet ${verb} return over 100%.` : '';
  };
  return sentence(dealt, 'can') + sentence(over.length - dealt, 'that was not dealt may');
}

const NAMED_IN_VERDICT: readonly [Status, string][] = [
  ['failed', 'Checks that failed'],
  ['unchecked', 'Unchecked'],
  ['skipped', 'Skipped'],
];

/** Names each check that any cell did not pass. */
function checksNotPassed(cells: readonly CellResult[]): Text {
  const all = cells.flatMap(({ checks }) => checks);
  const sentences = NAMED_IN_VERDICT.flatMap(([status, word]): Text[] => {
    const names = new Set(all.filter((check) => check.status === status).map(({ name }) => name));
    return names.size > 0
      ? [[` ${word}: `, { text: [...names].join(', '), link: 'checks' }, '.']]
      : [];
  });
  return sentences.length > 0 ? sentences : ' Every check passed.';
}

function checksTable(checks: readonly Check<CellCheck>[], cells: readonly CellResult[]): Blocks {
  const holds: Partial<Record<CellCheck, string>> = {
    ...PLAY_CLAIM.needs,
    ...PLAY_CLAIM.onRequest,
  };
  const tones = {
    passed: 'PASS',
    failed: 'FAIL',
    unchecked: 'INCONCLUSIVE',
    skipped: 'strong',
  } as const;
  const statusOf = ({ name }: Check): Text => {
    const all = cells.flatMap((cell) => cell.checks.filter((check) => check.name === name));
    return [...new Set(all.map(({ status }) => status))].sort().map((status, at) => {
      const count = all.filter((check) => check.status === status).length;
      const among = cells.length > 1 ? ` in ${counted(count, 'cell')}` : '';
      return [at > 0 ? ', ' : '', toned(tones[status], status), among];
    });
  };
  const hasDetails = cells.length === 1 && checks.some(({ details }) => details.length > 0);
  return table<Check<CellCheck>>(
    [
      column('Check', ({ name }) => name),
      prose('Passes if', ({ name }) => holds[name] ?? ''),
      column('Status', statusOf),
      ...(hasDetails ? [prose<Check>('Why', ({ details }) => details.join(' '))] : []),
    ],
    checks,
  );
}

export function htmlReport({ scenario, cells, checks, verdict, version }: Result): string {
  const parts = cells.length === 1 ? oneCellParts(cells[0]) : sweepParts(cells);
  const confidences = [...new Set(cells.map((cell) => exactPercent(cell.confidence)))];
  const counts = cells.length > 1 ? verdictCounts(cells) : '';
  const warnings = warningsOfCells(cells).map((warning) => ['Warning. ', warning]);
  return htmlPage({
    title: `PAR sheet: ${scenario.name}`,
    header: [
      paragraph(
        `Texas HedgeEm. Sampled figures come from ${counted(scenario.rounds, 'round')} with seed ` +
          `${scenario.seed}, and have ${listOf(confidences, 'and')} intervals; ± is in points.`,
      ),
      verdictBlock(verdict, counts, checksNotPassed(cells), playerAdvantage(cells)),
    ],
    body: [
      section('The game', [parts.game, list(RULES)], 'game'),
      section('Return to player', parts.rtp, 'rtp'),
      section('Pay table', parts.payTable, 'pay-table'),
      section('Volatility and risk', parts.risk, 'risk'),
      section(
        'Checks',
        [
          paragraph(`A PASS claims that ${PLAY_CLAIM.says}.`),
          checksTable(checks, cells),
          list(warnings),
          parts.evidence,
        ],
        'checks',
      ),
      section('Cells in detail', parts.details, 'cells'),
      section('Method', [list(METHOD), tableHashes(cells)], 'method'),
    ],
    footer: `Written by hedgeem-rtp ${version}.`,
  });
}

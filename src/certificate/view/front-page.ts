// The answer: page one of the PDF, and its shorter form for the terminal.

import { counted, exactPercent, pointsUp, pounds, targetBand } from '../../core/format.js';
import { listOf } from '../../core/text.js';
import { describeAwardBet } from '../../hedgeem/returns/wording.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { GAME_LABELS, GATE_LABELS, LABELS } from '../../hedgeem/settings/labels.js';
import { type CellResult, wasPlayed } from '../../hedgeem/simulate/cell-result.js';
import { rtpColumns } from '../../hedgeem/simulate/wording.js';
import {
  type Blocks,
  type Fact,
  facts,
  figure,
  group,
  LINE_BREAK,
  list,
  paragraph,
  section,
  strong,
  table,
  toned,
} from '../../render/blocks.js';
import { runHeading, sharedSettings, varying } from '../../render/cell-table.js';
import type { Headline } from '../../render/pdf/document.js';
import { VERDICT_COLUMN, verdictBlocks } from '../../render/verdicts.js';
import { type Draft, PARTICULARS } from '../certificate.js';
import { describeRange, describeRtps, widestError } from '../player-statement.js';
import { fingerprintOf } from '../signing.js';
import { checkRows, FINDING_COLUMN, RESULT_COLUMN, SUBJECT_COLUMN } from './check-rows.js';
import { whatWasTested } from './evidence.js';
import { asItsGame, common, playerOf, type Row, rowColumns, rowsOf, TABLE_LABELS } from './rows.js';

export const NO_STATEMENT = 'Too few bets were placed to state an RTP.';

const MEANINGS = {
  PASS: 'Every check below was passed.',
  FAIL: 'A check below was failed.',
  INCONCLUSIVE: 'A check below was not settled.',
};

export function issueTime({ issuedAt }: Draft): string {
  return issuedAt.replace('T', ' ').replace('Z', ' UTC');
}

function gameHeadline({ games }: Draft): Headline {
  const isExact = games.every(({ exactRtp }) => exactRtp !== null);
  const label = `Game’s ${isExact ? 'exact' : 'theoretical'} RTP`;
  const value = describeRtps(games, isExact ? 4 : 3);
  if (!value) return { label, value: 'None', note: 'No bet was placed.' };
  if (isExact) return { label, value, note: 'Backing every open hand, over every possible deal.' };
  const [game] = (games as CellResult[]).filter(wasPlayed);
  const interval =
    games.length > 1
      ? `widest interval ±${pointsUp(widestError(games))} points`
      : `${exactPercent(game.confidence)} interval ${describeRange({ low: game.theoreticalLow, high: game.theoreticalHigh })}`;
  return { label, value, note: `Backing every open hand; sampled, ${interval}.` };
}

/** It is the true one only if no game's is merely the largest seen. */
function awardHeadline({ games }: Draft): Headline {
  const awards = games.flatMap(({ topAward }) => topAward ?? []);
  const [award] = awards.toSorted((a, b) => b.payout - a.payout);
  if (!award) return { label: 'Top award', value: 'None', note: 'No bet was placed.' };
  const label = games.every(({ exact }) => exact) ? 'Top award' : 'Top award seen';
  const note = `For ${describeAwardBet(award)}. It grows with the stake.`;
  return { label, value: pounds(award.payout), note };
}

export function headlines(certificate: Draft): Headline[] {
  const { verdict } = certificate;
  return [
    { label: 'Verdict', value: verdict, note: MEANINGS[verdict], tone: verdict },
    gameHeadline(certificate),
    awardHeadline(certificate),
  ];
}

function configuration({ cells }: Draft): string {
  const labels = [...TABLE_LABELS, LABELS.minStake, ...GATE_LABELS];
  const titles = varying<Cell>(cells, GAME_LABELS).map(({ title }) => title.toLowerCase());
  const sweep = `${counted(cells.length, 'cell')}${titles.length > 0 ? `, by ${listOf(titles, 'and')}` : ''}`;
  return [cells.length > 1 && sweep, sharedSettings(cells.map(asItsGame), labels)]
    .filter(Boolean)
    .join('; ');
}

/** Where one cell plays another strategy, that strategy's RTP, labelled as its own. */
function otherStrategy(certificate: Draft): Fact | false {
  const own = rowsOf(certificate).at(-1) as Row;
  if (certificate.cells.length > 1 || own.isGame) return false;
  const rtp = describeRtps([own], 3);
  const found = rtp ? `returns ${rtp}. That is its own RTP, not the game’s.` : 'placed no bet.';
  return ['Another strategy', `The scenario’s ${playerOf(own)} ${found}`];
}

/** Where the issuer lifted the limit, a bet that beats the house fails no check, but must be seen. */
function playerAdvantage({ cells }: Draft): Blocks {
  const warned = cells.filter(({ warnings }) => warnings.length > 0);
  if (warned.length === 0) return false;
  const several = `In ${counted(warned.length, 'cell')}, a single bet may return over 100%: see “The range of a single bet”.`;
  return paragraph(
    toned('warning', 'Warning. '),
    cells.length > 1 ? several : warned[0].warnings.join(' '),
  );
}

export function frontPage(certificate: Draft): Blocks {
  const { cells, games, scenario, signer, playerStatement } = certificate;
  const figures = [
    figure<Row>('Target', targetBand),
    ...rtpColumns(rowsOf(certificate)),
    VERDICT_COLUMN,
  ];
  const stated = PARTICULARS.map(({ key, title }): Fact | false => {
    const text = certificate[key];
    return text !== null && [title, text];
  });
  const tested = whatWasTested(certificate).map(([label, text], index) => [
    index > 0 ? LINE_BREAK : '',
    strong(`${label}. `),
    text,
  ]);
  return [
    paragraph(tested),
    facts([
      ['Game', 'Texas HedgeEm'],
      ['Configuration', configuration(certificate)],
      ['Target', `${common(games, targetBand) ?? 'By cell'}, set by the issuer`],
      otherStrategy(certificate),
      ['Scenario', `${scenario.name}, ${counted(scenario.rounds, 'round')}`],
      ...stated,
      ['Issued', `${issueTime(certificate)}, ${signer ? 'signed' : 'unsigned'}`],
    ]),
    paragraph(strong('For players. '), playerStatement ?? NO_STATEMENT),
    table([SUBJECT_COLUMN, FINDING_COLUMN, RESULT_COLUMN], checkRows(certificate)),
    playerAdvantage(certificate),
    cells.length > 1 && table<Row>([...rowColumns(certificate), ...figures], rowsOf(certificate)),
  ];
}

export function certificateSummary(certificate: Draft, folder: string): Blocks {
  const { scenario, cells, signer, playerStatement, checks } = certificate;
  const size = `${counted(cells.length, 'cell')}, ${counted(scenario.rounds, 'round')}`;
  const rows = checkRows(certificate);
  const unpassed = rows.filter(({ status }) => status === 'failed' || status === 'unchecked');
  return [
    runHeading(scenario.name, `${size}, seed ${scenario.seed}`),
    facts([
      ...headlines(certificate)
        .slice(1)
        .map(({ label, value, note }): Fact => [label, `${value}. ${note}`]),
      otherStrategy(certificate),
      ['For players', playerStatement ?? NO_STATEMENT],
      ...whatWasTested(certificate),
    ]),
    table([SUBJECT_COLUMN, RESULT_COLUMN], rows),
    unpassed.map(({ subject, reasons }) => section(subject, list(reasons))),
    group(
      verdictBlocks(checks, `the certificate is in ${folder}`),
      paragraph(
        signer ? `Signed by key ${fingerprintOf(signer)}` : 'It is unsigned: see --private-key.',
      ),
    ),
  ];
}

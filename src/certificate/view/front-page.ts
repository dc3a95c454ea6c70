// The answer: page one of the PDF, and its shorter form for the terminal.

import { counted, targetBand } from '../../core/format.js';
import { listOf } from '../../core/text.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { GAME_LABELS, LABELS } from '../../hedgeem/settings/labels.js';
import { rtpColumns } from '../../hedgeem/simulate/wording.js';
import {
  type Blocks,
  type Fact,
  facts,
  figure,
  group,
  LINE_BREAK,
  list,
  note,
  paragraph,
  section,
  strong,
  table,
  toned,
} from '../../render/blocks.js';
import { runHeading, sharedSettings, varying } from '../../render/cell-table.js';
import { VERDICT_COLUMN, verdictBlocks } from '../../render/verdicts.js';
import { type Draft, PARTICULARS } from '../certificate.js';
import { describeRtps } from '../player-statement.js';
import { fingerprintOf } from '../signing.js';
import { checkRows, FINDING_COLUMN, RESULT_COLUMN, SUBJECT_COLUMN } from './check-rows.js';
import { whatWasTested } from './evidence.js';
import { headlines } from './headlines.js';
import { asItsGame, common, playerOf, type Row, rowColumns, rowsOf, TABLE_LABELS } from './rows.js';

export const NO_STATEMENT = 'Too little is known to state an RTP.';

/** Follows the verdict wherever it stands alone. */
export const verdictScope = ({ tests }: Draft): string =>
  tests.length === 0 ? ', of the model alone' : '';

export function issueTime({ issuedAt }: Draft): string {
  return issuedAt.replace('T', ' ').replace('Z', ' UTC');
}

function dealing({ pool, tests }: Draft): Fact {
  if (!pool) {
    const isTested = tests.some(({ software }) => software === 'decks');
    return [
      'Deals',
      `Taken to be shuffled afresh for each round, as the issuer declared no pool.${isTested ? '' : ' The operator’s shuffle was not tested.'}`,
    ];
  }
  const size = pool.deals > 0 ? ` of ${counted(pool.deals, 'deal')}` : '';
  return [
    'Deals',
    `Served from a fixed pool${size}, which decides what players get. The model’s figures are of fair deals.`,
  ];
}

function configuration({ cells }: Draft): string {
  const labels = [...TABLE_LABELS, LABELS.minStake];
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
  const found = rtp
    ? `returns ${rtp}${certificate.pool ? ' on fair deals' : ''}. That is its own RTP, not the game’s.`
    : 'placed no bet.';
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
      ['Game', `Texas HedgeEm: ${configuration(certificate)}`],
      dealing(certificate),
      ['Target', `${common(games, targetBand) ?? 'By cell'}, set by the issuer`],
      otherStrategy(certificate),
      ['Scenario', `${scenario.name}, ${counted(scenario.rounds, 'round')} simulated`],
      ...stated,
      ['Issued', `${issueTime(certificate)}, ${signer ? 'signed' : 'unsigned'}`],
    ]),
    paragraph(strong('For players. '), playerStatement ?? NO_STATEMENT),
    table([SUBJECT_COLUMN, FINDING_COLUMN, RESULT_COLUMN], checkRows(certificate)),
    playerAdvantage(certificate),
    cells.length > 1 && [
      certificate.pool !== null && note('Each cell’s figures, on fair deals:'),
      table<Row>([...rowColumns(certificate), ...figures], rowsOf(certificate)),
    ],
  ];
}

export function certificateSummary(certificate: Draft, folder: string): Blocks {
  const { scenario, cells, signer, playerStatement, checks, testedSoftware } = certificate;
  const size = `${counted(cells.length, 'cell')}, ${counted(scenario.rounds, 'round')}`;
  const rows = checkRows(certificate);
  // Rows that did not pass are explained, and so are tests of real software, to say how far they
  // reached. A check that was wholly skipped is named with the verdict instead.
  const explained = rows.filter(({ check, status }) => {
    const isNamedLater = checks.find(({ name }) => name === check)?.status === 'skipped';
    return !isNamedLater && (status !== 'passed' || testedSoftware.some((each) => each === check));
  });
  return [
    runHeading(scenario.name, `${size}, seed ${scenario.seed}`),
    facts([
      ...headlines(certificate)
        .slice(1)
        .map(({ label, value, note }): Fact => [label, `${value}. ${note}`]),
      dealing(certificate),
      otherStrategy(certificate),
      ['For players', playerStatement ?? NO_STATEMENT],
      ...whatWasTested(certificate),
    ]),
    table([SUBJECT_COLUMN, RESULT_COLUMN], rows),
    explained.map(({ subject, reasons }) => section(subject, list(reasons))),
    group(
      verdictBlocks(
        checks,
        `the certificate${verdictScope(certificate) && `${verdictScope(certificate)},`} is in ${folder}`,
      ),
      paragraph(
        signer ? `Signed by key ${fingerprintOf(signer)}` : 'It is unsigned: see --private-key.',
      ),
    ),
  ];
}

import { type Blocks, facts, paragraph, prose, section, table } from '../../render/blocks.js';
import { CELL_COLUMN } from '../../render/cell-table.js';
import { VERDICT_COLUMN } from '../../render/verdicts.js';
import type { Draft } from '../certificate.js';
import { JUDGING } from '../jurisdictions/judge.js';
import type { CellRuling } from '../jurisdictions/ruling.js';
import { type RuleRow, resultWord, ruleRows } from './check-rows.js';

const PROVENANCES = {
  read: 'read in the regulator’s or a legal publisher’s own text',
  'second hand': 'seen second hand, not in the regulator’s own text',
};

function ruleSection(check: RuleRow): Blocks {
  const { basis, source, seen, note } = check.rule;
  const { cells, canFail } = check.ruling;
  const finding = prose<CellRuling>('Finding', ({ reason }) => reason);
  return section(check.subject, [
    facts([
      ['Result', resultWord(check)],
      ['Finding', check.finding],
      ['How it is judged', JUDGING[basis].method],
      ['Source', `${source} (${seen ? PROVENANCES[seen] : 'not marked as read'})`],
      note !== null && ['Note', note],
    ]),
    cells.length > 1 &&
      table<CellRuling>([CELL_COLUMN, finding, ...(canFail ? [VERDICT_COLUMN] : [])], cells),
  ]);
}

export function jurisdictions(certificate: Draft): Blocks {
  const opening = paragraph(
    'Each result is of one clause, tested on the model, and is no approval. What neither passes ' +
      'nor fails is inconclusive. Rules change, and these profiles are data, not legal advice: ' +
      'check each against its source.',
  );
  const rules = ruleRows(certificate).map(ruleSection);
  return rules.length > 0 && [opening, rules];
}

import type { Content } from 'pdfmake/interfaces.js';
import type { Draft } from '../certificate.js';
import { type CellRuling, describeRule } from '../jurisdictions/judge.js';
import type { Rule } from '../jurisdictions/profile.js';
import { type SourcedRuling, sourcedRulings } from '../outcomes.js';
import { facts, grid, paragraph, subheading, together, verdictWord } from './blocks.js';
import { CELL_COLUMN, VERDICT_COLUMN } from './cells.js';
import type { Section } from './section.js';

const BASES: Record<Rule['basis'], string> = {
  'each-wager':
    'Passes if the lower bound on any single bet, at the permitted stakes, meets the minimum. Fails only on a bet that was ' +
    'dealt. Otherwise it is inconclusive.',
  'best-wager':
    'Passes if the best single bet dealt meets the minimum. Fails if the upper bound on any ' +
    'single bet does not. Otherwise it is inconclusive.',
  average: 'The theoretical interval of the random strategy, against the minimum.',
  disclosure: 'Passes if there is an RTP to disclose: the line for players on page one.',
};

const SIGHTINGS = {
  read: 'read in the regulator’s or a legal publisher’s own text',
  'second hand': 'seen second hand, not in the regulator’s own text',
};

function ruleBlock({ title, rule, ruling }: SourcedRuling): Content[] {
  const { basis, source, seen, note } = rule;
  const [first, ...others] = ruling.cells;
  const head = together(
    subheading(`${title}: ${describeRule(rule)}`),
    facts([
      ['Verdict', verdictWord(ruling.verdict)],
      ...(others.length === 0 ? [['Finding', first.reason] as const] : []),
      ['Basis', BASES[basis]],
      ['Source', `${source} (${seen ? SIGHTINGS[seen] : 'not marked as read'})`],
      ...(note === null ? [] : [['Note', note] as const]),
    ]),
  );
  if (others.length === 0) return [head];
  const cells = grid<CellRuling>(
    [CELL_COLUMN, { title: 'Finding', share: 401, value: ({ reason }) => reason }, VERDICT_COLUMN],
    ruling.cells,
  );
  return [head, cells];
}

export function jurisdictions(certificate: Draft): Section[] {
  const [first, ...rest] = sourcedRulings(certificate).flatMap(ruleBlock);
  if (!first) return [];
  const opening = paragraph(
    'Each rule is judged on its own basis. Rules change, and these profiles are data, not legal ' +
      'advice: check each against its source.',
  );
  return [{ title: 'Jurisdictions', opening: [opening, first], body: rest, runsOn: true }];
}

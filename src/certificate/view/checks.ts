// The parts of a certificate's verdict, as page one and the terminal list them.
import { batteryFinding } from '../../audit/shuffle/view.js';
import { percentOrDash, targetBand } from '../../core/format.js';
import {
  type Blocks,
  type Column,
  column,
  list,
  prose,
  type Text,
  verdictWord,
} from '../../render/blocks.js';
import { reasonsList, verdictCounts } from '../../render/verdicts.js';
import type { Verdict } from '../../stats/checks.js';
import { worstVerdict } from '../../stats/verdict.js';
import type { Draft } from '../certificate.js';
import { partVerdicts } from '../findings.js';
import { decidingCell, describeRule, type Ruling } from '../jurisdictions/judge.js';
import type { Profile, Rule } from '../jurisdictions/profile.js';
import { findingOf, subjectOf } from './evidence.js';
import { common, playerOf, type Row, reasonsForReader, rowsOf } from './rows.js';

export interface Check {
  /** What was tested. */
  subject: string;
  finding: string;
  /** Why it did not pass, for the terminal: in which cells, and with the flags that would help. */
  causes?: Blocks;
  /** Null for a rule that cannot fail. */
  verdict: Verdict | null;
}

export const SUBJECT_COLUMN = prose<Check>('Check', ({ subject }) => subject);
export const FINDING_COLUMN = prose<Check>('Finding', ({ finding }) => finding);

export function resultWord({ verdict }: Pick<Check, 'verdict'>): Text {
  return verdict ? verdictWord(verdict) : 'note';
}

export const RESULT_COLUMN: Column<Pick<Check, 'verdict'>> = column('Result', resultWord);

export interface RuleCheck extends Check {
  rule: Rule;
  ruling: Ruling;
}

/** Such as `Nevada, Regulation 14.040(1)(a)`. */
function clauseOf({ title, packaged }: Profile, { source }: Rule): string {
  const clause = source.startsWith(title) ? source : `${title}, ${source}`;
  return packaged ? clause : `${clause} (issuer's profile)`;
}

export function ruleChecks({ jurisdictions, rulings }: Draft): RuleCheck[] {
  const rules = jurisdictions.flatMap((profile) =>
    profile.rules.map((rule) => ({ profile, rule })),
  );
  return rules.map(({ profile, rule }, index) => {
    const ruling = rulings[index];
    const { canFail, cells } = ruling;
    const { cell, reason } = decidingCell(ruling);
    const ofAll = canFail ? verdictCounts(cells) : 'Whether players see it was not tested.';
    return {
      subject: `${clauseOf(profile, rule)}: ${describeRule(rule)}`,
      finding: cells.length > 1 ? ofAll : reason,
      causes: list([`Cell ${cell}: ${reason}`]),
      verdict: canFail ? ruling.verdict : null,
      rule,
      ruling,
    };
  });
}

function targetCheck(figure: string, rows: readonly Row[], noun: string): Check {
  const target = common(rows, targetBand);
  const subject = `${figure}, against ${target ? `a target of ${target}` : 'each target'}`;
  const verdict = worstVerdict(rows.map((row) => row.verdict));
  const [{ exactRtp, theoreticalRtp }] = rows;
  const passed =
    exactRtp === null
      ? `Theoretical RTP is ${percentOrDash(theoreticalRtp)}. Its interval lies within the target, and the observed RTP agrees with it.`
      : `Exact RTP is ${percentOrDash(exactRtp, 4)}, within the target. The simulated rounds agree with it.`;
  const finding = rows.length > 1 ? verdictCounts(rows, noun) : reasonsForReader(rows[0]) || passed;
  return { subject, finding, causes: reasonsList(rows), verdict };
}

export function checksOf(certificate: Draft): Check[] {
  const verdicts = partVerdicts(certificate);
  const rows = rowsOf(certificate);
  const games = rows.filter(({ isGame }) => isGame);
  const others = rows.filter(({ isGame }) => !isGame);
  const other = others.length === 1 ? playerOf(others[0]) : 'other strategies';
  const checks = [
    targetCheck("The game's RTP", games, 'configuration'),
    others.length > 0 && targetCheck(`The RTP of ${other}`, others, 'cell'),
    verdicts.strategies !== 'PASS' && {
      subject: 'Observed against theoretical RTP, under three more strategies',
      finding: 'Under one of them, observed and theoretical RTP do not agree.',
      verdict: verdicts.strategies,
    },
    ...ruleChecks(certificate),
    {
      subject: "Shuffle tests of the model's dealer",
      finding: batteryFinding(certificate.shuffle),
      verdict: verdicts.shuffle,
    },
    ...certificate.evidence.map((each) => ({
      subject: subjectOf(each),
      finding: findingOf(each, certificate),
      verdict: each.verdict,
    })),
  ];
  return checks.filter((check) => check !== false);
}

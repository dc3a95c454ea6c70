// Plays a suite's cases, and gives each rule its status.
import { grouped } from '../../core/format.js';
import type { Block } from '../../core/job.js';
import { type Judged, judge, type Status, type Verdict, verdictOf } from '../../stats/checks.js';
import type { Aim } from './aims.js';
import { diagnose } from './diagnosis.js';
import type { EngineCase, Outcome } from './protocol.js';
import { CONFORM_CLAIM, RULE_NAMES, RULES, type Rule } from './rules.js';
import { caseOf, expectationOf, isBet, type Script, wins } from './script.js';
import { DEALS, type Suite } from './suite.js';
import { type Engine, type Fault, Trial } from './trial.js';

/** A case that can be given to the adapter as it is, with what came of it. */
export interface Example extends EngineCase {
  expected: Outcome;
  outcome: Outcome;
}

export interface RuleResult {
  rule: Rule;
  status: 'passed' | 'failed' | 'untested';
  /** The shortest failing case that was found. */
  example: Example | null;
  /** Why it did not pass. */
  reason: string | null;
  /** False if the game gives it nothing to act on. It is then untested, and its check is skipped. */
  applies: boolean;
  holdsWhen: string;
  specification: string;
  /** The cases aimed at it that could be judged. Every other case can fail it too. */
  cases: number;
  /** Its `cases` are null if a situation arose in none of the deals. */
  situations: { situation: string; cases: number | null }[];
}

type Found = Fault & { id: number };
type Shortest = Map<Rule, Found>;
/** For each aim that arises, what became of its cases. */
type Coverage = Map<Aim, { judged: number; hidden: number; unlisted: number }>;

type Standing = Pick<RuleResult, 'status' | 'applies'>;

function statusOf({ status, applies }: Standing): Status {
  if (status !== 'untested') return status;
  return applies ? 'unchecked' : 'skipped';
}

export function verdictOfRule(rule: Standing): Verdict {
  return statusOf(rule) === 'skipped' ? 'PASS' : verdictOf([{ status: statusOf(rule) }]);
}

export async function judgeEngine(
  engine: Engine,
  suite: Suite,
  { first, count }: Block,
): Promise<Judged<Rule> & { rules: RuleResult[] }> {
  const tried = async (id: number, script: Script): Promise<Trial> => {
    const trial = new Trial(engine, suite.game, id, script);
    await diagnose(trial, suite);
    return trial;
  };
  const [sure, doubtful]: Shortest[] = [new Map(), new Map()];
  const coverage = new Map(
    suite.arising.map((aim) => [aim, { judged: 0, hidden: 0, unlisted: 0 }]),
  );

  for (let id = first; id < first + count; id++) {
    const { aim, script } = suite.at(id);
    const trial = await tried(id, script);
    for (const fault of trial.faults) keep(mayBeLostBet(fault) ? doubtful : sure, { ...fault, id });
    const counts = coverage.get(aim);
    if (!aim.rule || !counts) continue;
    if (aim.rule === 'stage-recorded' && !(await trial.play(script.moves)).bets) counts.unlisted++;
    else if (trial.hidden.has(aim.rule) && !trial.hasBlamed(aim.rule)) counts.hidden++;
    else counts.judged++;
  }
  if (!sure.has('bets-accumulate')) for (const fault of doubtful.values()) keep(sure, fault);

  const rules: RuleResult[] = [];
  for (const rule of RULE_NAMES) {
    const found = sure.get(rule);
    rules.push(resultOf(rule, suite, coverage, found && (await shrunk(found, tried))));
  }
  const evidence = rules.map((result) => [
    result.rule,
    { status: statusOf(result), reasons: result.reason ? [result.reason] : [] },
  ]);
  return { ...judge(CONFORM_CLAIM, Object.fromEntries(evidence)), rules };
}

function keep(shortest: Shortest, found: Found): void {
  const known = shortest.get(found.rule)?.script.moves.length ?? Infinity;
  if (found.script.moves.length < known) shortest.set(found.rule, found);
}

/** Without a list of bets, a losing bet that the engine mislaid shows only as one of these. */
function mayBeLostBet({ rule, script, outcome }: Fault): boolean {
  const backsLoser = script.moves.some((move) => isBet(move) && !wins(script.deal, move));
  return !outcome.bets && backsLoser && ['stake-limit', 'cancel', 'credits'].includes(rule);
}

/** Free play can break a rule late in a long case, so each move that is not needed is taken out. */
async function shrunk(
  found: Found,
  tried: (id: number, script: Script) => Promise<Trial>,
): Promise<Found> {
  const { id, script } = found;
  for (const index of script.moves.keys()) {
    const { faults } = await tried(id, { ...script, moves: script.moves.toSpliced(index, 1) });
    const shorter = faults.find(({ rule }) => rule === found.rule);
    if (shorter) return shrunk({ ...shorter, id }, tried);
  }
  return found;
}

function resultOf(rule: Rule, suite: Suite, coverage: Coverage, found?: Found): RuleResult {
  const aims = suite.aims.filter((aim) => aim.rule === rule);
  const reason = found?.why ?? whyUntested(aims, coverage);
  const situations = aims.map((aim) => ({
    situation: aim.situation,
    cases: coverage.get(aim)?.judged ?? null,
  }));
  return {
    rule,
    status: found ? 'failed' : reason ? 'untested' : 'passed',
    example: found ? exampleOf(suite, found) : null,
    reason,
    applies: Boolean(found) || coverage.has(aims[0]),
    ...RULES[rule],
    cases: situations.reduce((sum, { cases }) => sum + (cases ?? 0), 0),
    situations,
  };
}

function whyUntested(aims: Aim[], coverage: Coverage): string | null {
  if (!coverage.has(aims[0])) {
    return `In ${grouped(DEALS)} deals, these settings never give ${aims[0].situation}.`;
  }
  for (const aim of aims) {
    const counts = coverage.get(aim);
    if (!counts || counts.judged > 0) continue;
    if (counts.unlisted > 0)
      return 'The outcomes do not list their bets. Have the adapter give them.';
    if (counts.hidden === 0) {
      return `No case had ${aim.situation}. Give --rounds ${coverage.size} or more.`;
    }
    // A hidden refinement does not undo the rest, since the engine has failed in any case.
    if (aim === aims[0]) return 'Another fault hides it. Mend the failed rules, and run again.';
  }
  return null;
}

function exampleOf({ game }: Suite, { id, script, outcome }: Found): Example {
  return { ...caseOf(id, game, script), expected: expectationOf(game, script).outcome, outcome };
}

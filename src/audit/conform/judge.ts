// Plays a suite's cases, and gives each rule its status.
import { grouped } from '../../core/format.js';
import type { Block } from '../../core/job.js';
import { type Judged, judge, type Status } from '../../stats/checks.js';
import { type Aim, MOST_FREE_MOVES } from './aims.js';
import { DEALS } from './deals.js';
import { diagnose } from './diagnosis.js';
import type { EngineCase, Outcome } from './protocol.js';
import { CONFORM_CLAIM, RULE_NAMES, RULES, type Rule } from './rules.js';
import { caseOf, expectationOf, isBet, priceAt, type Script, wins } from './script.js';
import type { Suite } from './suite.js';
import { type Engine, type Fault, Trial } from './trial.js';

/** A case that can be given to the adapter as it is, with what came of it. */
export interface Example extends EngineCase {
  expected: Outcome;
  /** Null if the adapter gave none. */
  outcome: Outcome | null;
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

/** The extremes that the cases reached. An engine that stopped short of one would have failed. */
export interface Tested {
  /** The longest price of a winning bet, in a round that the cap did not cut. */
  price: number;
  /** The most that a round paid, in pence. */
  win: number;
  /** The most bets in a round, up to the last one that added to its win. */
  bets: number;
}

export interface Findings extends Judged<Rule> {
  cases: number;
  tested: Tested;
  rules: RuleResult[];
}

type Found = Fault & { id: number };
type Shortest = Map<Rule, Found>;
/** For each aim that arises, what became of its cases. */
type Coverage = Map<Aim, { judged: number; hidden: number; unlisted: number }>;

const HIDDEN = 'Another fault hides it. Mend the failed rules, and run again.';

function statusOf({ status, applies }: RuleResult): Status {
  if (status !== 'untested') return status;
  return applies ? 'unchecked' : 'skipped';
}

export async function judgeEngine(
  engine: Engine,
  suite: Suite,
  { first, count }: Block,
): Promise<Findings> {
  const tried = async (id: number, script: Script): Promise<Trial> => {
    const trial = new Trial(engine, suite.game, id, script);
    await diagnose(trial, suite);
    return trial;
  };
  const [sure, doubtful]: Shortest[] = [new Map(), new Map()];
  const coverage = new Map(
    suite.arising.map((aim) => [aim, { judged: 0, hidden: 0, unlisted: 0 }]),
  );
  const tested = { price: 0, win: 0, bets: 0 };
  // An adapter that gives up is started again, which may be slow, so each aim does that only once.
  const givenUp = new Set<Aim>();
  let cases = 0;

  for (let id = first; id < first + count; id++) {
    const { aim, script } = suite.at(id);
    if (givenUp.has(aim)) continue;
    const trial = await tried(id, script);
    cases++;
    extend(tested, trial);
    for (const fault of trial.faults) {
      keep(otherCausesOf(fault).length > 0 ? doubtful : sure, { ...fault, id });
      if (!fault.outcome) givenUp.add(aim);
    }
    const counts = coverage.get(aim);
    if (!aim.rule || !counts) continue;
    if (aim.rule === 'stage-recorded' && !(await trial.play(script.moves)).bets) counts.unlisted++;
    else if (trial.hidden.has(aim.rule) && !trial.hasBlamed(aim.rule)) counts.hidden++;
    else counts.judged++;
  }
  for (const fault of doubtful.values()) {
    if (!otherCausesOf(fault).some((rule) => sure.has(rule))) keep(sure, fault);
  }

  const rules: RuleResult[] = [];
  for (const rule of RULE_NAMES) {
    const shortest = sure.get(rule);
    const found = shortest && (await shrunk(shortest, tried));
    const reason = found?.why ?? (doubtful.has(rule) ? HIDDEN : whyUntested(rule, suite, coverage));
    rules.push(resultOf(rule, suite, coverage, reason, found));
  }
  const evidence = rules.map((result) => [
    result.rule,
    { status: statusOf(result), reasons: result.reason ? [result.reason] : [] },
  ]);
  return { ...judge(CONFORM_CLAIM, Object.fromEntries(evidence)), cases, tested, rules };
}

function keep(shortest: Shortest, found: Found): void {
  const known = shortest.get(found.rule)?.script.moves.length ?? Infinity;
  if (found.script.moves.length < known) shortest.set(found.rule, found);
}

function extend(tested: Tested, { script, expected }: Trial): void {
  const { standing, payouts, outcome } = expected;
  let won = 0;
  let price = 0;
  payouts.forEach((payout, index) => {
    if (payout === 0) return;
    if (won < outcome.winAmount) tested.bets = Math.max(tested.bets, index + 1);
    won += payout;
    price = Math.max(price, priceAt(script.deal, standing[index]));
  });
  if (won === outcome.winAmount) tested.price = Math.max(tested.price, price);
  tested.win = Math.max(tested.win, outcome.winAmount);
}

/** Without a list of bets, a losing bet that the engine mislaid shows only under other rules. */
function otherCausesOf({ rule, script, outcome, otherCauses = [] }: Fault): Rule[] {
  const backsLoser = script.moves.some((move) => isBet(move) && !wins(script.deal, move));
  const mayBeLost =
    !outcome?.bets && backsLoser && ['stake-limit', 'cancel', 'credits'].includes(rule);
  return mayBeLost ? ['bets-accumulate'] : otherCauses;
}

/** Free play can break a rule late in a long case, so each move that is not needed is taken out. */
async function shrunk(
  found: Found,
  tried: (id: number, script: Script) => Promise<Trial>,
): Promise<Found> {
  const { id, script } = found;
  if (script.moves.length > MOST_FREE_MOVES) return found;
  for (const index of script.moves.keys()) {
    const { faults } = await tried(id, { ...script, moves: script.moves.toSpliced(index, 1) });
    const shorter = faults.find(({ rule }) => rule === found.rule);
    if (shorter) return shrunk({ ...shorter, id }, tried);
  }
  return found;
}

function resultOf(
  rule: Rule,
  suite: Suite,
  coverage: Coverage,
  reason: string | null,
  found?: Found,
): RuleResult {
  const aims = suite.aims.filter((aim) => aim.rule === rule);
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

function whyUntested(rule: Rule, suite: Suite, coverage: Coverage): string | null {
  const aims = suite.aims.filter((aim) => aim.rule === rule);
  if (!coverage.has(aims[0])) {
    if (rule === 'win-cap') {
      return suite.game.maxWin === null
        ? 'The game has no cap.'
        : 'No round was found that pays more than the cap.';
    }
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
    // Another rule's fault hid this situation, so the verdict is FAIL anyway. This rule counts as
    // untested only if it was its first situation. The report names any later one.
    if (aim === aims[0]) return HIDDEN;
  }
  return null;
}

function exampleOf({ game }: Suite, { id, script, outcome }: Found): Example {
  return { ...caseOf(id, game, script), expected: expectationOf(game, script).outcome, outcome };
}

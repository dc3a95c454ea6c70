import { counted, grouped, pounds } from '../../core/format.js';
import { listOf, shortened } from '../../core/text.js';
import type { Cell, GameSettings } from '../../hedgeem/rules/cell.js';
import { STAGES } from '../../hedgeem/rules/stages.js';
import { LABELS, pricingText } from '../../hedgeem/settings/labels.js';
import {
  type Blocks,
  code,
  column,
  facts,
  figure,
  group,
  list,
  note,
  paragraph,
  prose,
  strong,
  type Text,
  table,
  toned,
} from '../../render/blocks.js';
import { verdictBlocks } from '../../render/verdicts.js';
import { type Check, type Status, verdictOf } from '../../stats/checks.js';
import type { Conformance } from './conform.js';
import type { Example, RuleResult, Tested } from './judge.js';
import type { EngineCase, Outcome } from './protocol.js';
import { isBet, isHand, type Move, priceAt, wins } from './script.js';

const LONGEST_LIST = 600;

/** The command that plays a case again. */
export type Replay = (caseId: number) => string;

/** Each run of like items as one text, such as `true (200 times)`. */
function inRuns(texts: readonly string[]): string[] {
  const starts = [...texts.keys()].filter((index) => texts[index] !== texts[index - 1]);
  return starts.map((start, run) => {
    const times = (starts[run + 1] ?? texts.length) - start;
    return times > 1 ? `${texts[start]} (${grouped(times)} times)` : texts[start];
  });
}

/** A case in a few lines: the cards, the credits, and each move at its stage. */
export function caseFacts(testCase: EngineCase): [string, string][] {
  const { record, credits, actions } = testCase;
  const board = [record.bc1, record.bc2, record.bc3, record.bc4, record.bc5].join(' ');
  const winners = record.hands.flatMap((_, handIndex) =>
    wins(testCase, { stage: 'RIVER', handIndex }) ? `${handIndex}` : [],
  );
  const result =
    winners.length > 1 ? `hands ${listOf(winners, 'and')} tie` : `hand ${winners[0]} wins`;
  const movesByStage: string[][] = [[]];
  for (const action of actions) {
    const stage = STAGES[movesByStage.length - 1];
    if (action.type === 'advance') movesByStage.push([]);
    else movesByStage.at(-1)?.push(moveText(testCase, { ...action, stage }));
  }
  return [
    ['Deal', `${record.hands.join(' ')} on ${board}: ${result}`],
    ['Credits', `${credits}p`],
    ...movesByStage.flatMap((moves, at) =>
      inRuns(moves).map((move): [string, string] => [STAGES[at], move]),
    ),
  ];
}

function moveText(testCase: EngineCase, move: Move): string {
  if (!isBet(move)) return `cancel hand ${move.handIndex}`;
  const made = `bet ${move.stakeAmount}p on hand ${move.handIndex}`;
  if (!isHand(testCase.record.numberOfHands, move.handIndex))
    return `${made}, which does not exist`;
  const price = priceAt(testCase, move);
  return `${made}, ${price > 0 ? `priced ${price}` : 'which has no price'}`;
}

function fieldText({ accepted, bets, ...amounts }: Outcome, field: keyof Outcome): string {
  if (field === 'accepted') return `[${inRuns(accepted.map(String)).join(', ')}]`;
  if (field !== 'bets') return String(amounts[field]);
  const listed = (bets ?? []).map(
    ({ stage, handIndex, stakeAmount, oddsAtBet }) =>
      `stage ${JSON.stringify(stage)}, hand ${handIndex}, ${stakeAmount}p at ${JSON.stringify(oddsAtBet)}`,
  );
  return `[${shortened(inRuns(listed).join('; '), LONGEST_LIST)}]`;
}

/** The fields in which the outcome is wrong. */
function outcomeFacts({ expected, outcome }: Example): [string, string][] {
  return (['accepted', 'winAmount', 'credits', 'bets'] as const).flatMap((field) => {
    if (outcome?.[field] == null) return [];
    const [found, due] = [fieldText(outcome, field), fieldText(expected, field)];
    return found === due ? [] : [[field, `${found}, not ${due}`]];
  });
}

const exampleFacts = (example: Example) => [...caseFacts(example), ...outcomeFacts(example)];

function failureView({ rule, reason, example }: RuleResult, replay: Replay): Blocks {
  if (!example) return false;
  return group(
    paragraph(toned('FAIL', rule), ` fails in case ${example.id}. ${reason}`),
    facts(exampleFacts(example)),
    code(replay(example.id)),
  );
}

/** The situations that the passed rules were not judged in, for one cause. */
function gapsNote(cause: string, rules: RuleResult[], cases: 0 | null): Blocks {
  const gaps = rules
    .filter(({ status }) => status === 'passed')
    .flatMap(({ rule, situations }) =>
      situations.filter((gap) => gap.cases === cases).map((gap) => `${gap.situation} (${rule})`),
    );
  return gaps.length > 0 && note(`${cause}: ${gaps.join('; ')}.`);
}

function summaryOf(checks: readonly Check[]): string {
  const named = (status: Status): string[] =>
    checks.filter((check) => check.status === status).map(({ name }) => name);
  const [passed, failed, unchecked] = [named('passed'), named('failed'), named('unchecked')];
  const calledOn = checks.length - named('skipped').length;
  return [
    failed.length > 0 && `The engine breaks ${listOf(failed, 'and')}.`,
    `It passed ${passed.length} of the ${calledOn} rules that this game calls on.`,
    unchecked.length > 0 && `Unchecked: ${listOf(unchecked, 'and')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function statusText({ status }: Check): Text {
  return status === 'skipped' ? status : toned(verdictOf([{ status }]), status);
}

export function testedText({ price, win, bets }: Tested): string {
  return `a price of ${price}, a win of ${pounds(win)}, and ${counted(bets, 'bet')} in a round`;
}

export function conformView(result: Conformance, game: GameSettings, replay: Replay): Blocks {
  const { adapter, seed, cases, rules, checks } = result;

  return [
    facts([
      ['Adapter', adapter],
      ['Game', `${game.hands} hands, ${game.activeBettingStages.join('+')}`],
      ['Prices', pricingText(game)],
      ['Stakes', LABELS.minStake.value(game as Cell)],
      game.maxWin !== null && ['Max win', pounds(game.maxWin)],
      ['Cases', `${grouped(cases)}, from seed ${seed}`],
      ['Tested to', testedText(result.tested)],
    ]),
    table<RuleResult>(
      [
        column('Rule', ({ rule }) => rule),
        prose('Holds when', ({ holdsWhen }) => holdsWhen),
        figure('Cases', ({ cases }) => grouped(cases)),
        column('Status', (result) => statusText(checks[rules.indexOf(result)])),
      ],
      rules,
    ),
    gapsNote('These settings did not give', rules, null),
    gapsNote('Other faults hid', rules, 0),
    rules.map((rule) => failureView(rule, replay)),
    list(
      checks.map(
        ({ name, status, details }) =>
          status === 'unchecked' && [strong(name), ` is unchecked. ${details.join(' ')}`],
      ),
    ),
    verdictBlocks(checks, summaryOf(checks)),
  ];
}

/** For one case, which can fail a rule but pass none. */
export function replayView({ rules, checks }: Conformance, id: number, replay: Replay): Blocks {
  const failed = rules.filter(({ status }) => status === 'failed').length;
  const summary = `Case ${id} breaks ${failed > 0 ? counted(failed, 'rule') : 'no rule'}.`;
  return [
    rules.map((rule) => failureView(rule, replay)),
    verdictBlocks(checks, summary, failed > 0 ? '' : ' Leave out --case to test them all.'),
  ];
}

/** For JUnit, where a failure must bring its own example. */
export function checksWithExamples({ checks, rules }: Conformance, replay: Replay): Check[] {
  return checks.map((check) => {
    const example = rules.find(({ rule }) => rule === check.name)?.example;
    if (!example) return check;
    const lines = exampleFacts(example).map((fact) => fact.join(': '));
    return { ...check, details: [...check.details, ...lines, replay(example.id)] };
  });
}

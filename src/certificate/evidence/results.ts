// Reads the JSON result of a test on real software, and says what it shows. Its verdict is worked
// out again from its findings, so a verdict that was edited counts for nothing.

import { z } from 'zod';
import { verdictOfRule } from '../../audit/conform/judge.js';
import { RULE_NAMES } from '../../audit/conform/rules.js';
import { isOver100 } from '../../audit/odds-table/as-dealt.js';
import {
  EVIDENCE_COMMANDS,
  type EvidenceCommand,
  type Provenance,
} from '../../audit/provenance.js';
import { InputError } from '../../core/errors.js';
import { counted, exactPercent, grouped, percent } from '../../core/format.js';
import { requireKnownFormat } from '../../core/stored-format.js';
import { listOf } from '../../core/text.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { checkedPricing } from '../../hedgeem/rules/pricing.js';
import { BETTING_STAGES, type BettingStage } from '../../hedgeem/rules/stages.js';
import type { Verdict } from '../../stats/checks.js';
import { HASHED_FILE, parseJson, pathName, VERDICT } from '../json.js';

/** Sentences, each of which is left out if it does not apply. */
type Sentences = (string | false)[];

interface Showing {
  /** What was tested, and what was left out. */
  scope: Sentences;
  faults: Sentences;
  /** What the test itself left unsettled. */
  doubts: Sentences;
  /** Why it is too weak to vouch for a game, whatever its verdict. */
  gaps?: Sentences;
  /** Why it cannot vouch for this cell, beyond the settings that it records. */
  misfits?(cell: Cell): Sentences;
}

export interface TestResult extends Provenance, Showing {
  verdict: Verdict;
}

const EVIDENCE_FORMAT = 1;

const count = z.int().min(0);
const items = z.array(z.unknown());
const stage = z.enum(BETTING_STAGES);
const pence = z.int().min(1).optional();

const HEADING = z.object({
  formatVersion: z.literal(EVIDENCE_FORMAT),
  verdict: VERDICT,
  provenance: z.object({
    command: z.enum(EVIDENCE_COMMANDS),
    toolVersion: z.string().max(100),
    files: z.array(HASHED_FILE),
    settings: z.object({
      pricing: z.looseObject({}).optional(),
      hands: z.array(count).optional(),
      stages: z.array(stage).optional(),
      minStake: pence,
      stakeStep: pence,
      maxStakePerHand: pence,
    }),
  }),
});

/** A setting that was left out would match every certificate. */
const checking = (keys: readonly string[]) => {
  const settings = z.object(
    Object.fromEntries(keys.map((key) => [key, z.unknown().nonoptional()])),
  );
  return z.object({ settings });
};

const CONFORM = z.object({
  provenance: checking(['pricing', 'hands', 'stages', 'minStake', 'stakeStep', 'maxStakePerHand']),
  cases: count,
  rules: z.array(
    z.object({
      rule: z.enum(RULE_NAMES),
      status: z.enum(['passed', 'failed', 'untested']),
      applies: z.boolean(),
      example: z.unknown(),
    }),
  ),
});

function ofConform({ cases, rules }: z.infer<typeof CONFORM>): Showing {
  const named = (test: (rule: (typeof rules)[number]) => boolean): string[] =>
    rules.filter(test).map(({ rule }) => rule);
  const failed = named((rule) => verdictOfRule(rule) === 'FAIL' || Boolean(rule.example));
  const settled = named((rule) => verdictOfRule(rule) !== 'INCONCLUSIVE');
  const untested = RULE_NAMES.filter((rule) => !settled.includes(rule));
  const idle = named(({ applies }) => !applies);
  const passed = named(({ status }) => status === 'passed').length;
  return {
    scope: [
      `${passed} of ${RULE_NAMES.length} rules passed, in ${counted(cases, 'case')}.`,
      idle.length > 0 &&
        `Not tested, as these settings never call on them: ${listOf(idle, 'and')}.`,
    ],
    faults: [failed.length > 0 && `It fails ${listOf(failed, 'and')}.`],
    doubts: [untested.length > 0 && `It leaves untested ${listOf(untested, 'and')}.`],
  };
}

const SHUFFLE = z.object({
  deals: count,
  dealsNeeded: count,
  cardsPerDeal: count,
  detectablePool: count,
  rejected: z.boolean(),
  tests: z.array(z.object({ rejected: z.boolean() })).min(1),
});

function ofShuffle(result: z.infer<typeof SHUFFLE>): Showing {
  const { deals, dealsNeeded, cardsPerDeal, detectablePool, tests } = result;
  const rejected = tests.filter((test) => test.rejected).length;
  return {
    scope: [
      `${counted(tests.length, 'test')}, on ${counted(deals, 'deal')} of ${cardsPerDeal} cards.`,
      `They may miss a pool of over ${counted(detectablePool, 'deal')}.`,
    ],
    faults: [(rejected > 0 || result.rejected) && `It fails ${counted(rejected, 'test')}.`],
    doubts: [deals < dealsNeeded && `A PASS needs ${grouped(dealsNeeded)} deals.`],
    misfits: ({ hands }) => [
      cardsPerDeal < 2 * hands + 5 && `A round of ${hands} hands deals ${2 * hands + 5} cards.`,
    ],
  };
}

const TABLE_CHECK = z.object({
  provenance: checking(['pricing', 'hands', 'stages']),
  pool: z.boolean(),
  priceTolerance: z.number().min(0).max(1),
  games: count,
  prices: count,
  fields: z.array(z.string()),
  asDealt: z.array(z.object({ stage, handIndex: count.nullable(), rtp: z.number() })),
  betsWithoutBoard: count,
  mismatchCount: count,
  mismatches: items,
  playerAdvantageCount: count,
  playerAdvantage: items,
});

function ofTableCheck(result: z.infer<typeof TABLE_CHECK>): Showing {
  const { pool, priceTolerance, games, prices, asDealt, betsWithoutBoard } = result;
  const wrong = Math.max(result.mismatchCount, result.mismatches.length);
  const generous = Math.max(result.playerAdvantageCount, result.playerAdvantage.length);
  const [best] = asDealt.toSorted((a, b) => b.rtp - a.rtp);
  const leeway = exactPercent(priceTolerance);
  return {
    scope: [
      `${counted(prices, 'price')} in ${counted(games, 'game')}, ${pool ? '' : 'not '}judged as a pool.`,
      priceTolerance > 0 && `Each may be out by ${leeway}.`,
      Boolean(best) && `On its own boards, a seat returns up to ${percent(best.rtp, 2)}.`,
    ],
    faults: [
      wrong > 0 && `It has ${counted(wrong, 'mismatch', 'mismatches')}.`,
      generous > 0 && `It offers ${counted(generous, 'bet')} over 100%.`,
      pool && betsWithoutBoard === 0 && asDealt.some(isOver100) && 'Players can beat the pool.',
    ],
    doubts: [pool && betsWithoutBoard > 0 && 'Some of the pool’s games have no whole board.'],
    gaps: [
      !result.fields.includes('oddsRounded') && 'It checked no price that players are offered.',
    ],
    // Prices that are out by a share can move the RTP by nearly as much.
    misfits: ({ tolerance }) => [
      priceTolerance > tolerance &&
        `That leeway is more than the target’s tolerance of ${exactPercent(tolerance)}.`,
    ],
  };
}

const AUDIT = z.object({
  bets: count,
  repriced: z.boolean(),
  rows: z.object({ leftOut: z.array(z.object({ reason: z.string(), rows: count })) }),
  groups: z.array(z.object({ by: z.string(), name: z.string(), agrees: z.boolean() })),
  target: z.object({ verdict: VERDICT.nullable() }).nullable(),
  repeatedDeals: z.object({ agrees: z.boolean() }).nullable(),
  faultsChecked: z.array(z.string()),
  faultCount: count,
  faults: items,
  emptyPayouts: count,
});

function ofAudit(result: z.infer<typeof AUDIT>, { settings }: Provenance): Showing {
  const { bets, groups, target, emptyPayouts } = result;
  const faults = Math.max(result.faultCount, result.faults.length);
  const stages = groups.filter(({ by }) => by === 'stage').map(({ name }) => name);
  const limits = [settings.minStake, settings.stakeStep, settings.maxStakePerHand];
  return {
    scope: [
      `${counted(bets, 'bet')}${stages.length > 0 ? `, at ${listOf(stages, 'and')}` : ''}.`,
      ...result.rows.leftOut.map(
        ({ rows, reason }) => `Left out: ${counted(rows, 'row')} (${reason}).`,
      ),
      emptyPayouts > 0 && `It took ${counted(emptyPayouts, 'blank payout')} for losses.`,
      limits.includes(undefined) && 'Not every stake limit was checked.',
    ],
    faults: [
      faults > 0 && `It has ${counted(faults, 'fault')}.`,
      groups.some(({ agrees }) => !agrees) && 'Its returns are not what chance explains.',
      result.repeatedDeals?.agrees === false && 'Its deals repeat too often.',
      target?.verdict === 'FAIL' && 'It misses its target.',
    ],
    doubts: [target?.verdict === 'INCONCLUSIVE' && 'It neither meets nor misses its target.'],
    gaps: [
      !(result.repriced && result.faultsChecked.includes('wrong-odds') && settings.pricing) &&
        'It checked no odds against the cards: that needs both in the log.',
    ],
    misfits: ({ activeBettingStages }) =>
      stages.map(
        (name) =>
          !activeBettingStages.includes(name as BettingStage) &&
          `The certified game takes no bets at ${name}.`,
      ),
  };
}

function shaped<Shape>(schema: z.ZodType<Shape>, json: unknown): Shape {
  const { data, error } = schema.safeParse(json);
  if (!error) return data;
  const field = pathName(error.issues[0].path);
  throw new InputError(`${field} is missing or malformed. Run the test again with this release.`);
}

const SHOWINGS: Record<EvidenceCommand, (json: unknown, provenance: Provenance) => Showing> = {
  conform: (json) => ofConform(shaped(CONFORM, json)),
  shuffle: (json) => ofShuffle(shaped(SHUFFLE, json)),
  'table check': (json) => ofTableCheck(shaped(TABLE_CHECK, json)),
  audit: (json, provenance) => ofAudit(shaped(AUDIT, json), provenance),
};

export function readTestResult(text: string): TestResult {
  const wanted = `Give what ${listOf(EVIDENCE_COMMANDS)} prints with --json.`;
  if (!text.trimStart().startsWith('{')) throw new InputError(`it is not a JSON result. ${wanted}`);
  const json = parseJson(text) as Record<string, unknown>;
  if (!json.provenance) {
    const kind = json.cells ? 'it is a result about the model' : 'it does not say what it tested';
    throw new InputError(`${kind}, and so is no evidence of real software. ${wanted}`);
  }
  requireKnownFormat(json.formatVersion, EVIDENCE_FORMAT);
  const { verdict, provenance: recorded } = shaped(HEADING, json);
  const pricing = recorded.settings.pricing && checkedPricing(recorded.settings.pricing);
  const provenance = { ...recorded, settings: { ...recorded.settings, pricing } };
  return { verdict, ...provenance, ...SHOWINGS[provenance.command](json, provenance) };
}

import { at, InputError } from '../../core/errors.js';
import { exactPercent } from '../../core/format.js';
import { fold } from '../../core/text.js';
import { readLabel } from '../../settings/common-settings.js';
import { type Entry, type Field, fieldsOf, textOf, valuesByKey } from '../../settings/entry.js';
import { type JsonSchema, mapSchema } from '../../settings/setting.js';
import { parseDecimal, parseLargeShare, parseName } from '../../settings/values.js';
import { entriesByStage, schemasByStage } from '../rules/by-stage.js';
import { parseStake } from '../rules/limits.js';
import { BETTING_STAGES, findStage } from '../rules/stages.js';
import {
  type BetRule,
  type CustomStrategy,
  PICKS,
  RULE_KEYS,
  ruleAt,
  type Strategy,
} from '../rules/strategy.js';

const britishSpelling = (text: string): string => (fold(text) === 'favorite' ? 'favourite' : text);

function notNegative(value: number): number {
  if (value >= 0 && Number.isFinite(value)) return value;
  throw new InputError(`it must be 0 or more, not ${value}.`);
}

const RULE_PARSERS: { [Key in keyof BetRule]-?: (text: string) => BetRule[Key] } = {
  pick: (text) => parseName(britishSpelling(text), [...PICKS, 'none'], 'pick'),
  stake: parseStake,
  minOdds: (text) => notNegative(parseDecimal(text)),
  maxOdds: (text) => notNegative(parseDecimal(text)),
  minValue: (text) => notNegative(parseLargeShare(text)),
};

function ruleOf(given: Partial<Record<keyof BetRule, Entry>>): Partial<BetRule> {
  const rule: Record<string, unknown> = {};
  for (const key of RULE_KEYS) {
    const entry = given[key];
    if (entry) rule[key] = at(`${entry.place}: ${key}`, () => RULE_PARSERS[key](textOf(entry)));
  }
  return rule;
}

/** A stage's rule may be just the name of a pick. */
function stageRules(fields: readonly Field[]): CustomStrategy['stages'] {
  const rules: CustomStrategy['stages'] = {};
  for (const [stage, entry] of entriesByStage(fields)) {
    if (entry.kind === 'text') rules[stage] = ruleOf({ pick: entry });
    else rules[stage] = ruleOf(valuesByKey(fieldsOf(entry), RULE_KEYS));
  }
  return rules;
}

/** A strategy's name, or a rule with optional rules for stages, under `stages` or beside it. */
export function readStrategy(entry: Entry): Strategy {
  if (entry.kind !== 'map') return parseName(britishSpelling(textOf(entry)), PICKS, 'strategy');
  const others = entry.fields.filter(({ key }) => !findStage(key));
  const given = valuesByKey(others, [...RULE_KEYS, 'name', 'stages']);
  const stages = [
    ...entry.fields.filter(({ key }) => findStage(key)),
    ...(given.stages ? fieldsOf(given.stages) : []),
  ];
  const name = given.name && readLabel(given.name);
  const strategy: CustomStrategy = {
    ...(name && { name }),
    ...ruleOf(given),
    ...(stages.length > 0 && { stages: stageRules(stages) }),
  };
  for (const stage of BETTING_STAGES) {
    const { minOdds = 0, maxOdds = minOdds } = ruleAt(strategy, stage, 1);
    if (minOdds > maxOdds) throw new InputError(`minOdds ${minOdds} is above maxOdds ${maxOdds}.`);
  }
  return strategy;
}

const PICK_SCHEMA = { enum: [...PICKS, 'none'] };
const RULE_SCHEMAS = {
  ...Object.fromEntries(RULE_KEYS.map((key) => [key, {}])),
  pick: PICK_SCHEMA,
};
const STAGE_SCHEMAS = schemasByStage({ anyOf: [PICK_SCHEMA, mapSchema(RULE_SCHEMAS)] });

export const STRATEGY_SCHEMA: JsonSchema = {
  anyOf: [
    { enum: PICKS },
    mapSchema({ name: {}, ...RULE_SCHEMAS, stages: mapSchema(STAGE_SCHEMAS), ...STAGE_SCHEMAS }),
  ],
};

function ruleDocument(rule: Partial<BetRule>): object {
  return rule.minValue === undefined ? rule : { ...rule, minValue: exactPercent(rule.minValue) };
}

/** A strategy as `readStrategy` reads it back. */
export function strategyDocument(strategy: Strategy): string | object {
  if (typeof strategy === 'string') return strategy;
  const { stages, ...common } = strategy;
  if (!stages) return ruleDocument(common);
  const rules = Object.entries(stages).map(([stage, rule]) => [stage, ruleDocument(rule)]);
  return { ...ruleDocument(common), stages: Object.fromEntries(rules) };
}

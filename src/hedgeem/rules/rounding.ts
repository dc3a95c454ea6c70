import { at, InputError } from '../../core/errors.js';
import { Rational } from '../../core/rational.js';
import { findName, quote } from '../../core/text.js';
import { type Entry, fieldsOf, textOf, valuesByKey } from '../../settings/entry.js';
import { type JsonSchema, listSchema, mapSchema } from '../../settings/setting.js';
import { parseDecimal } from '../../settings/values.js';

/** Prices under `below` go down to a multiple of `step`. The last rung has no `below`. */
export interface Rung {
  below?: number;
  step: number;
}

export type Rounding = 'none' | 'ladder' | `floor:${number}` | `nearest:${number}` | Rung[];

/** Every step and cap is a whole number of millionths. */
export const PRICE_UNITS = 1_000_000;
const MAX_PRICE = 1_000_000;
const MOST_RUNGS = 100;

const SHIPPED_LADDER: Rung[] = [
  { below: 5, step: 0.1 },
  { below: 20, step: 1 },
  { below: 100, step: 10 },
  { step: 100 },
];

/** What a cell's `rounding` holds. */
export type RoundingUsed = Rounding | 'pay-table';

/** Every mode as a ladder. `none` and a pay table have no rungs. */
export function ladderOf(rounding: RoundingUsed): { rungs: Rung[]; nearest: boolean } {
  if (typeof rounding !== 'string') return { rungs: rounding, nearest: false };
  if (rounding === 'none' || rounding === 'pay-table') return { rungs: [], nearest: false };
  if (rounding === 'ladder') return { rungs: SHIPPED_LADDER, nearest: false };
  const [mode, step] = rounding.split(':');
  return { rungs: [{ step: Number(step) }], nearest: mode === 'nearest' };
}

/** The rung that rounds these odds, unless the mode is `none`. */
export function rungAt(
  odds: Rational,
  rounding: RoundingUsed,
): { index: number; step: number; nearest: boolean } | undefined {
  const { rungs, nearest } = ladderOf(rounding);
  const index = rungs.findIndex(({ below }) => below === undefined || odds.compare(below) < 0);
  return index < 0 ? undefined : { index, step: rungs[index].step, nearest };
}

export function roundOdds(odds: Rational, rounding: RoundingUsed): Rational {
  const rung = rungAt(odds, rounding);
  if (!rung) return odds;
  const steps = odds.over(rung.step);
  return Rational.from(rung.step).times(rung.nearest ? steps.round() : steps.floor());
}

/** Checks a step, a rung's edge or a cap. */
export function requirePrice(value: number, what: string): number {
  const inRange = value > 0 && value <= MAX_PRICE;
  if (inRange && Rational.from(value).times(PRICE_UNITS).isWhole()) return value;
  throw new InputError(
    `${what} must be above 0 and at most 1,000,000, with at most 6 decimals, not ${value}.`,
  );
}

/** Reads a mode's name, or a ladder as `describeRounding` writes it. */
export function parseRounding(text: string): Rounding {
  const [name, steps, extra] = text.split(':');
  const mode = findName(
    name,
    steps === undefined ? ['none', 'ladder'] : ['floor', 'nearest', 'ladder'],
  );
  if (!mode || extra !== undefined) {
    throw new InputError(
      `${quote(text)} is not a rounding. Use none, ladder, floor:STEP or nearest:STEP, ` +
        'such as floor:0.1.',
    );
  }
  if (mode === 'floor' || mode === 'nearest')
    return `${mode}:${requirePrice(parseDecimal(steps), 'a step')}`;
  if (steps === undefined) return mode;
  const rungs = steps.split('/').map((rung) => {
    const [step, below] = rung.split(/<(.*)/s, 2).map(parseDecimal);
    return below === undefined ? { step } : { below, step };
  });
  return checkedLadder(rungs);
}

/** Reads a mode's name, or a ladder's rungs. */
export function readRounding(entry: Entry): Rounding {
  if (entry.kind === 'map' && entry.fields.length === 1) {
    // YAML reads `floor: 0.1`, with its space, as a key and a value.
    const [{ key, value }] = entry.fields;
    return parseRounding(`${key}:${textOf(value)}`);
  }
  if (entry.kind !== 'list') return parseRounding(textOf(entry));
  const rungs = entry.items.map((item) => {
    const { below, step } = valuesByKey(fieldsOf(item), ['below', 'step']);
    if (!step) throw new InputError('every rung of a ladder needs a "step".', item.place);
    const number = (value: Entry): number => at(value.place, () => parseDecimal(textOf(value)));
    return { ...(below && below.kind !== 'empty' && { below: number(below) }), step: number(step) };
  });
  return checkedLadder(rungs);
}

function checkedLadder(rungs: Rung[]): Rung[] {
  if (rungs.length === 0 || rungs.length > MOST_RUNGS) {
    throw new InputError(`a ladder has 1 to ${MOST_RUNGS} rungs, not ${rungs.length}.`);
  }
  rungs.forEach(({ below, step }, index) => {
    requirePrice(step, 'a step');
    if ((below === undefined) !== (index === rungs.length - 1)) {
      throw new InputError('every rung needs a "below", except the last, which must have none.');
    }
    if (below !== undefined && requirePrice(below, '"below"') <= (rungs[index - 1]?.below ?? 0)) {
      throw new InputError(`rungs must rise, but ${below} follows ${rungs[index - 1].below}.`);
    }
  });
  return rungs;
}

/** One word for any rounding. A ladder of the user's own reads `ladder:0.1<5/1<20/10`. */
export function describeRounding(rounding: RoundingUsed): string {
  if (typeof rounding === 'string') return rounding;
  const rungs = rounding.map(({ below, step }) => (below ? `${step}<${below}` : step));
  return `ladder:${rungs.join('/')}`;
}

export const ROUNDING_SCHEMA: JsonSchema = {
  anyOf: [
    { enum: ['none', 'ladder', 'floor:0.1', 'nearest:0.1'] },
    { type: 'string', pattern: '^(floor|nearest|ladder):' },
    listSchema(mapSchema({ below: { type: 'number' }, step: { type: 'number' } })),
  ],
};

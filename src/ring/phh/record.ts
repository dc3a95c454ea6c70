import { at, InputError } from '../../core/errors.js';
import { withoutNoise } from '../../core/figures.js';
import { fold, quote } from '../../core/text.js';
import { MAX_PLAYERS, MIN_PLAYERS, seatForcedBets, type Table } from '../engine/table.js';
import { checkedChips, chipsPerUnit } from './chips.js';
import { readStep, type Step } from './notation.js';
import type { Fields } from './toml.js';

/** A hand history that is well formed, though perhaps not legal. Amounts are in chips. */
export interface HandRecord {
  /** Chips in one unit of the record's money. */
  scale: number;
  table: Table;
  stacks: number[];
  actions: string[];
  /** One for each action. */
  steps: Step[];
  /** May hold parts of a chip, from an even split. */
  finishingStacks?: number[];
  /** What each player collected from the pots. Absent if all are 0, as converters write for unknown. */
  winnings?: number[];
}

export const OUTCOME_FIELDS = ['finishing_stacks', 'winnings'];

const OTHER_VARIANTS = new Map([
  ['FT', "fixed-limit Texas Hold'em"],
  ['NS', "no-limit short-deck Hold'em"],
  ['PO', 'pot-limit Omaha'],
  ['FO/8', 'fixed-limit Omaha high-low'],
  ['F7S', 'seven-card stud'],
  ['F7S/8', 'seven-card stud high-low'],
  ['FR', 'razz'],
  ['N2L1D', 'deuce-to-seven single draw'],
  ['F2L3D', 'deuce-to-seven triple draw'],
  ['FB', 'badugi'],
]);

/** The kinds of amount, each under the words that a refusal has for it. */
const KINDS = {
  'a number': Number.isFinite,
  'a number from 0': (x: number) => x >= 0 && x < Infinity,
  'a number above 0': (x: number) => x > 0 && x < Infinity,
  'a number from 0, or inf': (x: number) => x >= 0,
  'a number above 0, or inf': (x: number) => x > 0,
};
type Kind = keyof typeof KINDS;

function required(fields: Fields, name: string): unknown {
  if (fields[name] === undefined) throw new InputError(`${name} is missing, and PHH requires it.`);
  return fields[name];
}

function amountOf(value: unknown, name: string, kind: Kind): number {
  const amount = typeof value === 'bigint' ? Number(value) : value;
  if (typeof amount === 'number' && KINDS[kind](amount)) return amount;
  const shown = typeof amount === 'object' ? 'a list, table or date' : String(amount);
  const found = typeof amount === 'string' ? quote(amount) : shown;
  throw new InputError(`${name} has ${found} where it needs ${kind}.`);
}

function listIn(fields: Fields, name: string): unknown[] {
  const list = required(fields, name);
  if (!Array.isArray(list)) throw new InputError(`${name} must be a list in [ ].`);
  return list;
}

function requireHoldem(fields: Fields): void {
  const variant = required(fields, 'variant');
  if (typeof variant !== 'string') throw new InputError("variant must be text, such as 'NT'.");
  const code = variant.trim().toUpperCase();
  if (code === 'NT') return;
  const name = OTHER_VARIANTS.get(code) ?? 'not a PHH variant';
  throw new InputError(
    `variant ${quote(variant)} is ${name}. Only "NT", no-limit Texas Hold'em, can be replayed.`,
  );
}

function countPlayers(fields: Fields): number {
  const players = listIn(fields, 'starting_stacks').length;
  if (players >= MIN_PLAYERS && players <= MAX_PLAYERS) return players;
  throw new InputError(
    `a hand has ${MIN_PLAYERS} to ${MAX_PLAYERS} starting_stacks, not ${players}.`,
  );
}

function readActions(fields: Fields): string[] {
  return listIn(fields, 'actions').map((action, index) => {
    if (typeof action === 'string') return action;
    throw new InputError(`must be text in quotes, such as 'p1 cc'.`, `action ${index}`);
  });
}

function readTrimming({ ante_trimming_status: trimming = false }: Fields): boolean {
  if (typeof trimming === 'boolean') return trimming;
  throw new InputError('ante_trimming_status must be true or false, without quotes.');
}

/**
 * Refuses a misspelt outcome, such as `winning`. Ignored as other unknown fields are, it would go
 * unchecked.
 */
function requireRightSpelling(fields: Fields): void {
  const stem = (name: string): string => fold(name).replace(/s$/, '');
  for (const given of Object.keys(fields).filter((name) => !name.startsWith('_'))) {
    const meant = OUTCOME_FIELDS.find((name) => name !== given && stem(name) === stem(given));
    if (meant) throw new InputError(`${quote(given)} is not a PHH field. Write ${meant}.`);
  }
}

export function readRecord(fields: Fields): HandRecord {
  requireHoldem(fields);
  const players = countPlayers(fields);
  const byPlayer = (name: string, kind: Kind): number[] => {
    const list = listIn(fields, name);
    if (list.length === players) return list.map((value) => amountOf(value, name, kind));
    throw new InputError(
      `${name} needs an entry for each of ${players} players, not ${list.length}.`,
    );
  };
  const stacks = byPlayer('starting_stacks', 'a number above 0, or inf');
  const antes = byPlayer('antes', 'a number from 0');
  const blinds = byPlayer('blinds_or_straddles', 'a number');
  const minBet = amountOf(required(fields, 'min_bet'), 'min_bet', 'a number above 0');
  requireRightSpelling(fields);
  const ifGiven = (name: string, kind: Kind) => (name in fields ? byPlayer(name, kind) : undefined);
  const winnings = ifGiven('winnings', 'a number from 0') ?? [];
  const finishing = ifGiven('finishing_stacks', 'a number from 0, or inf');
  const actions = readActions(fields);
  const steps = actions.map((text, index) =>
    at(`action ${index} ${quote(text)}`, () => readStep(text)),
  );

  const bets = steps.flatMap((step) => (step.verb === 'cbr' ? step.to : []));
  const scale = chipsPerUnit(
    [...stacks, ...antes, ...blinds, minBet, ...bets],
    [...(finishing ?? []), ...winnings],
  );
  const unrounded = (amount: number): number => withoutNoise(amount * scale);
  const chips = (amount: number): number => checkedChips(amount, scale);
  const forcedBets = {
    antes: antes.map(chips),
    blinds: blinds.map(chips),
    minBet: chips(minBet),
    trimAntes: readTrimming(fields),
  };
  return {
    scale,
    table: seatForcedBets(forcedBets, players - 1),
    stacks: stacks.map(chips),
    actions,
    steps: steps.map((step) => (step.verb === 'cbr' ? { ...step, to: chips(step.to) } : step)),
    finishingStacks: finishing?.map(unrounded),
    winnings: winnings.some(Boolean) ? winnings.map(unrounded) : undefined,
  };
}

// The settings of a ring game's cell.
import { InputError } from '../../core/errors.js';
import { grouped } from '../../core/format.js';
import { listOf, quote } from '../../core/text.js';
import { parseTarget, TARGET_LABEL, VERDICT_SETTINGS } from '../../settings/common-settings.js';
import { type Entry, namesOf, textOf, valuesByKey } from '../../settings/entry.js';
import { cellSetting, fromText, inputSetting, orNone, share } from '../../settings/setting.js';
import {
  parseChips,
  parseName,
  parseSmallShare,
  parseSwitch,
  parseWhole,
  within,
} from '../../settings/values.js';
import { MAX_PLAYERS, MIN_PLAYERS } from '../engine/table.js';
import { BOT_NAMES, type BotName } from './bots/bots.js';

/** The largest stack or blind in a simulation. Ten such stacks stay within one random draw. */
export const MAX_STACK = 100_000_000;

export interface Blinds {
  smallBlind: number;
  bigBlind: number;
}

const chips = (text: string, least = 1): number => parseChips(text, least, MAX_STACK);
const chipsOrZero = fromText((text) => chips(text, 0));

export const parseRake = within(parseSmallShare, { from: 0, under: 1 });

function parseBlinds(text: string): Blinds {
  const parts = text.split('/');
  if (parts.length !== 2) throw new InputError(`${quote(text)} is not two blinds, such as 50/100.`);
  return { smallBlind: chips(parts[0]), bigBlind: chips(parts[1]) };
}

function stackBounds(entry: Entry): string[] {
  if (entry.kind !== 'map') return textOf(entry).split(/(?<=\w)\s*(?:[-–]|\.\.|\bto\b)\s*(?=\d)/);
  const { min, max } = valuesByKey(entry.fields, ['min', 'max']);
  if (min && max) return [textOf(min), textOf(max)];
  throw new InputError('a range needs both ends, as in { min: 4000, max: 20000 }.');
}

function readStacks(entry: Entry): { min: number; max: number } {
  const bounds = stackBounds(entry).map((text) => chips(text));
  const [min, max = min] = bounds;
  if (bounds.length <= 2 && min <= max) return { min, max };
  throw new InputError('a range runs from its least stack to its greatest, as in 4000-20000.');
}

/** Neighbours of one kind are counted together: `2 random, all-in, 3 random`. */
function lineUp(seats: BotName[]): string {
  const starts = [...seats.keys()].filter((seat) => seats[seat] !== seats[seat - 1]);
  const runs = starts.map((start, run) => {
    const length = (starts[run + 1] ?? seats.length) - start;
    return length > 1 ? `${length} ${seats[start]}` : seats[start];
  });
  return runs.join(', ');
}

export const RING_SETTINGS = {
  players: cellSetting({
    role: 'game',
    flag: '--players <count>',
    help: `${MIN_PLAYERS} to ${MAX_PLAYERS}`,
    ...fromText((text) => parseWhole(text, MIN_PLAYERS, MAX_PLAYERS)),
    default: 6,
    label: { title: 'Players', phrase: '# players' },
    column: 'players',
  }),
  smallBlind: cellSetting({
    role: 'game',
    flag: '--small-blind <chips>',
    help: 'alone',
    ...fromText(chips),
    default: 50,
    defaultHelp: 'half the big blind',
    label: {
      title: 'Blinds',
      phrase: 'blinds #',
      show: (small, { bigBlind }: Blinds) => `${grouped(small)}/${grouped(bigBlind)}`,
    },
    column: 'small_blind',
  }),
  bigBlind: cellSetting({
    role: 'game',
    flag: '--big-blind <chips>',
    help: 'alone',
    ...fromText(chips),
    default: 100,
    defaultHelp: 'twice the small blind',
    label: null,
    column: 'big_blind',
  }),
  ante: cellSetting({
    role: 'game',
    flag: '--ante <chips>',
    help: 'from every player',
    ...orNone(chipsOrZero, 0),
    default: 0,
    label: {
      title: 'Ante',
      phrase: (ante) => (ante > 0 ? `ante ${grouped(ante)}` : ''),
      show: (ante) => (ante > 0 ? grouped(ante) : 'none'),
    },
    column: 'ante',
  }),
  /** Each stack is drawn evenly from this range, afresh for every hand. */
  stacks: cellSetting({
    role: 'game',
    flag: '--stacks <chips>',
    help: 'one size, or a range such as 4000-20000',
    read: readStacks,
    write: (stacks) => (stacks.min === stacks.max ? stacks.min : stacks),
    default: { min: 10_000, max: 10_000 },
    label: {
      title: 'Stacks',
      phrase: 'stacks #',
      show: ({ min, max }) => (min === max ? grouped(min) : `${grouped(min)}-${grouped(max)}`),
    },
    column: { min_stack: ({ min }) => min, max_stack: ({ max }) => max },
  }),
  rake: cellSetting({
    role: 'game',
    flag: '--rake <share>',
    help: "of a hand's pots",
    ...orNone(share(parseRake), 0),
    default: 0,
    label: { title: 'Rake', phrase: 'rake #' },
    column: 'rake',
  }),
  rakeCap: cellSetting({
    role: 'game',
    flag: '--rake-cap <chips>',
    help: 'the most rake in one hand',
    ...orNone(chipsOrZero, null),
    default: null,
    label: { title: 'Cap', phrase: 'cap #', show: grouped },
    column: 'rake_cap',
  }),
  noFlopNoDrop: cellSetting({
    role: 'game',
    flag: '--no-flop-no-drop <yes|no>',
    help: 'no rake without a flop',
    ...fromText(parseSwitch),
    default: false,
    defaultHelp: 'no',
    label: {
      title: 'No flop',
      phrase: (on) => (on ? 'no flop no drop' : ''),
      show: (on) => (on ? 'no drop' : 'raked'),
    },
    column: 'no_flop_no_drop',
  }),
  /** One for every seat, or one for each. */
  bots: cellSetting({
    role: 'player',
    flag: '--bots <names>',
    help: `${listOf(BOT_NAMES)}: one for all, or one for each seat joined by +`,
    read: (entry) => namesOf(entry).map((name) => parseName(name, BOT_NAMES, 'bot')),
    write: (bots) => (bots.length === 1 ? bots[0] : bots),
    takesList: true,
    default: ['tight-aggressive'],
    label: { title: 'Bots', phrase: 'bots #', show: lineUp },
    column: { bots: (bots) => bots.join('+') },
  }),
  targetRtp: cellSetting({
    role: 'verdict',
    flag: '--target <share>',
    help: 'target RTP',
    ...orNone(share(parseTarget), null),
    default: null,
    label: TARGET_LABEL,
    column: 'target_rtp',
  }),
  ...VERDICT_SETTINGS,
};

const { players, ...others } = RING_SETTINGS;

/** What a user can state: `blinds` sets both at once, so that a sweep can move them together. */
export const RING_INPUTS = {
  players,
  blinds: inputSetting({
    flag: '--blinds <small/big>',
    aliases: ['stakes'],
    help: 'both blinds, in chips',
    ...fromText(parseBlinds),
    write: ({ smallBlind, bigBlind }) => `${smallBlind}/${bigBlind}`,
    default: { smallBlind: others.smallBlind.default, bigBlind: others.bigBlind.default },
  }),
  ...others,
};

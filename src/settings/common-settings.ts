// The settings that both games have.
import { randomBytes } from 'node:crypto';
import { InputError } from '../core/errors.js';
import { grouped, targetBand } from '../core/format.js';
import { MAX_ROUNDS } from '../core/job.js';
import { type Entry, textOf } from './entry.js';
import { cellSetting, fromText, inputSetting, type Label, share } from './setting.js';
import { parseLargeShare, parseSmallShare, parseWhole, within } from './values.js';

const LONGEST_TEXT = 1000;

export function freshSeed(): string {
  return randomBytes(8).toString('hex');
}

export function readLabel(entry: Entry): string | undefined {
  if (entry.kind === 'empty') return undefined;
  const text = textOf(entry);
  if (text === '') throw new InputError('it is empty. Give it some text, or leave it out.');
  if (text.length <= LONGEST_TEXT) return text;
  throw new InputError(`it is past the limit of ${grouped(LONGEST_TEXT)} characters.`);
}

export const parseTarget = within(parseLargeShare, { above: 0, to: 2 });

export const RUN_SETTINGS = {
  name: inputSetting({
    flag: '--name <text>',
    help: 'names the run and its folder',
    read: readLabel,
    default: undefined,
    defaultHelp: 'the file name',
  }),
  seed: inputSetting({
    flag: '--seed <text>',
    help: 'fixes the cards',
    read: readLabel,
    default: undefined,
    defaultHelp: 'a fresh one, recorded',
  }),
  rounds: inputSetting({
    flag: '--rounds <count>',
    help: 'such as 2e6 or 2M',
    ...fromText((text) => parseWhole(text, 1, MAX_ROUNDS)),
    default: 2_000_000,
  }),
};

export const TARGET_LABEL: Label<unknown> = {
  title: 'Target',
  phrase: 'target #',
  show: (_, cell) => targetBand(cell),
};

/** What a verdict needs, beside a target. */
export const VERDICT_SETTINGS = {
  tolerance: cellSetting({
    role: 'verdict',
    flag: '--tolerance <share>',
    help: 'either side of the target',
    ...share(within(parseSmallShare, { from: 0, to: 1 })),
    default: 0.001,
    label: null,
    column: 'tolerance',
  }),
  confidence: cellSetting({
    role: 'verdict',
    flag: '--confidence <share>',
    help: 'of the intervals',
    ...share(within(parseLargeShare, { from: 0.5, under: 1 })),
    default: 0.95,
    label: { title: 'Confidence', phrase: '# intervals' },
    column: 'confidence',
  }),
};

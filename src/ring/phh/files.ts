import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileError, InputError } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import { isStandardInput } from '../../files/bytes.js';
import { OUTCOME_FIELDS } from './record.js';
import { type Fields, JOINED, tomlBatches } from './toml.js';

const HAND_FILE = /\.phhs?(?:\.gz)?$/i;
const HAND_FIELDS = ['variant', 'starting_stacks', 'actions', ...OUTCOME_FIELDS];

/** A hand's number in a `.phhs`, or its name if that is no number. A `.phh` holds hand 1. */
export type HandName = number | string;

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** Hidden entries, such as the `._hand.phh` that macOS adds, are left out. Links are followed. */
function filesUnder(folder: string, visited = new Set<string>()): string[] {
  const realPath = realpathSync(folder);
  if (visited.has(realPath)) return [];
  visited.add(realPath);
  return readdirSync(folder)
    .filter((name) => !name.startsWith('.'))
    .sort(byName)
    .map((name) => join(folder, name))
    .flatMap((path) =>
      statSync(path, { throwIfNoEntry: false })?.isDirectory() ? filesUnder(path, visited) : path,
    );
}

/** A file itself, or the hand histories anywhere under a folder and the other files there. */
export function handFilesAt(path: string): { histories: string[]; others: string[] } {
  try {
    if (isStandardInput(path) || !statSync(path).isDirectory()) {
      return { histories: [path], others: [] };
    }
    const files = filesUnder(path);
    const histories = files.filter((file) => HAND_FILE.test(file));
    const others = files.filter((file) => !HAND_FILE.test(file));
    if (histories.length > 0) return { histories, others };
  } catch (error) {
    throw fileError(error, 'read', (error as NodeJS.ErrnoException).path ?? path);
  }
  throw new InputError('the folder holds no .phh or .phhs file.', path);
}

function isTable(value: unknown): value is Fields {
  return typeof value === 'object' && !Array.isArray(value) && !(value instanceof Date);
}

const looksLikeHand = (fields: Fields): boolean => HAND_FIELDS.some((name) => name in fields);

/** Whether a hand, or a part of one, lies at any depth in a TOML value. */
function holdsHand(value: unknown): boolean {
  if (typeof value !== 'object') return false;
  return looksLikeHand(value as Fields) || Object.values(value as Fields).some(holdsHand);
}

/** The hands of a file. Its content tells one hand from many, whatever its name ends in. */
export function* readHands(path: string, encoding?: string): Generator<[HandName, Fields]> {
  const names = new Set<HandName>();
  let isOneHand = false;
  for (const document of tomlBatches(path, encoding)) {
    const hands: [HandName, Fields][] = looksLikeHand(document) ? [[1, document]] : [];
    isOneHand ||= hands.length > 0;
    for (const [heading, value] of Object.entries(document)) {
      const name = /^(0|[1-9]\d{0,14})$/.test(heading) ? Number(heading) : heading;
      const isNewNumber = typeof name === 'number' && !names.has(name);
      const isHand = !isOneHand && isTable(value) && (isNewNumber || looksLikeHand(value));
      if (isHand) hands.push([name, value]);
      if (!(isHand ? Object.values(value) : [value]).some(holdsHand)) continue;
      const advice = isOneHand
        ? 'If the file has several, its first hand needs a heading, such as [1]'
        : 'Give each hand a plain heading, such as [1]';
      const reason = `a hand's fields under ${quote(heading)} would go unread. ${advice}.`;
      throw new InputError(reason, path);
    }
    for (const [name, fields] of hands) {
      if (names.has(name)) {
        throw new InputError(`two hands are headed ${quote(`[${name}]`)}. ${JOINED}`, path);
      }
      names.add(name);
      yield [name, fields];
    }
  }
  if (names.size > 0) return;
  throw new InputError('not a PHH hand history: it has no variant, stacks or actions.', path);
}

// Reads a file that has a deal on each line.
import { at, InputError } from '../../core/errors.js';
import { HEADER_LINES } from '../../files/grid.js';
import { holdsCards } from '../../files/lookalikes.js';
import type { RowFileOptions } from '../../files/row-file.js';
import { MAX_ROW_LENGTH, type Reading } from '../../files/rows.js';
import type { Source } from '../../files/source.js';
import { type Card, DECK_SIZE } from '../../poker/cards/notation.js';
import { cardReader, namedCards, numbersIn } from './card-notation.js';

export const FEWEST_CARDS = 5;

export interface FiledDeal {
  line: number;
  cards: Card[];
  /** How many of the cards are a board's, if the file says. */
  boardCards?: number;
}

export interface DealFileOptions extends RowFileOptions {
  /** Which card each number is, in a file of numbers. */
  cardOrder?: readonly Card[];
}

export interface DealFile {
  /** They all have the same number of cards. */
  deals: Iterable<FiledDeal>;
  /** As in a `CardReader`. */
  firstNumber?: number;
  /** Once every deal has been read. */
  reading(deals: number): Reading;
}

/** A line may begin with its own number, as in `17,As,Kd`. */
const LINE_NUMBER = /^\s*"?\d+"?[,;:|\t]/;
const FIRST_NUMBER = /^\s*"?\d+"?[,;:|\s]/;
/** `c1,c2,c3` would else be taken for clubs, and `,0,1,2` or `deck,1,2,3` for numbered cards. */
const NUMBERED_HEADERS = /\b([a-z]+)1\W+\1[2]\W+\1[3]\b|^[a-z_]*[,;\t](?:0\W)?1\W2\W3\W4\b/i;

export function isDeal(text: string): boolean {
  if (NUMBERED_HEADERS.test(text)) return false;
  if (numbersIn(text).length >= FEWEST_CARDS) return true;
  try {
    return namedCards(text.replace(LINE_NUMBER, '')).length >= FEWEST_CARDS;
  } catch {
    return false;
  }
}

/**
 * Whether lines of numbered cards start with a line number. The signs are a first number over 52,
 * more than 52 numbers, or first numbers that keep rising.
 */
function areNumbered(lines: readonly number[][]): boolean {
  const rises = lines.slice(1).map(([first], before) => first - lines[before][0]);
  return (
    lines.every((numbers) => numbers[0] > DECK_SIZE || numbers.length > DECK_SIZE) ||
    (rises.length >= 2 && rises.every((rise) => rise === 1)) ||
    (rises.length >= 9 && rises.every((rise) => rise > 0))
  );
}

function* linesOf(source: Source): Generator<string> {
  let rest = '';
  for (const piece of source.text()) {
    const lines = (rest + piece).split('\n');
    rest = lines.pop() as string;
    yield* lines;
    if (rest.length > MAX_ROW_LENGTH) break;
  }
  yield rest;
}

export function dealsOnLines(source: Source, options: DealFileOptions): DealFile {
  if (options.sheet !== undefined || options.ignoredColumns?.length) {
    const flag = options.sheet === undefined ? '--ignore-column' : '--sheet';
    throw new InputError('the file has a deal on each line, and no sheets or columns.', flag);
  }
  const [start = ''] = source.text();
  const top = start.split('\n', HEADER_LINES);
  const firstDeal = top.findIndex(
    (text) =>
      isDeal(text) || (holdsCards(text) && !NUMBERED_HEADERS.test(text)) || LINE_NUMBER.test(text),
  );
  const titles = new Set(
    top.slice(0, Math.max(0, firstDeal)).filter((text) => /[\p{L}\d]/u.test(text)),
  );
  const numbers = top
    .filter(isDeal)
    .map(numbersIn)
    .filter(({ length }) => length >= FEWEST_CARDS);
  const label = numbers.length === 0 ? LINE_NUMBER : areNumbered(numbers) ? FIRST_NUMBER : '';
  function* cardTexts(): Generator<string> {
    for (const text of linesOf(source)) {
      if (!titles.has(text) && /\w/.test(text)) yield text.replace(label, '');
    }
  }
  const { read, firstNumber } = cardReader(cardTexts(), options.cardOrder);
  let leftOut = 0;
  function* deals(): Generator<FiledDeal> {
    let line = 0;
    for (const text of linesOf(source)) {
      line++;
      if (titles.size > 0 && titles.has(text)) {
        leftOut++;
        continue;
      }
      const cards = at(`${source.path}:${line}`, () => read(text.replace(label, '')));
      if (cards.length > 0 || /\d/.test(text)) yield { line, cards };
    }
  }
  return {
    deals: deals(),
    firstNumber,
    reading: (audited) => ({
      rows: {
        read: audited + leftOut,
        audited,
        leftOut: leftOut > 0 ? [{ reason: 'of titles or headers', rows: leftOut }] : [],
      },
      unusedColumns: [],
    }),
  };
}

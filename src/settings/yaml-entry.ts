import type { ParsedNode, YAMLError, YAMLSeq } from 'yaml';
import { InputError } from '../core/errors.js';
import { grouped } from '../core/format.js';
import { MAX_CELLS } from '../core/job.js';
import { load } from '../core/package.js';
import { type Entry, MAX_DEPTH, refuseDecimalComma, textOf, tooDeep } from './entry.js';

/** More than fit in a file of 1 MB, unless aliases multiply them. */
const MOST_NODES = 1_000_000;
const MOST_ENTRIES = 5000;
/** The plain space, and what word processors and web pages put in its place. */
const SPACES = /[ \u00a0\u2007\u2009\u202f]+/g;
/** A Markdown fence that was copied with the text, or a line of comment in JSON. */
const NOT_DATA = /^(```\w*| *\/\/.*)$/gm;

/** Every scalar but a null stays text, and `valuesByKey` finds repeated keys in any letter case. */
const AS_TEXT = {
  schema: 'failsafe',
  customTags: ['null' as const],
  stringKeys: true,
  uniqueKeys: false,
  prettyErrors: false,
};

/** Loaded on first use: it would take a fifth of the time of `odds`, which seldom needs it. */
const yaml = (): typeof import('yaml') => load('yaml');

/** A seed or a name is kept as typed, so only the spaces that lay the file out are mended. */
function withoutPasteMarks(source: string): string {
  const spaced = source.replace(SPACES, (spaces, start: number) => {
    const [before = '\n', after = '\n'] = [source[start - 1], source[start + spaces.length]];
    return '\n:,-'.includes(before) || '\n#'.includes(after) ? ' '.repeat(spaces.length) : spaces;
  });
  return spaced.replace(NOT_DATA, '');
}

/**
 * The parser's stack is the nesting so far, so a deep or long file is refused before it is built.
 * @returns The text up to its first stray token, if any: each further one would be another error.
 */
function withinLimits(text: string, place: string): string {
  const { Lexer, Parser } = yaml();
  const parser = new Parser();
  for (const token of new Lexer().lex(text)) {
    if ([...parser.next(token)].some(({ type }) => type === 'error'))
      return text.slice(0, parser.offset);
    if (parser.stack.length > MAX_DEPTH + 2) throw tooDeep(place);
    const open = parser.stack.at(-1);
    if (open && 'items' in open && open.items.length > MOST_ENTRIES) {
      throw new InputError(
        `it lists more than ${grouped(MOST_ENTRIES)} entries, and a run is limited to ${grouped(MAX_CELLS)} cells.`,
        place,
      );
    }
  }
  return text;
}

function causeOf({ code, message }: YAMLError): string {
  if (code === 'MULTIPLE_DOCS') return 'it holds several documents. Keep one scenario to a file.';
  if (code === 'TAB_AS_INDENT') return 'YAML is indented with spaces. Replace the tabs.';
  if (code === 'NON_STRING_KEY') return 'a key must be a name.';
  return `this is not valid YAML or JSON: ${message.replace(/\.?$/, '.')} Check the indentation, brackets and quotes here.`;
}

function refuseDecimalCommas({ items }: YAMLSeq.Parsed, text: string, place: string): void {
  const { isScalar } = yaml();
  items.forEach((after, index) => {
    const before = items[index - 1];
    if (!isScalar(before) || !isScalar(after) || after.type !== 'PLAIN') return;
    if (text.slice(before.range[1], after.range[0]) !== ',') return;
    refuseDecimalComma(before.source, after.source, place);
  });
}

/**
 * Reads YAML or JSON.
 * @param placeOf Names a line, such as `game.yaml:3`; without one, the whole text.
 */
export function entryOfYaml(source: string, placeOf: (line?: number) => string): Entry {
  const { isAlias, isMap, isSeq, LineCounter, parseDocument } = yaml();
  const text = withinLimits(withoutPasteMarks(source), placeOf());
  const lineCounter = new LineCounter();
  const placeAt = (offset: number): string => placeOf(lineCounter.linePos(offset).line);
  const { contents, errors } = parseDocument(text, { ...AS_TEXT, lineCounter });
  if (errors[0]) throw new InputError(causeOf(errors[0]), placeAt(errors[0].pos[0]));

  /** An anchor has no entry until its node has been read to the end. */
  const anchors = new Map<string, { entry?: Entry; size: number }>();
  let size = 0;

  function aliased(name: string, place: string): Entry {
    const anchor = anchors.get(name);
    if (!anchor) {
      throw new InputError(
        'this alias has no anchor. Put text that starts with * in quotes.',
        place,
      );
    }
    if (!anchor.entry) throw tooDeep(place);
    size += anchor.size;
    if (size <= MOST_NODES) return anchor.entry;
    throw new InputError('its aliases expand past the limit of 1 MB.', place);
  }

  function entryOf(node: ParsedNode | null, outerPlace: string): Entry {
    if (!node?.anchor) return contentOf(node, outerPlace);
    const start = size;
    anchors.set(node.anchor, { size: 0 });
    const entry = contentOf(node, outerPlace);
    anchors.set(node.anchor, { entry, size: size - start });
    return entry;
  }

  function contentOf(node: ParsedNode | null, outerPlace: string): Entry {
    size++;
    if (!node) return { kind: 'empty', place: outerPlace };
    const place = node.range ? placeAt(node.range[0]) : outerPlace;
    if (isAlias(node)) return aliased(node.source, place);
    if (isSeq(node)) {
      refuseDecimalCommas(node, text, place);
      return { kind: 'list', place, items: node.items.map((item) => entryOf(item, place)) };
    }
    if (isMap(node)) {
      const fields = node.items.map((pair) => {
        const key = entryOf(pair.key, place);
        return { key: textOf(key), place: key.place, value: entryOf(pair.value, key.place) };
      });
      return { kind: 'map', place, fields };
    }
    return node.value === null
      ? { kind: 'empty', place }
      : { kind: 'text', text: node.source, place };
  }

  return entryOf(contents, placeOf());
}

// Reads a TOML file of hands in batches, since parsed TOML takes many times the room of its text.
import { parse, TomlError } from 'smol-toml';
import { InputError } from '../../core/errors.js';
import { byteChunks, MEGABYTE } from '../../files/bytes.js';
import { decodeChunks, lineEnds } from '../../files/decoding.js';
import { unpacked } from '../../files/gzip.js';
import { limitedChunks } from '../../files/text-file.js';

export type Fields = Record<string, unknown>;

export const JOINED = 'If files were joined, replay each by itself.';

const MAX_FILE_BYTES = 64 * MEGABYTE;
const MAX_HAND_LENGTH = MEGABYTE;
const BATCH_LENGTH = 2 ** 18;
/** Hand and table numbers, which nothing here reads, can pass 2^53. */
const OPTIONS = { maxDepth: 64, integersAsBigInt: 'asNeeded' } as const;

const MULTILINE_STRING = /'{3}(?:[^']|'(?!''))*'{0,5}|"{3}(?:\\.?|[^"\\]|"(?!""))*"{0,5}/.source;
const STRING = /'[^'\n]*'?|"(?:\\.|[^"\\\n])*"?/.source;
/** A line such as `[7]`, unless a comma or a bracket comes next, which makes it part of a list. */
const HEADING = String.raw`^[ \t]*\[[ \t]*(?:[\w-]+|${STRING})[ \t]*\](?=(?:\s|#.*\n)*[^\s#,\]])`;
/** Strings and comments are matched so as to pass over whatever they hold. */
const TOKENS = new RegExp(`(${HEADING})|${MULTILINE_STRING}|${STRING}|#.*`, 'gm');

function lastHeadingIn(text: string): number {
  let last = 0;
  for (const token of text.matchAll(TOKENS)) if (token[1]) last = token.index;
  return last;
}

export function* tomlBatches(path: string, encoding?: string): Generator<Fields> {
  // The bytes are counted first, so that a file past the limit is refused at once.
  const bytes = [...limitedChunks(unpacked(byteChunks(path), path), MAX_FILE_BYTES, path)];
  let [text, linesAbove] = ['', 0];

  /** @param isCutShort Whether we cut the batch off, so that an error at its end is ignored. */
  function parsed(batch: string, isCutShort = false): Fields {
    try {
      return parse(batch, OPTIONS);
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      const cause = error.message.split('\n', 1)[0].replace('Invalid TOML document: ', '');
      if (isCutShort && (cause.startsWith('unfinished') || error.line > lineEnds(batch))) return {};
      const advice = cause.includes('redefine') ? ` ${JOINED}` : '';
      const reason = `not a PHH hand history, which is TOML: ${cause}.${advice}`;
      throw new InputError(reason, `${path}:${linesAbove + error.line}`);
    }
  }

  for (const piece of decodeChunks(bytes, path, encoding)) {
    // A history pasted from a web page has no-break spaces, which TOML does not take for spaces.
    text += piece.replaceAll('\u00a0', ' ');
    if (text.length < BATCH_LENGTH) continue;
    const batch = text.slice(0, lastHeadingIn(text));
    if (batch) yield parsed(batch);
    text = text.slice(batch.length);
    linesAbove += lineEnds(batch);
    if (text.length <= MAX_HAND_LENGTH) continue;
    // A file that is not TOML at all has no headings either, and is told so.
    parsed(text, true);
    const reason = 'the hand that starts here is past the limit of 1 MB, or leaves a quote open.';
    throw new InputError(reason, `${path}:${linesAbove + 1}`);
  }
  yield parsed(text);
}

import { isAscii } from 'node:buffer';
import { createRequire } from 'node:module';
import type { Match } from 'chardet/lib/match.js';
import { InputError } from '../core/errors.js';
import { quote } from '../core/text.js';

/** The libraries load on first use, as most commands read no file. */
const load = createRequire(import.meta.url);

/** What a decoder gives for bytes that it cannot read. */
const REPLACEMENT = '\ufffd';
const ASCII_SAMPLE = 256;
const WESTERN = 'windows-1252';
/** A file that starts in these may well go on in UTF-8. */
const SEVEN_BIT = /^(?:ASCII|ISO-2022)/;
/** How an accent, `£` or `€` in UTF-8 looks in Windows-1252. */
const GARBLED = /[ÂÃ][\u00a1-\u00bf]|Â\u00a0|â‚¬/;

export function parseEncoding(name: string): string {
  if (load('iconv-lite').encodingExists(name)) return name;
  throw new InputError(`${quote(name)} is not an encoding. Try utf-8, utf-16le or windows-1252.`);
}

/**
 * Text from bytes, without byte order marks and with `\n` for every line end.
 * @param encoding Without it, `guess` is asked about the first chunk.
 */
export function* decodeChunks(
  chunks: Iterable<Buffer>,
  path: string,
  encoding?: string,
  guess: typeof encodingOf = encodingOf,
): Generator<string> {
  let afterReturn = false;
  let line = 1;
  for (let { text, bytes, used } of decodedPieces(chunks, encoding ? () => encoding : guess)) {
    if (text === '') continue;
    if (afterReturn && text.startsWith('\n')) text = text.slice(1);
    afterReturn = text.endsWith('\r');
    if (text.includes('\r')) text = text.replace(/\r\n?/g, '\n');
    // Files that were joined end to end each bring their mark.
    if (text.includes('\ufeff')) text = text.replace(/^\ufeff+/gm, '');
    let bad = firstFailure(text, bytes);
    if (bad < 0 && used === WESTERN && !encoding) bad = text.search(GARBLED);
    line += lineEnds(bad < 0 ? text : text.slice(0, bad));
    if (bad >= 0) throw new InputError(notTextReason(text[bad], line, encoding), path);
    yield text;
  }
}

export function lineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/**
 * chardet lists UTF-8 only if the bytes fit it. Its other answers are taken only when certain,
 * since below that it guesses by language.
 */
export function encodingOf(start: Buffer): string {
  // The library takes 70 ms over a whole chunk, and more of the same would tell it nothing.
  const sample = isAscii(start) ? start.subarray(0, ASCII_SAMPLE) : start;
  const guesses: Match[] = load('chardet').analyse(sample);
  const sure = guesses.find(
    ({ name, confidence }) => name === 'UTF-8' || (confidence === 100 && !SEVEN_BIT.test(name)),
  );
  return sure?.name ?? WESTERN;
}

function* decodedPieces(
  chunks: Iterable<Buffer>,
  encodingFor: (start: Buffer) => string,
): Generator<{ text: string; bytes: Buffer; used?: string }> {
  let decoder: { write(bytes: Buffer): string; end(): string | undefined } | undefined;
  let used: string | undefined;
  for (const bytes of chunks) {
    used ??= encodingFor(bytes);
    decoder ??= load('iconv-lite').getDecoder(used);
    yield { text: decoder?.write(bytes) ?? '', bytes, used };
  }
  yield { text: decoder?.end() ?? '', bytes: Buffer.alloc(0) };
}

/** Where the text shows that its bytes were not read rightly, or -1. */
function firstFailure(text: string, bytes: Buffer): number {
  if (text.includes('\0')) return text.indexOf('\0');
  if (!text.includes(REPLACEMENT)) return -1;
  // U+FFFD may really be in the file, as in a name that was damaged long ago. Those do not count.
  const own = bytes.toString('latin1').split('\xef\xbf\xbd').length;
  return text.split(REPLACEMENT).length > own ? text.indexOf(REPLACEMENT) : -1;
}

function notTextReason(found: string, line: number, encoding?: string): string {
  if (found === '\0') {
    return (
      `it is a binary file, or damaged: line ${line} holds a NUL. ` +
      'If it is UTF-16 with no byte order mark, add --encoding utf-16le or utf-16be.'
    );
  }
  return (
    `line ${line} is not text in ${encoding ?? 'the encoding that the file starts in'}. The file ` +
    'is binary or damaged, mixes encodings, or needs its own named, as in --encoding windows-1252.'
  );
}

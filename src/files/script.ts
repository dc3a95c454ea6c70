// Records that are kept as JavaScript or TypeScript, such as `var data = [...]`. They are rewritten
// as JSON, line for line, and never run. Anything but plain data is refused.
import { InputError } from '../core/errors.js';
import { quote } from '../core/text.js';
import { MEGABYTE } from './bytes.js';
import { lineEnds } from './decoding.js';
import type { Source } from './source.js';

/** A script is held in memory. The studio's largest is near 1 MB. */
const MOST_MEGABYTES = 20;
const ADVICE = 'Save its records as JSON, with JSON.stringify.';

// `{0,9999}` stands for `*` in these patterns, since each repeat takes room on the stack.
const COMMENT = String.raw`//.*(?![^\n])|/\*[^*]*\*+(?:[^/*][^*]*\*+){0,9999}/`;
const NAME = String.raw`[A-Za-z_$][\w$]*`;
const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*){0,9999}"|'[^'\\\n]*(?:\\.[^'\\\n]*){0,9999}'`;
const DECLARATION = String.raw`(?:export\s+)?(?:var|let|const)\s+${NAME}\s*(?::[^=;\n]+)?=`;
const ASSIGNMENT = String.raw`${DECLARATION}|export\s+default(?=\s*[[{])|(?:module|exports|window)\.${NAME}\s*=`;
const PREAMBLE = String.raw`import\s[\w$\s{},*]{1,999}?\bfrom\s*(?:${STRING})|['"]use strict['"]`;

const START = new RegExp(String.raw`^(?:\s|${COMMENT})*(?:${ASSIGNMENT}|${PREAMBLE})`);
/** Between the lists: what leads up to one or follows it, and constants such as a list's length. */
const AROUND_DATA = new RegExp(
  String.raw`[\s;]+|${COMMENT}|${PREAMBLE}|as const\b|${DECLARATION}\s*(?:-?[\d.]+|${NAME}\.length|${STRING})|(${ASSIGNMENT})`,
  'y',
);
const IN_DATA = new RegExp(
  String.raw`(\s+|${COMMENT})|(${STRING})|(${NAME})(?=\s*:)|[[\]{}:,]|-?\d[\d.]*(?:[eE][+-]?\d+)?|(?:true|false|null)\b`,
  'y',
);

export function isScript(start: string): boolean {
  return START.test(start);
}

/** A file's JSON in pieces, or else a script's lists as JSON. */
export function* jsonText(source: Source): Generator<string> {
  let script: string | undefined;
  let isFirst = true;
  for (const piece of source.text()) {
    if (isFirst && isScript(piece)) script = '';
    isFirst = false;
    if (script === undefined) yield piece;
    else script += piece;
    if ((script?.length ?? 0) <= MOST_MEGABYTES * MEGABYTE) continue;
    throw new InputError(
      `it is a script, and past the limit of ${MOST_MEGABYTES} MB. ${ADVICE}`,
      source.path,
    );
  }
  if (script !== undefined) yield* asJson(script, source.path);
}

function* asJson(script: string, path: string): Generator<string> {
  let [json, at, depth] = ['', 0, 0];
  /** Whether an `=` awaits its value, and whether a comma does. */
  let [isAssigned, hasComma] = [false, false];
  while (at < script.length) {
    const isData = depth > 0 || (isAssigned && /[[{]/.test(script[at]));
    const pattern = isData ? IN_DATA : AROUND_DATA;
    pattern.lastIndex = at;
    const match = pattern.exec(script);
    if (!match) {
      const code = script.slice(at, at + 100).split('\n')[0];
      throw new InputError(
        `it is a script, which is never run, and ${quote(code)} is not plain data. ${ADVICE}`,
        `${path}:${lineEnds(script.slice(0, at)) + 1}`,
      );
    }
    const [token, gapOrAssignment, string, key] = match;
    at += token.length;
    if (!isData) isAssigned ||= gapOrAssignment !== undefined;
    if (!isData || gapOrAssignment) {
      json += token.replace(/[^\n]+/g, '') || ' ';
      continue;
    }
    const closes = token === ']' || token === '}';
    // A script may have a comma before a closing bracket, and JSON may not.
    if (hasComma && !closes) json += ',';
    [isAssigned, hasComma] = [false, token === ','];
    if (!hasComma) json += key ? `"${key}"` : string ? doubleQuoted(string) : token;
    depth += closes ? -1 : Number(token === '[' || token === '{');
    if (json.length < MEGABYTE / 16) continue;
    yield json;
    json = '';
  }
  yield json;
}

function doubleQuoted(string: string): string {
  const inner = string.slice(1, -1);
  return `"${inner.replace(/\\.|"/g, (mark) => (mark === '"' ? '\\"' : mark === "\\'" ? "'" : mark))}"`;
}

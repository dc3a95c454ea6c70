// What a command takes beside a scenario's settings. An option is declared once, and gives both
// the command's flag and the library's key, which is the flag's name in camel case.
import { listOf } from '../core/text.js';
import { textOf } from './entry.js';
import { fromText, type Setting } from './setting.js';
import { parseName, parseSwitch } from './values.js';

export type Option<Value> = Setting<Value | undefined>;

export function option<Value = string>(
  flag: string,
  help: string,
  parse: (text: string) => Value = (text) => text as Value,
): Option<NoInfer<Value>> {
  return { flag, help, ...fromText(parse), default: undefined };
}

/** A flag with no argument, and true or false in the library. */
export function switchOption(flag: string, help: string): Option<boolean> {
  return option(flag, help, parseSwitch);
}

const MOST_CHARACTERS_OF_CHOICES = 16;

/** One of a few words, in any letter case. */
export function wordOption<const Word extends string>(
  flag: string,
  words: readonly Word[],
  help: string,
): Option<Word> {
  const parse = (text: string): Word => parseName(text, words, 'choice');
  const choices = words.join('|');
  // A long flag would leave --help no room for its descriptions.
  return choices.length > MOST_CHARACTERS_OF_CHOICES
    ? option(`${flag} <name>`, `${listOf(words)}: ${help}`, parse)
    : option(`${flag} <${choices}>`, help, parse);
}

/** A flag that may be repeated, and one text or a list in the library. */
export function listOption(flag: string, help: string): Option<string[]> {
  return {
    flag,
    help: `${help}; may be repeated`,
    read: (entry) => (entry.kind === 'list' ? entry.items : [entry]).map(textOf),
    default: undefined,
    takesList: true,
  };
}

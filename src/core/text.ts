import { distance } from 'fastest-levenshtein';

/** The form in which keys and names are compared: without letter case, spaces, `-` and `_`. */
export function fold(name: string): string {
  return name.toLowerCase().replace(/[\s_\-\u2010-\u2015]/g, '');
}

export function findName<Name extends string>(
  text: string,
  names: readonly Name[],
): Name | undefined {
  const folded = fold(text);
  return names.find((name) => fold(name) === folded);
}

/** The share of a name's letters that may be wrong in a misspelling of it. */
const MOST_MISSPELT = 0.4;

/** The name that the text is likely to be a slip for, if any is near. */
export function nearestName(text: string, names: readonly string[]): string | undefined {
  const typed = fold(text.slice(0, 100));
  const gap = (name: string): number => {
    const edits = distance(typed, name);
    // A name that holds the text is nearer than any misspelling: `margin` means `houseMargin`.
    if (typed.length > 3 && name.includes(typed)) return edits / 100;
    return edits <= Math.round(MOST_MISSPELT * name.length) ? edits : Infinity;
  };
  const gaps = names.map((name) => gap(fold(name)));
  const least = gaps.reduce((a, b) => Math.min(a, b), Infinity);
  return least < Infinity ? names[gaps.indexOf(least)] : undefined;
}

const MOST_CHOICES_SHOWN = 30;

/** What to say of an unknown name: the one that was meant, or else all that there are. */
export function hintFor(nearest: string | undefined, names: readonly string[]): string {
  if (nearest !== undefined) return `Did you mean ${nearest}?`;
  const more = names.length - MOST_CHOICES_SHOWN;
  const shown = [...names.slice(0, MOST_CHOICES_SHOWN), ...(more > 0 ? [`${more} more`] : [])];
  return `The choices are ${listOf(shown, 'and')}.`;
}

/** Spells out control characters, so that a user's text cannot move the cursor or set colours. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A user's text for a narrow place: printable, and cut to at most `longest` characters. */
export function shortened(text: string, longest: number): string {
  const characters = [...printable(text)];
  return (
    characters.length > longest ? [...characters.slice(0, longest - 1), '…'] : characters
  ).join('');
}

/** A user's text for a message: quoted, printable and short. */
export function quote(text: string): string {
  // The cut may fall between the two halves of a character such as an emoji.
  const short = text.length > 60 ? `${text.slice(0, 57).replace(/\p{Cs}$/u, '')}...` : text;
  return `"${printable(short)}"`;
}

/** `a, b or c`. `Intl.ListFormat` would do it too, but its first use adds 20 ms to `rtp`. */
export function listOf(items: readonly string[], conjunction: 'or' | 'and' = 'or'): string {
  if (items.length < 2) return items.join('');
  return `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

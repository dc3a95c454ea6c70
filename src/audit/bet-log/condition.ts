import { distance } from 'fastest-levenshtein';
import { InputError } from '../../core/errors.js';
import { listOf, printable, quote } from '../../core/text.js';
import { detached } from '../../files/rows.js';
import { plain } from './groups.js';
import type { WhereResult } from './log-audit.js';

/** Of a column such as a player's id, only the first values are remembered, and fewer named. */
const MOST_REMEMBERED = 1000;
const MOST_NAMED = 10;
const SYNTAX = /^([^=<>]*[^=<>!\s])\s*(!?)=(?!=)(.*)$/s;

/** One `--where`, such as `status=WON,LOST` or `type!=FREE`, and what it met in one reading. */
export class Condition {
  readonly column: string;
  private readonly excludes: boolean;
  /** From each value's `plain` form to the value as the user wrote it. */
  private readonly values: Map<string, string>;
  private readonly unmet: Set<string>;
  /** By a field as it is written: why its row is left out, or null if it is kept. */
  private readonly reasons = new Map<string, string | null>();
  private named = 0;

  constructor(private readonly text: string) {
    const [, column, not, values] = SYNTAX.exec(text.trim()) ?? [];
    if (!column) {
      throw new InputError(
        `write COLUMN=VALUE or COLUMN!=VALUE, such as status=WON,LOST, not ${quote(text)}.`,
        '--where',
      );
    }
    this.column = column;
    this.excludes = not === '!';
    this.values = new Map(values.split(',').map((value) => [plain(value), value.trim()]));
    this.unmet = new Set(this.values.keys());
  }

  /** Words that follow `2 rows`; null for a row that matches. */
  reasonToLeaveOut(field: string): string | null {
    const known = this.reasons.get(field);
    if (known !== undefined) return known;
    const value = plain(field);
    this.unmet.delete(value);
    const remembers = this.reasons.size < MOST_REMEMBERED;
    let reason: string | null = null;
    if (this.values.has(value) === this.excludes) {
      const column = printable(this.column);
      const own = field === '' ? `no ${column}` : `${column} ${quote(field)}`;
      const isNamed = remembers && ++this.named <= MOST_NAMED;
      reason = `with ${isNamed ? own : `another ${column}`} (--where)`;
    }
    if (remembers) this.reasons.set(detached(field), reason);
    return reason;
  }

  /**
   * A quiet day may lack a value, so that is only reported. But one that is nearly a word in the
   * log was mistyped, and the rows that it meant have gone the wrong way.
   */
  result(): WhereResult {
    const others = [...this.reasons.keys()].filter((field) => !this.values.has(plain(field)));
    const unmet = [...this.unmet].map((value) => this.values.get(value) as string);
    for (const value of unmet.filter((each) => !/\d/.test(each))) {
      const slips = Math.min(2, Math.floor(value.length / 2));
      const meant = others.find((field) => distance(plain(field), plain(value)) <= slips);
      if (!meant) continue;
      throw new InputError(
        `no row has ${printable(this.column)} ${quote(value)}. Did you mean ${quote(meant)}? If not, remove it.`,
        '--where',
      );
    }
    return { condition: this.text, valuesNotFound: unmet };
  }

  /** For a message about a log of which nothing was kept. */
  valuesText(): string {
    const fields = [...this.reasons.keys()];
    const shown = fields.slice(0, MOST_NAMED).map(quote);
    if (fields.length > shown.length) shown.push('more');
    return `The ${printable(this.column)} column holds ${listOf(shown, 'and')}.`;
  }
}

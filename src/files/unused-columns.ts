import { InputError } from '../core/errors.js';
import { quote } from '../core/text.js';
import type { ColumnFinder, Heading, Telltale } from './columns.js';

/** How many fields of a column show what it holds. */
const SAMPLED_FIELDS = 100;

/** Watches the columns that nothing reads, to name them and to refuse one that is needed. */
export class UnusedColumns<Column extends string> {
  private readonly used: boolean[] = [];
  private firstUnused = 0;
  /** By place, the first distinct values of each unused column. */
  private readonly samples: Set<string>[] = [];

  constructor(
    private readonly path: string,
    private readonly finder: ColumnFinder<Column>,
    private readonly heading: Heading<Column>,
  ) {
    for (const place of Object.values<number>(heading.index))
      if (place >= 0) this.used[place] = true;
    while (this.used[this.firstUnused]) this.firstUnused++;
  }

  watch(fields: readonly string[]): void {
    for (let place = this.firstUnused; place < fields.length; place++) {
      if (this.used[place] || this.samples[place]?.size === SAMPLED_FIELDS) continue;
      const field = fields[place]?.trim();
      if (!field) continue;
      this.samples[place] ??= new Set();
      if (this.samples[place].add(field).size === SAMPLED_FIELDS) this.checkedName(place);
    }
  }

  /** Gives their names. A column with neither a header nor a value is no column. */
  finish(alsoUsed: ReadonlySet<number>): string[] {
    const { headers } = this.heading;
    return [...Array(Math.max(headers.length, this.samples.length)).keys()]
      .filter((place) => !this.used[place] && (headers[place] || this.samples[place]))
      .map((place) => ({ place, name: this.checkedName(place) }))
      .flatMap(({ place, name }) => (alsoUsed.has(place) ? [] : name));
  }

  private checkedName(place: number): string {
    const name = this.heading.headers[place] || `column ${place + 1}`;
    const telltales = Object.entries<Telltale | undefined>(this.finder.layout.telltales ?? {});
    for (const [column, telltale] of telltales) {
      if (!telltale || this.heading.has(column as Column) || this.finder.ignores(name)) continue;
      const signs = [...(this.samples[place] ?? [])].flatMap((field) => telltale.test(field) ?? []);
      // A quarter is far more than chance gives, and allows for rows that have no such value.
      if (signs.filter(Boolean).length <= signs.length / 4) continue;
      throw new InputError(
        `${quote(name)} holds ${telltale.holds}, and would not be read. Name it, as in ` +
          `--column ${column}=HEADER, or leave it unchecked with --ignore-column HEADER.`,
        this.path,
      );
    }
    return name;
  }
}

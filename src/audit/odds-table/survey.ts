import { crc32 } from 'node:zlib';
import { InputError } from '../../core/errors.js';
import { grouped } from '../../core/format.js';
import type { Price } from '../../files/odds-notation.js';
import { ScatteredKeys } from '../../files/scattered-keys.js';
import { FIELD, FIELDS, type Field } from './fields.js';
import { figureOn, type TableRow } from './table-rows.js';

/**
 * An id with more rows than this is taken to be shared by many games. Such an id is likely to come
 * early, so only the first IDS_WATCHED are counted exactly.
 */
const MOST_ROWS_OF_AN_ID = 10_000;
const IDS_WATCHED = 1000;
/** The limit for any game, whose rows are held together. They are counted by hash, to keep no ids. */
const MOST_ROWS_OF_A_GAME = 100_000;
const HASHES = 2 ** 16;

/** What must be known of a whole table before any row is judged: how it writes figures and games. */
export class Survey {
  rows = 0;
  hasPrices = false;
  hasWinners = false;
  /** By a field's place: the most decimals shown, by figures without a % sign and by those with one. */
  readonly shown: ({ plain: number; signed: number } | undefined)[] = FIELDS.map(() => undefined);
  readonly scattered = new ScatteredKeys();
  /** Whether one of the first games has been met again, after another. */
  isOutOfOrder = false;
  hasCrowdedId = false;
  /** Goes up whenever a row shows something new of the table. */
  discoveries = 0;

  /** Chances that look like percentages, less those that look like fractions. No one row decides. */
  private votes = 0;
  private group?: string;
  /** The rows so far of each of the first IDS_WATCHED games. `latest` is the current game's entry. */
  private readonly watched = new Map<string, { rows: number }>();
  private latest?: { rows: number };
  private readonly rowsByHash = new Uint32Array(HASHES);
  private hash = 0;

  /** @param sharesIds Whether an id is that of a table or a product, say, and not of one game. */
  constructor(
    private readonly path: string,
    readonly sharesIds = false,
  ) {}

  /** 100 when chances are percentages, and 1 when they are fractions. */
  get chanceScale(): number {
    return this.votes > 0 ? 100 : 1;
  }

  /** The same for all rows of a game. Where ids are shared, the cards tell games apart. */
  groupOf({ group, deal }: TableRow): string {
    return this.sharesIds ? `${group} ${deal.cards.subarray(0, 2 * deal.hands)}` : group;
  }

  add(row: TableRow): void {
    this.rows++;
    this.hasPrices ||= row.stage !== 'RIVER';
    if (row.winner !== undefined && !this.hasWinners) this.discover('hasWinners');
    this.addToGroup(this.groupOf(row), row.line);
    for (const field of FIELDS) {
      const figure = figureOn(row, field);
      if (figure) this.addFigure(field, figure);
    }
  }

  private addToGroup(group: string, line: number): void {
    if (group !== this.group) this.startRun(group);
    const size = this.latest ? this.latest.rows++ : 0;
    const isHuge = ++this.rowsByHash[this.hash] > MOST_ROWS_OF_A_GAME;
    if (isHuge && this.sharesIds) {
      throw new InputError(
        `the rows with one id and the same hands are past the limit of ${grouped(MOST_ROWS_OF_A_GAME)}. ` +
          'Give each game an id of its own.',
        `${this.path}:${line}`,
      );
    }
    if ((isHuge || size > MOST_ROWS_OF_AN_ID) && !this.sharesIds) this.discover('hasCrowdedId');
  }

  private startRun(group: string): void {
    this.group = group;
    this.scattered.noteRun(group);
    this.hash = crc32(group) % HASHES;
    if (this.watched.has(group)) this.discover('isOutOfOrder');
    else if (this.watched.size < IDS_WATCHED) this.watched.set(group, { rows: 0 });
    this.latest = this.watched.get(group);
  }

  private addFigure(field: Field, figure: Price): void {
    const { value, percent } = figure;
    const decimals = figure.written ? 0 : figure.decimals;
    const shown = this.shown[field.place];
    if (!shown || decimals > (percent ? shown.signed : shown.plain)) {
      this.shown[field.place] = {
        plain: 0,
        signed: 0,
        ...shown,
        [percent ? 'signed' : 'plain']: Math.max(0, decimals),
      };
      this.discoveries++;
    }
    if (percent || value === 0 || field.kind !== 'chance') return;
    // A tie is often under 1%, so a small one says nothing.
    this.votes += value > 1 ? 1 : -Number(field !== FIELD.percentDraw);
  }

  private discover(fact: 'hasWinners' | 'isOutOfOrder' | 'hasCrowdedId'): void {
    if (this[fact]) return;
    this[fact] = true;
    this.discoveries++;
  }
}

// Compares what a certificate records with what this release finds.
import Papa from 'papaparse';
import { Rational } from '../../core/rational.js';
import { listOf, quote } from '../../core/text.js';
import { CELL_SETTINGS } from '../../hedgeem/settings/cell-settings.js';
import { type Evidenced, failed, unchecked } from '../../stats/checks.js';
import { pathName } from '../json.js';

/** The most decimals that any file prints. */
const DECIMALS = 9;
/** Two builds may differ in a double's last bits, on either side of a rounding boundary. */
const LAST_BITS = 1e-13;

/**
 * What a run counts, which the settings and the seed fix for every release: a value is measured if
 * each key on its path is here. All else is derived from these or is wording, so a later release may
 * add it, drop it or define it better. A new field needs no entry.
 */
const MEASURED = new Set(
  `games cells strategies stages payouts limitLifted cell stage rounds roundsPlayed bets totalStaked
   totalPaid totalForfeited wins maxOddsPaid hitFrequency theoreticalRtp observedRtp exactRtp
   tables sha256`.split(/\s+/),
);
/** The same for the real software: which test read which files. */
const TESTED = new Set('testedSoftware tests evidence command files name sha256'.split(' '));

function isMeasured(path: readonly PropertyKey[]): boolean {
  const keys = path.filter((key) => typeof key === 'string');
  const isSetting = Object.hasOwn(CELL_SETTINGS, keys[1]) && MEASURED.has(keys[0]);
  return isSetting || [MEASURED, TESTED].some((known) => keys.every((key) => known.has(key)));
}

const isMeasuredColumn = (column: string): boolean =>
  MEASURED.has(column.replace(/_(.)/g, (_, letter) => letter.toUpperCase()));

/** What decides how far a certificate may differ from this release's findings. */
export interface Standing {
  /** If so, nothing in it may differ. */
  isThisBuild: boolean;
  isSignedByYourKey: boolean;
}

export class Differences {
  compared = 0;
  /** Measured figures that differ. No build may have any. */
  private readonly wrong: string[] = [];
  /** Any other difference, as a sentence, by the field that it is in. */
  private readonly unconfirmed = new Map<string, string[]>();

  /** Walks two JSON values together. */
  compare(recorded: unknown, found: unknown, path: PropertyKey[] = []): void {
    if (Array.isArray(recorded) && Array.isArray(found) && recorded.length === found.length) {
      for (const [at, item] of found.entries()) this.compare(recorded[at], item, [...path, at]);
    } else if (isRecord(recorded) && isRecord(found)) {
      const [left, right] = [recorded, found].map((record) => new Map(Object.entries(record)));
      for (const key of new Set([...right.keys(), ...left.keys()])) {
        this.compare(left.get(key), right.get(key), [...path, key]);
      }
    } else if (!this.agree(recorded, found)) {
      const field = pathName(path.filter((key) => typeof key === 'string').slice(0, 2));
      const sentence = sentenceOn(pathName(path), recorded, found);
      this.add(field, sentence, isMeasured(path) && recorded !== undefined && recorded !== null);
    }
  }

  /** Goes by the columns' names, since later releases add columns. */
  compareCsv(name: string, recorded: string, found: string): void {
    const [[columns = [], ...rows], [foundColumns, ...foundRows]] = [recorded, found].map(
      (text) => Papa.parse<string[]>(text.replace(/\n$/, ''), { delimiter: ',' }).data,
    );
    const isRagged = rows.some((row) => row.length !== columns.length);
    if (rows.length !== foundRows.length || isRagged || new Set(columns).size < columns.length) {
      this.add(name, `${name} has rows or fields added or taken away.`, true);
      return;
    }
    for (const column of new Set([...foundColumns, ...columns])) {
      const [at, foundAt] = [columns.indexOf(column), foundColumns.indexOf(column)];
      for (const [index, row] of rows.entries()) {
        const [text, foundText] = [row[at], foundRows[index][foundAt]];
        if (this.agree(text, foundText)) continue;
        const field = pathName([column]);
        const sentence = sentenceOn(`${name}, row ${index + 2}: ${field}`, text, foundText);
        this.add(field, sentence, isMeasuredColumn(column) && Boolean(text));
      }
    }
  }

  add(field: string, sentence: string, isWrong = false): void {
    if (isWrong) this.wrong.push(sentence);
    else if (this.unconfirmed.get(field)?.push(sentence) === undefined) {
      this.unconfirmed.set(field, [sentence]);
    }
  }

  /**
   * A changed measurement always fails. Other differences may come from another build, but a forger
   * can name another build too. So they pass only under the issuer's signature.
   */
  conclude({ isThisBuild, isSignedByYourKey }: Standing, success: Evidenced): Evidenced {
    const faults = [this.wrong, ...(isThisBuild ? this.unconfirmed.values() : [])].flat();
    if (faults.length > 0) return { ...failed(), reasons: faults };
    if (this.unconfirmed.size === 0) return success;
    const fields = [...this.unconfirmed.keys()];
    const named = fields.length > 4 ? [...fields.slice(0, 3), `${fields.length - 3} more`] : fields;
    const differing = `This release words or works out otherwise ${listOf(named, 'and')}`;
    return isSignedByYourKey
      ? { ...success, reasons: [...success.reasons, `${differing}, which your key signed.`] }
      : unchecked(
          ...success.reasons,
          `${differing}. Only the issuer's --public-key can vouch for those.`,
        );
  }

  private agree(recorded: unknown, found: unknown): boolean {
    const agrees = recorded === found || printAlike(recorded, found);
    if (agrees) this.compared++;
    return agrees;
  }
}

function sentenceOn(place: string, recorded: unknown, found: unknown): string {
  if (recorded === undefined) return `${place} is missing.`;
  if (found === undefined) return `${place} is not a field that this release writes.`;
  return `${place} is recorded as ${show(recorded)}, but comes to ${show(found)}.`;
}

function isRecord(value: unknown): value is object {
  return value instanceof Object && !Array.isArray(value);
}

function printAlike(recorded: unknown, found: unknown): boolean {
  if (typeof recorded !== 'number' || typeof found !== 'number') return false;
  const gap = Math.abs(recorded - found);
  if (!(gap < 10 ** -DECIMALS)) return false;
  return show(recorded) === show(found) || gap <= LAST_BITS * Math.max(1, Math.abs(found));
}

function show(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === 'string') return quote(value);
  if (isRecord(value)) return 'a record';
  if (typeof value !== 'number' || !Number.isFinite(value) || Number.isInteger(value)) {
    return String(value);
  }
  return Rational.from(value).toFixed(DECIMALS);
}

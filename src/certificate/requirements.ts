// What is checked before a run starts, so that no run is wasted.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../core/errors.js';
import { counted, grouped } from '../core/format.js';
import { listOf, quote } from '../core/text.js';
import type { Scenario } from '../hedgeem/settings/scenario.js';
import { canPrint } from '../render/pdf/font.js';
import { canonicalJson } from './certificate.js';
import { PDF_FILE, SEALING_FILES } from './files.js';
import type { Profile } from './jurisdictions/profile.js';
import { gameCells } from './measurements.js';

// These keep any job within 1 GB, as bench/suites/certify.js shows.
/** Each has two pages and three charts, and the whole PDF is laid out in memory. */
export const MOST_SHEETS = 100;
/** Over all cells. Steps of 0.01 at every stage take 21,000 to 26,000, for 4 to 2 hands. */
export const MOST_PAY_ROWS = 40_000;
const LONGEST_PARTICULAR = 200;
/** The last second of the year 9999. */
const LATEST_EPOCH = 253_402_300_799;

const MUST_BE_STATED = {
  houseMargin: '--margin 3%',
  rounding: '--rounding none',
  targetRtp: '--target 97%',
} as const;

function requireStated({ unstated }: Scenario): void {
  const missing = Object.entries(MUST_BE_STATED).filter(([key]) =>
    (unstated as string[]).includes(key),
  );
  if (missing.length === 0) return;
  const [keys, flags] = [missing.map(([key]) => key), missing.map(([, flag]) => flag)];
  throw new InputError(
    `nothing is certified on a default. State ${listOf(keys, 'and')} for every cell, in the ` +
      `scenario or as flags such as ${flags.join(' ')}.`,
  );
}

export function requireCertifiable(scenario: Scenario, profiles: readonly Profile[]): void {
  requireStated(scenario);
  const rows = scenario.cells.reduce((sum, { payTable }) => sum + (payTable?.length ?? 0), 0);
  if (rows > MOST_PAY_ROWS) {
    throw new InputError(
      `the cells' pay tables have ${grouped(rows)} rows in all, past a certificate's limit of ${grouped(MOST_PAY_ROWS)}. Split the run.`,
    );
  }
  // A game that no cell plays itself has a sheet of its own.
  const added = gameCells(scenario.cells).filter((cell) => !scenario.cells.includes(cell));
  const sheets = scenario.cells.length + new Set(added.map((cell) => JSON.stringify(cell))).size;
  if (sheets > MOST_SHEETS) {
    throw new InputError(
      `${counted(scenario.cells.length, 'cell')} need ${grouped(sheets)} PAR sheets, past a certificate's limit of ${MOST_SHEETS}. Split the run.`,
    );
  }
  try {
    canonicalJson({ scenario, profiles });
  } catch {
    throw new InputError(
      'a name, seed or source holds half of a Unicode character. Type it again.',
    );
  }
}

export function requireNoCertificate(folder: string): void {
  const found = [...SEALING_FILES, PDF_FILE].find((name) => existsSync(join(folder, name)));
  if (!found) return;
  throw new InputError(`it already holds ${found}. Choose another --out, or add --force.`, folder);
}

/** An issuer, operator or reference: text that page one can print just as it is. */
export function readParticular(text: string): string | null {
  if (text.trim() === '') return null;
  if (text.length > LONGEST_PARTICULAR) {
    throw new InputError(`it is past the limit of ${LONGEST_PARTICULAR} characters.`);
  }
  const missing = [...text.normalize()].find((character) => !canPrint(character));
  if (missing === undefined) return text;
  throw new InputError(
    `the PDF cannot print ${quote(missing)}. Use one line of Latin, Greek or Cyrillic text.`,
  );
}

/** @param epoch The value of SOURCE_DATE_EPOCH. */
export function readIssueDate(epoch: string | undefined): Date | undefined {
  if (!epoch) return undefined;
  if (/^\d+$/.test(epoch) && Number(epoch) <= LATEST_EPOCH) return new Date(1000 * Number(epoch));
  throw new InputError(
    `${quote(epoch)} is not a whole number of seconds since 1970, up to ${grouped(LATEST_EPOCH)}.`,
    'SOURCE_DATE_EPOCH',
  );
}

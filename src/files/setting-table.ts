// A table that a setting names. Settings are read with no `await`, so its readers load with it.
import { InputError } from '../core/errors.js';
import { ColumnFinder, type Layout } from './columns.js';
import { csvRows } from './csv-rows.js';
import { formatOf } from './row-file.js';
import { Rows } from './rows.js';
import { Source } from './source.js';
import { xlsxRows } from './xlsx-rows.js';

/** A reader's error may end by suggesting a flag. Those flags do not apply to a setting's table. */
const FLAG_ADVICE = /(?<=\. )[^.]* --(column|ignore-column|decimal-mark|encoding|sheet)\b.*/;
const ADVICE = 'Save the table by itself as UTF-8 CSV, with its usual headers and plain numbers.';

/** Opens CSV or xlsx for as long as `read` takes. */
export function readTable<Column extends string, Result>(
  path: string,
  layout: Layout<Column>,
  read: (rows: Rows<Column>) => Result,
): Result {
  const source = new Source(path);
  try {
    const finder = new ColumnFinder(layout);
    const format = formatOf(source);
    if (format === 'json') throw new InputError('it is JSON. Save it as CSV or xlsx.', path);
    return read(new Rows(path, finder, (format === 'xlsx' ? xlsxRows : csvRows)(source, finder)));
  } catch (error) {
    if (!(error instanceof InputError) || !FLAG_ADVICE.test(error.reason)) throw error;
    throw new InputError(error.reason.replace(FLAG_ADVICE, ADVICE), error.place);
  } finally {
    source.close();
  }
}

import { READING_OPTIONS } from '../audit/reading-options.js';
import { underHeading, VERDICT_FLAGS, withDefault } from './flags.js';

const DEFAULT_LISTED = 100;

export const READING_HEADING = 'Reading the file:';

/**
 * The flags of a command that checks the rows of a file.
 * @param example Of a mapping, such as `stake=Wager`.
 */
export function readingFlags(example: string) {
  const { list, column, ...others } = READING_OPTIONS;
  const mapping = { ...column, help: column.help.replace(';', `, such as ${example};`) };
  return {
    ...VERDICT_FLAGS,
    list: withDefault(list, DEFAULT_LISTED),
    ...underHeading(READING_HEADING, { column: mapping, ...others }),
  };
}

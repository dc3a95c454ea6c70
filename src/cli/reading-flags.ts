import { FILE_OPTIONS, READING_OPTIONS } from '../audit/reading-options.js';
import { underHeading, VERDICT_FLAGS, withDefault } from './flags.js';

const DEFAULT_LISTED = 100;

export const READING_HEADING = 'Reading the file:';

/**
 * The flags of a command that checks the rows of a file.
 * @param example Of a mapping, such as `stake=Wager`.
 */
export function fileFlags(example: string) {
  const { list, column, ...others } = FILE_OPTIONS;
  const mapping = { ...column, help: column.help.replace(';', `, such as ${example};`) };
  return {
    ...VERDICT_FLAGS,
    list: withDefault(list, DEFAULT_LISTED),
    ...underHeading(READING_HEADING, { column: mapping, ...others }),
  };
}

/** The same for a file that holds prices. */
export function readingFlags(example: string) {
  const { oddsFormat } = READING_OPTIONS;
  return { ...fileFlags(example), ...underHeading(READING_HEADING, { oddsFormat }) };
}

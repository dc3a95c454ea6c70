import type { Stage } from '../../hedgeem/rules/stages.js';
import type { FieldName } from './fields.js';

/** A figure, a flag or cards. Null is a blank field, or a closed hand's price. */
export type Shown = number | boolean | string | null;

export type MismatchField = FieldName | 'statusIsWinner' | 'cards' | 'row';

export interface Mismatch {
  /** Of the row; for a missing row, of another row of its game. */
  line: number;
  game: string;
  stage: Stage;
  /** Null when a whole stage is missing. */
  handIndex: number | null;
  field: MismatchField;
  found: Shown;
  expected: Shown;
}

export type Report = (
  place: Pick<Mismatch, 'line' | 'stage' | 'handIndex'>,
  field: MismatchField,
  found: Shown,
  expected: Shown,
) => void;

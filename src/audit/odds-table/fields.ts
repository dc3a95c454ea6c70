// The figures that a row may give.

/** By the names that the game's records and our results give them. */
const DECLARED = {
  oddsRounded: { column: 'odds_rounded', kind: 'price' },
  oddsActual: { column: 'odds_actual', kind: 'price' },
  oddsMargin: { column: 'odds_margin', kind: 'price' },
  percentWin: { column: 'percent_win', kind: 'chance' },
  percentDraw: { column: 'percent_draw', kind: 'chance' },
  percentWinOrDraw: { column: 'percent_win_or_draw', kind: 'chance' },
  boards: { column: 'boards', kind: 'count' },
  wins: { column: 'wins', kind: 'count' },
  ties: { column: 'ties', kind: 'count' },
  numberOfHands: { column: 'number_of_hands', kind: 'count' },
} as const;

export type FieldName = keyof typeof DECLARED;

export interface Field {
  name: FieldName;
  /** In a row's `figures`. A list is several times as quick to look in as an object with these names. */
  place: number;
  column: (typeof DECLARED)[FieldName]['column'];
  kind: 'price' | 'chance' | 'count';
}

export const FIELDS: readonly Field[] = (Object.keys(DECLARED) as FieldName[]).map(
  (name, place) => ({ name, place, ...DECLARED[name] }),
);

export const FIELD = Object.fromEntries(FIELDS.map((field) => [field.name, field])) as Readonly<
  Record<FieldName, Field>
>;

export const CHANCE_FIELDS: readonly Field[] = FIELDS.filter(({ kind }) => kind === 'chance');

// `odds` and `Round` as in `hedgeem-rtp/odds`, except that a pay table may also be a file's path.

import { requirePlainObject } from '../core/arguments.js';
import { at } from '../core/errors.js';
import type { OddsFormat } from '../files/odds-notation.js';
import {
  odds as oddsByRows,
  type OddsOptions as RowOddsOptions,
  type SpotOdds,
} from '../hedgeem/rules/odds.js';
import type { PayTable } from '../hedgeem/rules/pay-table.js';
import {
  Round as RoundByRows,
  type RoundOptions as RowRoundOptions,
} from '../hedgeem/rules/round.js';
import { ODDS_FORMAT, readPayTable, unusedOddsFormat } from '../hedgeem/settings/read-pay-table.js';
import { entryOfValue } from '../settings/entry.js';
import { orNone, readValue } from '../settings/setting.js';
import type { PayTableOptions } from './options.js';

interface PayTableOrPath extends PayTableOptions {
  /** Its rows, or the path of its file. */
  payTable?: PayTable | string | null;
}

export interface OddsOptions extends Omit<RowOddsOptions, 'payTable'>, PayTableOrPath {}
export interface RoundOptions extends Omit<RowRoundOptions, 'payTable'>, PayTableOrPath {}

function withRows<Options extends PayTableOrPath>(options: Options) {
  requirePlainObject(options, 'options');
  const { payTable, oddsFormat, ...others } = options;
  if (typeof payTable !== 'string') {
    if (oddsFormat !== undefined) throw unusedOddsFormat('oddsFormat');
    return { ...others, payTable };
  }
  const format =
    oddsFormat === undefined
      ? undefined
      : (readValue(ODDS_FORMAT, oddsFormat, 'oddsFormat') as OddsFormat);
  const { read } = orNone({ read: (entry, folder) => readPayTable(entry, folder, format) }, null);
  return {
    ...others,
    payTable: at('payTable', () => read(entryOfValue(payTable, 'payTable'), '.')),
  };
}

/** Exact chances and prices for one spot: `odds(['AsKd', 'QhQc'], { board: '2h7d9c' })`. */
export function odds(hands: readonly string[], options: OddsOptions = {}): SpotOdds {
  return oddsByRows(hands, withRows(options));
}

/** One round of Texas HedgeEm, from ANTE-BET to the river. Money is in whole pence. */
export class Round extends RoundByRows {
  constructor(options: RoundOptions) {
    super(withRows(options));
  }
}
